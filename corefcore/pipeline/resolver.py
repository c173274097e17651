"""Text in, events out: the parser, the extractor, the sieves and the hierarchy passes."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

from corefcore.core.document import ALL_LAYERS, GENRES, Annotation, Document, Genre, Layer
from corefcore.core.passed import as_document
from corefcore.core.timing import Calendar
from corefcore.language.english import looks_english
from corefcore.language.layout import detect_layout
from corefcore.language.parse import Parse
from corefcore.language.parser import Parser
from corefcore.pipeline.describing import Found, chained, describe, find_events
from corefcore.pipeline.hierarchy.passes import add_hierarchy
from corefcore.pipeline.sieves import why_not as replay
from corefcore.pipeline.sieves.clustering import Clustering
from corefcore.pipeline.sieves.conditions import condition_named
from corefcore.pipeline.sieves.config import DEFAULT_PRESET, Sieve, SieveSet, load_sieves
from corefcore.pipeline.sieves.engine import run_sieves
from corefcore.pipeline.sieves.pairs import Pairs
from corefcore.pipeline.trace import Constraints, Pass, Relabelling, Trace
from corefcore.providers.manifest import Component, bundled_name
from corefcore.providers.model import Model
from corefcore.support.disk_cache import fingerprint, kept
from corefcore.support.errors import CorefcoreError
from corefcore.support.locations import PACKAGE
from corefcore.support.memo import Memo
from corefcore.support.progress import Progress

Given = Literal["mentions", "hoppers"] | None
_PARSING_SHARE = 0.8  # of the progress bar
_NO_CONSTRAINTS = Constraints()


@dataclass(frozen=True, eq=False)
class Prepared:
    """A document after the slow work, ready for any number of runs.

    `annotation` holds the mentions before any sieve; `notices` are for the user to read.
    """

    document: Document
    parse: Parse
    annotation: Annotation
    pairs: Pairs
    given: Given
    notices: tuple[str, ...]
    relabellings: tuple[Relabelling, ...] = ()
    pairs_by_scorer: dict[str, Pairs] = field(default_factory=dict)
    beginnings: Memo[tuple[Annotation, Clustering]] = field(
        default_factory=lambda: Memo(2), init=False
    )


class Resolver:
    """Finds events, hoppers and hierarchies. One resolver can serve many threads.

    `model` is a bundled model's name or a folder written by `corefcore train`;
    `sieves` a preset or a TOML file; `syntax`
    "compact", "official" or a Stanza folder. `typed_only` leaves out `Other.Event`. With `cache`,
    parses and mentions are kept in the user's cache folder. With `given_arguments`, given mentions
    bring their arguments and entity chains to the sieves. `link_threshold` replaces the
    model's least probability for a subevent or member link.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        sieves: str | Path | SieveSet = DEFAULT_PRESET,
        syntax: str | Path = "compact",
        genre: Genre | None = None,
        typed_only: bool = False,
        cache: bool = False,
        given_arguments: bool = False,
        link_threshold: float | None = None,
    ) -> None:
        if genre not in (None, *GENRES):
            raise CorefcoreError(f"unknown genre {genre!r}; choose from {', '.join(GENRES)}")
        if link_threshold is not None and not 0 <= link_threshold <= 1:
            raise CorefcoreError(
                f"the link threshold must be between 0 and 1, not {link_threshold}"
            )
        self.sieves = sieves if isinstance(sieves, SieveSet) else load_sieves(sieves)
        check_conditions(self.sieves, "" if isinstance(sieves, SieveSet) else str(sieves))
        self.parser = Parser(syntax, cache)
        self.model = Model(model, cache)
        self.cache = cache
        self.genre = genre
        self.typed_only = typed_only
        self.given_arguments = given_arguments
        self.link_threshold = link_threshold
        # To make another, in a process that may have another working folder.
        model = bundled_name(self.model.folder) or self.model.folder.resolve()
        syntax = syntax if syntax in ("compact", "official") else Path(syntax).resolve()
        options = (syntax, genre, typed_only, cache, given_arguments, link_threshold)
        self.settings = (model, self.sieves, *options)

    def resolve(self, document: Document | str, given: Given = None) -> Document:
        """The document with the resolver's annotation in place of its own.

        `given` is "mentions" or "hoppers", to start from those of the document.
        """
        prepared = self.prepare(as_document(document), given)
        return self.resolved(prepared, self.run(prepared))

    def resolved(self, prepared: Prepared, trace: Trace) -> Document:
        result, own = trace.result, prepared.document.annotation
        if prepared.given and own:  # what the input said of its mentions is not the model's to drop
            result = replace(
                result,
                mentions=tuple(
                    replace(found, arguments=m.arguments or found.arguments)
                    for m, found in zip(own.mentions, result.mentions, strict=True)
                ),
                entities=own.entities or result.entities,
            )
        return replace(prepared.document, annotation=result)

    def warm_up(self) -> None:
        self.parser.warm_up()

    def parse(self, document: Document, progress: Progress | None = None) -> Parse:
        """The slow part of `prepare`. The model reads the text meanwhile, on a second core."""
        document = replace(document, genre=self.genre or document.genre)
        with ThreadPoolExecutor(1) as beside:
            reading = beside.submit(self.model.read_ahead, document.text, detect_layout(document))
            parse = self.parser.parse(document, progress)
            reading.result()
        return parse

    def prepare(
        self,
        document: Document,
        given: Given = None,
        progress: Progress | None = None,
        parse: Parse | None = None,
        corrected: bool = False,
    ) -> Prepared:
        """`corrected` says that a person made the given arguments and entities, so they stand."""
        start = given_annotation(document, given)
        report = progress or (lambda done, text: None)
        parse = parse or self.parse(
            document, lambda done, text: report(done * _PARSING_SHARE, text)
        )
        report(_PARSING_SHARE, "Finding events")
        english = looks_english(parse)
        annotation, relabellings = Found(Annotation())
        if start is not None:
            annotation = describe(self.model, parse, start, corrected or self.given_arguments)
            annotation = replace(annotation, layers=ALL_LAYERS - ({"types"} - start.layers))
        elif english:
            annotation, relabellings = self._extract(document, parse)
        is_own = start is not None and (corrected or self.given_arguments)
        calendar = Calendar(document) if is_own or self.model.finds_whole_times else None
        annotation, events = chained(parse, annotation, calendar)
        pairs = Pairs(events, self.model.pairs, self.model.links)
        notices = _notices(parse, english, bool(pairs.events), given)
        return Prepared(document, parse, annotation, pairs, given, notices, relabellings)

    def _extract(self, document: Document, parse: Parse) -> Found:
        extract = partial(find_events, self.model, parse, self.typed_only)
        if not self.cache:
            return extract()
        maker = f"{self.identity} {self.typed_only} {parse.layout.identity}"
        return kept(document.text, maker, Found, extract)

    @cached_property
    def identity(self) -> str:
        """Changes with the code and the models that results depend on."""
        own = (
            PACKAGE / name for name in ("models/words", "providers", "pipeline", "language", "core")
        )
        return self.parser.identity + self.model.identity + fingerprint(*own)

    def run(
        self,
        prepared: Prepared,
        sieves: SieveSet | None = None,
        constraints: Constraints = _NO_CONSTRAINTS,
    ) -> Trace:
        sieves = sieves or self.sieves
        pairs, active = self._pairs(prepared, sieves), self._active(prepared, sieves)
        begin = partial(_beginning, prepared, sieves.hierarchy, constraints)
        start, clustering = prepared.beginnings.get((sieves.hierarchy, constraints), begin)
        decisions, overruled = run_sieves(pairs, active, sieves.window, clustering)
        passes = tuple(Pass(sieve.name, sieve.title, sieve.description) for sieve in active)
        trace = Trace(start, passes, tuple(decisions), tuple(overruled), prepared.relabellings)
        if not sieves.hierarchy:
            return trace
        forbidden, least = constraints.forbidden_links, self.link_threshold
        cues = prepared.pairs.cues
        return add_hierarchy(trace, pairs.events, cues, self.model.parents, forbidden, least)

    def why_not(
        self,
        prepared: Prepared,
        trace: Trace,
        first_id: str,
        second_id: str,
        sieves: SieveSet | None = None,
    ) -> tuple[replay.Verdict, ...]:
        """`sieves` must be those that made the trace."""
        sieves = sieves or self.sieves
        active = self._active(prepared, sieves)
        pairs = self._pairs(prepared, sieves)
        return replay.why_not(pairs, trace, active, sieves.window, first_id, second_id)

    def probabilities(self, prepared: Prepared, mention_id: str) -> dict[str, float]:
        """The model's probability that each nearby mention of its subtype corefers with it."""
        pairs = prepared.pairs
        own = pairs.index_of[mention_id]
        others = pairs.neighbours[own]
        pairs.score(Component.LINKS, ((min(other, own), max(other, own)) for other in others))
        return {
            pairs.events[n].mention.id: pairs.probability(Component.LINKS, n, own) for n in others
        }

    def _pairs(self, prepared: Prepared, sieves: SieveSet) -> Pairs:
        known, name = prepared.pairs_by_scorer, sieves.scorer
        if name and name not in known:
            known[name] = Pairs(prepared.pairs.events, self.model.pairs, self.model.scorer(name))
        return known.get(name, prepared.pairs)

    @staticmethod
    def _active(prepared: Prepared, sieves: SieveSet) -> list[Sieve]:
        return [] if prepared.given == "hoppers" else sieves.active(prepared.parse.layout.genre)


def _beginning(
    prepared: Prepared, hierarchy: bool, constraints: Constraints
) -> tuple[Annotation, Clustering]:
    """The state before the first sieve."""
    events, joined = prepared.pairs.events, (*prepared.annotation.hoppers, *constraints.must_link)
    clustering = Clustering(events, joined, constraints.cannot_link)
    hoppers = {hopper[0]: hopper for hopper in clustering.hoppers}.values()
    unmade: set[Layer] = set() if hierarchy else {"subevents", "members"}
    start = replace(
        prepared.annotation,
        hoppers=tuple(tuple(events[i].mention.id for i in hopper) for hopper in hoppers),
        links=constraints.required_links,
        layers=prepared.annotation.layers - unmade,
    )
    return start, clustering


def check_conditions(sieves: SieveSet, file: str = "") -> None:
    for sieve in sieves.sieves:
        for name in (*sieve.conditions, *sieve.forum_conditions):
            try:
                condition_named(name)
            except CorefcoreError as error:
                place = f"{file or sieves.name}, sieve {sieve.name}"
                raise CorefcoreError(f"{place}: {error}") from None


def given_annotation(document: Document, given: Given) -> Annotation | None:
    """What a run starts from; raises if the document cannot supply it."""
    own = document.annotation
    if given not in (None, "mentions", "hoppers"):
        raise CorefcoreError(f"given must be 'mentions', 'hoppers' or None, not {given!r}")
    if own and own.mentions and not document.text:
        raise CorefcoreError(f"{document.id}: its text is missing; put the source file beside it")
    if given is None:
        return None
    if own is None or given not in own.layers:
        raise CorefcoreError(f"{document.id}: it has no annotated {given} to start from")
    if given == "hoppers":
        return replace(own, links=(), across=None)
    return replace(own, hoppers=(), links=(), hopper_names=(), across=None)


def _notices(parse: Parse, english: bool, has_events: bool, given: Given) -> tuple[str, ...]:
    if not parse.words:
        return ("The text is empty, so there is nothing to resolve.",)
    if not english:
        outcome = "the links may be poor" if given else "no events were looked for"
        return (f"This does not look like English, the only language the models know: {outcome}.",)
    if not has_events and not given:
        return ("No events were found. The resolver looks for things that happen, as in news.",)
    return ()
