"""Documents whose spans count tokens, as TBF allows, and how to compare them with others.

Without a token table, token n is the range (n, n + 1) and `metadata["offsets"]` is "tokens".
With one, spans count characters as usual, and `metadata["first_token"]` numbers `tokens`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from corefcore.core.document import Annotation, Document, Range, Span
from corefcore.formats.common.tokens import indexes_of
from corefcore.support.errors import CorefcoreError

TOKEN_OFFSETS = {"offsets": "tokens"}
FIRST_TOKEN = "first_token"
NOT_ANNOTATED = "NOT_ANNOTATED"


def counts_tokens(document: Document) -> bool:
    return TOKEN_OFFSETS.items() <= document.metadata.items()


def first_token(document: Document) -> int | None:
    """The number of the first token, if the document came with a token table."""
    number = document.metadata.get(FIRST_TOKEN, "")
    return int(number) if number.isdecimal() and len(number) < 13 and document.tokens else None


def in_same_units(
    gold: Iterable[Document], system: Iterable[Document]
) -> tuple[list[Document], list[Document]]:
    """Both sides, ready to score: in tokens where both files were, as each token weighs one."""
    golds, systems = {d.id: d for d in gold}, {d.id: d for d in system}
    for id_ in [id_ for id_ in golds if id_ in systems]:
        pair = golds[id_], systems[id_]
        if not all(d.annotation and d.annotation.mentions for d in pair):
            continue
        if all(counts_tokens(d) or first_token(d) is not None for d in pair):
            golds[id_], systems[id_] = map(_in_own_tokens, pair)
        elif any(map(counts_tokens, pair)):
            raise CorefcoreError(
                f"document {id_}: one side counts tokens and the other characters; "
                f"put the token table {id_}.tab beside the TBF file"
            )
    return list(golds.values()), list(systems.values())


def in_tokens(document: Document, tokens: Sequence[Range], first: int) -> Document:
    """The document without its text, its triggers counted in these tokens."""
    annotation = document.annotation or Annotation()

    def converted(span: Span) -> tuple[Range, ...]:
        return tuple((first + index, first + index + 1) for index in indexes_of(tokens, span))

    mentions = tuple(
        replace(mention, span=Span(converted(mention.span)), arguments=())
        for mention in annotation.mentions
    )
    coverage = annotation.coverage
    if coverage is not None:
        stretches = (converted(Span.of(start, end)) for start, end in coverage if start < end)
        coverage = tuple((ranges[0][0], ranges[-1][1]) for ranges in stretches if ranges)
    annotation = replace(annotation, mentions=mentions, entities=(), coverage=coverage)
    return Document(document.id, "", annotation, metadata=dict(TOKEN_OFFSETS))


def _in_own_tokens(document: Document) -> Document:
    first = first_token(document)
    if first is None:
        return document
    return in_tokens(document, [token for sentence in document.tokens for token in sentence], first)
