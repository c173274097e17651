"""Cross-document events as one CoNLL document, which is how the reference scorer pools them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from corefcore.core.across import Place, annotations_of, cross_events, mentions_of
from corefcore.core.document import Annotation, Document
from corefcore.formats.common.brackets import bracket_cells
from corefcore.formats.common.columns import COLLECTION
from corefcore.formats.common.naming import Files
from corefcore.formats.common.spelling import single_line
from corefcore.formats.common.tokens import Tokens

_ECB = "ECB+/ecbplus_all"


def render_tokens(documents: Sequence[Document]) -> Files:
    ordered, chains = _keyed(documents)
    return _file(COLLECTION, (r for n, d in enumerate(ordered, 1) for r in _rows(n, d, chains)))


def render_mentions(documents: Sequence[Document]) -> Files:
    ordered, chains = _keyed(documents)
    places = (
        Place(id_, m.id) for id_, a in annotations_of(ordered).items() for m in a.in_text_order
    )
    return _file(_ECB, (f"{_ECB}\t({chains[place]})" for place in places))


def _keyed(documents: Sequence[Document]) -> tuple[list[Document], dict[Place, str]]:
    """The documents in the order of ECB+'s published key, and each mention's chain."""
    ordered = [
        replace(d, annotation=own.keeping(m.id for m in own.mentions if own.covers(m.span)))
        for d in sorted(documents, key=lambda d: (d.id.endswith("ecbplus"), d.id))
        for own in [d.annotation or Annotation()]
    ]
    annotations = annotations_of(ordered)
    events = enumerate(cross_events(annotations), 1)
    return ordered, {place: str(n) for n, e in events for place in mentions_of(e, annotations)}


def _rows(number: int, document: Document, chains: dict[Place, str]) -> Iterator[str]:
    tokens, index = Tokens(document), count()
    cells = bracket_cells(
        (first, last, chain := chains[Place(document.id, id_)], chain)
        for id_, (first, last) in tokens.extents().items()
    )
    # Only a row can name a document, so an empty one has a blank token.
    for sentence, ranges in enumerate(tokens.sentences or [[(0, 0)]]):
        for position, token in enumerate(ranges):
            brackets = "|".join(cells.get(next(index), "-"))
            row = (
                number,
                single_line(document.id),
                sentence,
                position,
                tokens.word(token),
                brackets,
            )
            yield "\t".join(map(str, row))
        yield ""


def _file(name: str, rows: Iterable[str]) -> Files:
    lines = (f"#begin document ({name}); part 000", *rows, "#end document")
    yield "events.conll", "".join(f"{line}\n" for line in lines)
