"""Thirty browsers on one server, all editing at once; or all stepping and asking "why not?".

The browsers run on the server's machine, so the latencies include their share of it.

    python -m benchmarks.classroom [CHECKOUT] [--stepping]
"""

import argparse
import statistics
import tempfile
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.app_server import PROJECTOR, AppServer, chromium
from benchmarks.checkouts import HERE

STUDENTS = 30
ROUNDS = 3
THINKING_MS = 10_000  # the mean pause between one student's actions
PATIENCE_MS = 180_000

# Runs in each tab. `time` measures from an action until its result is on the page. It waits on no
# timer or frame: Chromium gives those to a tab in the background only once a second.
STUDENT = """
const find = (selector) => [...document.querySelectorAll("[data-testid=stMain] *")]
  .map((node) => node.shadowRoot?.querySelector(selector)).find(Boolean);
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const think = (round) => pause(thinking * 2 * (((seat * 7 + round * 11) % 30) / 30));
const press = (key) =>
  document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
const time = (root, act, shown) => new Promise((done, fail) => {
  const began = performance.now(), watcher = new MutationObserver(check);
  function check() {
    if (!shown()) return;
    watcher.disconnect();
    done(performance.now() - began);
  }
  act();
  watcher.observe(root, {subtree: true, childList: true, attributes: true});
  setTimeout(() => fail(new Error("no answer from the server")), patience);
  check();
});
"""
STEP_AND_ASK = """
const root = find(".stepper"), times = {Step: [], "“Why not?”": []};
const tags = [...root.querySelectorAll("[data-part=text] [data-tag]")];
for (let round = 0; round < rounds; round++) {
  await think(round);
  times.Step.push(await time(root, () => press("ArrowRight"), () => true));
  const first = seat % tags.length, gap = 1 + round + Math.floor(seat / tags.length);
  const pair = [tags[first], tags[(first + gap) % tags.length]];
  pair[0].click();
  const ask = () => pair[1].dispatchEvent(new MouseEvent("click", {shiftKey: true}));
  times["“Why not?”"].push(await time(root, ask, () => root.querySelector(".sieve-verdict")));
  window.chosen = pair.map((tag) => tag.dataset.tag).join(" ");
}
return times;
"""
EDIT = """
const root = find(".editor"), {dataset} = root, times = {Edit: []};
await pause(seat * 200);
const started = () => dataset.revision !== "0" && dataset.state === "saved";
await time(root, () => press("Enter"), started);
for (let round = 0; round < rounds; round++) {
  await think(round);
  const revision = dataset.revision;
  const edit = () => ["Escape", "ArrowRight", "x"].forEach(press);
  const saved = () => dataset.revision !== revision && dataset.state === "saved";
  times.Edit.push(await time(root, edit, saved));
}
return times;
"""


def measure(corpora: Path, checkout: Path = HERE, stepping: bool = False) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        AppServer(Path(folder), checkout=checkout) as server,
    ):
        return hold_class(browser, server, STUDENTS, THINKING_MS, stepping)


def hold_class(
    browser: Browser, server: AppServer, students: int, thinking_ms: int, stepping: bool = True
) -> dict[str, float]:
    """Each student has a tab, a connection and an annotator's name of their own."""
    assert server.process is not None
    process, errors = psutil.Process(server.process.pid), []
    screen, ready = ("", ".stepper canvas") if stepping else ("correct", ".editor .inspector .row")
    with browser.new_context(viewport=PROJECTOR, reduced_motion="reduce") as profile:
        for seat in range(students):
            page = profile.new_page()
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.goto(server.url(screen, annotator=f"student {seat}", step=0))
            page.wait_for_selector(ready)
        script = STEP_AND_ASK if stepping else EDIT
        figures = _latencies(_all_at_once(profile.pages, script, thinking_ms))
        figures[f"Server memory, {students} browsers (MB)"] = process.memory_info().rss / 1e6
        if stepping:
            figures["Browsers that saw another's selection"] = sum(map(_mixed_up, profile.pages))
        for page in profile.pages:
            errors += page.get_by_test_id("stException").all_inner_texts()
    return figures | {"Errors": len(errors) + server.output().count("Traceback")}


def _mixed_up(page: Page) -> bool:
    """The server writes the next screen's address from its own record of the tab's selection."""
    page.get_by_role("link", name="Correct").click()
    page.wait_for_selector(".editor[data-state=saved]")
    return bool(page.evaluate("new URL(location).searchParams.get('mention') !== window.chosen"))


def _all_at_once(pages: list[Page], script: str, thinking_ms: int) -> list[dict[str, Any]]:
    start = f"""([seat, rounds, thinking, patience]) => {{
        window.lesson = (async () => {{ {STUDENT} {script} }})();
    }}"""
    for seat, page in enumerate(pages):
        page.evaluate(start, [seat, ROUNDS, thinking_ms, PATIENCE_MS])
    return [page.evaluate("window.lesson") for page in pages]


def _latencies(results: list[dict[str, Any]]) -> dict[str, float]:
    figures = {}
    for action in results[0]:
        times = [time for result in results for time in result[action]]
        name = f"{action} while {len(results)} people work"
        figures[f"{name}, median (ms)"] = statistics.median(times)
        figures[f"{name}, 95th percentile (ms)"] = statistics.quantiles(times, n=20)[-1]
    return figures


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("checkout", nargs="?", type=Path, default=HERE)
    arguments.add_argument("--stepping", action="store_true")
    for label, value in measure(Path(), **vars(arguments.parse_args())).items():
        print(f"{label}: {value:.0f}")
