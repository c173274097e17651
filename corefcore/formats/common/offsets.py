"""Documents whose spans do not count characters, which their metadata then says.

Without a token table, token n is the range (n, n + 1) and `metadata["offsets"]` is "tokens".
With one, spans count characters as usual, and `metadata["first_token"]` numbers `tokens`.
A prediction that names gold's mentions by id has "mention ids", and spans that mean nothing.
"""

from collections.abc import Sequence
from dataclasses import replace

from corefcore.core.document import Annotation, Document, Range, Span
from corefcore.formats.common.tokens import FIRST_TOKEN, indexes_of

TOKEN_OFFSETS = {"offsets": "tokens"}
ID_OFFSETS = {"offsets": "mention ids"}
NOT_ANNOTATED = "NOT_ANNOTATED"


def counts_tokens(document: Document) -> bool:
    return TOKEN_OFFSETS.items() <= document.metadata.items()


def first_token(document: Document) -> int | None:
    """The number of the first token, if the document came with a token table."""
    number = document.metadata.get(FIRST_TOKEN, "")
    return int(number) if number.isdecimal() and len(number) < 13 and document.tokens else None


def names_ids(document: Document) -> bool:
    return ID_OFFSETS.items() <= document.metadata.items()


def own_metadata(document: Document) -> dict[str, str]:
    """The metadata that describes the document, and not its offsets."""
    marks = {*TOKEN_OFFSETS.items(), *ID_OFFSETS.items(), (FIRST_TOKEN, str(first_token(document)))}
    return dict(item for item in document.metadata.items() if item not in marks)


def in_tokens(document: Document, tokens: Sequence[Range], first: int) -> Document:
    """The document without its text, its triggers counted in these tokens."""
    annotation = document.annotation or Annotation()

    def converted(span: Span) -> tuple[Range, ...]:
        return tuple((first + index, first + index + 1) for index in indexes_of(tokens, span))

    annotation = annotation.keeping(m.id for m in annotation.mentions if converted(m.span))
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
