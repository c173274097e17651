"""Documents in, the same with their cross-document events out."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial

from corefcore.core.across import with_events
from corefcore.core.document import Annotation, Document
from corefcore.core.timing import Calendar, calendars
from corefcore.pipeline.across.engine import Linking
from corefcore.pipeline.across.field import Field
from corefcore.pipeline.across.profiles import Profile, profiles_of
from corefcore.pipeline.across.scorer import Scorer, bundled_encoder
from corefcore.pipeline.resolver import Given, Prepared, Resolver
from corefcore.support.errors import CorefcoreError
from corefcore.support.memo import Memo

DOCUMENTS_KEPT = 10_000


class Linker:
    """It keeps its work on each document and each pair, so a grown collection costs little more."""

    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self._kept: Memo[tuple[Document, list[Profile]]] = Memo(DOCUMENTS_KEPT)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer()

    def link(self, documents: Iterable[Document], given: Given) -> tuple[list[Document], Linking]:
        resolved, profiles = self.described(list(documents), given)
        linking = Linking(Field(profiles, self.scorer))
        return with_events(resolved, linking.events()), linking

    def described(
        self, documents: Sequence[Document], given: Given
    ) -> tuple[list[Document], list[Profile]]:
        """Each resolved on its own, and their profiles."""
        if len({document.id for document in documents}) < len(documents):
            raise CorefcoreError("two of the documents have the same id")
        each = [
            self._kept.get(
                (c.document, tuple(c.document.metadata.items()), c.day_first, given),
                partial(self._describe, c, given),
            )
            for c in calendars(documents)
        ]
        return [document for document, _ in each], [profile for _, own in each for profile in own]

    def _describe(self, calendar: Calendar, given: Given) -> tuple[Document, list[Profile]]:
        prepared = self.resolver.prepare(calendar.document, given)
        trace = self.resolver.run(prepared)
        profiles = profiled(self.resolver, prepared, trace.result, calendar.day_first)
        return self.resolver.resolved(prepared, trace), profiles


def profiled(
    resolver: Resolver,
    prepared: Prepared,
    annotation: Annotation,
    day_first: bool | None = None,
    settled: bool = False,
) -> list[Profile]:
    """`annotation` groups the prepared mentions into hoppers; `settled`, if a person did."""
    if not prepared.pairs.events:
        return []
    encoder = bundled_encoder(resolver.cache)
    return profiles_of(
        Calendar(prepared.document, day_first),
        annotation,
        prepared.pairs.events,
        encoder.network.reading(prepared.parse),
        encoder.heads,
        settled=settled or prepared.given == "hoppers",
        given=settled or prepared.given is not None,
    )
