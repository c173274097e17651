"""axe-core finds nothing serious in our own components, and nothing is cut off at 1024 px."""

import os
from pathlib import Path

import pytest

from benchmarks.app_server import settle

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_CHECK = """async () => {
  const own = (node) => node.shadowRoot?.querySelector(".root");
  const hosts = [...document.querySelectorAll("body *")].filter(own);
  const { violations } = await axe.run(hosts, { resultTypes: ["violations"] });
  const faults = violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html}`));
  const beyond = hosts.flatMap((host) => [...own(host).querySelectorAll("button, select, .pane")])
    .filter((node) => node.getBoundingClientRect().right > innerWidth);
  return [...faults, ...beyond.map((node) => `cut off: ${node.outerHTML.slice(0, 120)}`)];
}"""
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
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs `npm ci`")
    screen, query, keys = VIEWS[view]
    page, faults = new_page(viewport={"width": 1024, "height": 768}), set()
    page.goto(server.url(screen, given="mentions", annotator=view, **query))
    page.wait_for_selector(".root button")
    page.add_script_tag(path=AXE)
    settle(page)
    faults.update(page.evaluate(_CHECK))
    page.emulate_media(color_scheme="dark")
    for key in keys or ["Shift"]:
        page.keyboard.press(key)
        settle(page)
    faults.update(page.evaluate(_CHECK))
    assert not faults, "\n".join(sorted(faults))
