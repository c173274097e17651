"""Writes TBF: all documents in one file, with token tables and texts if offsets count tokens."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from corefcore.core.document import LINK_LAYER, Annotation, Document, Layer, Span
from corefcore.formats.common.draft import layers_in_use
from corefcore.formats.common.naming import Files, named_documents
from corefcore.formats.common.offsets import NOT_ANNOTATED, counts_tokens, first_token, in_tokens
from corefcore.formats.common.spelling import is_tbf_id, single_line, tbf_subtype
from corefcore.formats.common.tokens import Tokens
from corefcore.support.spool import Mapped, SpooledList
from corefcore.support.wording import one_line

_FILE = "events.tbf"
_NOT_HELD: frozenset[Layer] = frozenset(("arguments", "entities"))
_EMPTY = "_"  # lines are trimmed, so a last column cannot be blank


def render(documents: Sequence[Document]) -> Files:
    evident: set[Layer] = set()
    stated = set()
    for annotation in (document.annotation or Annotation() for document in documents):
        evident |= layers_in_use(annotation.mentions, annotation.links, ())
        stated.add(annotation.layers - _NOT_HELD)
    # Unless the layers say otherwise, a reader takes NOT_ANNOTATED for a realis like any other.
    state_layers = any(own != evident - _NOT_HELD or "realis" not in own for own in stated)
    yield _FILE, ("\n".join(_lines(document, state_layers)) + "\n" for document in documents)


def render_official(documents: Sequence[Document]) -> Files:
    """The validator gives up on a file with more than a few relations other than coreference."""

    def flat(annotation: Annotation) -> Annotation:
        return replace(annotation, links=(), layers=annotation.layers - set(LINK_LAYER.values()))

    return render(
        Mapped(lambda d: replace(d, annotation=d.annotation and flat(d.annotation)), documents)
    )


def render_in_tokens(documents: Sequence[Document]) -> Files:
    converted = SpooledList[Document]()
    for name, document, _ in named_documents(documents):
        if counts_tokens(document):
            converted.append(document)
            continue
        tokens = Tokens(document).ranges
        first = first_token(document) or 0
        # The tables are found by the document's id, so the id has to be the file name.
        converted.append(replace(in_tokens(document, tokens, first), id=name))
        table = "token_id\ttoken_str\ttkn_begin\ttkn_end\n" + "".join(
            f"t{number}\t{one_line(document.text[start:end]) or _EMPTY}\t{start}\t{end - 1}\n"
            for number, (start, end) in enumerate(tokens, first)
        )
        yield f"{name}.tab", table
        yield f"{name}.txt", document.text
    yield from render(converted)


def _lines(document: Document, state_layers: bool) -> Iterator[str]:
    annotation, name = document.annotation or Annotation(), single_line(document.id)
    offsets: Callable[[Span], str] = _token_ids if counts_tokens(document) else _characters
    ids = {mention.id: mention.id for mention in annotation.mentions}
    if not all(map(is_tbf_id, ids)):
        ids = {id_: f"E{number}" for number, id_ in enumerate(ids, 1)}
    yield f"#BeginOfDocument {name}"
    if state_layers:
        yield " ".join(["#Layers", *sorted(annotation.layers - _NOT_HELD)])
    if annotation.coverage is not None:
        ranges = [offsets(Span.of(s, e)) for s, e in annotation.coverage if s < e]
        yield " ".join(["#Coverage", *ranges])
    no_realis = _EMPTY if "realis" in annotation.layers else NOT_ANNOTATED
    for mention in annotation.mentions:
        words = one_line(mention.span.text(document.text) if document.text else mention.text)
        labels = tbf_subtype(mention.subtype), one_line(mention.realis) or no_realis
        yield "\t".join(("corefcore", name, ids[mention.id], offsets(mention.span), words, *labels))
    relations = [("Coreference", hopper) for hopper in annotation.hoppers if len(hopper) > 1]
    relations += [(link.kind.title(), (link.parent, link.child)) for link in annotation.links]
    for number, (kind, members) in enumerate(relations, 1):
        yield f"@{kind}\tR{number}\t{','.join(ids[id_] for id_ in members)}"
    for number, link in enumerate(annotation.links, len(relations) - len(annotation.links) + 1):
        if link.confidence is not None:
            yield f"#Confidence R{number} {link.confidence}"
    yield "#EndOfDocument"


def _characters(span: Span) -> str:
    return ";".join(f"{start},{end}" for start, end in span.pieces)


def _token_ids(span: Span) -> str:
    return ",".join(f"t{number}" for piece in span.pieces for number in range(*piece))
