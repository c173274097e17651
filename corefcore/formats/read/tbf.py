"""Reads TBF, the TAC KBP event format, with character or token offsets.

`#Layers` and `#Coverage` are our own additions. To the official scorer they are comments.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

from corefcore.core.document import (
    ALL_LAYERS,
    Annotation,
    Document,
    Layer,
    LinkKind,
    Mention,
    Range,
    Span,
)
from corefcore.core.labels import realis_name
from corefcore.formats.common.decoding import numbered_lines, probability, shown, whole_number
from corefcore.formats.common.draft import Draft
from corefcore.formats.common.offsets import NOT_ANNOTATED, TOKEN_OFFSETS
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.sources import Source
from corefcore.formats.common.spelling import read_subtype
from corefcore.formats.common.tokens import FIRST_TOKEN, span_of
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted

_ONE_PIECE = re.compile(r"([0-9]{1,12}),([0-9]{1,12})")
_SAMPLE = 100
_COLUMNS = "run, document, id, span, text, type, realis"


@dataclass
class _Block:
    id: str
    number: int
    lines: list[tuple[int, str]] = field(default_factory=list)
    closed: bool = False


def read(source: Source, reading: Reading) -> None:
    blocks = list(_blocks(source.text, reading))
    if not blocks:
        if any(line[0] != "#" for _, line in numbered_lines(source.text)):
            raise CorefcoreError("no #BeginOfDocument line")
        reading.warn("holds no documents")  # a system may answer with nothing
    bare_tokens = _has_bare_token_numbers(blocks)
    for block in blocks:
        with reading.attempt(f"document {block.id}"):
            stems = dict.fromkeys([block.id, re.sub(r"(?i)\.(txt|xml)$", "", block.id)])
            text_file = reading.companions.find(source, stems)
            table = reading.companions.find(source, stems, (".tab", ".txt.tab"))
            if not block.closed:
                raise CorefcoreError(f"begins on line {block.number} but has no #EndOfDocument")
            parser = _Parser(reading, table, bare_tokens)
            parser.parse(block.lines)
            document = parser.document(block.id, text_file)
            reading.add(document, pool=source.name if parser.layers is None else None)


def _blocks(text: str, reading: Reading) -> Iterator[_Block]:
    block, outside = None, []
    for number, line in numbered_lines(text):
        keyword = line[:16].lower() if line[0] == "#" else ""
        if keyword == "#beginofdocument":
            block = _Block(line[16:].strip(), number)
            yield block
        elif block and not block.closed:
            block.closed = keyword.startswith("#endofdocument")
            block.lines.append((number, line))
        elif not keyword:
            outside.append(number)
    if outside and block:
        reading.fail(f"line {outside[0]}: {counted(len(outside), 'line')} outside any document")


def _has_bare_token_numbers(blocks: list[_Block]) -> bool:
    """`4,9` might be two tokens. The first mentions' own words tell: a number for each, or not."""
    rows = (line.split("\t") for block in blocks for _, line in block.lines if line[0] not in "#@")
    votes = []
    for cells in islice((cells for cells in rows if len(cells) > 4), _SAMPLE):
        cell, words = cells[3].strip('" '), cells[4].strip()
        numbers = cell.split(",") if re.fullmatch(r"\d{1,12}(,\d{1,12})*", cell) else []
        is_length = len(numbers) == 2 and int(numbers[1]) - int(numbers[0]) >= len(words)
        votes.append(len(numbers) == max(1, len(words.split())) and not is_length)
    return 2 * sum(votes) > len(votes)


class _Parser:
    """Reads the lines of one document."""

    def __init__(self, reading: Reading, table: Source | None, bare_tokens: bool) -> None:
        self.reading, self.table, self.bare_tokens = reading, table, bare_tokens
        self.draft: Draft = reading.draft()
        self.layers: list[Layer] | None = None
        self.coverage: tuple[Range, ...] | None = None
        self.in_tokens: bool | None = None
        self.tokens: list[Range] = []
        self.first_token = 0
        self.hopper_line: dict[str, str] = {}
        self.ignored: dict[str, None] = {}
        self.links: list[tuple[str, LinkKind, str, str, str]] = []
        self.confidences: dict[str, float | None] = {}

    def parse(self, lines: list[tuple[int, str]]) -> None:
        for number, line in lines:
            place = f"line {number}"
            try:
                if line[0] == "#":
                    self._comment(*line.split())
                elif line[0] == "@":
                    self._relation(line, place)
                else:
                    self._mention(line.split("\t"), place)
            except CorefcoreError as error:
                raise CorefcoreError(f"{place}: {error}") from None
        for id_, kind, parent, child, place in self.links:
            self.draft.link(kind, parent, child, place, self.confidences.get(id_))
        if self.ignored:
            self.reading.warn(f"left out relations of type {', '.join(self.ignored)}")

    def _comment(self, keyword: str, *words: str) -> None:
        if keyword == "#Layers":
            self.layers = [layer for layer in ALL_LAYERS if layer in words]
        elif keyword == "#Coverage":
            self.coverage = tuple(piece for word in words for piece in self._span(word).pieces)
        elif keyword == "#Confidence" and len(words) == 2:
            self.confidences[words[0]] = probability(words[1])

    def _mention(self, cells: list[str], place: str) -> None:
        if len(cells) < 7:
            raise CorefcoreError(f"{len(cells)} of 7 tab-separated columns ({_COLUMNS})")
        id_, span, words, subtype, realis = map(str.strip, cells[2:7])
        if not id_:
            raise CorefcoreError("the mention has no id")
        if realis == NOT_ANNOTATED and self.layers is not None and "realis" not in self.layers:
            realis = ""
        subtype, realis = read_subtype(subtype), realis_name(realis)
        self.draft.mention(Mention(id_, self._span(span), words, subtype, realis), place)

    def _span(self, cell: str) -> Span:
        if self.in_tokens is False and (usual := _one_piece(cell)):
            return usual
        cell = cell.strip('"')  # a spreadsheet quotes the comma
        in_tokens = self.bare_tokens or cell[:1] in ("t", "T")
        if self.in_tokens not in (None, in_tokens):
            raise CorefcoreError("token and character offsets are mixed")
        self.in_tokens = in_tokens
        if in_tokens:
            return self._token_span([_token_number(part) for part in cell.split(",")])
        pieces = []
        for piece in cell.split(";"):
            start, comma, end = piece.partition(",")
            if not comma or "," in end:
                raise CorefcoreError(f"the span {shown(cell)} is neither like 4,9 nor like t3,t4")
            pieces.append((whole_number(start, "an offset"), whole_number(end, "an offset")))
        return Span(tuple(pieces))

    def _token_span(self, numbers: list[int]) -> Span:
        if self.table is None:
            return Span(tuple((number, number + 1) for number in numbers))
        if not self.tokens:
            with located(self.table.name):
                self.first_token, self.tokens = _token_table(self.table.text)
        for number in numbers:
            if not 0 <= number - self.first_token < len(self.tokens):
                raise CorefcoreError(f"token t{number} is not in {self.table.name}")
        indexes = [number - self.first_token for number in numbers]
        if len(indexes) == 1:  # a token that lies wholly on an earlier one stands for that
            while indexes[0] and self.tokens[indexes[0]][0] == self.tokens[indexes[0]][1]:
                indexes[0] -= 1
        return span_of(self.tokens, indexes)

    def _relation(self, line: str, place: str) -> None:
        cells = line.split("\t") if "\t" in line else line.split(None, 2)
        if len(cells) < 3:
            raise CorefcoreError("a relation needs 3 tab-separated columns (name, id, mentions)")
        kind = cells[0][1:].strip().lower()
        ids = [id_ for part in cells[2].strip('"').split(",") if (id_ := part.strip())]
        if kind == "coreference":
            for id_ in ids:
                if id_ in self.hopper_line and self.hopper_line[id_] != place:
                    raise CorefcoreError(f"{id_} is in the hopper on {self.hopper_line[id_]} too")
                self.hopper_line[id_] = place
            self.draft.corefer(ids, place)
        elif kind in ("subevent", "member"):
            if len(ids) != 2:
                raise CorefcoreError(f"{cells[0]} needs two mentions, the parent first")
            link: LinkKind = "member" if kind == "member" else "subevent"
            self.links.append((cells[1].strip(), link, ids[0], ids[1], place))
        else:
            self.ignored[cells[0]] = None

    def document(self, id_: str, text_file: Source | None) -> Document:
        if self.in_tokens and self.table is None:
            if text_file:
                self._leave(text_file, f"token offsets need the table {id_}.tab")
            return Document(id_, "", self._annotation(None), metadata=dict(TOKEN_OFFSETS))
        document = Document(id_, "")
        if self.tokens:
            metadata = {FIRST_TOKEN: str(self.first_token)}
            document = Document(id_, "", tokens=(tuple(self.tokens),), metadata=metadata)
        if text_file:
            text = self.reading.text_of(text_file)
            try:
                if self.tokens and self.tokens[-1][1] > len(text):
                    raise CorefcoreError("the token table runs past its end")
                return replace(document, text=text, annotation=self._annotation(text))
            except CorefcoreError as error:
                self._leave(text_file, str(error))
        return replace(document, annotation=self._annotation(None))

    def _leave(self, text_file: Source, reason: str) -> None:
        self.reading.warn(f"not joined with {text_file.name}: {reason}")
        self.reading.companions.claimed.discard(text_file)

    def _annotation(self, text: str | None) -> Annotation:
        return self.draft.finish(text, self.layers, self.coverage, trust_offsets=True)


@lru_cache(maxsize=2**14)
def _one_piece(cell: str) -> Span | None:
    """The usual span, quickly: a system's file repeats most of gold's."""
    found = _ONE_PIECE.fullmatch(cell)
    return Span.of(int(found[1]), int(found[2])) if found else None


def _token_number(cell: str) -> int:
    return whole_number(cell.strip().lstrip("tT"), "a token number")


def _token_table(text: str) -> tuple[int, list[Range]]:
    """The first token's number and every token's range."""
    first = 0
    rows: list[tuple[str, int, int]] = []
    for number, line in numbered_lines(text):
        cells = line.split("\t")
        if not rows and not re.fullmatch(r"[tT]?\d+", cells[0]):
            continue  # a header
        with located(f"line {number}"):
            if len(cells) < 4:
                raise CorefcoreError("a token needs 4 columns (id, token, first and last offset)")
            if not rows:
                first = _token_number(cells[0])
            start, last = (whole_number(cell, "an offset") for cell in cells[2:4])
            if _token_number(cells[0]) != first + len(rows) or last + 1 < start:
                raise CorefcoreError("tokens should be numbered in order, and run forwards")
            rows.append((cells[1], start, last))
    if not rows:
        raise CorefcoreError("no row has a token's number, word and two offsets, between tabs")
    # The specification has the last offset inside the token, but some real tables do not.
    inside = 2 * sum(len(word) == last - start for word, start, last in rows) <= len(rows)
    tokens, reached = [], 0
    for _, start, last in rows:  # a tokeniser may add a full stop on top of an abbreviation's
        tokens.append((max(start, reached), reached := max(last + inside, reached)))
    return first, tokens
