"""The public `score`: the scorer, joined to the parser that finds the heads of mentions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

from corefcore import scoring
from corefcore.core.document import Document, Span
from corefcore.core.passed import as_documents
from corefcore.formats.loading import read
from corefcore.scoring import Match, Rules, Scores
from corefcore.scoring.across import score_across
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import some_of

if TYPE_CHECKING:
    from corefcore.language.parse import Parse

Side = Iterable[Document] | Document | str | PathLike[str]


class Parses:
    """Documents parsed when first needed, and once. Until then no model is loaded."""

    def __init__(self, parse: Callable[[Document], Parse] | None = None, cache: bool = False):
        self._given, self._cache = parse, cache
        self._made: dict[tuple[str, str], Parse] = {}

    @cached_property
    def _parse(self) -> Callable[[Document], Parse]:
        from corefcore.language.parser import Parser

        return self._given or Parser(cache=self._cache).parse

    def of(self, document: Document) -> Parse:
        if (document.id, document.text) not in self._made:
            self.add(document, self._parse(document))
        return self._made[document.id, document.text]

    def add(self, document: Document, parse: Parse) -> None:
        self._made[document.id, document.text] = parse

    def same_head(self, document: Document, first: Span, second: Span) -> bool:
        if not document.text:
            raise CorefcoreError(
                f"{document.id}: matching by head needs gold's text; put the source file beside it"
            )
        parse = self.of(document)
        head = parse.head_in(first)
        return head is not None and head is parse.head_in(second)


def score(
    gold: Side,
    system: Side,
    ignore_types: bool = False,
    *,
    typed_only: bool = False,
    singletons: bool = True,
    match: Match = "exact",
    direct_links: bool = False,
    across_documents: bool = False,
) -> Scores:
    """The scores pooled over gold's annotated documents. Its `notes` say what was left out."""
    rules = Rules(ignore_types, typed_only, singletons, match, direct_links)
    scorer = score_across if across_documents else scoring.score
    return scorer(documents_of(gold), documents_of(system), rules, Parses().same_head)


def documents_of(side: Side) -> list[Document]:
    """The two sides are paired by id, so a repeated one would hide a document."""
    documents = read(side) if isinstance(side, str | PathLike) else as_documents(side)
    if repeated := [id_ for id_, count in Counter(d.id for d in documents).items() if count > 1]:
        raise CorefcoreError(f"several documents on one side have the id {some_of(repeated)}")
    return documents
