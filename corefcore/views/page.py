"""A run as one HTML file that needs no server."""

import html
import json
from itertools import combinations

from msgspec import to_builtins

from corefcore.core.document import label_key
from corefcore.views import assets, graphs
from corefcore.views.replay import Replay
from corefcore.views.text import Json

STEPPER_STYLES = ("text.css", "stage.css", "cards.css", "stepper/stepper.css")
WHY_NOT_BUDGET = 170_000  # pairs × mentions, which covers every pair of 70 mentions


def export_html(run: Replay) -> bytes:
    """The stepping view with its scripts, its data and its answers to "why not?" inside."""
    data = assets.embeddable(to_builtins({"run": run.view, **_answers(run)}))
    policy = "default-src 'none'; script-src 'unsafe-inline' blob:; style-src 'unsafe-inline'"
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="{policy}; img-src data:">
<title>{html.escape(run.view.name)} · corefcore</title>
<style>{assets.styles(*STEPPER_STYLES, "stepper/export.css")}</style>
<h1>{html.escape(run.view.name)} <small>sieves: {html.escape(run.sieves.name)}</small></h1>
<div class="root"></div>
<script type="application/json" id="data">{data}</script>
<script>{graphs.vis_script()}</script>
<script type="module">{assets.script("stepper/export.js")}</script>
</html>
""".encode()


def _answers(run: Replay) -> Json:
    """The same checks recur from pair to pair, so a verdict lists its own by number."""
    numbers: dict[str, int] = {}

    def packed(verdict: Json) -> Json:
        checks = [numbers.setdefault(json.dumps(c), len(numbers)) for c in verdict["checks"]]
        return verdict | {"checks": checks}

    pairs = [
        [*pair, *map(packed, to_builtins(run.why_not(*pair)))] for pair in _likely_questions(run)
    ]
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
