"""A seeded walk of clicks over every screen in the navigation, its menus and Back.

After each click the toolbar must say what the address says, and the toolbar and the figures must
be those of a second tab that is given the address alone. WALK_SEED takes another walk.
"""

import os
import random
import re
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from benchmarks.app_server import settle
from corefcore.ui.runtime import services
from corefcore.workspace import Workspace
from corefcore.workspace.samples import SAMPLE_COLLECTION
from tests.browser.conftest import PATIENCE_MS

CLICKS, ROUNDS = 300, 2
WEIGHTS = {"option": 100, "menu": 16, "screen": 10, "toolbar": 5, "back": 1.5}
# These start long work, open the browser's own dialogs, or change whose work is shown.
AVOIDED = re.compile(r"download|upload|browse|train|adjudicat|\b(svg|png)\b", re.I)
SURVEY = Path(__file__).with_name("survey.js").read_text(encoding="utf-8")
AS_IF_BACK = """(address) => {
  history.replaceState(history.state, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}"""


def survey(page):
    settle(page)
    return page.evaluate(SURVEY)


def shown(state):
    return tuple(state["menus"]), tuple(state["choices"].items()), tuple(state["figures"])


def toolbar_follows_address(state):
    query = dict(parse_qsl(urlsplit(state["address"]).query))
    documents = state["choices"].get("Document", query.get("doc", "")), query.get("doc")
    names = {name and re.sub(r"^\d+ of \d+: | \(.*\)$", "", name) for name in documents}
    resolver = [f"Resolver: {query.get('sieves', 'tuned')}"]
    resolver += ["Rich ERE only"] * (query.get("events") == "typed")
    resolver += ["gold mentions"] * ("given" in query)
    resolver += [query["model"]] if "model" in query else []
    said = {label for label in state["menus"] if label.startswith("Resolver:")}
    right = {" · ".join(resolver)}
    if query.get("doc", "").endswith(")") or query.get("collection", "").startswith("Exercise"):
        # An exercise hides its gold, so there the choice of gold mentions has no effect.
        right.add(" · ".join(part for part in resolver if part != "gold mentions"))
    return len(names) == 1 and said <= right


class Witness:
    """A tab that knows nothing but the addresses it is sent to."""

    def __init__(self, page):
        self.page, self.agreed, self.saw = page, set(), None

    def confirms(self, state):
        address = re.sub(r"&mention=[^&]*", "", state["address"])
        if (address, shown(state)) not in self.agreed:
            self.page.evaluate(AS_IF_BACK, address)
            self.saw = shown(survey(self.page))
            for _ in range(3):  # Correct's figures come after its page
                self.saw = self.saw if self.saw == shown(state) else shown(survey(self.page))
            self.agreed.add((address, self.saw))
        return (address, shown(state)) in self.agreed


def agreed_state(page, witness):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while True:
        state = survey(page)
        story = f"{state['address']} shows {shown(state)}"
        assert not state["exceptions"], story
        if toolbar_follows_address(state) and witness.confirms(state):
            return state
        assert time.monotonic() < deadline, f"{story}\nThe other tab: {witness.saw}"


def pick(state, chance):
    """A part of the page first, or the many words of a text would crowd out the menus."""
    targets = [target for target in state["targets"] if not AVOIDED.search(target["name"])]
    targets += [{"part": "back", "name": ""}] * (state["canGoBack"] or not targets)
    parts = sorted({target["part"] for target in targets})
    (part,) = chance.choices(parts, [WEIGHTS[part] for part in parts])
    return chance.choice([target for target in targets if target["part"] == part])


def close_overlays(page):
    if page.get_by_role("listbox").count():
        page.keyboard.press("Escape")
        settle(page)
    if (dialog := page.get_by_test_id("stDialog")).count():
        dialog.get_by_role("button", name="Close", exact=True).first.click()
        settle(page)


def test_the_address_the_toolbar_and_the_figures_agree_after_every_click(start_server, new_page):
    server = start_server()  # the walk changes any setting that it meets
    with closing(Workspace(server.workspace)) as workspace:
        workspace.add_documents(list(services.samples().values())[:2], SAMPLE_COLLECTION)
    chance = random.Random(int(os.environ.get("WALK_SEED", 0)))
    page, witness = new_page(), Witness(new_page())
    for tab in (page, witness.page):
        tab.goto(server.url(annotator="walker"))
        tab.wait_for_selector(".stepper")
    links = page.get_by_test_id("stTopNavLink")
    screens = range(links.count())
    tour = [screen for _ in range(ROUNDS) for screen in chance.sample(screens, len(screens))]
    turns = {CLICKS * n // len(tour): screen for n, screen in enumerate(tour)}
    parts, paths = Counter(), set()
    state = agreed_state(page, witness)
    for click in range(CLICKS):
        if click in turns:
            close_overlays(page)
            target = {"part": "link", "name": links.nth(turns[click]).inner_text()}
            links.nth(turns[click]).click()
        elif (target := pick(state, chance))["part"] == "back":
            page.go_back()
        else:
            page.mouse.click(target["x"], target["y"])
        print(f"{click}: {target['part']} {target['name']!r} at {state['address']}")
        state = agreed_state(page, witness)
        parts[target["part"]] += 1
        paths.add(urlsplit(state["address"]).path)
    assert len(paths) == len(screens)
    assert min(parts[part] for part in WEIGHTS) >= 5, parts
    assert len({figures for _, (*_, figures) in witness.agreed}) >= 10
