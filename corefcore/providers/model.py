"""A trained model: a folder of CRFsuite files, arrays and JSON, loaded by its manifest."""

import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

from corefcore.core.document import UNTYPED, Annotation
from corefcore.core.ontology import Ontology, rich_ere
from corefcore.language.layout import Layout
from corefcore.language.parse import Parse
from corefcore.providers.classic.pairs import PaperPairs
from corefcore.providers.manifest import (
    BUNDLED,
    CLASSIC,
    ENCODER,
    Component,
    Entry,
    Lineage,
    Manifest,
)
from corefcore.providers.protocols import Annotator, LinkScorer, ParentScorer, Source
from corefcore.providers.registry import PROVIDERS
from corefcore.support.errors import CorefcoreError

FINDERS = (Component.TRIGGERS, Component.OPEN_EVENTS, Component.WORD_FIXES)
DESCRIBERS = (Component.REALIS, Component.ENTITIES, Component.ARGUMENTS)
_DAMAGE = (OSError, ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile, zlib.error)


class Model(Lineage):
    """With `cache`, providers keep slow results in the user's cache folder."""

    def __init__(self, model: str | Path | None = None, cache: bool = False) -> None:
        super().__init__(model)
        self._cache = cache
        self._parts: dict[Component, Any] = {}
        for component in Component:  # so that damage is named at once
            self.part(component)
        self.pairs: PaperPairs = self.part(Component.PAIRS)
        self.links: LinkScorer = self.part(Component.LINKS)
        self.parents: ParentScorer | None = self.part(Component.SUBEVENTS)
        names = (self.origin(Component.TRIGGERS)[1] or {}).get("ontology", ())
        self.ontology = rich_ere() if names == "Rich ERE" else Ontology(tuple(names))

    @property
    def subtypes(self) -> tuple[str, ...]:
        """Those the model can give a mention."""
        others = (name for c in FINDERS for name in getattr(self.part(c), "subtypes", ()))
        return tuple(sorted({*self.ontology.subtypes, *others}, key=lambda n: (n == UNTYPED, n)))

    @property
    def finds_whole_times(self) -> bool:
        """The classic arguments stop at a word or two, and “March” is not “March 3, 2019”."""
        return (self.origin(Component.ARGUMENTS)[1] or {}).get("provider") == ENCODER

    def annotate(
        self, parse: Parse, annotation: Annotation, components: Iterable[Component]
    ) -> Annotation:
        annotators: Iterable[Annotator] = filter(None, map(self.part, components))
        for annotator in annotators:
            annotation = annotator.annotate(parse, annotation)
        return annotation

    def read_ahead(self, text: str, layout: Layout) -> None:
        """Does the slow work that needs no parse, which can so run beside the parser."""
        for network in self._networks():
            network.read(text, layout)

    def release(self, parse: Parse) -> None:
        """Frees what is kept in memory for a document that will not come again."""
        for network in self._networks():
            network.release(parse)

    def _networks(self) -> set[Any]:
        return {getattr(part, "network", None) for part in self._parts.values()} - {None}

    def scorer(self, provider: str) -> LinkScorer:
        """The link scorer of one provider, or with no name the model's own."""
        if provider in ("", (self.origin(Component.LINKS)[1] or {}).get("provider")):
            return self.links
        if provider == CLASSIC:
            return self.pairs.ranker
        folder = BUNDLED[provider]
        entry = Manifest.read(folder).components[Component.LINKS]
        return cast(LinkScorer, self._load(Component.LINKS, folder, entry))

    def threshold(self, condition: str, scorer: str = "") -> float:
        return {**self.pairs.thresholds, **self.scorer(scorer).thresholds}[condition]

    def adapt(self, annotation: Annotation) -> Annotation:
        return self.ontology.adapt(annotation)

    def part(self, component: Component) -> Any:
        """None where the model does without it."""
        if component not in self._parts:
            self._parts[component] = self._load(component, *self.origin(component))
        return self._parts[component]

    def _load(self, component: Component, folder: Path, entry: Entry | None) -> object:
        if entry is None:
            if component in (Component.PAIRS, Component.LINKS):
                raise CorefcoreError(f"{folder}: a model needs its {component} component")
            return None
        load = PROVIDERS.get(str(entry.get("provider")), {}).get(component)
        if load is None:
            raise CorefcoreError(f"{folder}: no provider {entry.get('provider')!r} of {component}")
        try:
            return load(Source(folder, entry, self.part, self._cache, list(self.manifests)))
        except _DAMAGE as error:
            message = f"{folder}: the {component} component is damaged: {error}"
            raise CorefcoreError(message) from None
