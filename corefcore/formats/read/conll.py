"""CoNLL-2012 columns and their dialects: a word, and in the last column each chain's brackets."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import chain, groupby

from corefcore.core.document import DATE, Document, Membership, Mention
from corefcore.formats.common.brackets import OpenBrackets, brackets_in, is_bracketed
from corefcore.formats.common.columns import COLLECTION, Row, document_column, word_column
from corefcore.formats.common.decoding import shown, split_lines
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.sources import Source
from corefcore.formats.common.tokens import TokenText, span_of
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted

_BEGIN = re.compile(r"#\s*begin document\b(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document\b", re.IGNORECASE)
_NAME = re.compile(r"\((.*)\);?(?: *part (\d{1,6}))?", re.IGNORECASE)
_NO_CHAIN = ("-", "_", "*")
_PIECE = re.compile(r"(\d+)[a-z]{1,2}")  # CRAFT's 3a: a piece of one mention in chain 3
_GVC_TOKEN = re.compile(r"(.*\.[tb]\d+)\.\d+")


@dataclass
class _Part:
    id: str
    number: int
    closed: bool = False
    date: str = ""
    collection: str = ""  # named where the chains run through several documents
    sentences: list[list[tuple[int, Row]]] = field(default_factory=lambda: [[]])

    @property
    def rows(self) -> list[tuple[int, Row]]:
        return list(chain.from_iterable(self.sentences))


@dataclass
class _Bracketed:
    """A mention: its chain as the file names it, its tokens, and the line where it opens."""

    chain: str
    tokens: tuple[int, ...]
    line: int


def read(source: Source, reading: Reading) -> None:
    parts = _parts(source)
    column = word_column([[cells for _, cells in part.rows] for part in parts])
    if len(parts) == 1 and parts[0].closed:
        column = 4 if parts[0].id == COLLECTION else column
        parts = _by_document(parts[0], column, source.stem)
    for part in parts:
        with reading.attempt(f"document {part.id}"):
            if not part.closed:
                raise CorefcoreError(f"begins on line {part.number} but has no #end document")
            reading.add(_document(part, column, reading))


def _parts(source: Source) -> list[_Part]:
    parts, current = [], None
    for number, line in enumerate(split_lines(source.text), 1):
        line = line.strip().lstrip("\ufeff")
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
        elif not line.startswith("#") or (current and _is_row(line)):
            if current is None:
                parts.append(current := _Part(source.stem, number, closed=True))
            cells = _cells(line)
            if cells[0].endswith(".DCT") and len(cells) > 2:  # the Gun Violence Corpus
                current.date, current.collection = cells[1], source.stem
            else:
                current.sentences[-1].append((number, cells))
    return parts


def _by_document(whole: _Part, word: int | None, collection: str) -> list[_Part]:
    """A cross-document key is one part, in which a column names each token's document."""
    rows = [cells for _, cells in whole.rows]
    is_own = whole.id == COLLECTION
    column = 1 if is_own else document_column(rows, word or 0)
    if column is None:
        return [whole]
    if is_own and (short := next((n for n, cells in whole.rows if len(cells) != 6), None)):
        raise CorefcoreError(f"line {short}: a row of a collection has six columns, between tabs")
    parts = []
    for name, group in groupby(whole.rows, lambda row: row[1][column]):
        own = list(group)
        sentences = [list(rows) for _, rows in groupby(own, lambda row: row[1][column + 1])]
        id_ = name if is_own else name.removesuffix(".xml")
        parts.append(_Part(id_, own[0][0], True, "", collection, sentences))
    return parts


def _is_row(line: str) -> bool:
    """Whether a line that opens with `#` is a hashtag's row, and no comment."""
    first, *_, last = ["", *line.split()] if len(line.split()) < 2 else line.split()
    marks_chains = last in _NO_CHAIN or (is_bracketed(last) and bool(re.search(r"[()]", last)))
    return bool(first) and marks_chains and ("\t" in line or first != "#" or len(line.split()) == 2)


def _cells(line: str) -> Row:
    """Between tabs a word may hold a space, but some files mix tabs and spaces."""
    cells = [cell.strip() for cell in line.split("\t")]
    return line.split() if " " in cells[0] or " " in cells[-1] else cells


def _document(part: _Part, column: int | None, reading: Reading) -> Document:
    def word(cells: Row) -> str:
        if column is not None:
            return cells[column]
        return cells[3] if len(cells) > 4 else cells[-2] if cells[1:] else ""

    words = TokenText(
        [word(cells) for _, cells in rows]
        for sentence in part.sentences
        for _, rows in groupby(sentence, lambda row: _sentence_named_by(row[1][0]))
    )
    draft = reading.draft()
    hoppers = defaultdict(list)
    found = _without_repeats(_with_pieces_joined(_bracketed(part.rows)), reading)
    for count, mention in enumerate(sorted(found, key=lambda m: (m.tokens[0], m.tokens[-1])), 1):
        span = span_of(words.tokens, mention.tokens)
        draft.mention(Mention(f"E{count}", span), f"line {mention.line}")
        hoppers[mention.chain].append(f"E{count}")
    for hopper in hoppers.values():
        draft.corefer(hopper)
    if part.collection:
        draft.across = [
            Membership(hopper[0], f"{part.collection}:{name}")
            for name, hopper in hoppers.items()
            if not (part.date and name == "0")  # in the Gun Violence Corpus, any other incident
        ]
    annotation = draft.finish(words.text, ("mentions", "hoppers"))
    metadata = {DATE: part.date} if part.date else {}
    return Document(part.id, words.text, annotation, tokens=words.sentences, metadata=metadata)


def _sentence_named_by(token_id: str) -> str:
    found = _GVC_TOKEN.fullmatch(token_id)
    return found[1] if found else ""


def _bracketed(rows: list[tuple[int, Row]]) -> list[_Bracketed]:
    """In the reference scorer's order: chain by chain as they first appear, then as they close."""
    brackets = OpenBrackets[tuple[int, int]]()
    chains: dict[str, list[_Bracketed]] = {}
    for index, (number, cells) in enumerate(rows):
        cell, place = cells[-1], f"line {number}"
        if cell in _NO_CHAIN:
            continue
        found = list(brackets_in(cell)) if len(cell) < 10_000 and is_bracketed(cell) else []
        # Some files also name an open chain on the tokens inside its brackets.
        if not found or not all(
            opens or closes or name in brackets for opens, name, closes in found
        ):
            raise CorefcoreError(f"{place}: {shown(cell)} is not like -, (1), (1 or 1)")
        for opens, name, closes in sorted(found, key=lambda b: not (b[0] and b[2])):
            if opens:
                chains.setdefault(name, [])
                brackets.open(name, (index, number), place)
            if closes:
                start, line = brackets.close(name, place)
                chains[name].append(_Bracketed(name, tuple(range(start, index + 1)), line))
    brackets.finish()
    return list(chain.from_iterable(chains.values()))


def _with_pieces_joined(mentions: list[_Bracketed]) -> list[_Bracketed]:
    counts = Counter(mention.chain for mention in mentions)
    if not all(
        name.isdecimal() or (_PIECE.fullmatch(name) and n > 1) for name, n in counts.items()
    ):
        return mentions
    joined = []
    for name, group in groupby(mentions, lambda mention: mention.chain):
        pieces = list(group)
        if found := _PIECE.fullmatch(name):
            tokens = tuple(sorted({token for piece in pieces for token in piece.tokens}))
            pieces = [_Bracketed(found[1], tokens, pieces[0].line)]
        joined += pieces
    return joined


def _without_repeats(mentions: list[_Bracketed], reading: Reading) -> list[_Bracketed]:
    first: dict[tuple[int, ...], _Bracketed] = {}
    repeats = [m for m in mentions if first.setdefault(m.tokens, m) is not m]
    if repeats:
        reading.warn(
            f"dropped {counted(len(repeats), 'repeated mention')}, as the reference scorer does "
            f"(line {repeats[0].line})"
        )
    return list(first.values())
