"""The public `Resolver`, whose traces show themselves in a notebook."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from corefcore.analysis.decisions import COLUMNS, decision_rows, join_rows
from corefcore.core.across import Place, annotations_of
from corefcore.core.document import Annotation, Document
from corefcore.core.passed import as_document, as_documents
from corefcore.pipeline import resolver
from corefcore.pipeline.sieves.why_not import Verdict
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted, some_of

if TYPE_CHECKING:
    from pandas import DataFrame

    from corefcore.pipeline.across.engine import Linking
    from corefcore.pipeline.across.linker import Linker
    from corefcore.pipeline.trace import Trace


class Resolver(resolver.Resolver):
    __doc__ = resolver.Resolver.__doc__

    def trace(self, document: Document | str, given: resolver.Given = None) -> Traced:
        """As `resolve`, but keeping every decision and its evidence."""
        prepared = self.prepare(as_document(document), given)
        return Traced(self, prepared, self.run(prepared))

    def across_documents(
        self, documents: Document | Iterable[Document], given: resolver.Given = None
    ) -> Linked:
        """Resolves each document, and joins their hoppers into cross-document events."""
        return Linked(*self._linker.link(as_documents(documents), given))

    @cached_property
    def _linker(self) -> Linker:
        from corefcore.pipeline.across.linker import Linker

        return Linker(self)


@dataclass(frozen=True, eq=False, repr=False)
class Linked:
    """A collection's run. `documents` have their hoppers and their cross-document events."""

    documents: list[Document]
    _linking: Linking

    def to_frame(self) -> DataFrame:
        """A row for each link across documents, with its sieve, probability and evidence."""
        from pandas import DataFrame

        return DataFrame(list(join_rows(self._linking)), columns=list(COLUMNS))

    def why_not(self, first: tuple[str, str], second: tuple[str, str]) -> tuple[Verdict, ...]:
        """What each sieve made of two hoppers, each named by a document's id and a mention's."""
        annotations, hoppers = annotations_of(self.documents), []
        for id_, mention in (first, second):
            if id_ not in annotations or mention not in (own := annotations[id_]).by_id:
                raise CorefcoreError(f"no document {id_!r} has a mention {mention!r}")
            hoppers.append(Place(id_, own.hopper_with(mention)[0]))
        return self._linking.why_not(*hoppers)

    def __repr__(self) -> str:
        links = counted(len(self._linking.joins), "link")
        return f"<{counted(len(self.documents), 'document')}, with {links} across them>"


@dataclass(frozen=True, eq=False, repr=False)
class Traced:
    """One document's run. In a notebook it shows the stepper, with gold if the document had it."""

    _resolver: resolver.Resolver
    _prepared: resolver.Prepared
    _trace: Trace

    @cached_property
    def document(self) -> Document:
        """What `resolve` gives."""
        return self._resolver.resolved(self._prepared, self._trace)

    @property
    def annotation(self) -> Annotation:
        return self.document.annotation or Annotation()

    def to_frame(self) -> DataFrame:
        """A row for each link, in the order made, with its pass, probability and evidence."""
        from pandas import DataFrame

        return DataFrame(decision_rows(self.document.id, self._trace), columns=list(COLUMNS))

    def to_svg(self, step: int | None = None) -> str:
        """The hoppers after that many decisions, or at the end, each link named by its sieve."""
        from corefcore.views.pictures import hoppers_svg

        return hoppers_svg(self._trace, step)

    def why_not(self, first_id: str, second_id: str) -> tuple[Verdict, ...]:
        """What each sieve made of two mentions: `title`, `outcome`, `reason` and `checks`."""
        known = self.annotation.by_id
        for id_ in (first_id, second_id):
            if id_ not in known:
                raise CorefcoreError(f"no mention has the id {id_!r}; they are {some_of([*known])}")
        if first_id == second_id:
            raise CorefcoreError(f"{first_id!r} is given twice; name two mentions")
        return self._resolver.why_not(self._prepared, self._trace, first_id, second_id)

    def __repr__(self) -> str:
        mentions = counted(len(self.annotation.mentions), "mention")
        return f"<trace of {self.document.id}: {mentions}, {len(self._trace.decisions):,} links>"

    def _repr_html_(self) -> str:
        from corefcore.views.page import stepper_cell
        from corefcore.views.replay import Replay

        own, prepared = self._resolver, self._prepared
        gold = prepared.document.annotation
        if gold and not prepared.given:  # given mentions keep the corpus's own labels
            gold = own.model.adapt(gold)
        return stepper_cell(Replay(own, prepared, own.sieves, self._trace, gold))
