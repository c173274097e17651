"""Seconds from `corefcore app` to the first sample on screen, with an empty cache and later."""

import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.app_server import PROJECTOR, AppServer, chromium
from benchmarks.checkouts import HERE, report

ROUNDS_OF_TURNS = 5
# Playwright's wait for a selector backs off, and would round each time up by as much as 0.5 s.
_SHOWN = """[...document.querySelectorAll("[data-testid=stMain] *")]
  .some((node) => node.shadowRoot?.querySelector(".stepper canvas"))"""


def measure(corpora: Path, checkout: Path = HERE) -> dict[str, float]:
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        return {
            f"{which} start to the first sample on screen (s)": _start(
                browser, Path(folder), checkout
            )
            for which in ("First", "Later")
        }


def _start(browser: Browser, folder: Path, checkout: Path) -> float:
    """The browser is already running, with nothing in its own cache."""
    with browser.new_context(viewport=PROJECTOR) as context:
        page = context.new_page()
        began = time.perf_counter()
        with AppServer(folder, home=folder, checkout=checkout) as server:
            page.goto(server.url(), wait_until="commit")
            page.wait_for_function(_SHOWN, polling=20, timeout=120_000)
            return time.perf_counter() - began


if __name__ == "__main__":
    report(measure, Path(), sys.argv[1:])
