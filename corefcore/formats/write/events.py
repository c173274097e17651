"""One table of events: a row for each hopper."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from corefcore.core.document import DATE, UNTYPED, Annotation, Document, Link, Mention
from corefcore.core.pooling import Cast
from corefcore.core.summaries import commonest, trigger_of
from corefcore.core.timing import TIME, Calendar, calendars
from corefcore.formats.common.naming import Files
from corefcore.formats.common.offsets import own_metadata
from corefcore.formats.common.sentences import best_sentence
from corefcore.formats.write.tables import spreadsheet_parts
from corefcore.support.spool import SpooledList
from corefcore.support.wording import counted, one_line, some_of

Row = dict[str, Any]
_EVENT = ("hopper", "hopper_name", "subtype", "realis", "triggers", "mentions")
_AFTER_ROLES = (
    "date_from", "date_to", "parent", "parent_trigger", "link", "confidence", "sentence",
)  # fmt: skip
_OWN = ("document", "title", *_EVENT, *_AFTER_ROLES)
_LAST_ROLES = ("Place", TIME)
_SAYING = frozenset(
    {"say", "says", "said", "saying", "add", "adds", "added", "adding", "according", "according to"}
    | {"report", "reports", "reported", "reporting", "claim", "claims", "claimed", "claiming"}
    | {"note", "notes", "noted", "noting", "explain", "explains", "explained", "explaining"}
    | {"state", "states", "stated", "stating", "allege", "alleges", "alleged", "alleging"}
    | {"deny", "denies", "denied", "confirm", "confirms", "confirmed", "insists", "insisted"}
)


def render(documents: Sequence[Document], attributions: bool = False) -> Files:
    columns, rows = event_table(documents, attributions)
    yield "events.csv", spreadsheet_parts(rows, columns)


def render_all(documents: Sequence[Document]) -> Files:
    return render(documents, attributions=True)


def date_warnings(documents: Sequence[Document]) -> list[str]:
    unread = [
        f"“{one_line(c.document.metadata[DATE])[:40]}” in {c.document.id}"
        for c in calendars(documents)
        if c.stated and not c.written
    ]
    if not unread:
        return []
    examples = some_of(unread)
    return [
        f"the date of {counted(len(unread), 'document')} is not one certain day ({examples}), so "
        "words such as “Saturday” have no date there; write dates as 2021-03-04"
    ]


def event_table(
    documents: Sequence[Document], attributions: bool
) -> tuple[list[str], Iterator[Row]]:
    """The columns and the rows. A cell that would be empty is left out of its row."""
    found = SpooledList(list(_rows(calendar, attributions)) for calendar in calendars(documents))
    roles = role_columns((role for own in found for _, roles in own for role in roles), _OWN)
    names = dict.fromkeys(name for document in documents for name in own_metadata(document))
    taken = (*(name for name in _OWN if name != "title"), *roles.values())
    details = _columns(names, "document", taken)
    rows = (
        {"document": document.id, "title": _title(document)}
        | {details[name]: value for name, value in own_metadata(document).items()}
        | {roles[role]: words for role, words in filled.items()}
        | own
        for document, hoppers in zip(documents, found, strict=True)
        for own, filled in hoppers
    )
    title = ["title"] if any(map(_title, documents)) else []
    columns = ["document", *title, *details.values(), *_EVENT, *roles.values(), *_AFTER_ROLES]
    if not any(own["hopper_name"] for hoppers in found for own, _ in hoppers):
        columns.remove("hopper_name")
    columns = list(dict.fromkeys(columns))
    return columns, ({c: row[c] for c in columns if row.get(c) not in (None, "")} for row in rows)


def is_attribution(document: Document, mention: Mention) -> bool:
    """A bare "said". With an object, as in "denied the charge", it is an event like any other."""
    if mention.subtype not in (UNTYPED, "Contact.Broadcast", "Contact.Contact"):
        return False
    trigger = trigger_of(document, mention).lower()
    has_object = any(argument.role in ("Patient", "Audience") for argument in mention.arguments)
    return trigger in ("say", "says", "said", "saying") or (trigger in _SAYING and not has_object)


def role_columns(roles: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
    return _columns(sorted({*roles}, key=lambda r: (r in _LAST_ROLES, r == TIME, r)), "role", taken)


def _columns(names: Iterable[str], prefix: str, taken: Iterable[str]) -> dict[str, str]:
    """Each name's column: itself, unless another column has that name."""
    columns, used = {}, set(taken)
    for name in names:
        column = name
        while column in used:
            column = f"{prefix}_{column}"
        columns[name] = column
        used.add(column)
    return columns


def _title(document: Document) -> str:
    return one_line(document.text[slice(*document.headline)]) if document.headline else ""


def _rows(calendar: Calendar, attributions: bool) -> Iterator[tuple[Row, dict[str, str]]]:
    """Each hopper's own cells, and its roles'."""
    document = calendar.document
    annotation = document.annotation or Annotation()
    cast, number_of = Cast(annotation, document.text), annotation.hopper_of
    names = {number_of[id_]: name for id_, name in annotation.hopper_names}
    links = {number_of[link.child]: link for link in sorted(annotation.links, key=_sureness)}
    parents = {number_of[link.parent] for link in links.values()}
    for number, hopper in enumerate(annotation.hoppers):
        mentions = [annotation.by_id[id_] for id_ in hopper]
        is_bare = number not in parents and all(is_attribution(document, m) for m in mentions)
        if is_bare and not attributions:
            continue
        triggers = {(words := trigger_of(document, m)).casefold(): words for m in mentions}
        row: Row = {
            "hopper": number + 1,
            "hopper_name": names.get(number),
            "subtype": commonest(m.subtype for m in mentions),
            "realis": commonest(m.realis for m in mentions),
            "triggers": "; ".join(triggers.values()),
            "mentions": len(mentions),
            "sentence": best_sentence(document, mentions),
        }
        if period := calendar.period(mentions):
            row |= {"date_from": period.first, "date_to": period.last}
        if link := links.get(number):
            parent = number_of[link.parent]
            trigger = trigger_of(document, annotation.by_id[annotation.hoppers[parent][0]])
            row |= {"parent": parent + 1, "parent_trigger": trigger}
            row |= {"link": link.kind, "confidence": link.confidence}
        pooled = cast.pooled(mentions).items()
        yield row, {role: "; ".join(each.name for each in own) for role, own in pooled}


def _sureness(link: Link) -> float:
    """A person's link comes before any model's."""
    return 2 if link.confidence is None else link.confidence
