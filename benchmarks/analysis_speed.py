"""The Lab and Errors screens on ECB+ test, timed in Chromium from the click to the result.

The collection is first opened in the Lab, which parses and resolves it; that is not timed.

python -m benchmarks.analysis_speed CORPORA [CHECKOUT...]
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Locator, Page

from benchmarks.app_server import PROJECTOR, AppServer, chromium, settle
from benchmarks.checkouts import HERE, is_other, report

ANALYSIS_SECONDS = 30 * 60  # the first visit parses every document
ERRORS, UNCHANGED = "button.error", "text=Change a sieve"
IDLE = "[data-test-script-state=notRunning]"


class Marks(NamedTuple):
    """What a version's screens show: the table's tab, its last column, and a Lab change."""

    tab: str
    table: str
    move: str
    changed: str


OWN = Marks("Sieve by sieve", ".st-key-sieves tbody tr", "[data-control=down]", "text=Change: ")
RELEASED = Marks(
    "Table 4", "text=Loss if left out", '[class*="st-key-lab-down-"] button', "text=Against tuned"
)


def measure(corpora: Path, checkout: Path = HERE) -> dict[str, float]:
    marks = RELEASED if is_other(checkout) else OWN
    corpus = corpora.resolve() / "ecbplus" / "test.zip"
    with (
        tempfile.TemporaryDirectory() as folder,
        AppServer(Path(folder), corpus, checkout=checkout) as server,
        chromium() as browser,
    ):
        page = browser.new_page(viewport=PROJECTOR)
        page.set_default_timeout(1000 * ANALYSIS_SECONDS)
        page.goto(server.url("lab"))
        page.locator(UNCHANGED).wait_for()
        moves, changes = page.locator(f"{marks.move}:enabled"), []
        moves.first.wait_for()
        settle(page)
        for move in moves.all():
            changes.append(_seconds(page, move, marks.changed, IDLE)[-1])
            _seconds(page, page.get_by_role("button", name="Reset"), UNCHANGED)
        (errors,) = _seconds(page, page.get_by_role("link", name="Errors"), ERRORS)
        table, whole = _seconds(page, page.get_by_text(marks.tab, exact=True), marks.table, IDLE)
    return {
        "Lab change on 210 documents, to new scores and links, median (s)": median(changes),
        "Lab change, slowest (s)": max(changes),
        "Errors screen, first opening (s)": errors,
        "Sieve-by-sieve table with each sieve left out, first opening (s)": table,
        "The same, with the test against the baseline (s)": whole,
    }


def _seconds(page: Page, control: Locator, *shown: str) -> list[float]:
    """From a click until each of these is on the screen, in turn."""
    settle(page)
    control.hover()
    page.mouse.down()
    started, timings = time.perf_counter(), []
    page.mouse.up()
    for selector in shown:
        while not page.locator(selector).count():  # Playwright's own waits back off to 0.5 s
            if time.perf_counter() - started > ANALYSIS_SECONDS:
                raise TimeoutError(selector)
            page.wait_for_timeout(25)
        timings.append(time.perf_counter() - started)
    return timings


if __name__ == "__main__":
    report(measure, Path(sys.argv[1]), sys.argv[2:])
