"""What one browser tab has chosen. It carries across screens, and the URL names it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from corefcore.core.document import GENRES, Annotation, Document, Genre, Range
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.pipeline.trace import Trace
from corefcore.ui.runtime import services
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.progress import progress_bar
from corefcore.ui.runtime.screens import Screen
from corefcore.views.replay import Replay
from corefcore.workspace import DEFAULT_ANNOTATOR, shelf
from corefcore.workspace.corrections import Corrections
from corefcore.workspace.rerun import carry_mentions

if TYPE_CHECKING:
    from corefcore.pipeline.resolver import Prepared, Resolver

MAX_LINKED_MENTIONS = 2
QUERY_NAMES = (
    "doc", "model", "sieves", "events", "given", "genre", "headline",
    "corrections", "pass", "step", "mention", "collection",
)  # fmt: skip


@dataclass
class Session:
    """`selection` holds mention ids.

    `step` counts the decisions made. Without one, the place is the end of the pass named
    `pass_name`, or of the last sieve. `moves` counts the times the server, not the browser,
    changed the place. `messages` are shown once, on the next run. `collection` is the one that
    Documents, Errors and Lab show.
    """

    document_id: str = field(default_factory=lambda: services.launch().first_document)
    step: int | None = None
    pass_name: str = ""
    selection: tuple[str, ...] = ()
    collection: str = ""
    annotator: str = DEFAULT_ANNOTATOR
    settings: services.Settings = field(default_factory=services.default_settings)
    keep_corrections: bool = True
    genres: dict[str, Genre] = field(default_factory=dict)
    headlines: dict[str, Range] = field(default_factory=dict)
    moves: int = 0
    screen: Screen = Screen.SIEVES
    before_adjudicating: str = ""
    messages: list[str] = field(default_factory=list)

    @property
    def document(self) -> Document:
        """The current document, with this session's genre and headline."""
        document = services.document(self.document_id)
        return replace(
            document,
            genre=self.genres.get(document.id, document.genre),
            headline=self.headlines.get(document.id, document.headline),
        )

    @property
    def sieves(self) -> SieveSet:
        return services.sieve_sets().get(self.settings.sieves, services.launch().sieves)

    @property
    def resolver(self) -> Resolver:
        return services.resolver(self.settings)

    @property
    def gold(self) -> Annotation | None:
        """The document's own annotation, in the model's ontology."""
        annotation = services.document(self.document_id).annotation
        return None if annotation is None else self.resolver.model.adapt(annotation)

    @property
    def visible_gold(self) -> Annotation | None:
        """None also for someone who annotates blind."""
        return None if services.workspace().is_blind(self.annotator) else self.gold

    def corrected(self) -> Annotation | None:
        corrections = self.corrections()
        return None if corrections is None else corrections.annotation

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
                mentions, _ = carry_mentions(corrections, trace.result)
                document = replace(self.document, annotation=mentions)
                start = resolver.prepare(document, "mentions", parse=prepared.parse)
                trace = resolver.run(start, sieves, corrections.constraints)
            return Replay(resolver, start, sieves, trace, gold)

        return caches.replays.get((prepared, sieves, corrections, gold), resolve)

    def move_to(
        self, document_id: str, step: int | None = None, selection: Iterable[str] = ()
    ) -> None:
        self.document_id, self.step, self.selection = document_id, step, tuple(selection)
        self.pass_name, self.keep_corrections = "", True
        self.moves += 1

    def use_corrections(self, keep: bool) -> None:
        """Show the document with or without them; its steps are not the same."""
        self.move_to(self.document_id, selection=self.selection)
        self.keep_corrections = keep

    def place(self) -> dict[str, Any]:
        """Where a component should open; it answers through `accept`."""
        place = {"pass": self.pass_name, "step": self.step, "selection": self.selection}
        return place | {"moves": self.moves}

    def accept(self, place: Mapping[str, Any]) -> None:
        """Follow the browser, unless the server has moved on since."""
        if place["moves"] == self.moves:
            self.pass_name, self.step = place["pass"], place["step"]
            self.selection = tuple(place["selection"])

    def change_settings(self, settings: services.Settings) -> None:
        """Steps and mention ids mean something else under other settings."""
        if settings != self.settings:
            self.settings = settings
            self.move_to(self.document_id)

    def to_query(self) -> dict[str, str]:
        default, settings = services.default_settings(), self.settings
        headline = self.headlines.get(self.document_id)
        query = {
            "doc": self.document_id,
            "collection": self.collection if self.screen.of_collection else "",
            "model": "" if settings.model == default.model else shelf.name_of(settings.model),
            "sieves": settings.sieves if settings.sieves != default.sieves else "",
            "events": "" if settings.typed_only == default.typed_only else _events(settings),
            "given": "mentions" if settings.gold_mentions else "",
            "genre": self.genres.get(self.document_id, ""),
            "headline": "{}-{}".format(*headline) if headline else "",
            "corrections": "" if self.keep_corrections else "off",
            "pass": self.pass_name,
            "step": "" if self.step is None else str(self.step),
            "mention": " ".join(self.selection[:MAX_LINKED_MENTIONS]),
        }
        return {name: value for name, value in query.items() if value}

    def follow(self, query: Mapping[str, str]) -> None:
        """Go where a link points. Values that make no sense are ignored."""
        default = services.default_settings()
        self.settings = replace(
            self.settings,
            model=shelf.models().get(query.get("model", ""), self.settings.model),
            sieves=query.get("sieves", default.sieves),
            typed_only={"typed": True, "all": False}.get(
                query.get("events", ""), default.typed_only
            ),
            gold_mentions=query.get("given") == "mentions",
        )
        step = _number(query.get("step", ""))
        self.move_to(query.get("doc", self.document_id), step, query.get("mention", "").split())
        self.pass_name = query.get("pass", "")
        self.collection = query.get("collection", self.collection)
        self.keep_corrections = query.get("corrections") != "off"
        for genre in GENRES:
            if query.get("genre") == genre:
                self.genres[self.document_id] = genre
        start, _, end = query.get("headline", "").partition("-")
        if (first := _number(start)) is not None and (last := _number(end)) is not None:
            self.headlines[self.document_id] = (first, last)


def _events(settings: services.Settings) -> str:
    return "typed" if settings.typed_only else "all"


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None
