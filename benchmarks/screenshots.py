"""Regenerate docs/images/ from the running app: `python -m benchmarks.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from benchmarks.app_server import PROJECTOR, AppServer, chromium
from corefcore.workspace.samples import TWO_FIRES

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SETTLING_MS = 1500


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        AppServer(Path(folder), home=Path(folder)) as server,
        chromium() as browser,
    ):
        page = browser.new_page(viewport=PROJECTOR)
        page.set_default_timeout(120_000)

        page.goto(server.url())
        page.locator(".pass.coreference .pip.right").last.click()
        _save(page, "sieves")

        page.goto(server.url("hierarchy"))
        page.get_by_role("button", name="Review the links").click()
        _save(page, "hierarchy")

        page.goto(server.url("learn"))
        page.get_by_role("button", name="2 ").first.click()
        page.get_by_role("button", name="Next").click()
        _save(page, "learn")

        page.goto(server.url("errors"))
        page.wait_for_selector(".root button")
        _save(page, "errors")

        page.goto(server.url("across", collection=TWO_FIRES))
        page.get_by_role("button", name="Find events across documents").click()
        page.wait_for_selector("[data-part=event] .hopper")
        _save(page, "across")

        page.goto(server.url("correct"))
        page.get_by_role("button", name="The resolver's output").click()
        page.get_by_role("button", name="Review the least certain links").click()
        _save(page, "correct")


def _save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(SETTLING_MS)
    image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # A palette keeps the files, and so the repository, small.
    palette = image.quantize(
        method=Image.Quantize.MAXCOVERAGE, kmeans=500, dither=Image.Dither.NONE
    )
    palette.save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
