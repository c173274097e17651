"""axe-core finds nothing serious in our own components, and nothing is cut off at 1024 px."""

import pytest

from benchmarks.app_server import settle
from tests.browser.accessibility import faults_in

# A screen, its parameters, and the keys that bring up each further state.
VIEWS = {
    "sieves": ("", {"step": 2, "labels": "on"}, ["End", "j"]),
    "hierarchy": ("hierarchy", {}, ["q"]),
    "walk": ("learn", {"scene": 5}, ["1"]),
    "playground": ("learn", {"lesson": "Metric playground"}, []),
    "trees": ("learn", {"lesson": "Hierarchy playground"}, []),
    "correct": ("correct", {}, ["Enter", "ArrowRight"]),
    "errors": ("errors", {}, []),
    "lab": ("lab", {}, []),
}


@pytest.mark.parametrize("view", VIEWS)
def test_nothing_is_seriously_inaccessible_in_either_theme(server, new_page, view):
    screen, query, keys = VIEWS[view]
    page, faults = new_page(viewport={"width": 1024, "height": 768}), set()
    page.goto(server.url(screen, given="mentions", annotator=view, **query))
    page.wait_for_selector(".root button")
    settle(page)
    faults.update(faults_in(page))
    page.emulate_media(color_scheme="dark")
    for key in keys or ["Shift"]:
        page.keyboard.press(key)
        settle(page)
    faults.update(faults_in(page))
    assert not faults, "\n".join(sorted(faults))
