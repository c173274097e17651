"""CorefUD: CoNLL-U with a flat tree, each hopper an entity of type `event`.

The text between tokens goes into `SpacesAfter`, so offsets stay as they are.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from urllib.parse import quote

from conllu import Metadata, Token, TokenList

from corefcore.core.document import UNTYPED, Document, Mention
from corefcore.formats.common.brackets import bracket_cells
from corefcore.formats.common.holdings import tangled
from corefcore.formats.common.naming import Files
from corefcore.formats.common.spelling import single_line
from corefcore.formats.common.tokens import Tokens, joined_around, runs_of

_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": "\\\\"}


def render(documents: Sequence[Document]) -> Files:
    chains, sentences = count(1), count(1)
    blocks = (block for d in documents for block in _sentences(d, chains, sentences))
    yield "events.conllu", (block.serialize() for block in blocks)


def _sentences(
    document: Document, chains: Iterator[int], numbers: Iterator[int]
) -> Iterator[TokenList]:
    tokens, text = Tokens(document), document.text
    cells = bracket_cells(_stretches(tokens, chains))
    spans = [mention.span for mention in tokens.annotation.mentions]
    # A sentence needs a word, so a text without any has one that stands for nothing.
    sentences = joined_around(tokens.sentences, spans) or (((0, 0),),)
    starts = [*(start for sentence in sentences for start, _ in sentence), len(text)]
    header = {"newdoc id": single_line(document.id), "global.Entity": "eid-etype-head-other"}
    index = 0
    for sentence in sentences:
        rows, line = [], ""
        for number, (start, end) in enumerate(sentence, 1):
            form, gap = tokens.word((start, end)), text[end : starts[index + 1]]
            is_last = index + 2 == len(starts)
            usual = "" if is_last else "\n" if number == len(sentence) else " "
            misc = {"Entity": "".join(cells[index])} if index in cells else {}
            if gap != usual:
                misc |= {"SpacesAfter": _escaped(gap)} if gap else {"SpaceAfter": "No"}
            if start and not index:
                misc["SpacesBefore"] = _escaped(text[:start])
            if form != text[start:end]:
                misc["SpacesInToken"] = _escaped(text[start:end])
            rows.append(_row(number, form, misc))
            line += form + (" " if gap else "")
            index += 1
        yield TokenList(
            rows, Metadata(header | {"sent_id": str(next(numbers)), "text": line.rstrip()})
        )
        header = {}


def _row(number: int, form: str, misc: dict[str, str]) -> Token:
    head, relation = (0, "root") if number == 1 else (1, "dep")
    return Token(
        id=number, form=form, lemma=None, upos="X", xpos=None, feats=None, head=head,
        deprel=relation, deps=None, misc="|".join(map("=".join, misc.items())) or None,
    )  # fmt: skip


def _stretches(tokens: Tokens, chains: Iterator[int]) -> Iterator[tuple[int, int, str, str]]:
    annotation, unclear = tokens.annotation, tangled(tokens)
    names = [f"e{next(chains)}" for _ in annotation.hoppers]
    for id_, indexes in tokens.mentions().items():
        runs = ((indexes[0], indexes[-1] + 1),) if id_ in unclear else runs_of(indexes)
        for number, (start, end) in enumerate(runs, 1):
            name = names[annotation.hopper_of[id_]] + (
                f"[{number}/{len(runs)}]" if runs[1:] else ""
            )
            yield start, end - 1, f"{name}-event-1{_labels(annotation.by_id[id_])}", name


def _labels(mention: Mention) -> str:
    labels = {
        "realis": mention.realis,
        "subtype": "" if mention.subtype == UNTYPED else mention.subtype,
    }
    stated = [f"{k}:{quote(v, safe='').replace('-', '%2D')}" for k, v in labels.items() if v]
    return f"-{','.join(stated)}" if stated else ""


def _escaped(text: str) -> str:
    return re.sub(r"[\s|\\]", lambda found: _ESCAPES.get(found[0], f"\\u{ord(found[0]):04X}"), text)
