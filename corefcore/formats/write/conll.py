"""CoNLL-2012 columns, all documents in one file."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from corefcore.core.document import Document
from corefcore.formats.common.brackets import bracket_cells
from corefcore.formats.common.naming import Files
from corefcore.formats.common.spelling import single_line
from corefcore.formats.common.tokens import Tokens

_UNUSED_COLUMNS = ("-", "*", "-", "-", "-", "-", "*")


def render(documents: Sequence[Document]) -> Files:
    yield "events.conll", ("\n".join(_lines(document)) + "\n" for document in documents)


def _lines(document: Document) -> Iterator[str]:
    tokens = Tokens(document)
    chain_of = {id_: str(number) for id_, number in tokens.annotation.hopper_of.items()}
    cells = bracket_cells(
        (first, last, chain_of[id_], chain_of[id_])
        for id_, (first, last) in tokens.extents().items()
    )
    whole = single_line(document.id)
    found = re.fullmatch(r"(.*\S)-part([1-9]\d{0,2})", whole)
    name, part = found.groups() if found else (whole, "0")
    yield f"#begin document ({name}); part {part:0>3}"
    column, index = "_".join(name.split()).lstrip("#") or "_", count()
    for sentence in tokens.sentences:
        for position, token in enumerate(sentence):
            brackets = "|".join(cells.get(next(index), "-"))
            yield "\t".join(
                (column, part, str(position), tokens.word(token), *_UNUSED_COLUMNS, brackets)
            )
        yield ""
    yield "#end document"
