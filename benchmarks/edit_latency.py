"""Key press to updated score on the Correct screen, timed inside the browser.

Documents are the samples, joined end to end. Every document in the workspace has been started,
so all of them count towards the collection's score.

    python -m benchmarks.edit_latency [CHECKOUT]
"""

from __future__ import annotations

import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page

from benchmarks.app_server import PROJECTOR, AppServer, chromium
from benchmarks.checkouts import HERE, environment_for
from corefcore.core.document import Annotation, Document, Link, Span
from corefcore.formats.loading import read
from corefcore.formats.writing import write
from corefcore.support.locations import SAMPLES

SIZES = ((100, 200), (1000, 200))  # mentions in the document, documents in all
EDITS = 100
KEYS = "1s2ruy"  # move, split, move, realis, undo, accept
PATIENCE_MS = 600_000

# Run by the checkout that is timed, since a workspace of today's is too new for an older one.
_FILL = """
import sys
from corefcore import read
from corefcore.workspace import Workspace
from corefcore.workspace.edits import Start
workspace, documents = Workspace(sys.argv[2]), read(sys.argv[1])
workspace.add_documents(documents)
for document in documents:
    workspace.apply(document.id, "me", Start("imported", document.annotation, document.annotation))
"""

# From the key's own timestamp until the frame that shows the new revision has been painted.
_STOPWATCH = """root => {
  window.latencies = [];
  let pressed, revision = root.dataset.revision;
  addEventListener("keydown", (event) => { pressed = event.timeStamp; }, true);
  new MutationObserver(() => {
    if (root.dataset.revision === revision) return;
    revision = root.dataset.revision;
    const since = pressed;
    requestAnimationFrame(() => setTimeout(() => latencies.push(performance.now() - since)));
  }).observe(root, { attributeFilter: ["data-revision"] });
}"""
# Playwright's own waiting would search the page all the while, and slow down what is timed.
_SHOWN = """async (root) => {
  do await new Promise(requestAnimationFrame); while (root.dataset.state === "saving");
  await new Promise((done) => setTimeout(done, 20));
  return root.dataset.state;
}"""


def measure(corpora: Path, checkout: Path = HERE) -> dict[str, float]:
    figures = {}
    for mentions, documents in SIZES:
        latencies = _latencies(mentions, documents, checkout)
        name = f"Key press to score, {mentions} mentions, {documents} documents"
        figures[f"{name}, median (ms)"] = median(latencies)
        figures[f"{name}, 95th percentile (ms)"] = quantiles(latencies, n=20)[-1]
    return figures


def joined_samples(mentions: int) -> Document:
    text, whole = "", Annotation()
    for sample in cycle(read(*sorted(SAMPLES.glob("*.json")))):
        if len(whole.mentions) >= mentions:
            break
        part, offset = sample.annotation or Annotation(), len(text)
        ids = {id_: f"{offset}-{id_}" for id_ in part.by_id}
        moved = (
            replace(m, id=ids[m.id], span=_shifted(m.span, offset), arguments=())
            for m in part.mentions
        )
        if not sample.text.lstrip().startswith("<"):
            text += sample.text + "\n\n"
            whole = Annotation(
                (*whole.mentions, *moved),
                (*whole.hoppers, *(tuple(ids[id_] for id_ in h) for h in part.hoppers)),
                (*whole.links, *(Link(k.kind, ids[k.parent], ids[k.child]) for k in part.links)),
            )
    return Document("long", text, whole.keeping(m.id for m in whole.in_text_order[:mentions]))


def _shifted(span: Span, offset: int) -> Span:
    return Span(tuple((start + offset, end + offset) for start, end in span.pieces))


def _latencies(mentions: int, documents: int, checkout: Path) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        server = AppServer(Path(folder), checkout=checkout)
        filler = joined_samples(100)
        others = (replace(filler, id=f"other-{number}") for number in range(1, documents))
        write([joined_samples(mentions), *others], corpus := Path(folder, "corpus.json"))
        fill = [sys.executable, "-P", "-c", _FILL, str(corpus), str(server.workspace)]
        subprocess.run(fill, env=environment_for(checkout), check=True)
        with server, chromium() as browser:
            page = browser.new_page(viewport=PROJECTOR)
            page.set_default_timeout(PATIENCE_MS)
            page.goto(server.url("correct", doc="long"))
            page.locator("[data-scope=collection] [data-metric=AVG]").wait_for()
            page.locator(".list .chance", has_text="%").first.wait_for()
            return _type(page)


def _type(page: Page) -> list[float]:
    """Keys that change nothing, such as a split of a singleton, are not timed."""
    chance, editor = random.Random(0), page.locator(".editor").element_handle()
    editor.evaluate(_STOPWATCH)
    while page.evaluate("latencies.length") < EDITS:
        page.keyboard.press(chance.choice("jjjk"))
        editor.evaluate(_SHOWN)
        page.keyboard.press(chance.choice(KEYS))
        if editor.evaluate(_SHOWN) == "problem":
            page.get_by_role("button", name="Leave it as it is").click()
    latencies: list[float] = page.evaluate("latencies")
    return latencies


if __name__ == "__main__":
    for label, value in measure(Path(), *map(Path, sys.argv[1:])).items():
        print(f"{label}: {value:.0f}")
