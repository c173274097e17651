"""The stepping view: in the app, and as one HTML file that needs no server."""

from __future__ import annotations

import html
import json
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING

import streamlit as st

from corefcore.document import Annotation, label_key
from corefcore.formats.output import safe_file_name
from corefcore.sieves.config import SieveSet
from corefcore.sieves.trace import Trace
from corefcore.ui import graphs
from corefcore.ui.components import component, join_assets
from corefcore.ui.memo import Memo
from corefcore.ui.run_view import run_view, verdict_view
from corefcore.ui.session import Session
from corefcore.ui.text_view import Json
from corefcore.workspace.rerun import carry_mentions

if TYPE_CHECKING:
    from corefcore.resolver import Prepared, Resolver

STAGE_SCRIPTS = ("text.js", "scores.js", "graph.js", "run.js", "stage.js", "cards.js")
STAGE_STYLES = ("text.css", "stage.css", "cards.css")
EXPORTED_PAIRS = 3000
_SCRIPTS = (*STAGE_SCRIPTS, "inspector.js", "stepper.js")
_STYLES = (*STAGE_STYLES, "stepper.css")
_KEY = "stepper"

_stepper = component("stepper", [*_SCRIPTS, "place.js", "stepper.component.js"], _STYLES)


@dataclass(frozen=True, eq=False)
class Run:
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


_runs: Memo[Run] = Memo(64)


def session_run(session: Session, with_corrections: bool = False) -> Run:
    """The session's document, resolved. All the tabs that show it share one `Run` and its view."""
    prepared, sieves, document = session.prepared(), session.sieves, session.document
    gold = session.visible_gold
    corrections = session.corrections() if with_corrections else None

    def resolve() -> Run:
        resolver, trace, start = session.resolver, session.trace(), prepared
        if corrections is not None:
            mentions, _ = carry_mentions(corrections, trace.result)
            start = resolver.prepare(
                replace(document, annotation=mentions), "mentions", parse=prepared.parse
            )
            trace = resolver.run(start, sieves, corrections.constraints)
        return Run(resolver, start, sieves, trace, gold)

    return _runs.get((prepared, sieves, corrections, gold), resolve)


def stepper(run: Run, session: Session) -> None:
    graphs.load_vis()
    _draw(run, session, session.place())


@st.fragment
def _draw(run: Run, session: Session, place: Json) -> None:
    """Steps happen in the browser. It reports them, and asks for nothing but "why not?"."""
    pair = [id_ for id_ in session.selection if id_ in run.trace.start.by_id][:2]
    answer = {"pair": pair, "verdicts": run.why_not(*pair)} if len(set(pair)) == 2 else None
    _stepper(
        key=_KEY,
        data={"run": run.view, "place": place, "whyNot": answer},
        on_place_change=lambda: session.accept(st.session_state[_KEY]["place"]),
    )


def export_button(run: Run) -> None:
    st.download_button(
        "Export HTML",
        lambda: export_html(run),
        f"{safe_file_name(run.prepared.document.id)}.html",
        "text/html",
        icon=":material/download:",
        on_click="ignore",
        help="This document's stepping view as one file. It needs no server and no network.",
    )


def export_html(run: Run) -> bytes:
    """The stepping view with its scripts, its data and its answers to "why not?" inside."""
    verdicts: dict[str, int] = {}
    pairs = [
        [*pair, *(verdicts.setdefault(json.dumps(v), len(verdicts)) for v in run.why_not(*pair))]
        for pair in _likely_questions(run)
    ]
    data = {"run": run.view, "pairs": pairs, "verdicts": [json.loads(v) for v in verdicts]}
    # With no "<" in it, no text can close the element that holds the data.
    embedded = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="{policy}; img-src data:">
<title>{html.escape(run.view["name"])} · corefcore</title>
<style>{join_assets(["base.css", *_STYLES, "export.css"])}</style>
<h1>{html.escape(run.view["name"])} <small>sieves: {html.escape(run.sieves.name)}</small></h1>
<div class="root"></div>
<script type="application/json" id="data">{embedded}</script>
<script>{graphs.vis_script()}</script>
<script type="module">{join_assets(["dom.js", *_SCRIPTS, "export.js"])}</script>
</html>
""".encode()


def _likely_questions(run: Run) -> list[tuple[str, str]]:
    """Every pair of a short document; of a long one, the nearest of like subtype first."""
    mentions = run.trace.start.in_text_order
    kinds = [label_key(mention.subtype) for mention in mentions]
    pairs = sorted(
        combinations(range(len(mentions)), 2),
        key=lambda pair: (kinds[pair[0]] != kinds[pair[1]], pair[1] - pair[0]),
    )
    return [(mentions[a].id, mentions[b].id) for a, b in pairs[:EXPORTED_PAIRS]]
