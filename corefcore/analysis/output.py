"""One document's gold, and what one run made of that document."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from corefcore.core.document import UNTYPED, Annotation, Document
from corefcore.core.partition import Partition
from corefcore.pipeline.trace import Decision, Trace
from corefcore.scoring import Comparison, Scores

if TYPE_CHECKING:
    from corefcore.pipeline.resolver import Prepared


@dataclass(frozen=True, eq=False)
class Case:
    """A document ready to be resolved. `gold` is in the model's ontology."""

    document: Document
    gold: Annotation
    prepared: Prepared
    typed: bool
    skips_untyped: bool

    def scored(self, annotation: Annotation) -> Annotation:
        """Only the mentions that gold could have had."""
        kept = [
            mention.id
            for mention in annotation.mentions
            if self.gold.covers(mention.span)
            and not (self.skips_untyped and mention.subtype == UNTYPED)
        ]
        return annotation if len(kept) == len(annotation.mentions) else annotation.keeping(kept)

    @cached_property
    def scored_gold(self) -> Annotation:
        # `scored` has applied the coverage, so the scorer need not do it again.
        return replace(self.scored(self.gold), coverage=None)

    def compare(self, scored: Annotation) -> Comparison:
        return Comparison(self.scored_gold, scored, not self.typed)


@dataclass(frozen=True, eq=False)
class Output:
    """A run's work on one document. An imported run's trace has no passes: all is `start`."""

    case: Case
    trace: Trace

    @property
    def whole(self) -> Annotation:
        return self.trace.result

    @cached_property
    def system(self) -> Annotation:
        return self.case.scored(self.whole)

    @cached_property
    def comparison(self) -> Comparison:
        return self.case.compare(self.system)

    @cached_property
    def scores(self) -> Scores:
        return self.comparison.scores()

    @cached_property
    def links(self) -> dict[int, Decision]:
        """The coreference decisions that join scored mentions, by the step they lead to.

        A decision that does so through an unscored mention is moved to the nearest scored one.
        """
        scored, mentions = self.system.by_id, self.trace.start.by_id
        hoppers, links = Partition(self.trace.start.hoppers), {}

        def stand_in(id_: str) -> str | None:
            place = mentions[id_].span.start
            mates = [id_] if id_ in scored else (i for i in hoppers.group(id_) if i in scored)
            return min(mates, key=lambda i: abs(mentions[i].span.start - place), default=None)

        for step, decision in enumerate(self.trace.decisions, 1):
            if decision.kind == "coreference":
                mention, antecedent = stand_in(decision.mention), stand_in(decision.antecedent)
                if hoppers.join(decision.mention, decision.antecedent) and mention and antecedent:
                    links[step] = replace(decision, mention=mention, antecedent=antecedent)
        return links

    @cached_property
    def start(self) -> Annotation:
        return self.case.scored(self.trace.start)

    def coreference_by_pass(self, passes: int) -> list[Scores]:
        """The coreference scores after each of the first passes."""
        replay = Trace(self.start, self.trace.passes, tuple(self.links.values()))
        steps = [replay.step_after(index) for index in range(passes)]
        scores = {
            step: self.case.compare(replay.annotation_at(step)).coreference_scores()
            for step in set(steps)
        }
        return [scores[step] for step in steps]
