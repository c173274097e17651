"""Everything that the app keeps in memory for all its tabs. Each cache is bounded."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

from corefcore.support.memo import Memo

if TYPE_CHECKING:
    from corefcore.analysis.study import Study
    from corefcore.core.document import Annotation
    from corefcore.pipeline.across.profiles import Profile
    from corefcore.pipeline.resolver import Prepared, Resolver
    from corefcore.pipeline.trace import Trace
    from corefcore.scoring.agreement import Agreement
    from corefcore.views.replay import Replay
    from corefcore.workspace import Workspace
    from corefcore.workspace.live_scores import Scoreboard
    from corefcore.workspace.review import Advice

Result = TypeVar("Result")


class Caches:
    def __init__(self) -> None:
        self.workspaces: Memo[Workspace] = Memo(1)
        self.resolvers: Memo[Resolver] = Memo(6)
        self.prepared: Memo[Prepared] = Memo(2500)
        self.traces: Memo[Trace] = Memo(500)
        self.replays: Memo[Replay] = Memo(64)
        self.studies: Memo[Study] = Memo(8)
        self.advice: Memo[Advice] = Memo(200)
        self.scoreboards: Memo[Scoreboard] = Memo(100)
        self.desks: Memo[Any] = Memo(300)  # of the Correct screen's own type
        self.collections: Memo[Any] = Memo(4)  # of the Across screen's own type
        self.profiles: Memo[tuple[Annotation, list[Profile]]] = Memo(5000)
        self.tellings: Memo[dict[str, dict[str, str]]] = Memo(20)
        self.agreements: Memo[tuple[Agreement, int]] = Memo(2500)
        self._results: Memo[Any] = Memo(256)

    def call(self, function: Callable[..., Result], *arguments: Hashable) -> Result:
        """For a named function whose result depends on its arguments alone."""
        result: Result = self._results.get((function, arguments), lambda: function(*arguments))
        return result


caches = Caches()
