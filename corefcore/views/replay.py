"""A run, with all that it takes to show and explain it."""

from dataclasses import dataclass, replace
from functools import cached_property

from corefcore.core.document import Annotation, Link
from corefcore.core.partition import Partition
from corefcore.pipeline.resolver import Prepared, Resolver
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.pipeline.trace import Decision, Trace
from corefcore.views.place import Place
from corefcore.views.run import RunView, VerdictView, run_view, verdict_view
from corefcore.workspace.corrections import hopper_edge


@dataclass(frozen=True, eq=False)
class Replay:
    resolver: Resolver
    prepared: Prepared
    sieves: SieveSet
    trace: Trace
    gold: Annotation | None

    @cached_property
    def view(self) -> RunView:
        document = self.prepared.document
        seen = self.resolver.model.has_seen(document)
        return run_view(document.id, self.prepared.parse, self.trace, self.gold, seen)

    def why_not(self, first: str, second: str) -> list[VerdictView]:
        verdicts = self.resolver.why_not(self.prepared, self.trace, first, second, self.sieves)
        return [verdict_view(verdict) for verdict in verdicts]

    def step_at(self, place: Place) -> int:
        """As the stepper reads a place: without a step or a pass, the end of the last sieve."""
        trace = self.trace
        if place.step is not None:
            return min(place.step, len(trace.decisions))
        names = [each.name for each in trace.passes]
        last_sieve = sum(each.kind == "coreference" for each in trace.passes) - 1
        return trace.step_after(
            names.index(place.pass_name) if place.pass_name in names else last_sieve
        )


def leading_to(layer: Annotation, trace: Trace) -> Trace:
    """The run, made to end at a person's version of the same mentions.

    Decisions that it lacks are overruled, and what no decision makes is given at the start.
    """
    edges = {hopper_edge(layer, link): link for link in layer.links}
    made = Partition(trace.start.hoppers)
    kept: list[Decision] = []
    overruled = list(trace.overruled)
    for decision in trace.decisions:
        ends = decision.antecedent, decision.mention
        if decision.kind != "coreference":
            agreed = edges.pop(hopper_edge(layer, Link(decision.kind, *ends)), None) is not None
        elif agreed := layer.corefer(*ends):
            made.join(*ends)
        (kept if agreed else overruled).append(decision)
    given = Partition(trace.start.hoppers)
    for hopper in layer.hoppers:
        given.join(*(made.group(id_)[0] for id_ in hopper))
    start = replace(trace.start, hoppers=tuple(given.groups()), links=tuple(edges.values()))
    return replace(trace, start=start, decisions=tuple(kept), overruled=tuple(overruled))
