"""One table of a collection's events: a row for each, however many documents tell of it."""

from collections.abc import Sequence

from corefcore.core.across import cross_events
from corefcore.core.document import Document
from corefcore.core.summaries import Summaries
from corefcore.formats.common.naming import Files
from corefcore.formats.common.sentences import best_sentence
from corefcore.formats.write.events import Row, is_attribution, role_columns
from corefcore.formats.write.tables import spreadsheet_parts

_FIRST = (
    "event",
    "name",
    "documents",
    "document_count",
    "subtype",
    "realis",
    "triggers",
    "mentions",
)
_LAST = ("date_from", "date_to", "first_reported", "hoppers", "sentence")


def render(documents: Sequence[Document], attributions: bool = False) -> Files:
    columns, rows = cross_event_table(documents, attributions)
    yield "events.csv", spreadsheet_parts(rows, columns)


def render_all(documents: Sequence[Document]) -> Files:
    return render(documents, attributions=True)


def cross_event_table(
    documents: Sequence[Document], attributions: bool
) -> tuple[list[str], list[Row]]:
    """The columns and the rows, the most widely told event first."""
    told = Summaries(documents)
    events = [
        event
        for event in sorted(cross_events(told.annotations), key=lambda e: -len(e.documents))
        if attributions
        or event.name
        or not all(
            is_attribution(told.documents[hopper.document], mention)
            for hopper in event.hoppers
            for mention in told.mentions(hopper)
        )
    ]
    filled = list(map(told.roles, events))
    roles, rows = role_columns((role for own in filled for role in own), (*_FIRST, *_LAST)), []
    for number, (event, own) in enumerate(zip(events, filled, strict=True), 1):
        summary, first = told.of(event), event.hoppers[0]
        row: Row = {
            "event": number,
            "name": event.name,
            "documents": "; ".join(event.documents),
            "document_count": len(event.documents),
            "subtype": summary.subtype,
            "realis": summary.realis,
            "triggers": "; ".join(summary.triggers),
            "mentions": summary.mentions,
            "date_from": summary.period and summary.period.first,
            "date_to": summary.period and summary.period.last,
            "first_reported": summary.reported,
            "hoppers": "; ".join(
                f"{id_}#{told.annotations[id_].hopper_of[mention] + 1}"
                for id_, mention in event.hoppers
            ),
            "sentence": best_sentence(told.documents[first.document], told.mentions(first)),
        }
        row |= {roles[role]: "; ".join(each.name for each in own[role]) for role in own}
        rows.append({column: cell for column, cell in row.items() if cell not in (None, "")})
    return [*_FIRST, *roles.values(), *_LAST], rows
