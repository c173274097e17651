"""A collection with gold, resolved once and then run under any number of sieve sets.

study = Study(Resolver(), documents, given="mentions")
run = study.run()
run.scores.average, run.errors
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from corefcore.analysis.diagnosis import Diagnosis
from corefcore.analysis.mistakes import Error
from corefcore.analysis.output import Case, Output
from corefcore.core.document import LINK_LAYER, UNTYPED, Annotation, Document, Layer, label_key
from corefcore.pipeline.resolver import Given, Prepared, Resolver
from corefcore.pipeline.sieves.config import Sieve, SieveSet
from corefcore.pipeline.sieves.why_not import Verdict
from corefcore.pipeline.trace import Trace
from corefcore.scoring import Scores
from corefcore.support.errors import CorefcoreError
from corefcore.support.memo import Memo
from corefcore.support.progress import Progress, each_document

RUNS_KEPT = 40


class Study:
    """`prepared` has one item per document, if the caller has a faster or a cached source."""

    def __init__(
        self,
        resolver: Resolver,
        documents: Sequence[Document],
        given: Given = None,
        ignore_types: bool = False,
        prepared: Iterable[Prepared] | None = None,
    ) -> None:
        golds = [_gold_of(document) for document in documents]
        self.resolver, self.given = resolver, given
        self.layers: frozenset[Layer] = frozenset().union(*(gold.layers for gold in golds))
        typed = [not ignore_types and "types" in gold.layers for gold in golds]
        # Where nobody marked events outside the ontology, finding one is no error.
        skips_untyped = resolver.typed_only or not any(
            mention.subtype == UNTYPED
            for gold, has_types in zip(golds, typed, strict=True)
            for mention in gold.mentions * has_types
        )
        if prepared is None:
            prepared = (resolver.prepare(document, given) for document in documents)
        self.cases = [
            Case(
                document, resolver.model.adapt(gold), ready, has_types, has_types and skips_untyped
            )
            for document, gold, ready, has_types in zip(
                documents, golds, prepared, typed, strict=True
            )
        ]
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
            if self.given and case.typed:  # given mentions still have the corpus's own labels
                trace = replace(trace, start=self.resolver.model.adapt(trace.start))
            outputs[case.document.id] = Output(case, trace)
        return Run(self, outputs, sieves)

    def imported(self, documents: Iterable[Document]) -> Run:
        """Another system's output. A document that it lacks counts as empty."""
        answers = {document.id: document.annotation for document in documents}
        outputs = {}
        for case in self.cases:
            answer = self.resolver.model.adapt(answers.get(case.document.id) or Annotation())
            outputs[case.document.id] = Output(case, Trace(answer, (), ()))
        return Run(self, outputs, None, [id_ for id_ in outputs if id_ not in answers])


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
    """One system's outputs, by document id. An imported run has no `sieves`."""

    study: Study
    outputs: Mapping[str, Output]
    sieves: SieveSet | None
    absent: Sequence[str] = ()
    _diagnoses: dict[str, Diagnosis] = field(default_factory=dict, repr=False)

    @property
    def enabled(self) -> tuple[Sieve, ...]:
        """The sieves that ran: none in an imported run, or where hoppers were given."""
        return self.sieves.sieves if self.sieves and self.study.given != "hoppers" else ()

    @property
    def by_document(self) -> list[Scores]:
        """By id, so that neither a sum nor an interval depends on the order of loading."""
        return [self.outputs[id_].scores for id_ in sorted(self.outputs)]

    @cached_property
    def scores(self) -> Scores:
        return sum(self.by_document, Scores())

    def why_not(self, document_id: str, first: str, second: str) -> Sequence[Verdict]:
        output, resolver = self.outputs[document_id], self.study.resolver
        return resolver.why_not(output.case.prepared, output.trace, first, second, self.sieves)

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
        """What was left out of the scores, and what counts against them unfairly."""
        outputs, notes = self.outputs.values(), []
        if self.absent:
            notes.append(
                f"This run lacks {len(self.absent)} of the documents; they count as empty."
            )
        if self.sieves and (bare := sum(not o.case.document.text for o in outputs)):
            notes.append(f"{bare:,} of the documents have no text for the resolver to read.")
        if any(output.case.gold.coverage is not None for output in outputs):
            notes.append("Gold covers only some sentences, and only those are scored.")
        skipping = [output for output in outputs if output.case.skips_untyped]
        ours = sum(m.subtype == UNTYPED for o in skipping for m in o.trace.start.mentions)
        theirs = sum(m.subtype == UNTYPED for o in skipping for m in o.case.gold.mentions)
        if ours or theirs:
            notes.append(
                f"Events outside the model's subtypes ({UNTYPED}) are not scored: "
                f"{ours:,} system and {theirs:,} gold mentions."
            )
        typed = [output for output in outputs if output.case.typed]
        used = {label_key(m.subtype) for o in typed for m in o.case.gold.mentions}
        foreign = Counter(
            m.subtype for o in typed for m in o.system.mentions if label_key(m.subtype) not in used
        )
        if foreign:
            commonest = ", ".join(f"{name} {count}" for name, count in foreign.most_common(3))
            notes.append(
                f"{foreign.total():,} system mentions have a subtype that this gold never uses "
                f"({commonest}{', ...' if len(foreign) > 3 else ''}). They count as errors."
            )
        return tuple(notes)
