"""What the documents of a collection say of an event, taken together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from corefcore.core.across import CrossEvent, Place, annotations_of
from corefcore.core.dates import Period
from corefcore.core.document import UNTYPED, Document, Mention
from corefcore.core.pooling import Cast, Participant, merged
from corefcore.core.timing import calendars
from corefcore.support.wording import one_line


@dataclass(frozen=True)
class Summary:
    """`triggers` come commonest first. `reported` is the date of its earliest document."""

    triggers: list[str]
    subtype: str
    realis: str
    mentions: int
    period: Period | None
    reported: date | None


class Summaries:
    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents = {document.id: document for document in documents}
        self.annotations = annotations_of(self.documents.values())
        self._calendars = {c.document.id: c for c in calendars([*self.documents.values()])}
        self._casts: dict[str, Cast] = {}
        self._known: dict[tuple[Place, ...], Summary] = {}

    def mentions(self, hopper: Place) -> list[Mention]:
        own = self.annotations[hopper.document]
        return [own.by_id[id_] for id_ in own.hopper_with(hopper.mention)]

    def written(self, document_id: str) -> date | None:
        return self._calendars[document_id].written

    def trigger(self, place: Place) -> str:
        mention = self.annotations[place.document].by_id[place.mention]
        return trigger_of(self.documents[place.document], mention)

    def of(self, event: CrossEvent) -> Summary:
        if event.hoppers not in self._known:
            self._known[event.hoppers] = self._summary(event)
        return self._known[event.hoppers]

    def roles(self, event: CrossEvent) -> dict[str, list[Participant]]:
        """What several documents name is listed once, by its fullest words."""
        for id_ in event.documents:
            if id_ not in self._casts:
                self._casts[id_] = Cast(self.annotations[id_], self.documents[id_].text)
        return merged(
            [
                participant._replace(
                    chain=participant.chain and f"{place.document} {participant.chain}"
                )
                for own in self._casts[place.document].pooled(self.mentions(place)).values()
                for participant in own
            ]
            for place in event.hoppers
        )

    def _summary(self, event: CrossEvent) -> Summary:
        told = [(place.document, self.mentions(place)) for place in event.hoppers]
        mentions = [mention for _, own in told for mention in own]
        triggers = Counter(self.trigger(Place(id_, m.id)).lower() for id_, own in told for m in own)
        periods = Counter(filter(None, (self._calendars[id_].period(own) for id_, own in told)))
        return Summary(
            [trigger for trigger, _ in triggers.most_common()],
            commonest(m.subtype for m in mentions if m.subtype != UNTYPED) or UNTYPED,
            commonest(mention.realis for mention in mentions),
            len(mentions),
            min(periods, key=lambda p: (p.last - p.first, -periods[p]), default=None),
            min(filter(None, map(self.written, event.documents)), default=None),
        )


def trigger_of(document: Document, mention: Mention) -> str:
    return one_line(mention.text or mention.span.text(document.text))


def commonest(labels: Iterable[str]) -> str:
    counts = Counter(filter(None, labels))
    return max(counts, key=counts.__getitem__, default="")
