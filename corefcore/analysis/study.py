"""A collection with gold, and the runs that are judged on it: the resolver's, or any system's.

study = Study(Resolver(), documents, given="mentions")
run = study.run()
run.scores.average, run.errors
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from corefcore.analysis.diagnosis import Diagnosis
from corefcore.analysis.mistakes import Error
from corefcore.analysis.output import Case, Output
from corefcore.analysis.scorer import Parses
from corefcore.core.document import LINK_LAYER, Annotation, Document, Layer, Mention
from corefcore.core.scheme import Scheme
from corefcore.pipeline.sieves.config import Sieve, SieveSet
from corefcore.pipeline.trace import Trace
from corefcore.providers.manifest import seen_warning
from corefcore.scoring import Key, Rules, Scores
from corefcore.scoring.collection import OFFICIAL, notes_on, paired
from corefcore.support.errors import CorefcoreError
from corefcore.support.memo import Memo
from corefcore.support.progress import Progress, each_document

if TYPE_CHECKING:
    from corefcore.pipeline.resolver import Given, Prepared, Resolver
    from corefcore.pipeline.sieves.why_not import Verdict

RUNS_KEPT = 40


@dataclass(frozen=True, eq=False)
class PreparedCase(Case):
    """`relabelled` are given mentions in the model's labels, if those are not the corpus's own."""

    prepared: Prepared
    relabelled: tuple[Mention, ...] | None


class Study:
    """Documents prepared once by a resolver, and then run under any number of sieve sets.

    `prepared` has one item per document, if the caller has a faster or a cached source.
    A `scheme`'s aliases are scored as the types that they stand for.
    """

    def __init__(
        self,
        resolver: Resolver,
        documents: Sequence[Document],
        given: Given = None,
        rules: Rules = OFFICIAL,
        prepared: Iterable[Prepared] | None = None,
        scheme: Scheme | None = None,
    ) -> None:
        golds = [_gold_of(document) for document in documents]
        self.resolver, self.given, self._scheme = resolver, given, scheme or Scheme()
        self.layers: frozenset[Layer] = frozenset().union(*(gold.layers for gold in golds))
        rules = replace(rules, typed_only=True) if resolver.typed_only else rules.for_gold(golds)
        if prepared is None:
            prepared = (resolver.prepare(document, given) for document in documents)
        parses = Parses()
        self.cases: list[PreparedCase] = []
        for document, gold, ready in zip(documents, golds, prepared, strict=True):
            parses.add(document, ready.parse)
            gold = self._scheme.adapt(resolver.model.adapt(gold))
            key = Key(document, gold, rules, parses.same_head)
            own = ready.annotation
            adapted = resolver.model.adapt(own) if given and key.typed else own
            relabelled = None if adapted == own else adapted.mentions
            self.cases.append(PreparedCase(key, parses, ready, relabelled))
        self.prepared = {case.document.id: case.prepared for case in self.cases}
        self.seen = {d.id for d in documents if resolver.model.has_seen(d)}
        self._runs: Memo[Run] = Memo(RUNS_KEPT)

    def run(self, sieves: SieveSet | None = None, progress: Progress | None = None) -> Run:
        """The resolver's run. The hierarchy passes are skipped where gold could not score them."""
        sieves = sieves or self.resolver.sieves
        scorable = not self.layers.isdisjoint(LINK_LAYER.values())
        sieves = replace(essence(sieves), hierarchy=sieves.hierarchy and scorable)
        return self._runs.get(sieves, partial(self._resolve, sieves, progress))

    def coreference_run(self, sieves: SieveSet, only: Iterable[Sieve] | None = None) -> Run:
        """A run without the hierarchy passes; with `only` in place of the set's own sieves."""
        chosen = sieves.sieves if only is None else tuple(only)
        return self.run(replace(sieves, sieves=chosen, hierarchy=False))

    def _resolve(self, sieves: SieveSet, progress: Progress | None) -> Run:
        outputs = {}
        for case in each_document(self.cases, "Running the sieves on", progress):
            trace = self.resolver.run(case.prepared, sieves)
            if case.relabelled:
                trace = replace(trace, start=replace(trace.start, mentions=case.relabelled))
            if (start := self._scheme.adapt(trace.start)) is not trace.start:
                trace = replace(trace, start=start)
            outputs[case.document.id] = Output(case, trace)
        return Run(outputs, self, sieves)


def imported_run(
    gold: Iterable[Document], system: Iterable[Document], rules: Rules, parses: Parses
) -> Run:
    """Another system's output, scored as `score` does. No resolver plays a part."""
    answers = paired(gold, system, rules, parses.same_head)
    outputs = {
        key.document.id: Output(Case(key, parses), Trace(answer or Annotation(), (), ()))
        for key, answer in answers
    }
    return Run(outputs, absent=frozenset(key.document.id for key, own in answers if own is None))


def essence(sieves: SieveSet) -> SieveSet:
    """Only what decides the hoppers, so that sets which differ in nothing else share a run."""
    enabled = tuple(sieve for sieve in sieves.sieves if sieve.enabled)
    return replace(sieves, name="", description="", sieves=enabled, hierarchy=False)


def problem_with(document: Document, given: Given) -> str | None:
    """Why the resolver cannot be evaluated on a document, if it cannot."""
    if document.annotation is None:
        return "has no gold annotation to score against"
    if not document.text and document.annotation.mentions:
        return "has annotation but no text; put its source text beside it"
    if given == "hoppers" and "hoppers" not in document.annotation.layers:
        return "has no gold hoppers to start from"
    return None


def _gold_of(document: Document) -> Annotation:
    if document.annotation is None:
        raise CorefcoreError(f"{document.id}: {problem_with(document, None)}")
    return document.annotation


@dataclass(frozen=True, eq=False)
class Run:
    """One system's outputs, by document id. An imported run has no `study` and no `sieves`."""

    outputs: Mapping[str, Output]
    study: Study | None = None
    sieves: SieveSet | None = None
    absent: frozenset[str] = frozenset()
    _diagnoses: dict[str, Diagnosis] = field(default_factory=dict, repr=False)

    @property
    def given(self) -> Given:
        return self.study.given if self.study else None

    @property
    def enabled(self) -> tuple[Sieve, ...]:
        """The sieves that ran: none in an imported run, or where hoppers were given."""
        return self.sieves.sieves if self.sieves and self.given != "hoppers" else ()

    @property
    def by_document(self) -> list[Scores]:
        """By id, so that neither a sum nor an interval depends on the order of loading."""
        return [self.outputs[id_].scores for id_ in sorted(self.outputs)]

    @cached_property
    def scores(self) -> Scores:
        return Scores.total(self.by_document)

    def why_not(self, document_id: str, first: str, second: str) -> Sequence[Verdict]:
        if not self.study or not self.enabled:
            return ()
        prepared, trace = self.study.prepared[document_id], self.outputs[document_id].trace
        return self.study.resolver.why_not(prepared, trace, first, second, self.sieves)

    def diagnosis(self, document_id: str) -> Diagnosis:
        if document_id not in self._diagnoses:
            why_not = partial(self.why_not, document_id) if self.enabled else None
            # Errors are known by identity, so two threads must end up with the same diagnosis.
            self._diagnoses.setdefault(document_id, Diagnosis(self.outputs[document_id], why_not))
        return self._diagnoses[document_id]

    @cached_property
    def errors(self) -> tuple[Error, ...]:
        return tuple(error for id_ in self.outputs for error in self.diagnosis(id_).errors)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What was left out of the scores, and what makes them too low or too high."""
        outputs = self.outputs.items()
        mentions = [(o.case.key, None if i in self.absent else o.trace.start) for i, o in outputs]
        notes = list(notes_on(mentions))
        if self.study and (bare := sum(not o.case.document.text for _, o in outputs)):
            notes.append(f"{bare:,} of the documents have no text for the resolver to read.")
        if self.seen:
            notes.insert(0, seen_warning(self.seen, len(outputs)))
        return tuple(notes)

    @property
    def seen(self) -> int:
        """How many of the documents the model was trained or tuned on."""
        return len(self.study.seen & self.outputs.keys()) if self.study else 0
