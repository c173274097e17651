"""CoNLL-U, with the mentions and chains that CorefUD keeps in `Entity=`."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import unquote

import conllu
from conllu.exceptions import ParseException

from corefcore.core.document import Document, Range
from corefcore.formats.common.brackets import OpenBrackets, brackets_in
from corefcore.formats.common.decoding import split_lines
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.sources import Source
from corefcore.formats.common.standoff import Marked, Standing, Standoff
from corefcore.formats.common.tokens import span_of
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted

_USUAL_FIELDS = "eid-etype-head-other"
_ESCAPES = {"s": " ", "t": "\t", "r": "\r", "n": "\n", "p": "|", "\\": "\\"}
_PART = re.compile(r"(.*)\[(\d{1,4})/(\d{1,4})\]")
_AS_TEXT = dict.fromkeys(("feats", "head", "deps", "misc"), lambda cells, index: cells[index])


@dataclass
class _Text:
    """A document as it grows. `marks` are `Entity` values, with the tokens that they lie on."""

    id: str
    fields: str
    parts: list[str] = field(default_factory=list)
    length: int = 0
    gap: str = ""
    ending: str = ""
    tokens: list[Range] = field(default_factory=list)
    sentences: list[tuple[Range, ...]] = field(default_factory=list)
    marks: list[tuple[str, range, str]] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)

    def word(self, form: str, misc: dict[str, str], usual_gap: str) -> None:
        before = self.gap + _spaces(misc.get("SpacesBefore", ""))
        form = _spaces(misc["SpacesInToken"]) if "SpacesInToken" in misc else form
        self.parts += [before, form]
        self.length += len(before) + len(form)
        if form:
            self.tokens.append((self.length - len(form), self.length))
        self.ending = _spaces(misc.get("SpacesAfter", ""))
        self.gap = self.ending or ("" if misc.get("SpaceAfter") == "No" else usual_gap)


def read(source: Source, reading: Reading) -> None:
    texts: list[_Text] = []
    fields = ""
    for number, block in _blocks(source.text):
        with located(place := f"the sentence on line {number}"):
            try:
                sentence = conllu.parse_token_and_metadata(block, field_parsers=_AS_TEXT)
            except ParseException as error:
                raise CorefcoreError(str(error)) from None
            except ValueError:
                raise CorefcoreError("a word's number is too long") from None
            fields = sentence.metadata.get("global.Entity") or fields
            if not texts or {"newdoc", "newdoc id"} & sentence.metadata.keys():
                unnamed = f"{source.stem}-{len(texts) + 1}" if texts else source.stem
                texts.append(_Text(sentence.metadata.get("newdoc id") or unnamed, fields))
            elif {"newpar", "newpar id"} & sentence.metadata.keys() and not texts[-1].ending:
                texts[-1].gap = "\n\n"
            texts[-1].fields = fields
            _add_sentence(texts[-1], sentence, place)
    for text in texts:
        with reading.attempt(f"document {text.id}"):
            whole = "".join(text.parts) + text.ending
            is_annotated = text.fields or text.marks
            annotation = _standoff(text, reading).annotation(whole) if is_annotated else None
            tokens = tuple(filter(None, text.sentences))
            reading.add(Document(text.id, whole, annotation, tokens=tokens), pool=source.name)


def _blocks(text: str) -> list[tuple[int, str]]:
    blocks: list[tuple[int, list[str]]] = [(1, [])]
    for number, line in enumerate(split_lines(text), 1):
        if line := line.lstrip("\ufeff").strip(" \t"):
            blocks[-1][1].append(line)
        elif any(not earlier.startswith("#") for earlier in blocks[-1][1]):
            blocks.append((number + 1, []))
    return [(number, "\n".join(lines)) for number, lines in blocks if lines]


def _add_sentence(text: _Text, sentence: conllu.TokenList, place: str) -> None:
    if any(len(row) != 10 or row["id"] is None for row in sentence):
        raise CorefcoreError("a CoNLL-U row needs its number and 9 more tab-separated columns")
    forms = {row["id"]: row["form"] for row in sentence if isinstance(row["id"], int)}
    first, last = len(text.tokens), max(forms, default=0)
    spacing: dict[int, dict[str, str]] = defaultdict(dict)
    for row in sentence:
        misc = dict(item.partition("=")[::2] for item in row["misc"].split("|"))
        start = len(text.tokens)
        match row["id"]:
            case int(number):
                text.word(row["form"], misc | spacing[number], "\n" if number == last else " ")
            case (low, "-", high):  # words that are written as one, such as "don't"
                inside = range(low, min(high, last))
                if "".join(forms.get(n, "") for n in (*inside, high)) == row["form"]:
                    spacing.update({number: {"SpaceAfter": "No"} for number in inside})
                spacing[high] = {
                    k: v for k, v in misc.items() if k in ("SpaceAfter", "SpacesAfter")
                }
        if "Entity" in misc:
            text.marks.append((misc["Entity"], range(start, len(text.tokens)), place))
        text.unread.update(misc.keys() & {"Bridge", "SplitAnte", "Split"})
    text.sentences.append(tuple(text.tokens[first:]))


def _spaces(value: str) -> str:
    def plain(found: re.Match[str]) -> str:
        return chr(int(found[1][1:], 16)) if found[1][1:] else _ESCAPES[found[1]]

    return re.sub(r"\\(u(?![dD][89a-fA-F])[0-9A-Fa-f]{4}|[strnp\\])", plain, value)


def _standoff(text: _Text, reading: Reading) -> Standoff:
    standoff = Standoff(reading)
    standoff.unread = text.unread
    mentions = _mentions(text)
    for values, tokens in sorted((m for m in mentions if m[1]), key=lambda m: min(m[1])):
        others = dict(item.partition(":")[::2] for item in values.get("other", "").split(","))
        label = values.get("etype") or values.get("entity", "")
        marked = Marked(span_of(text.tokens, tokens), label, standing=Standing.IN_CHAIN)
        if label == "event":
            marked.label, marked.standing = unquote(others.get("subtype", label)), Standing.EVENT
            marked.realis = unquote(others.get("realis", ""))
        standoff.mark(id_ := f"E{len(standoff.spans) + 1}", marked)
        standoff.chains[values["chain"]].append(id_)
    if empty := sum(not tokens for _, tokens in mentions):
        reading.warn(f"left out {counted(empty, 'mention')} of no word, on empty nodes")
    return standoff


def _mentions(text: _Text) -> list[tuple[dict[str, str], list[int]]]:
    """Each mention's values by field name, with its `chain`, and its tokens."""
    names = (text.fields or _USUAL_FIELDS).split("-")
    key = "GRP" if "GRP" in names else "eid"
    mentions: list[tuple[dict[str, str], list[int]]] = []
    unfinished: dict[tuple[str, int], list[list[int]]] = defaultdict(list)
    brackets = OpenBrackets[tuple[list[int], int]]()
    for cell, on, place in text.marks:
        for opens, content, closes in brackets_in(cell):
            values = dict(zip(names, content.split("-", len(names) - 1), strict=False))
            name = values.get(key, content)
            if opens:
                found = _PART.fullmatch(name)
                chain, part = (found[1], int(found[2])) if found else (name, 1)
                if part == 1:
                    mentions.append((values | {"chain": chain}, tokens := []))
                elif unfinished[chain, part]:
                    tokens = unfinished[chain, part].pop()
                else:
                    raise CorefcoreError(f"{place}: {name} comes before the part that it follows")
                if found:
                    unfinished[chain, part + 1].append(tokens)
                brackets.open(name, (tokens, on.start), place)
            if closes:
                tokens, start = brackets.close(name, place)
                tokens += range(start, on.stop)
    brackets.finish()
    return mentions
