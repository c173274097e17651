"""CoNLL-2012 columns: the word, and in the last column the brackets of each chain."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from corefcore.core.document import Document, Mention
from corefcore.formats.common.decoding import shown, split_lines
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.sources import Source
from corefcore.formats.common.tokens import TokenText, span_between
from corefcore.support.errors import CorefcoreError

_BEGIN = re.compile(r"# ?begin document\b(.*)", re.IGNORECASE)
_END = re.compile(r"# ?end document\b", re.IGNORECASE)
_NAME = re.compile(r"\((.*)\);?(?: *part (\d{1,6}))?", re.IGNORECASE)
_BRACKET = re.compile(r"(\()(\w+)(\)?)|()(\w+)(\))")


@dataclass
class _Part:
    id: str
    number: int
    closed: bool = False
    sentences: list[list[tuple[int, list[str]]]] = field(default_factory=lambda: [[]])


def read(source: Source, reading: Reading) -> None:
    for part in _parts(source):
        with reading.attempt(f"document {part.id}"):
            if not part.closed:
                raise CorefcoreError(f"begins on line {part.number} but has no #end document")
            reading.add(_document(part, reading))


def _parts(source: Source) -> list[_Part]:
    parts, current = [], None
    for number, line in enumerate(map(str.strip, split_lines(source.text)), 1):
        if begin := _BEGIN.match(line):
            name, part_number = begin[1].strip(), 0
            if found := _NAME.fullmatch(name):
                name, part_number = found[1], int(found[2] or 0)
            id_ = (name or source.stem) + (f"-part{part_number}" if part_number else "")
            parts.append(current := _Part(id_, number))
        elif _END.match(line):
            if current:
                current.closed, current = True, None
        elif not line:
            if current:
                current.sentences.append([])
        elif not line.startswith("#") or (current and "\t" in line):
            if current is None:
                parts.append(current := _Part(source.stem, number, closed=True))
            cells = line.split("\t") if line.count("\t") > 3 else line.split()
            current.sentences[-1].append((number, cells))
    return parts


def _document(part: _Part, reading: Reading) -> Document:
    words = TokenText([_word(*row) for row in sentence] for sentence in part.sentences)
    draft = reading.draft()
    hoppers = defaultdict(list)
    found = sorted(_bracketed(list(chain.from_iterable(part.sentences))))
    for count, (start, end, name, number) in enumerate(found, 1):
        span = span_between(words.tokens, start, end)
        draft.mention(Mention(f"E{count}", span), f"line {number}")
        hoppers[name].append(f"E{count}")
    for hopper in hoppers.values():
        draft.corefer(hopper)
    annotation = draft.finish(words.text, ("mentions", "hoppers"))
    return Document(part.id, words.text, annotation, tokens=words.sentences)


def _word(number: int, cells: list[str]) -> str:
    """The fourth column, or in a table too narrow for that, the last but one."""
    if len(cells) < 2:
        raise CorefcoreError(f"line {number}: a row needs a word and a coreference column")
    return cells[3] if len(cells) > 4 else cells[-2]


def _bracketed(rows: list[tuple[int, list[str]]]) -> Iterator[tuple[int, int, str, int]]:
    """Each mention's first token, end, chain and line."""
    opened: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for index, (number, cells) in enumerate(rows):
        cell = cells[-1].strip()
        if cell in ("-", "_"):
            continue
        if len(cell) > 10_000 or _BRACKET.sub("", cell).strip("|"):
            raise CorefcoreError(f"line {number}: {shown(cell)} is not like -, (1), (1 or 1)")
        for found in _BRACKET.finditer(cell):
            opening, name, closing = found.groups()[:3] if found[1] else found.groups()[3:]
            if opening:
                opened[name].append((index, number))
            if closing:
                if not opened[name]:
                    raise CorefcoreError(f"line {number}: chain {name} is closed but not open")
                start, first_line = opened[name].pop()
                yield start, index + 1, name, first_line
    for name, starts in opened.items():
        if starts:
            raise CorefcoreError(f"line {starts[0][1]}: chain {name} is opened but never closed")
