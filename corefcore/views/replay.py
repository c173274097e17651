"""A run, with all that it takes to show and explain it."""

from dataclasses import dataclass
from functools import cached_property

from corefcore.core.document import Annotation
from corefcore.pipeline.resolver import Prepared, Resolver
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.pipeline.trace import Trace
from corefcore.views.run import RunView, VerdictView, run_view, verdict_view


@dataclass(frozen=True, eq=False)
class Replay:
    resolver: Resolver
    prepared: Prepared
    sieves: SieveSet
    trace: Trace
    gold: Annotation | None

    @cached_property
    def view(self) -> RunView:
        return run_view(self.prepared.document.id, self.prepared.parse, self.trace, self.gold)

    def why_not(self, first: str, second: str) -> list[VerdictView]:
        verdicts = self.resolver.why_not(self.prepared, self.trace, first, second, self.sieves)
        return [verdict_view(verdict) for verdict in verdicts]
