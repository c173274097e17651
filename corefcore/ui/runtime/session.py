"""What one browser tab has chosen. It is the one owner of that: widgets and the address show it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from corefcore.core.document import Annotation, Document, Genre, Range
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.pipeline.trace import Trace
from corefcore.ui.runtime import services
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.progress import progress_bar
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.state import bound
from corefcore.views.place import Place
from corefcore.views.replay import Replay, leading_to
from corefcore.workspace import DEFAULT_ANNOTATOR
from corefcore.workspace.corrections import Corrections
from corefcore.workspace.exercises.seal import Seal, seal_for
from corefcore.workspace.rerun import prepare_layer, run_under
from corefcore.workspace.samples import SAMPLE_COLLECTION
from corefcore.workspace.setup import Setup

if TYPE_CHECKING:
    from corefcore.pipeline.resolver import Prepared, Resolver


@dataclass
class Session:
    """`selection` holds mention ids.

    `step` counts the decisions made. Without one, the place is the end of the pass named
    `pass_name`, or of the last sieve. `moves` counts the times the server, not the browser,
    changed the place. `messages` are shown once, on the next run. `collection` is the one asked
    of the screens that show one, and `shown_collection` is what the present one made of that.
    `parameters` are each screen's own choices.

    `chosen` is what the tab asked for. Resolve with `settings`, which heeds the collection.
    """

    document_id: str = field(default_factory=lambda: services.launch().first_document)
    step: int | None = None
    pass_name: str = ""
    scene: int = 0
    selection: tuple[str, ...] = ()
    collection: str = ""
    shown_collection: str | None = None
    annotator: str = DEFAULT_ANNOTATOR
    chosen: services.Settings = field(default_factory=services.default_settings)
    keep_corrections: bool = True
    gold_hoppers: bool = False
    ignore_types: bool = False
    parameters: dict[Screen, dict[str, str]] = field(default_factory=dict)
    genres: dict[str, Genre] = field(default_factory=dict)
    headlines: dict[str, Range] = field(default_factory=dict)
    moves: int = 0
    reported: float = -1
    screen: Screen = Screen.SIEVES
    messages: list[str] = field(default_factory=list)

    @property
    def document(self) -> Document:
        """The current document, with this session's genre and headline."""
        document = services.document(self.document_id)
        if document.id not in self.genres and document.id not in self.headlines:
            return document
        return replace(
            document,
            genre=self.genres.get(document.id, document.genre),
            headline=self.headlines.get(document.id, document.headline),
        )

    @property
    def collection_in_view(self) -> str | None:
        """None where a screen shows several."""
        if self.screen.of_collection:
            return self.shown_collection
        return self.own_collection

    @property
    def settings(self) -> services.Settings:
        """For what the screen shows."""
        return self.settings_in(self.collection_in_view)

    def settings_for(self, document_id: str) -> services.Settings:
        return self.settings_in(_collection_of(document_id))

    def settings_in(self, collection: str | None) -> services.Settings:
        """Where the collection hides its gold, the resolver does not start from gold's mentions."""
        settings = self.chosen.within(collection)
        if settings.gold_mentions and not self.may_see_gold(collection):
            return replace(settings, gold_mentions=False)
        return settings

    def may_see_gold(self, collection: str | None) -> bool:
        return services.workspace().setup(collection).shows_gold_to(self.annotator)

    @property
    def sieves(self) -> SieveSet:
        return services.sieve_sets().get(self.chosen.sieves, services.launch().sieves)

    @property
    def resolver(self) -> Resolver:
        return services.resolver(self.settings)

    @property
    def gold(self) -> Annotation | None:
        """The document's own annotation, in the model's ontology."""
        annotation = services.document(self.document_id).annotation
        return None if annotation is None else self.resolver.model.adapt(annotation)

    @property
    def own_collection(self) -> str:
        return _collection_of(self.document_id)

    @property
    def setup(self) -> Setup:
        return services.workspace().setup(self.own_collection)

    @property
    def seal(self) -> Seal:
        return seal_for(services.workspace(), self.annotator)

    @property
    def suggestions_shown(self) -> bool:
        return self.setup.suggests_to(self.annotator)

    @property
    def labelled(self) -> bool:
        """Whether the text shows its subtypes."""
        return bool(self.parameter("labels"))

    @property
    def visible_gold(self) -> Annotation | None:
        """None also for someone who annotates blind."""
        blind = services.workspace().is_blind(self.annotator, self.own_collection)
        return None if blind else self.gold

    def corrections(self) -> Corrections | None:
        """This annotator's work on the document, if they have begun."""
        if self.document_id not in services.workspace():
            return None
        history = services.workspace().history(self.document_id, self.annotator)
        return history.corrections if history.started else None

    def prepared(self) -> Prepared:
        """Shows progress if the document has yet to be parsed."""
        document = self.document
        if services.is_prepared(document, self.settings):
            return services.prepared(document, self.settings)
        with progress_bar("Loading the models and reading the text…") as report:
            return services.prepared(document, self.settings, progress=report)

    def trace(self) -> Trace:
        """The resolver's own run, without anyone's corrections."""
        self.prepared()
        return services.trace(self.document, self.settings, self.sieves)

    def replay(self, with_corrections: bool = False) -> Replay:
        """The document, resolved. All the tabs that show it share one `Replay`."""
        prepared, sieves, gold = self.prepared(), self.sieves, self.visible_gold
        corrections = self.corrections() if with_corrections else None

        def resolve() -> Replay:
            resolver, trace, start = self.resolver, self.trace(), prepared
            if corrections is not None:
                start = prepare_layer(self.document, corrections.annotation, resolver)
                trace = run_under(corrections, start, resolver, sieves)
                trace = leading_to(corrections.annotation, trace)
            return Replay(resolver, start, sieves, trace, gold)

        return caches.replays.get((prepared, sieves, corrections, gold), resolve)

    def move_to(
        self, document_id: str, step: int | None = None, selection: Iterable[str] = ()
    ) -> None:
        self.document_id, self.step, self.selection = document_id, step, tuple(selection)
        self.pass_name, self.scene, self.keep_corrections = "", 0, True
        self.moves += 1

    def use_corrections(self, keep: bool) -> None:
        """Show the document with or without them; its steps are not the same."""
        self.move_to(self.document_id, selection=self.selection)
        self.keep_corrections = keep

    def place(self) -> Place:
        """Where a component should open; it answers through `accept`."""
        own = self.parameters.get(self.screen, {})
        return Place(self.pass_name, self.step, self.scene, self.selection, own, self.moves)

    def accept(self, report: Mapping[str, Any]) -> None:
        """Follow the browser, unless it or the server has moved on since."""
        place = msgspec.convert(report, Place)
        if place.moves == self.moves and place.time > self.reported:
            self.reported = place.time
            self.pass_name, self.step, self.scene = place.pass_name, place.step, place.scene
            self.selection = place.selection
            self.parameters.setdefault(self.screen, {}).update(place.parameters)

    def parameter(self, name: str) -> str:
        """A choice of this screen's own. The address holds it, so Back and reload restore it."""
        return self.parameters.get(self.screen, {}).get(name) or ""

    def choice(self, name: str, options: Collection[str]) -> str:
        """A parameter that must be one of these; by default, the first."""
        return self.parameter(name) if self.parameter(name) in options else next(iter(options))

    def set_parameter(self, name: str, value: str | None) -> None:
        self.parameters.setdefault(self.screen, {})[name] = value or ""

    def bind(self, name: str, shown: str | None) -> dict[str, Any]:
        """Arguments for a widget that shows this value and sets the parameter."""
        return bound(f"{self.screen.path}-{name}", shown, partial(self.set_parameter, name))

    def change_settings(self, **changes: Any) -> None:
        """Steps and mention ids mean something else under other settings."""
        if (changed := replace(self.chosen, **changes)) != self.chosen:
            self.chosen = changed
            self.move_to(self.document_id)

    def choose_model(self, model: Path | None) -> None:
        """To choose the one that is usual here is to let each collection have its own again."""
        default = services.default_settings()
        insisted = model != default.within(self.collection_in_view).model
        self.change_settings(model=model if insisted else default.model, insisted=insisted)


def _collection_of(document_id: str) -> str:
    """Only a sample can be shown without being stored."""
    workspace = services.workspace()
    return workspace.collection_of(document_id) if document_id in workspace else SAMPLE_COLLECTION
