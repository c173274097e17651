"""WebAnno TSV 3, as INCEpTION exports it: span, chain and relation layers over rows of tokens."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from corefcore.core.document import Document, Range, Span
from corefcore.formats.common.decoding import encodable, shown, split_lines
from corefcore.formats.common.inception import document_id, is_grammar, short_name
from corefcore.formats.common.limits import MAX_CHARACTERS, refuse_above
from corefcore.formats.common.quotes import same_words
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.sources import Source
from corefcore.formats.common.standoff import Marked, Relation, Standing, Standoff, label_among
from corefcore.formats.common.tokens import Utf16
from corefcore.support.errors import CorefcoreError

_ROW = re.compile(r"(\d+-\d+(\.\d+)?)\t(\d{1,12})-(\d{1,12})\t")
_VALUE = re.compile(r"(.*?)(?:(?<!\\)\[(\d+(?:_\d+)?)\])?", re.DOTALL)
_ESCAPES = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}


@dataclass
class _Layer:
    prefix: str
    type: str
    features: list[str]


@dataclass
class _Row:
    unit: str
    range: Range
    cells: list[str]
    place: str


@dataclass
class _Text:
    """The text, rebuilt from each sentence's `#Text=` lines and its first token's offset."""

    parts: list[str] = field(default_factory=list)
    length: int = 0
    units: int = 0
    sentence: str = ""
    first_unit: int = 0
    cursor: int = 0
    counter: Utf16 = field(default_factory=lambda: Utf16(""))

    def begin(self, sentence: str, unit: int) -> None:
        refuse_above(2 * MAX_CHARACTERS, unit, "characters")
        missing = unit - self.units  # the format does not record what lies between sentences
        gap = "\n" if missing < 0 else ("\n\n" if self.parts else "")[:missing].ljust(missing)
        self.parts += [gap, sentence]
        self.length += len(gap) + len(sentence)
        self.counter, self.sentence, self.first_unit = Utf16(sentence), sentence, unit
        self.units, self.cursor = unit + self.counter.units(len(sentence)), 0

    def range_of(self, begin: int, end: int, word: str, is_part: bool) -> Range:
        start, stop = (self.counter.offset(unit - self.first_unit) for unit in (begin, end))
        there = self.sentence[start:stop]
        if not is_part and not any(same_words(there, w) for w in (word, _unescaped(word))):
            # Scripts that write this format often miscount.
            start = self.sentence.find(word := _unescaped(word), self.cursor)
            stop = start + len(word)
        if not 0 <= start <= stop <= len(self.sentence):
            raise CorefcoreError(f"the token {shown(word)} is not in its sentence's #Text")
        self.cursor = self.cursor if is_part else stop
        base = self.length - len(self.sentence)
        return base + start, base + stop


def read(source: Source, reading: Reading) -> None:
    layers, rows, text = _parsed(source.text)
    standoff = Standoff(reading)
    collector = _Collector(standoff)
    column = 0
    for layer in layers:
        width = max(1, len(layer.features))
        for row in rows:
            cells = row.cells[column : column + width]
            if len(cells) < width:
                raise CorefcoreError(f"{row.place}: the row has too few columns for the header")
            if set(cells) - {"_", ""}:
                with located(row.place):
                    collector.take(layer, row, [_split(cell, "|") for cell in cells])
        column += width
    collector.finish()
    document = Document(document_id(source), text, standoff.annotation(text))
    reading.add(document, pool=str(source.path.parent))


def _parsed(content: str) -> tuple[list[_Layer], list[_Row], str]:
    if not re.match(r"\s*#FORMAT=WebAnno TSV 3", content):
        raise CorefcoreError("only version 3 of WebAnno TSV is read")
    layers, rows, text = [], [], _Text()
    lines: list[str] = []
    for number, line in enumerate(split_lines(content), 1):
        with located(place := f"line {number}"):
            if header := re.match(r"#T_(SP|CH|RL)=(.+)", line):
                type_, *features = header[2].strip().rstrip("|").split("|")
                layers.append(_Layer(header[1], type_, features))
            elif line.startswith("#Text="):
                lines.append(_unescaped(line[6:]))
            elif found := _ROW.match(line):
                if lines:
                    text.begin("\n".join(lines), int(found[3]))
                    lines = []
                word, *cells = line[found.end() :].split("\t")
                range_ = text.range_of(int(found[3]), int(found[4]), word, bool(found[2]))
                rows.append(_Row(found[1], range_, [cell.strip(" ") for cell in cells], place))
            elif line.strip() and not line.startswith("#"):
                raise CorefcoreError(f"{shown(line)} is no token row, such as 1-2, 4-8 and a word")
    return layers, rows, "".join(text.parts)


class _Collector:
    """A span that covers several tokens, or shares one, has a number in brackets."""

    def __init__(self, standoff: Standoff) -> None:
        self.standoff = standoff
        self.numbered: dict[object, str] = {}
        self.on_unit: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.links: list[tuple[Relation, str]] = []

    def take(self, layer: _Layer, row: _Row, stacks: list[list[str]]) -> None:
        if is_grammar(layer.type):
            self.standoff.unread.add(short_name(layer.type))
            return
        for level in range(max(map(len, stacks))):
            values = [stack[level] if level < len(stack) else "*" for stack in stacks]
            cells = dict(zip(layer.features or [""], values, strict=True))
            {"SP": self._span, "CH": self._chain_link, "RL": self._relation}[layer.prefix](
                layer, row, cells
            )

    def _span(self, layer: _Layer, row: _Row, cells: dict[str, str]) -> None:
        features, slots = {}, []
        number = _value(_split(next(iter(cells.values())), ";")[-1])[1]
        names = iter(cells)
        for name in names:
            if name.startswith("ROLE_") and (target_type := next(names, "")):
                slots.append((cells[name], cells[target_type], target_type))
            else:
                features[name] = _value(cells[name])[0]
        marked = Marked(Span.of(*row.range), "", "", short_name(layer.type), row.place)
        if id_ := self._begun(number or None, marked, features):
            self.on_unit[row.unit, layer.type].append(id_)
            for roles, targets, target_type in slots:
                for role, target in zip(_split(roles, ";"), _split(targets, ";"), strict=False):
                    if target not in ("*", "_"):
                        slot = Relation(_value(role)[0], [id_, target], "", row.place, slot=True)
                        self.links.append((slot, target_type))

    def _chain_link(self, layer: _Layer, row: _Row, cells: dict[str, str]) -> None:
        found = re.search(r"->(\d+)-(\d+)$", cells.get("referenceRelation", ""))
        if not found:
            raise CorefcoreError("a chain's link should end like ->1-2")
        label = _value(cells.get("referenceType", "*"))[0]
        marked = Marked(
            Span.of(*row.range), label, "", short_name(layer.type), row.place, Standing.IN_CHAIN
        )
        if id_ := self._begun((layer.type, *found.groups()), marked, {}):
            self.standoff.chains[layer.type, found[1]].append(id_)

    def _relation(self, layer: _Layer, row: _Row, cells: dict[str, str]) -> None:
        *features, (base, reference) = cells.items()
        source, numbers = _value(reference)
        first, _, second = numbers.partition("_")
        values = {name: value for name, cell in features if (value := _value(cell)[0])}
        ends = [f"{source}[{first or 0}]", f"{row.unit}[{second or 0}]"]
        relation = Relation(label_among(values), ends, short_name(layer.type), row.place)
        self.standoff.unread.update(values)
        self.links.append((relation, base.removeprefix("BT_")))

    def _begun(self, number: object, marked: Marked, features: dict[str, str]) -> str | None:
        """The id of a new span; None if this token only lengthens one."""
        if number in self.numbered:
            earlier = self.standoff.spans[self.numbered[number]]
            ends = earlier.span.start, earlier.span.end, marked.span.start, marked.span.end
            earlier.span = Span.of(min(ends), max(ends))
            return None
        self.standoff.mark(id_ := f"T{len(self.standoff.spans) + 1}", marked, features)
        if number is not None:
            self.numbered[number] = id_
        return id_

    def finish(self) -> None:
        for link, type_ in self.links:
            ids = [self._resolved(end, type_) for end in link.ids]
            self.standoff.relations.append(
                Relation(link.label, ids, link.layer, link.place, link.slot)
            )

    def _resolved(self, end: str, type_: str) -> str:
        unit, number = _value(end)
        return self.numbered.get(number) or next(iter(self.on_unit[unit, type_]), unit)


def _split(cell: str, separator: str) -> list[str]:
    return re.findall(rf"(?:\\.|[^\\{separator}])+", cell) or ["*"]


def _value(cell: str) -> tuple[str, str]:
    """A value, or nothing for `*`, and its number in brackets."""
    found = _VALUE.fullmatch(cell)
    value, number = (found[1], found[2] or "") if found else (cell, "")
    return "" if value in ("*", "_") else _unescaped(value), number


def _unescaped(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        return chr(int(found[1][1:], 16)) if found[1][1:] else _ESCAPES.get(found[1], found[1])

    if "\\" not in text:
        return text
    units = re.sub(r"\\(u[0-9A-Fa-f]{4}|.)", plain, text)  # up to 3.1, as Java escapes them
    return encodable(units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass"))
