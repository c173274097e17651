"""What axe-core finds serious in our own components, and what the window cuts off."""

import os
from pathlib import Path

import pytest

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


def faults_in(page):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    return page.evaluate(_CHECK)
