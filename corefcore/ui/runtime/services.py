"""What all browser sessions share: the workspace, the samples, the models and their results.

Nothing here touches Streamlit, so it can run in a background thread or a test.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from corefcore.core.document import Annotation, Document, Genre
from corefcore.formats.loading import read
from corefcore.pipeline.sieves.config import DEFAULT_PRESET, PRESETS, SieveSet, load_sieves
from corefcore.pipeline.trace import Constraints, Trace
from corefcore.providers.manifest import MANIFEST
from corefcore.support.disk_cache import fingerprint
from corefcore.support.locations import SAMPLES
from corefcore.support.progress import Progress
from corefcore.support.wording import free_name
from corefcore.ui.runtime.caches import caches
from corefcore.workspace import Workspace, default_path, shelf
from corefcore.workspace.rerun import prepare_layer
from corefcore.workspace.samples import SAMPLE_COLLECTION

if TYPE_CHECKING:
    from corefcore.pipeline.across.profiles import Profile
    from corefcore.pipeline.across.scorer import Scorer
    from corefcore.pipeline.resolver import Given, Prepared, Resolver

FIRST_SAMPLE = "harbour-blast"
NO_CONSTRAINTS = Constraints()


@dataclass(frozen=True)
class Launch:
    """The command line's options: every session's starting values."""

    workspace: Path | None = None
    model: Path | None = None
    sieves: SieveSet = field(default_factory=lambda: load_sieves(DEFAULT_PRESET))
    syntax: str = "compact"
    genre: Genre | None = None
    typed_only: bool = False
    first_document: str = FIRST_SAMPLE


@dataclass(frozen=True)
class Settings:
    """A choice of resolver. `sieves` is a name in `sieve_sets()`.

    Unless the model is `insisted` on, it gives way to a collection's own.
    """

    sieves: str
    model: Path | None
    typed_only: bool
    gold_mentions: bool = False
    insisted: bool = False

    def within(self, collection: str | None) -> Settings:
        """What resolves this collection's documents, on every screen."""
        if self.insisted:
            return self
        return replace(self, model=shelf.model_for(workspace().setup(collection), self.model))

    @property
    def model_name(self) -> str:
        return shelf.name_of(self.model) or str(self.model)

    def given(self, document: Document) -> Given:
        has_gold = document.annotation is not None and "mentions" in document.annotation.layers
        return "mentions" if self.gold_mentions and has_gold else None


_launch: Launch | None = None


def configure(options: Launch) -> None:
    """A sieve file hides no preset or saved set that differs from it: it gets another name."""
    global _launch
    if options.model and not (options.model / MANIFEST).exists():  # a name, as the menu has it
        options = replace(options, model=shelf.models().get(str(options.model), options.model))
    _launch, given = options, options.sieves
    others = _stored_sieve_sets()
    if others.get(given.name, given) != given:
        name = free_name(f"{given.name} (edited)", others.__contains__)
        _launch = replace(options, sieves=replace(given, name=name))


def launch() -> Launch:
    global _launch
    _launch = _launch or Launch()
    return _launch


def open_first(document_id: str) -> None:
    configure(replace(launch(), first_document=document_id))


def default_settings() -> Settings:
    return Settings(launch().sieves.name, launch().model, launch().typed_only)


def workspace() -> Workspace:
    path = launch().workspace or default_path()
    return caches.workspaces.get(path, lambda: Workspace(path))


def samples() -> Mapping[str, Document]:
    return caches.call(_read_samples)


def _read_samples() -> Mapping[str, Document]:
    documents = read(*sorted(SAMPLES.glob("*.json")), encoding="utf-8")
    return {d.id: d for d in sorted(documents, key=lambda d: d.id != FIRST_SAMPLE)}


def document_ids() -> list[str]:
    """The samples, then the workspace's documents."""
    return list(dict.fromkeys([*samples(), *workspace().document_ids()]))


def collection_ids(collection: str) -> list[str]:
    """With the samples that nobody has corrected, and so are not in the workspace yet."""
    unstored = samples() if collection == SAMPLE_COLLECTION else ()
    return list(dict.fromkeys([*unstored, *workspace().document_ids(collection)]))


def document(document_id: str) -> Document:
    """A workspace document, else the sample of that name."""
    if document_id in samples() and document_id not in workspace():
        return samples()[document_id]
    return workspace().document(document_id)


def sieve_sets() -> dict[str, SieveSet]:
    """The presets, those saved in the workspace, and the command line's file, by name."""
    return _stored_sieve_sets() | {launch().sieves.name: launch().sieves}


def _stored_sieve_sets() -> dict[str, SieveSet]:
    return {name: caches.call(load_sieves, name) for name in PRESETS} | workspace().sieve_sets()


def resolver(settings: Settings | None = None) -> Resolver:
    from corefcore.pipeline.resolver import Resolver

    chosen, options = settings or default_settings(), launch()
    return caches.resolvers.get(
        _resolver_key(chosen),
        lambda: Resolver(
            model=chosen.model,
            sieves=options.sieves,
            syntax=options.syntax,
            genre=options.genre,
            typed_only=chosen.typed_only,
            cache=True,
        ),
    )


def _resolver_key(settings: Settings) -> Hashable:
    """With the folder's content, since a model may be trained again in the same place."""
    content = settings.model and fingerprint(Path(settings.model))
    return settings.model, content, settings.typed_only, launch().syntax, launch().genre


def is_prepared(document: Document, settings: Settings, given: Given = None) -> bool:
    """Answers at once, even while the model is loading."""
    if _resolver_key(settings) not in caches.resolvers:
        return False
    return (document, resolver(settings), given or settings.given(document)) in caches.prepared


def prepared(
    document: Document, settings: Settings, given: Given = None, progress: Progress | None = None
) -> Prepared:
    """The slow part, done once per document. `given` overrides the settings' own choice."""
    chosen, start = resolver(settings), given or settings.given(document)

    def prepare() -> Prepared:
        own = document.annotation
        adapted = chosen.model.adapt(own) if own and start else own
        return chosen.prepare(replace(document, annotation=adapted), start, progress)

    return caches.prepared.get((document, chosen, start), prepare)


def trace(
    document: Document,
    settings: Settings,
    sieves: SieveSet,
    constraints: Constraints = NO_CONSTRAINTS,
    given: Given = None,
) -> Trace:
    chosen, start = resolver(settings), given or settings.given(document)
    return caches.traces.get(
        (document, chosen, start, sieves, constraints),
        lambda: chosen.run(prepared(document, settings, start), sieves, constraints),
    )


def profiled(
    document: Document,
    own: Annotation | None,
    settings: Settings,
    sieves: SieveSet,
    day_first: bool | None,
) -> tuple[Annotation, list[Profile]]:
    """A person's `own` hoppers or else the resolver's, ready to compare across documents."""
    from corefcore.pipeline.across.linker import profiled

    chosen = resolver(settings)

    def profile() -> tuple[Annotation, list[Profile]]:
        if own is None:
            found = trace(document, settings, sieves).result
            return found, profiled(chosen, prepared(document, settings), found, day_first)
        ready = prepare_layer(document, own, chosen)
        described = replace(
            own, mentions=ready.annotation.mentions, entities=ready.annotation.entities
        )
        return described, profiled(chosen, ready, own, day_first, settled=True)

    return caches.profiles.get((document, own, chosen, settings, sieves, day_first), profile)


def pair_scorer() -> Scorer:
    from corefcore.pipeline.across.scorer import Scorer

    return caches.call(Scorer)
