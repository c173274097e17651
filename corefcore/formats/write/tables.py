"""CSV tables that are safe to open in a spreadsheet."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import Any

from corefcore.core.document import Annotation, Document
from corefcore.core.summaries import trigger_of
from corefcore.formats.common.decoding import encodable
from corefcore.formats.common.naming import Files
from corefcore.support.wording import one_line

MENTION_COLUMNS = (
    "document", "mention", "start", "end", "pieces", "trigger", "subtype", "realis",
    "hopper", "hopper_name", "arguments", "note", "context",
)  # fmt: skip
LINK_COLUMNS = (
    "document", "kind", "first", "first_trigger", "first_hopper",
    "second", "second_trigger", "second_hopper", "confidence",
)  # fmt: skip
_FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_CONTEXT = 60
_ROWS_AT_ONCE = 500


def spreadsheet_csv(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] = ()) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that would run as a formula starts with `'`."""
    rows = list(rows)
    names = list(dict.fromkeys([*columns, *(name for row in rows for name in row)]))
    return b"".join(spreadsheet_parts(rows, names))


def spreadsheet_parts(rows: Iterable[Mapping[str, Any]], names: Sequence[str]) -> Iterator[bytes]:
    """The same a few rows at a time, with these columns and no others."""
    yield codecs.BOM_UTF8 + _encoded([names] if names else [])
    cells = ([row.get(name) for name in names] for row in rows)
    while some := list(islice(cells, _ROWS_AT_ONCE)):
        yield _encoded(some)


def _encoded(rows: Iterable[Sequence[object]]) -> bytes:
    output = io.StringIO()
    # All text is quoted, so that a spreadsheet that splits at ";" finds no formula inside a cell.
    csv.writer(output, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return output.getvalue().encode()


def _cell(value: object) -> str | float:
    if isinstance(value, int | float):
        return value
    text = "" if value is None else encodable(str(value))
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(_FORMULA_MARKS)
    return f"'{text}" if risky else text


def render_mentions(documents: Sequence[Document]) -> Files:
    rows = (row for document in documents for row in _mention_rows(document))
    yield "mentions.csv", _table(MENTION_COLUMNS, rows)


def render_links(documents: Sequence[Document]) -> Files:
    rows = (row for document in documents for row in _link_rows(document))
    yield "links.csv", _table(LINK_COLUMNS, rows)


def _table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    return spreadsheet_parts((dict(zip(columns, row, strict=True)) for row in rows), columns)


def _mention_rows(document: Document) -> Iterator[Sequence[object]]:
    annotation = document.annotation or Annotation()
    names = {annotation.hopper_of[id_]: name for id_, name in annotation.hopper_names}
    for mention in annotation.in_text_order:
        span, hopper = mention.span, annotation.hopper_of[mention.id]
        yield (
            document.id,
            mention.id,
            span.start,
            span.end,
            "; ".join(f"{start} to {end}" for start, end in span.pieces if span.pieces[1:]),
            trigger_of(document, mention),
            mention.subtype,
            mention.realis,
            hopper + 1,
            names.get(hopper, ""),
            "; ".join(
                f"{argument.role}: {one_line(argument.text or argument.span.text(document.text))}"
                for argument in mention.arguments
            ),
            mention.note,
            one_line(document.text[max(0, span.start - _CONTEXT) : span.end + _CONTEXT]),
        )


def _link_rows(document: Document) -> Iterator[Sequence[object]]:
    annotation = document.annotation or Annotation()

    def described(id_: str) -> tuple[str, str, int]:
        return id_, trigger_of(document, annotation.by_id[id_]), annotation.hopper_of[id_] + 1

    for hopper in annotation.hoppers:
        for first, second in pairwise(hopper):
            yield (document.id, "coreference", *described(first), *described(second), None)
    for link in annotation.links:
        yield (
            document.id,
            link.kind,
            *described(link.parent),
            *described(link.child),
            link.confidence,
        )
