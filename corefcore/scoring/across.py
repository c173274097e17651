"""Cross-document events, scored with the whole collection as one document."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from corefcore.core.across import CrossEvent, Place, cross_events, mentions_of
from corefcore.core.document import LINK_LAYER, Annotation, Document
from corefcore.scoring.collection import OFFICIAL, Answer, Rules, SameHead, notes_on, paired
from corefcore.scoring.counts import FULL_METRICS, PartialScores, Scores
from corefcore.scoring.full import grouping_scores
from corefcore.support.errors import CorefcoreError

Groups = list[list[Place]]


class Pool:
    """A collection's mentions, aligned with gold's once, for scoring any grouping of them."""

    def __init__(self, answers: Sequence[Answer]) -> None:
        self.comparisons = {
            key.document.id: key.compare(key.scored(own or Annotation())) for key, own in answers
        }
        self._singletons = answers[0][0].rules.singletons
        golds = {key.document.id: key.gold for key, _ in answers}
        scored = {id_: comparison.gold for id_, comparison in self.comparisons.items()}
        self.gold = _among(scored, (mentions_of(event, golds) for event in cross_events(golds)))
        self.twin = {
            Place(id_, ours): Place(id_, theirs)
            for id_, comparison in self.comparisons.items()
            for ours, theirs in comparison.twin.items()
        }

    @cached_property
    def gold_event(self) -> Mapping[Place, int]:
        """Each gold mention's index in `gold`."""
        return {place: index for index, event in enumerate(self.gold) for place in event}

    def scored(self, events: Iterable[CrossEvent], annotations: Mapping[str, Annotation]) -> Groups:
        """The mentions of each event that gold could have had."""
        systems = {id_: comparison.system for id_, comparison in self.comparisons.items()}
        return _among(systems, (mentions_of(event, annotations) for event in events))

    def scores(self, events: Groups, twins: Mapping[Place, Place] | None = None) -> Scores:
        return grouping_scores(self.gold, events, twins or self.twin, self._singletons)


def has_events(annotations: Iterable[Annotation | None]) -> bool:
    return any(annotation and annotation.across is not None for annotation in annotations)


def score_across(
    gold: Iterable[Document],
    system: Iterable[Document],
    rules: Rules = OFFICIAL,
    same_head: SameHead | None = None,
) -> Scores:
    """Mention detection as ever, and coreference over the events of the whole collection."""
    answers = sorted(paired(gold, system, rules, same_head), key=lambda a: a[0].document.id)
    notes = ["The documents are pooled, and coreference is scored across them."]
    if answers[1:] and not has_events(key.gold for key, _ in answers):
        raise CorefcoreError(
            "gold has no cross-document events; they are read from ECB+, MEANTIME, lists of "
            "mentions, cross-document CoNLL keys and native JSON"
        )
    if answers[1:] and not has_events(own for _, own in answers):
        notes.append("The system has no cross-document events: each hopper counts as one.")
    pool, own = Pool(answers), {key.document.id: own for key, own in answers if own}
    pooled = pool.scores(pool.scored(cross_events(own), own))
    within = Scores.total(comparison.scores() for comparison in pool.comparisons.values())
    return replace(
        within,
        **{name: getattr(pooled, name) for name in FULL_METRICS},
        subevent=PartialScores(),
        member=PartialScores(),
        layers=within.layers - set(LINK_LAYER.values()),
        notes=(*notes, *notes_on(answers)),
    )


def _among(annotations: Mapping[str, Annotation], events: Iterable[list[Place]]) -> Groups:
    kept = (
        [
            p
            for p in event
            if p.document in annotations and p.mention in annotations[p.document].by_id
        ]
        for event in events
    )
    return [event for event in kept if event]
