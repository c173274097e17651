"""A table or JSON Lines file with one text a row."""

import csv
import io
from collections.abc import Iterable, Mapping
from itertools import islice

from corefcore.core.document import Document, label_key
from corefcore.formats.common.decoding import shown, split_lines
from corefcore.formats.common.limits import MAX_BYTES
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.records import Fields, checked
from corefcore.formats.common.sources import Source
from corefcore.formats.registry import TEXT_COLUMNS
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import one_line

_ID = ("id", "docid", "documentid", "articleid", "name", "filename")
_TITLE = ("headline", "title")
_ROWS_ABOVE_HEADER = 20


def read(source: Source, reading: Reading) -> None:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    delimiter, header_row = _find_header(source.text)
    if header_row is None:
        first_line = source.text.strip().partition("\n")[0].strip()
        problem = f"no column is named text, body or content (the first row is {shown(first_line)})"
        if source.named:
            raise CorefcoreError(problem)
        reading.warn(f"skipped: {problem}")
        return
    header, *rows = _rows(source.text, delimiter)[header_row:]
    header = [one_line(cell) for cell in header]
    _refuse_repeated_columns(header)
    filled = [(n, row) for n, row in enumerate(rows, header_row + 2) if "".join(row).strip()]
    if not filled:
        raise CorefcoreError("the table has headings but no rows")
    for count, (number, row) in enumerate(filled, 1):
        with reading.attempt(f"row {number}"):
            if "".join(row[len(header) :]).strip():
                raise CorefcoreError(
                    f"{len(row)} cells under {len(header)} headings; "
                    f"put quotation marks around a text that holds {delimiter!r}"
                )
            cells = dict(zip(header, row + [""] * len(header), strict=False))
            _add(cells, f"{source.stem}-{count}", reading)


def _rows(text: str, delimiter: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        return list(rows)
    except csv.Error as error:
        if delimiter == "\t":  # scripts join cells with tabs and leave quotation marks as they are
            return [line.split("\t") for line in split_lines(text)]
        raise CorefcoreError(
            f"line {rows.line_num}: a quotation mark is not closed or not doubled ({error})"
        ) from None


def read_record(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    name = _column(fields, TEXT_COLUMNS) or TEXT_COLUMNS[0]
    cells = {key: str(v) for key, v in fields.items() if isinstance(v, str | int | float)}
    _add(cells | {name: checked(fields.get(name) or "", str, name)}, default_id, reading)


def _find_header(text: str) -> tuple[str, int | None]:
    """The delimiter and index of the first row to name a text column; a title may precede it."""
    found = []
    for delimiter in ",;\t|":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        for index, row in enumerate(islice(rows, _ROWS_ABOVE_HEADER)):
            if _column(row, TEXT_COLUMNS):
                found.append((index, -len(row), delimiter))
                break
    if not found:
        return ",", None
    index, _, delimiter = min(found, key=lambda candidate: candidate[:2])
    return delimiter, index


def _column(names: Iterable[str], wanted: tuple[str, ...]) -> str | None:
    by_key = {label_key(name): name for name in names if len(name) < 40}
    return next((by_key[key] for key in wanted if key in by_key), None)


def _refuse_repeated_columns(header: list[str]) -> None:
    keys = [label_key(name) for name in header]
    for wanted in (TEXT_COLUMNS, _ID, _TITLE):
        if (name := _column(header, wanted)) and keys.count(label_key(name)) > 1:
            raise CorefcoreError(f"two columns are named {name}; rename one")


def _add(cells: Mapping[str, str], default_id: str, reading: Reading) -> None:
    rest = dict(cells)
    text, id_, title = (
        rest.pop(name) if (name := _column(cells, wanted)) else ""
        for wanted in (TEXT_COLUMNS, _ID, _TITLE)
    )
    title = one_line(title)
    if not title and not text.strip():
        reading.warn("skipped: no text")
        return
    if title and text.partition("\n")[0].rstrip() != title:
        text = f"{title}\n\n{text}"
    reading.add(
        Document(
            one_line(id_) or default_id,
            text,
            headline=(0, len(title)) if title else None,
            metadata={key: value.strip() for key, value in rest.items() if key and value.strip()},
        )
    )
