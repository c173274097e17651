"""The stepping view, and the run behind it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import streamlit as st

from corefcore.core.document import Annotation
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.pipeline.trace import Trace
from corefcore.support.memo import Memo
from corefcore.ui import graphs
from corefcore.ui.components import component
from corefcore.ui.run_view import run_view, verdict_view
from corefcore.ui.session import Session
from corefcore.ui.text_view import Json
from corefcore.workspace.rerun import carry_mentions

if TYPE_CHECKING:
    from corefcore.pipeline.resolver import Prepared, Resolver

STAGE_SCRIPTS = ("text.js", "scores.js", "graph.js", "run.js", "stage.js", "cards.js")
STAGE_STYLES = ("text.css", "stage.css", "cards.css")
STEPPER_SCRIPTS = (*STAGE_SCRIPTS, "sieves/inspector.js", "sieves/stepper.js")
STEPPER_STYLES = (*STAGE_STYLES, "sieves/stepper.css")
_KEY = "stepper"

_stepper = component(
    "stepper", [*STEPPER_SCRIPTS, "place.js", "sieves/stepper.component.js"], STEPPER_STYLES
)


@dataclass(frozen=True, eq=False)
class Replay:
    """A trace, with all that it takes to show and explain it."""

    resolver: Resolver
    prepared: Prepared
    sieves: SieveSet
    trace: Trace
    gold: Annotation | None

    @cached_property
    def view(self) -> Json:
        return run_view(self.prepared.document.id, self.prepared.parse, self.trace, self.gold)

    def why_not(self, first: str, second: str) -> list[Json]:
        verdicts = self.resolver.why_not(self.prepared, self.trace, first, second, self.sieves)
        return [verdict_view(verdict) for verdict in verdicts]


_runs: Memo[Replay] = Memo(64)


def session_replay(session: Session, with_corrections: bool = False) -> Replay:
    """The session's document, resolved. All the tabs that show it share one `Replay`."""
    prepared, sieves, document = session.prepared(), session.sieves, session.document
    gold = session.visible_gold
    corrections = session.corrections() if with_corrections else None

    def resolve() -> Replay:
        resolver, trace, start = session.resolver, session.trace(), prepared
        if corrections is not None:
            mentions, _ = carry_mentions(corrections, trace.result)
            start = resolver.prepare(
                replace(document, annotation=mentions), "mentions", parse=prepared.parse
            )
            trace = resolver.run(start, sieves, corrections.constraints)
        return Replay(resolver, start, sieves, trace, gold)

    return _runs.get((prepared, sieves, corrections, gold), resolve)


def stepper(run: Replay, session: Session) -> None:
    graphs.load_vis()
    _draw(run, session, session.place())


@st.fragment
def _draw(run: Replay, session: Session, place: Json) -> None:
    """Steps happen in the browser. It reports them, and asks for nothing but "why not?"."""
    pair = [id_ for id_ in session.selection if id_ in run.trace.start.by_id][:2]
    answer = {"pair": pair, "verdicts": run.why_not(*pair)} if len(set(pair)) == 2 else None
    _stepper(
        key=_KEY,
        data={"run": run.view, "place": place, "whyNot": answer},
        on_place_change=lambda: session.accept(st.session_state[_KEY]["place"]),
    )
