"""A table with one text a row, as a spreadsheet or a script saves it."""

import csv
import io
import re
from collections import defaultdict
from itertools import islice, pairwise
from typing import Any

from corefcore.core.document import label_key
from corefcore.formats.common.articles import (
    DATE_FIELDS,
    ID_FIELDS,
    TEXT_FIELDS,
    TITLE_FIELDS,
    article,
    fields_among,
)
from corefcore.formats.common.decoding import shown, split_lines
from corefcore.formats.common.limits import MAX_BYTES
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.sources import Source
from corefcore.formats.read.fields import keep_article
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import Numbering
from corefcore.support.wording import counted, one_line

_ROWS_ABOVE_HEADER = 20
_PART_FIELDS = tuple(
    part + number
    for part in ("sent", "sentence", "para", "paragraph", "line", "turn")
    for number in ("id", "no", "num", "number", "index", "idx", "")
)
_Row = tuple[int, dict[str, str]]  # the cells that a short row lacks read as empty


def read(source: Source, reading: Reading) -> None:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    text = "\n".join(split_lines(source.text))
    try:
        delimiter, header_row = _find_header(text)
    except CorefcoreError as error:
        if source.named:
            raise
        reading.warn(f"skipped: {error}")
        return
    cells = _cells(text, delimiter, header_row)
    header, rows = _named(cells[header_row]), list[_Row]()
    cut = _cut_rows(cells, header_row)
    for number, row in enumerate(cells[header_row + 1 :], header_row + 2):
        if number in cut:
            reading.fail(
                f"row {number}: seems to go on in the next line; "
                "put quotation marks around a text that holds a line break"
            )
            rows.append((number, {}))
        elif number - 1 in cut:
            continue
        elif "".join(row[len(header) :]).strip():
            reading.fail(
                f"row {number}: {len(row)} cells under {len(header)} headings; "
                f"put quotation marks around a text that holds {delimiter!r}"
            )
            rows.append((number, {}))  # it keeps its number
        elif "".join(row).strip() and row != cells[header_row]:  # joined files repeat the header
            rows.append((number, defaultdict(str, zip(header, map(str.strip, row), strict=False))))
    if not rows:
        raise CorefcoreError("the table has headings but no rows")
    _add_rows(header, rows, source, reading)


def _cut_rows(cells: list[list[str]], header_row: int) -> set[int]:
    """The numbers of short rows whose missing cells come after more prose on the next line."""
    width = len(cells[header_row])
    return {
        number
        for number, (row, rest) in enumerate(pairwise(cells[header_row + 1 :]), header_row + 2)
        if min(len(row), len(rest)) > 1
        and len(row) + len(rest) == width + 1
        and " " not in row[0]
        and re.search(r" .*[.!?]\W?$", rest[0][-200:])
    }


def _add_rows(header: list[str], rows: list[_Row], source: Source, reading: Reading) -> None:
    def column(name: str) -> list[str]:
        return [cells[name] for _, cells in rows if cells and cells[name]]

    body = _text_column({name: column(name) for name in fields_among(header, TEXT_FIELDS)})
    title = "".join(fields_among(header, TITLE_FIELDS)[:1])
    ids = [name for name in fields_among(header, ID_FIELDS) if column(name)]
    if ids and label_key(ids[0]) == "name" and len(set(names := column(ids[0]))) < len(names):
        ids = []  # an author's, then
    id_ = "".join(ids[:1])
    parts = (name for name in fields_among(header, _PART_FIELDS) if name != body)
    if id_ and (part := next(parts, "")) and len(set(column(id_))) < len(column(id_)):
        rows = _joined(rows, id_, part, body)
        reading.warn(f"joined the rows of each {id_} by {part}: {counted(len(rows), 'document')}")
    seen: dict[str, int] = {}
    for count, (number, cells) in enumerate(rows, 1):
        if not cells:
            continue
        with reading.attempt(f"row {number}"):
            own_id = one_line(cells.get(id_, "")) or f"{source.stem}-{count}"
            if seen.setdefault(own_id, number) != number:
                raise CorefcoreError(
                    f"row {seen[own_id]} has the id {own_id} too; change one, or number the rows "
                    "of one document in a column named sent_id to have them joined"
                )
            rest = {
                name: cell for name, cell in cells.items() if name not in ("", body, id_, title)
            }
            heading = cells[title] if title else ""
            keep_article(article(own_id, cells[body], heading, rest), reading)


def _text_column(columns: dict[str, list[str]]) -> str:
    """The one named `text`, else the wordiest, for an `article` may well be a number."""
    letters = {name: sum(map(str.isalpha, "".join(c[:50]))) for name, c in columns.items()}
    name = next(iter(columns))
    if label_key(name) != "text" or not letters[name]:
        name = max(letters, key=letters.__getitem__)
    cells = columns[name]
    if cells and not letters[name]:
        raise CorefcoreError(f"the column {name} holds no words; name the column of prose text")
    single_words = sum(bool(re.fullmatch(r"[!-~]{1,25}", cell)) for cell in cells)
    if len(cells) > 5 and single_words > 0.9 * len(cells):
        raise CorefcoreError(
            f"the column {name} has one word in each row; a table of tokens needs its tags, "
            "such as O and B-EVENT, in the last of its tab-separated columns"
        )
    return name


def _joined(rows: list[_Row], id_: str, part: str, body: str) -> list[_Row]:
    """One row for each id. It keeps the cells on which its rows agree."""
    groups: dict[object, list[_Row]] = defaultdict(list)
    for number, cells in rows:
        if cells:
            groups[cells[id_] or number].append((number, cells))
    joined: list[_Row] = []
    for group in groups.values():
        ordered = [cells for _, cells in group]
        if all(re.fullmatch(r"\d{1,9}", cells[part]) for cells in ordered):
            ordered.sort(key=lambda cells: int(cells[part]))
        values: dict[str, dict[str, None]] = defaultdict(dict)
        for name, cell in (item for cells in ordered for item in cells.items()):
            values[name][cell] = None
        merged = defaultdict(str, {n: "; ".join(filter(None, v)) for n, v in values.items()})
        merged.pop(part, None)
        gap = "\n\n" if label_key(part).startswith(("para", "turn")) else " "
        merged[body] = gap.join(cells[body] for cells in ordered if cells[body])
        joined.append((group[0][0], merged))
    return joined


def _reader(text: str, delimiter: str, strict: bool) -> Any:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _cells(text: str, delimiter: str, header_row: int) -> list[list[str]]:
    # Scripts join cells with tabs and leave quotation marks as they are.
    plain = [line.split("\t") for line in text.split("\n")] if delimiter == "\t" else []
    rows = _reader(text, delimiter, strict=True)
    try:
        quoted = list(rows)
    except csv.Error as error:
        if plain:
            return plain
        raise CorefcoreError(
            f"line {rows.line_num}: a quotation mark is not closed or not doubled ({error})"
        ) from None
    widths = {len(row) for row in plain[header_row:] if "".join(row).strip()}
    swallowed = any("\n" in cell and "\t" in cell for row in quoted for cell in row)
    return plain if len(widths) == 1 and swallowed else quoted


def _find_header(text: str) -> tuple[str, int]:
    """The delimiter and index of the row that is most like a header; titles may precede it."""
    known = (*TEXT_FIELDS, *ID_FIELDS, *TITLE_FIELDS, *DATE_FIELDS)
    found = []
    for delimiter in ",;\t|":
        for index, row in enumerate(islice(_reader(text, delimiter, False), _ROWS_ABOVE_HEADER)):
            names = [cell for cell in row if delimiter != "," or not re.search(r"[;\t|]", cell)]
            if (texts := fields_among(names, TEXT_FIELDS)) and not any("\n\n" in c for c in row):
                is_wide = sum(bool(cell.strip()) for cell in row) > 1
                rank = TEXT_FIELDS.index(label_key(texts[0]))
                likeness = len(fields_among(names, known)), is_wide, -rank, -index, len(row)
                found.append((likeness, delimiter, index))
    if not found:
        first = shown(text.strip().partition("\n")[0].strip())
        has_tags = re.search(r"(?m)(^|[\t,;])O([\t,;]|$)", text[:2000])
        hint = "; a table of tokens needs its tags in the last column" if has_tags else ""
        raise CorefcoreError(
            f"no column is named text, body or content (the first row is {first}){hint}"
        )
    return max(found, key=lambda candidate: candidate[0])[1:]


def _named(cells: list[str]) -> list[str]:
    """Distinct names. A first column without one is a data frame's index, and keeps none."""
    names = [one_line(cell) for cell in cells]
    while not names[-1]:
        names.pop()
    keys = [label_key(name) for name in names]
    for wanted in (TEXT_FIELDS, ID_FIELDS, TITLE_FIELDS, DATE_FIELDS):
        for name in fields_among(names, wanted)[:1]:
            if keys.count(label_key(name)) > 1:
                raise CorefcoreError(f"two columns are named {name}; rename one")
    distinct: dict[str, None] = {}
    numbering = Numbering(distinct.__contains__)
    for index, name in enumerate(names):
        distinct[numbering.free(name or (f"column {index + 1}" if index else ""))] = None
    return list(distinct)
