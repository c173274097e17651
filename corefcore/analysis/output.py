"""One document's gold, and what one run made of that document."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from corefcore.analysis.scorer import Parses
from corefcore.core.document import Annotation, Document
from corefcore.core.partition import Partition
from corefcore.pipeline.trace import Decision, Trace
from corefcore.scoring import Comparison, Key, Scores
from corefcore.support.memo import Memo

if TYPE_CHECKING:
    from corefcore.language.parse import Parse

ANSWERS_KEPT = 16


@dataclass(frozen=True, eq=False)
class Case:
    """A document and its gold. Most changes to a sieve leave its answer as it was: see `judge`."""

    key: Key
    parses: Parses
    _judged: Memo[Comparison] = field(default_factory=lambda: Memo(ANSWERS_KEPT), kw_only=True)

    @property
    def document(self) -> Document:
        return self.key.document

    @property
    def gold(self) -> Annotation:
        return self.key.gold

    @property
    def parse(self) -> Parse:
        return self.parses.of(self.document)

    def judge(self, trace: Trace) -> Comparison:
        """A case's traces start alike, so those that make the same links are scored once."""
        links = frozenset([(d.kind, d.mention, d.antecedent) for d in trace.decisions])
        return self._judged.get(
            (links, trace.start.layers), lambda: self.key.compare(self.key.scored(trace.result))
        )


@dataclass(frozen=True, eq=False)
class Output:
    """A run's work on one document. An imported run's trace has no passes: all is `start`."""

    case: Case
    trace: Trace

    @property
    def whole(self) -> Annotation:
        return self.trace.result

    @cached_property
    def comparison(self) -> Comparison:
        return self.case.judge(self.trace)

    @property
    def system(self) -> Annotation:
        return self.comparison.system

    @property
    def scores(self) -> Scores:
        return self.comparison.scores()

    @cached_property
    def links(self) -> dict[int, Decision]:
        """The coreference decisions that join scored mentions, by the step they lead to.

        A decision that does so through an unscored mention is moved to the nearest scored one.
        """
        scored, mentions = self.system.by_id, self.trace.start.by_id
        hoppers, links = Partition(h for h in self.trace.start.hoppers if h[1:]), {}

        def stand_in(id_: str) -> str | None:
            if id_ in scored:
                return id_
            if not (mates := [mate for mate in hoppers.group(id_) if mate in scored]):
                return None
            place = mentions[id_].span.start
            return min(mates, key=lambda mate: abs(mentions[mate].span.start - place))

        for step, decision in enumerate(self.trace.decisions, 1):
            if decision.kind == "coreference":
                mention, antecedent = stand_in(decision.mention), stand_in(decision.antecedent)
                if hoppers.join(decision.mention, decision.antecedent) and mention and antecedent:
                    if (mention, antecedent) != (decision.mention, decision.antecedent):
                        decision = replace(decision, mention=mention, antecedent=antecedent)
                    links[step] = decision
        return links

    def coreference_by_pass(self) -> dict[str, Scores]:
        """The coreference scores after each sieve, by its name."""
        hoppers, waiting = Partition(self.trace.start.hoppers), list(self.links.values())[::-1]
        found: dict[str, Scores] = {}
        scores = None
        for index, sieve in enumerate(self.trace.passes):
            while waiting and waiting[-1].pass_index == index:
                link, scores = waiting.pop(), None
                hoppers.join(link.antecedent, link.mention)
            if sieve.kind == "coreference":
                scores = scores or self.comparison.coreference_scores(hoppers.groups())
                found[sieve.name] = scores
        return found
