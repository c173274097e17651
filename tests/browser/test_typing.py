"""500 seeded keys across ten documents, with the server killed in the middle."""

import random
from contextlib import closing
from dataclasses import replace

from playwright.sync_api import expect

from corefcore.core.document import REALIS_VALUES
from corefcore.workspace import Workspace
from tests.browser.editor import Editor
from tests.workspace.stories import STORY, SUBTYPES, start

IDS = [f"typed-{number}" for number in range(10)]
WORDS = list(SUBTYPES)
KEYS_EACH = 50
KILLED_AT, BACK_AT = 235, 275


def typing(chance):
    """One document's keys, with the realis, the notes and the number of edits that they leave."""
    keys, place, edits = ["j"], 0, 0
    realis, notes = dict.fromkeys(WORDS, 0), dict.fromkeys(WORDS, "")
    while len(keys) < KEYS_EACH - 1:
        key = chance.choice("jjkrrxo" if len(keys) < KEYS_EACH - 5 else "jkr")
        keys.append(key)
        if key in "jk":
            place = min(max(place + (1 if key == "j" else -1), 0), len(WORDS) - 1)
        elif key == "r":
            realis[WORDS[place]] += 1
        elif key == "x":
            keys.append("u")
        else:  # letters that would be edits, if they missed the note
            letters = chance.choices("xsfu", k=2)
            keys += [*letters, "Enter"]
            notes[WORDS[place]] += "".join(letters)
        edits += {"r": 1, "o": 1, "x": 2}.get(key, 0)
    labels = {w: (REALIS_VALUES[realis[w] % len(REALIS_VALUES)], notes[w]) for w in WORDS}
    return keys, (labels, 1 + edits)


def test_no_key_is_lost_or_misplaced_and_undo_outlives_the_restart(server, page):
    chance, keys, expected = random.Random(13), [], {}
    with closing(Workspace(server.workspace)) as workspace:
        for id_ in workspace.add_documents((replace(STORY, id=i) for i in IDS), "typing").ids:
            workspace.apply(id_, "me", start("raid attack"))
            own, expected[id_] = typing(chance)
            keys += [*own, "]"]
    editor = Editor(page, server, IDS[0]).open()
    assert len(keys) == 500
    for count, key in enumerate(keys):
        if count == KILLED_AT:
            server.stop()
        if count == BACK_AT:
            expect(editor.root.locator(".alarm")).to_contain_text("Not saving")
            server.start()
        page.keyboard.press(key)
    expect(editor.root.locator(".status")).to_have_text("This is the last document.")
    with closing(Workspace(server.workspace)) as workspace:
        for id_ in IDS:
            history = workspace.history(id_, "me")
            labels = {m.id: (m.realis, m.note) for m in history.annotation.mentions}
            assert (labels, history.revision) == expected[id_]
    page.reload()
    expect(editor.root).to_have_attribute("data-document", IDS[-1])
    editor.settled().press(*"[" * 9, *["Control+z"] * (len(editor.history().undoable) - 1))
    assert editor.history().annotation.mentions == STORY.annotation.mentions
