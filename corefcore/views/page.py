"""HTML that needs no server and no network: a file to hand out, or a notebook's cell."""

from html import escape
from itertools import combinations

from msgspec import Struct, to_builtins

from corefcore.core.document import Annotation, Document, label_key
from corefcore.language.layout import detect_layout
from corefcore.views import assets, graphs
from corefcore.views.hoppers import hopper_colour, number_hoppers
from corefcore.views.place import Place
from corefcore.views.replay import Replay
from corefcore.views.run import CheckView, RunView
from corefcore.views.text import Piece, text_blocks

STAGE_STYLES = ("text.css", "reading.css", "tree.css", "stage.css", "cards.css")
STEPPER_STYLES = (*STAGE_STYLES, "stepper/stepper.css")
WHY_NOT_BUDGET = 170_000  # pairs × mentions, which covers every pair of 70 mentions
NOTEBOOK_BUDGET = 30_000  # every pair of 39


class Answer(Struct, array_like=True):
    """Each sieve's title, outcome and reason for a pair, and its checks by their numbers."""

    first: str
    second: str
    verdicts: list[tuple[str, str, str, list[int]]]


class Export(Struct):
    run: RunView
    place: Place
    answers: list[Answer]
    checks: list[CheckView]


def stepper_html(run: Replay, place: Place | None = None, budget: int = WHY_NOT_BUDGET) -> str:
    """A whole page, with its scripts, its data and its answers to "why not?" inside."""
    data = Export(run.view, place or Place(), *_answers(run, budget))
    policy = "default-src 'none'; script-src 'unsafe-inline' blob:; style-src 'unsafe-inline'"
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="{policy}; img-src data:">
<title>{escape(run.view.name)} · corefcore</title>
<style>{assets.styles(*STEPPER_STYLES, "stepper/export.css")}</style>
<main>
<h1>{escape(run.view.name)} <small>sieves: {escape(run.sieves.name)}</small></h1>
<div class="root"></div>
</main>
<script type="application/json" id="data">{assets.embeddable(to_builtins(data))}</script>
<script>{graphs.vis_script()}</script>
<script type="module">{assets.script("stepper/export.js")}</script>
</html>
"""


def stepper_cell(run: Replay, height: int = 640) -> str:
    """In a frame of its own, which keeps its styles and keys from the notebook's."""
    return (
        f'<iframe title="The sieves at work on {escape(run.view.name)}" sandbox="allow-scripts" '
        f'style="width: 100%; height: {height}px; border: 0" '
        f'srcdoc="{escape(stepper_html(run, budget=NOTEBOOK_BUDGET))}"></iframe>'
    )


def marked_html(document: Document) -> str:
    """The text with the mentions and hoppers of its annotation. It needs no parse or script."""
    annotation = document.annotation or Annotation()
    numbers = number_hoppers(annotation)

    def draw(piece: Piece) -> str:
        if not piece.mentions:
            return escape(piece.text)
        number = next((numbers[id_] for id_ in piece.mentions if id_ in numbers), None)
        look = f"background: {hopper_colour(number)}44" if number else "border-bottom: 1px dotted"
        title = escape(", ".join(annotation.by_id[id_].subtype for id_ in piece.mentions))
        tags = "".join(f"<sup><b>{numbers[id_]}</b></sup>" for id_ in piece.ends if id_ in numbers)
        return f'<span style="{look}" title="{title}">{escape(piece.text)}</span>{tags}'

    paragraphs = (
        (f"<p><small>{escape(block.author)}</small></p>" if block.author else "")
        + "<{0}>{1}</{0}>".format(
            "h4" if block.headline else "blockquote" if block.quoted else "p",
            "".join(map(draw, block.pieces)),
        )
        for block in text_blocks(document.text, detect_layout(document), annotation.mentions)
    )
    ignored = "tex2jax_ignore mathjax_ignore"  # or a notebook sets "$5 to $9" as mathematics
    return f'<div class="{ignored}" style="line-height: 1.7">{"".join(paragraphs)}</div>'


def _answers(run: Replay, budget: int) -> tuple[list[Answer], list[CheckView]]:
    """For every pair of a short document; of a long one, the nearest of like subtype first."""
    mentions = run.trace.start.in_text_order
    kinds = [label_key(mention.subtype) for mention in mentions]
    pairs = sorted(
        combinations(range(len(mentions)), 2),
        key=lambda pair: (kinds[pair[0]] != kinds[pair[1]], pair[1] - pair[0]),
    )
    numbers: dict[CheckView, int] = {}  # the same checks recur from pair to pair

    def answer(first: str, second: str) -> Answer:
        verdicts: list[tuple[str, str, str, list[int]]] = [
            (v.title, v.outcome, v.reason, [numbers.setdefault(c, len(numbers)) for c in v.checks])
            for v in run.why_not(first, second)
        ]
        return Answer(first, second, verdicts)

    asked = pairs[: budget // max(len(mentions), 1)]
    return [answer(mentions[a].id, mentions[b].id) for a, b in asked], list(numbers)
