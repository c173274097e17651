"""A token in each row, its tag in the last column, and a blank line after each sentence."""

import csv
import re

from corefcore.core.document import Document, label_key
from corefcore.formats.common.columns import Row, word_column
from corefcore.formats.common.decoding import split_lines
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.sources import Source
from corefcore.formats.common.standoff import Marked, Standoff
from corefcore.formats.common.tokens import TokenText
from corefcore.support.errors import CorefcoreError

_TAG = re.compile(r"([BILESU])-(.+)", re.IGNORECASE)
_OUTSIDE = ("O", "o", "_", "-")
_FROM_A_SPREADSHEET = re.compile(r'([,;]"?O"?|\t"O") *[\r\n]', re.IGNORECASE)
_HEADINGS = {"tag", "tags", "label", "labels", "ner", "nertag", "nertags", "bio", "iob"}
_Sentences = list[list[Row]]


def read(source: Source, reading: Reading) -> None:
    if not (tables := _tables(source.text)):
        raise CorefcoreError("no row has a word and a tag")
    column = word_column([[row for rows in table for row in rows] for table in tables]) or 0
    for number, table in enumerate(tables, 1):
        id_ = f"{source.stem}-{number}" if tables[1:] else source.stem
        with reading.attempt(f"document {number}" if tables[1:] else ""):
            words = TokenText([row[column] for row in sentence] for sentence in table)
            standoff = Standoff(reading)
            for count, (first, last, label) in enumerate(_tagged(table), 1):
                standoff.mark(f"E{count}", Marked(words.through(first, last), label))
            between = {cell for rows in table for row in rows for cell in row[column + 1 : -1]}
            if inner := between - {"_", "-", "-X-"}:
                reading.left_out("the other columns, with values such as", sorted(inner)[:3])
            annotation = standoff.annotation(words.text, can_corefer=False)
            reading.add(Document(id_, words.text, annotation, tokens=words.sentences), source.name)


def _tables(text: str) -> list[_Sentences]:
    tables: list[_Sentences] = [[[]]]
    saved = _FROM_A_SPREADSHEET.search(text)
    is_tabbed, has_begun = bool(re.search(r"\t[Oo] *[\r\n]", text)), False
    for number, line in enumerate(map(str.strip, split_lines(text)), 1):
        if saved:
            cells = next(csv.reader([line.rstrip(saved[0][0])], delimiter=saved[0][0]), [])
        else:
            cells = line.split("\t") if "\t" in line else line.split()
        cells = [cell.strip() for cell in cells]
        is_prose = is_tabbed and cells and "\t" not in line and not _is_tag(cells[-1])
        if not any(cells):
            tables[-1].append([])
        elif cells[0].startswith("-DOCSTART-"):
            tables.append([[]])
        elif line.startswith("#") and "\t" not in line and not _is_tag(cells[-1]):
            continue
        elif not has_begun and (len(cells) < 2 or is_prose):
            continue  # a title
        elif len(cells) < 2:
            raise CorefcoreError(f"line {number}: a row needs a word and a tag")
        elif label_key(cells[-1]) in _HEADINGS and not _has_tags(tables[-1]):
            tables[-1] = [[]]  # with any title above it
        else:
            tables[-1][-1].append(cells)
            has_begun = True
    return [_without_title(table) for table in tables if any(table)]


def _has_tags(table: _Sentences) -> bool:
    return any(_is_tag(row[-1]) for rows in table for row in rows)


def _without_title(table: _Sentences) -> _Sentences:
    """The first row is a title if it alone has no tag, where the others mark spans with `B-`."""
    (first, *rest), *later = filter(None, table)
    tags = [row[-1] for rows in (rest, *later) for row in rows]
    is_title = not _is_tag(first[-1]) and all(map(_is_tag, tags)) and any(map(_TAG.fullmatch, tags))
    return [rest, *later] if is_title else table


def _is_tag(cell: str) -> bool:
    return cell in ("O", "o") or bool(_TAG.fullmatch(cell))


def _tagged(sentences: _Sentences) -> list[tuple[int, int, str]]:
    """Each span's first and last token, and label. A tag without `B-` or `I-` is one token."""
    spans: list[tuple[int, int, str]] = []
    index = 0
    for sentence in sentences:
        open_label = None
        for row in sentence:
            found = _TAG.fullmatch(row[-1])
            position, label = (found[1].upper(), found[2]) if found else ("S", row[-1])
            if position in "ILE" and label == open_label:
                spans[-1] = (spans[-1][0], index, label)
            elif label not in _OUTSIDE:
                spans.append((index, index, label))
            open_label = label if position in "BI" else None
            index += 1
    return spans
