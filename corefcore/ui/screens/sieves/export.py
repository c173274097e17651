"""A run to take away: as one HTML file that needs no server, or as a table."""

import html
import json
from itertools import combinations

import streamlit as st

from corefcore.analysis.decisions import decision_rows, decisions_csv
from corefcore.core.document import label_key
from corefcore.support.files import safe_file_name
from corefcore.ui import graphs
from corefcore.ui.components import join_assets
from corefcore.ui.screens.sieves.stepper import STEPPER_SCRIPTS, STEPPER_STYLES, Replay
from corefcore.ui.text_view import Json

WHY_NOT_BUDGET = 170_000  # pairs × mentions, which covers every pair of 70 mentions


def export_button(run: Replay) -> None:
    st.download_button(
        "Export HTML",
        lambda: export_html(run),
        f"{safe_file_name(run.prepared.document.id)}.html",
        "text/html",
        icon=":material/download:",
        on_click="ignore",
        help="This document's stepping view as one file. It needs no server and no network.",
    )


def decisions_button(run: Replay) -> None:
    document_id = run.prepared.document.id
    st.download_button(
        "Links as CSV",
        lambda: decisions_csv(decision_rows(document_id, run.trace)),
        f"{safe_file_name(document_id)}-decisions.csv",
        "text/csv",
        icon=":material/download:",
        on_click="ignore",
        help="A row for each link, with its pass and its evidence.",
    )


def export_html(run: Replay) -> bytes:
    """The stepping view with its scripts, its data and its answers to "why not?" inside."""
    data = {"run": run.view, **_answers(run)}
    # With no "<" in it, no text can close the element that holds the data.
    embedded = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="{policy}; img-src data:">
<title>{html.escape(run.view["name"])} · corefcore</title>
<style>{join_assets(["base.css", *STEPPER_STYLES, "sieves/export.css"])}</style>
<h1>{html.escape(run.view["name"])} <small>sieves: {html.escape(run.sieves.name)}</small></h1>
<div class="root"></div>
<script type="application/json" id="data">{embedded}</script>
<script>{graphs.vis_script()}</script>
<script type="module">{join_assets(["dom.js", *STEPPER_SCRIPTS, "sieves/export.js"])}</script>
</html>
""".encode()


def _answers(run: Replay) -> Json:
    """The same checks recur from pair to pair, so a verdict lists its own by number."""
    numbers: dict[str, int] = {}

    def packed(verdict: Json) -> Json:
        checks = [numbers.setdefault(json.dumps(c), len(numbers)) for c in verdict["checks"]]
        return verdict | {"checks": checks}

    pairs = [[*pair, *map(packed, run.why_not(*pair))] for pair in _likely_questions(run)]
    return {"pairs": pairs, "checks": [json.loads(check) for check in numbers]}


def _likely_questions(run: Replay) -> list[tuple[str, str]]:
    """Every pair of a short document; of a long one, the nearest of like subtype first."""
    mentions = run.trace.start.in_text_order
    kinds = [label_key(mention.subtype) for mention in mentions]
    pairs = sorted(
        combinations(range(len(mentions)), 2),
        key=lambda pair: (kinds[pair[0]] != kinds[pair[1]], pair[1] - pair[0]),
    )
    return [
        (mentions[a].id, mentions[b].id)
        for a, b in pairs[: WHY_NOT_BUDGET // max(len(mentions), 1)]
    ]
