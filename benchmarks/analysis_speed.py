"""The Lab and Errors screens on ECB+ test, timed in Chromium from the click to the result.

The collection is first opened in the Lab, which parses and resolves it; that is not timed.

python -m benchmarks.analysis_speed CORPORA [SPLIT]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.app_server import PROJECTOR, AppServer, chromium

ANALYSIS_MS = 30 * 60 * 1000  # the first visit parses every document
TOGGLE = '[class*="lab-enabled-"] label'


def measure(corpora: Path, split: str = "test") -> dict[str, float]:
    corpus = corpora.resolve() / "ecbplus" / f"{split}.zip"
    with (
        tempfile.TemporaryDirectory() as folder,
        AppServer(Path(folder), corpus) as server,
        chromium() as browser,
    ):
        page = browser.new_page(viewport=PROJECTOR)
        page.set_default_timeout(ANALYSIS_MS)
        page.goto(server.url("lab"))
        page.locator(TOGGLE).first.wait_for()
        first = _seconds(page, page.get_by_role("link", name="Errors").click, "button.error")
        table = _seconds(
            page, page.get_by_text("Table 4", exact=True).click, "text=Loss if left out"
        )
        _seconds(page, page.get_by_text("What to fix").click, "button.error")
        _seconds(page, page.get_by_role("link", name="Lab").click, TOGGLE)
        again = _seconds(page, page.get_by_role("link", name="Errors").click, "button.error")
        _seconds(page, page.get_by_role("link", name="Lab").click, TOGGLE)
        # Moving a sieve gives a set that Table 4 has not already run.
        changes = []
        for button in page.locator('[class*="st-key-lab-down-"] button:enabled').all():
            changes.append(_seconds(page, button.click, "text=Against tuned"))
            _seconds(page, page.get_by_role("button", name="Reset").click, "text=Change a sieve")
    return {
        "Errors screen, first opening on an analysed ECB+ split (s)": first,
        "Errors screen, later openings (s)": again,
        "Table 4 with each sieve left out, first opening (s)": table,
        "Lab change to new scores and links, median (s)": median(changes),
        "Lab change to new scores and links, slowest (s)": max(changes),
    }


def _seconds(page: Page, action: Callable[[], None], shown: str) -> float:
    started = time.perf_counter()
    action()
    while not page.locator(shown).first.is_visible():  # Playwright's own waits back off to 0.5 s
        if time.perf_counter() - started > ANALYSIS_MS / 1000:
            raise TimeoutError(shown)
        page.wait_for_timeout(50)
    return time.perf_counter() - started


if __name__ == "__main__":
    for label, value in measure(Path(sys.argv[1]), *sys.argv[2:]).items():
        print(f"{label}: {value:.2f}")
