"""Thirty browsers on one server, all stepping, asking "why not?" and then editing at once.

The browsers run on the server's machine, so the latencies include their share of it.
"""

import statistics
import tempfile
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.app_server import PROJECTOR, AppServer, chromium

STUDENTS = 30
ROUNDS = 4
THINKING_MS = 10_000  # the mean pause between one student's actions
PATIENCE_MS = 180_000

# Runs in each tab. `time` measures from an action to the frame that shows its result.
STUDENT = """
const find = (selector) => [...document.querySelectorAll("[data-testid=stMain] *")]
  .map((node) => node.shadowRoot?.querySelector(selector)).find(Boolean);
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const think = (round) => pause(thinking * 2 * (((seat * 7 + round * 11) % 30) / 30));
const press = (key) =>
  document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
async function time(act, shown) {
  const began = performance.now();
  act();
  while (!shown()) {
    if (performance.now() - began > patience) throw new Error("no answer from the server");
    await pause(10);
  }
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}
"""
STEP_AND_ASK = """
const root = find(".stepper"), times = {step: [], ask: []};
const tags = [...root.querySelectorAll("[data-part=text] [data-tag]")];
for (let round = 0; round < rounds; round++) {
  await think(round);
  times.step.push(await time(() => press("ArrowRight"), () => true));
  const first = seat % tags.length, gap = 1 + round + Math.floor(seat / tags.length);
  const pair = [tags[first], tags[(first + gap) % tags.length]];
  pair[0].click();
  const ask = () => pair[1].dispatchEvent(new MouseEvent("click", {shiftKey: true}));
  times.ask.push(await time(ask, () => root.querySelector(".sieve-verdict")));
  times.chosen = pair.map((tag) => tag.dataset.tag).join(" ");
}
return times;
"""
EDIT = """
const {dataset} = find(".editor"), times = {edit: []};
await think(rounds);
await time(() => press("Enter"), () => dataset.revision !== "0" && dataset.state === "saved");
for (let round = 0; round < rounds; round++) {
  await think(round);
  const revision = dataset.revision;
  const edit = () => ["Escape", "ArrowRight", "x"].forEach(press);
  const saved = () => dataset.revision !== revision && dataset.state === "saved";
  times.edit.push(await time(edit, saved));
}
return times;
"""


def measure(corpora: Path) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        AppServer(Path(folder), home=Path(folder)) as server,
    ):
        return hold_class(browser, server, STUDENTS, THINKING_MS)


def hold_class(
    browser: Browser, server: AppServer, students: int, thinking_ms: int
) -> dict[str, float]:
    """Each student has a tab, a connection and an annotator's name of their own."""
    assert server.process is not None
    process, errors = psutil.Process(server.process.pid), []
    profile = browser.new_context(viewport=PROJECTOR, reduced_motion="reduce")
    pages: list[Page] = []
    for seat in range(students):
        page = profile.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(server.url(annotator=f"student {seat}", step=0))
        page.wait_for_selector(".stepper canvas")
        pages.append(page)
        if seat == 0:
            alone = process.memory_info().rss
    stepping = _all_at_once(pages, STEP_AND_ASK, thinking_ms)
    mixed_up = 0
    for page, own in zip(pages, stepping, strict=True):
        page.get_by_role("link", name="Correct").click()
        page.wait_for_selector(".editor[data-state=saved]")
        # The server wrote this address from its own record of the tab's selection.
        mixed_up += page.evaluate("new URL(location).searchParams.get('mention')") != own["chosen"]
    editing = _all_at_once(pages, EDIT, thinking_ms)
    together = process.memory_info().rss
    for page in pages:
        errors += page.get_by_test_id("stException").all_inner_texts()
    profile.close()
    return {
        **_latency("Step", stepping, "step"),
        **_latency("“Why not?”", stepping, "ask"),
        **_latency("Edit", editing, "edit"),
        "Server memory, one browser (MB)": alone / 1e6,
        f"Server memory, {students} browsers (MB)": together / 1e6,
        "Browsers that saw another's selection": mixed_up,
        "Errors": len(errors) + server.output().count("Traceback"),
    }


def _all_at_once(pages: list[Page], script: str, thinking_ms: int) -> list[dict[str, Any]]:
    start = f"""([seat, rounds, thinking, patience]) => {{
        window.lesson = (async () => {{ {STUDENT} {script} }})();
    }}"""
    for seat, page in enumerate(pages):
        page.evaluate(start, [seat, ROUNDS, thinking_ms, PATIENCE_MS])
    return [page.evaluate("window.lesson") for page in pages]


def _latency(name: str, results: list[dict[str, Any]], key: str) -> dict[str, float]:
    times = [time for result in results for time in result[key]]
    return {
        f"{name}, median (ms)": statistics.median(times),
        f"{name}, 95th percentile (ms)": statistics.quantiles(times, n=20, method="inclusive")[-1],
    }


if __name__ == "__main__":
    for label, value in measure(Path()).items():
        print(f"{label}: {value:.0f}")
