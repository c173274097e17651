"""The Correct screen, as the tests drive it."""

import re
from contextlib import closing

from playwright.sync_api import expect

from corefcore.workspace import Workspace


class Editor:
    def __init__(self, page, server, document, annotator="me"):
        self.page, self.server = page, server
        self.layer = (document, annotator)
        self.root = page.locator(".editor")
        self.inspector = self.root.locator(".inspector")

    def open(self, **query):
        document, annotator = self.layer
        self.page.goto(self.server.url("correct", doc=document, annotator=annotator, **query))
        expect(self.root).to_have_attribute("data-document", document)
        return self.settled()

    def settled(self):
        expect(self.root).to_have_attribute("data-state", re.compile("saved|problem"))
        return self

    def start(self, source):
        self.inspector.get_by_role("button", name=source).click()
        return self.settled()

    def press(self, *keys):
        """As fast as the browser takes them, with no waiting in between."""
        for key in keys:
            self.page.keyboard.press(key)
        return self.settled()

    def select(self, *ids):
        """A word with two mentions has a tag for each."""
        for index, id_ in enumerate(ids):
            target = self.root.locator(f'[data-mention="{id_}"], .badge[data-tag="{id_}"]').last
            target.click(modifiers=["Shift"] if index else [])
        return self

    def word(self, text):
        return self.root.locator("[data-word]").get_by_text(text, exact=True).first

    def score(self, scope="document", metric="AVG"):
        return self.root.locator(f'[data-scope={scope}] [data-metric="{metric}"] .value')

    def history(self):
        with closing(Workspace(self.server.workspace)) as workspace:
            return workspace.history(*self.layer)

    def groups(self):
        return " | ".join(" ".join(h) for h in self.history().annotation.hoppers if len(h) > 1)
