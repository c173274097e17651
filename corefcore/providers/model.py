"""A trained model: a folder of CRFsuite files, arrays and JSON, loaded by its manifest."""

import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from corefcore.core.document import UNTYPED, Annotation
from corefcore.core.ontology import Ontology, rich_ere
from corefcore.language.parse import Parse
from corefcore.providers.classic.pairs import PaperPairs
from corefcore.providers.manifest import CLASSIC, Component, Entry, Manifest
from corefcore.providers.protocols import LinkScorer, ParentScorer, Source
from corefcore.providers.registry import PROVIDERS
from corefcore.support.errors import CorefcoreError
from corefcore.support.locations import MODELS

BUNDLED = {CLASSIC: MODELS / "events"}
DEFAULT_MODEL = CLASSIC
FINDERS = (Component.TRIGGERS, Component.OPEN_EVENTS, Component.WORD_FIXES)
DESCRIBERS = (Component.REALIS, Component.ENTITIES, Component.ARGUMENTS)
_DAMAGE = (OSError, ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile, zlib.error)


class Model:
    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = Path(folder or BUNDLED[DEFAULT_MODEL])
        self._manifests = {self.folder: (manifest := Manifest.read(self.folder))}
        while manifest.base in BUNDLED and (base := BUNDLED[manifest.base]) not in self._manifests:
            self._manifests[base] = manifest = Manifest.read(base)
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

    def annotate(
        self, parse: Parse, annotation: Annotation, components: Iterable[Component]
    ) -> Annotation:
        for annotator in filter(None, map(self.part, components)):
            annotation = annotator.annotate(parse, annotation)
        return annotation

    def threshold(self, condition: str) -> float:
        return {**self.pairs.thresholds, **self.links.thresholds}[condition]

    def adapt(self, annotation: Annotation) -> Annotation:
        return self.ontology.adapt(annotation)

    def origin(self, component: Component) -> tuple[Path, Entry | None]:
        """The folder that a component comes from, and its entry there."""
        listed = ((at, m.components) for at, m in self._manifests.items())
        return next(((at, c[component]) for at, c in listed if component in c), (self.folder, None))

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
            return load(Source(folder, entry, self.part))
        except _DAMAGE as error:
            message = f"{folder}: the {component} component is damaged: {error}"
            raise CorefcoreError(message) from None
