import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import count

import pytest
from playwright.sync_api import expect

from corefcore import formats
from corefcore.core.document import Link
from corefcore.formats.loading import read
from corefcore.support.locations import SAMPLES
from corefcore.views.correct.parts import words_of
from corefcore.workspace import Workspace
from corefcore.workspace.corrections import mention_key
from corefcore.workspace.edits import Start
from corefcore.workspace.fixes import Fix, Mend
from tests.browser.editor import Editor
from tests.workspace.stories import ATTACK, GOLD, STORY, SUBTYPES, TEXT, span, start

MARKUP = "<script>alert(1)</script> **x** $x$ :red[x]"
numbers = count()


@pytest.fixture
def story(server, page):
    """Opens a fresh copy of the story, begun with these hoppers and links."""

    def open_story(hoppers="", links="", **changes):
        document = replace(STORY, **{"id": f"story-{next(numbers)}"} | changes)
        with closing(Workspace(server.workspace)) as workspace:
            workspace.add_documents([document], document.id)
            workspace.apply(document.id, "me", start(hoppers, links))
        return Editor(page, server, document.id).open()

    return open_story


def test_a_sample_is_fixed_until_its_score_is_100(server, page):
    (sample,) = read(SAMPLES / "dairy-merger.json")
    gold, editor = sample.annotation, Editor(page, server, sample.id).open()
    editor.press("Enter")
    expect(editor.root).to_contain_text("your version against gold")
    first = float(editor.score().inner_text())

    def ids():
        return {mention_key(m): m.id for m in editor.history().annotation.mentions}

    wanted = {mention_key(mention): mention for mention in gold.mentions}
    if spurious := [id_ for key, id_ in ids().items() if key not in wanted]:
        editor.select(*spurious).press("x")
    for missed in [wanted[key] for key in wanted.keys() - ids().keys()]:
        for index, (begin, end) in enumerate(words_of(sample.text)):
            if any(left <= begin and end <= right for left, right in missed.span.pieces):
                editor.root.locator(f'[data-word="{index}"]').click(modifiers=["ControlOrMeta"])
        editor.press("a", *missed.subtype, "Enter")
    known = ids()
    for hopper in gold.hoppers:
        ours, now = [known[mention_key(gold.by_id[i])] for i in hopper], editor.history().annotation
        if tuple(ours) not in now.hoppers:
            editor.select(*ours).press("s")
        if not all(now.corefer(ours[0], other) for other in ours):
            editor.select(*ours).press("m")
        while editor.root.get_attribute("data-state") == "problem":
            editor.inspector.get_by_role("button").first.click()
            editor.settled()
    assert first < 100
    expect(editor.score()).to_have_text("100.0")
    expect(editor.score("collection")).to_have_text("100.0")
    expect(editor.root.locator(".chart svg")).to_have_accessible_name(
        f"This document's AVG over your edits: from {first} to 100.0"
    )
    with closing(Workspace(server.workspace)) as workspace:
        assert workspace.document(sample.id).annotation == gold


def test_merge_and_split_by_keyboard_alone(story):
    editor = story("Raid raid | attack strike blast bombing")
    editor.press(*["ArrowRight"] * 4, "m", *"raid", "Enter")
    assert editor.groups() == "Raid raid attack strike blast bombing"
    editor.press("ArrowDown", "ArrowDown", "Shift+ArrowDown", "s")
    assert editor.groups() == "Raid raid attack strike | blast bombing"
    expect(editor.score()).to_have_text("100.0")
    expect(editor.root.locator("[data-scope=document] [data-metric=AVG]")).to_contain_text("▲")


def test_fast_keys_are_each_applied_once_and_in_order(story):
    editor = story()
    editor.press("j", *"1us" * 3, *"rrrr", "l", *"the raid", "Enter", "j", "x", "u", "Shift+U", "u")
    history = editor.history()
    assert [entry.action for entry in history.entries[1:]] == [
        *["edit", "undo"] * 3,
        *["edit"] * 6,
        *["undo", "redo", "undo"],
    ]
    assert history.annotation.by_id["Raid"].realis == "Generic"
    assert history.annotation.hopper_names == (("Raid", "the raid"),)


def test_an_edit_keeps_the_scroll_position_and_the_focus(story):
    editor = story("raid attack", text=TEXT + "\n\nNothing more was heard." * 60)
    editor.select("attack")
    pane = editor.root.locator(".page")
    pane.evaluate("pane => { pane.scrollTop = 500; }")
    editor.press("s", "1", "x", "u", "o", "a", "Enter")
    assert editor.history().revision == 6
    assert pane.evaluate("pane => pane.scrollTop") == 500
    expect(editor.page.locator(".editor:focus-within")).to_have_count(1)


def test_a_mention_is_added_after_an_emoji_by_dragging_over_its_words(story, page):
    editor = story()
    left, right = editor.word("sank").bounding_box(), editor.word("ship").bounding_box()
    page.mouse.move(left["x"] + left["width"] / 2, left["y"] + 8)
    page.mouse.down()
    page.mouse.move(right["x"] + right["width"] / 2, right["y"] + 8, steps=3)
    page.mouse.up()
    editor.inspector.get_by_role("button", name="Add a mention").click()
    editor.inspector.get_by_role("button", name="Other.Event").click()
    assert editor.settled().history().annotation.mentions[-1].span == span("sank a ship")
    editor.press(",", ",", "a", *"talks", "Enter", *"meet", "Enter")
    added = editor.history().annotation.mentions[-2:]
    assert [(m.span, m.subtype) for m in added] == [
        (span("sank"), "Other.Event"),
        (span("talks"), "Contact.Meet"),
    ]


def test_a_phrase_is_one_box_types_are_labelled_and_text_without_gold_is_shaded(story):
    editor = story(annotation=replace(GOLD, coverage=((0, TEXT.index("The bombing")),)))
    expect(editor.root.locator(".page [data-uncovered]", has_text="talks")).to_be_visible()
    expect(editor.root.locator(".page [data-uncovered]", has_text="ship")).to_have_count(0)
    editor.root.get_by_role("button", name="Show types").click()
    expect(editor.root.locator("[data-subtype=Die]")).to_have_text("killed")
    expect(editor.root.locator(".subtypes")).to_contain_text("Conflict.Attack ×6")
    box = editor.select("raid").press("<").root.locator(".mention.cursor")
    expect(box).to_have_count(1)
    expect(box).to_have_text("A raid")


def test_a_refused_edit_is_explained_and_nothing_else_acts_until_it_is_answered(story):
    editor = story(links="raid>killed")
    editor.select("raid").press("p", *"killed", "Enter", "j", "r")
    expect(editor.inspector).to_contain_text("cycle")
    editor.select("blast").root.get_by_role("button", name="Delete").click()
    expect(editor.inspector).to_contain_text("Keys and clicks that did nothing: 4")
    editor.inspector.get_by_role("button", name="Remove “killed” as a subevent").click()
    history = editor.settled().history()
    assert (history.annotation.links, history.revision) == (
        (Link("subevent", "killed", "raid"),),
        2,
    )
    editor.inspector.get_by_role("button", name="Reverse").click()
    assert editor.settled().history().annotation.links == (Link("subevent", "raid", "killed"),)
    editor.root.get_by_role("button", name="Delete").dblclick()
    assert editor.settled().history().annotation.by_id.keys() == SUBTYPES.keys() - {"raid"}
    expect(editor.root.locator(".status")).to_have_text("Deleted “raid”")


def test_review_then_rerun_keeps_the_answers_and_shows_the_conflict(story, page):
    editor = story("Raid raid")
    editor.root.locator(".list").get_by_role("button", name="Raid and raid").click()
    editor.press("n", "Escape")
    page.goto(editor.server.url("correct", doc=editor.layer[0], sieves="same-lemma"))
    editor.root.get_by_role("tab", name="Re-run").click()
    editor.root.get_by_role("button", name="Re-run the sieves").click()
    expect(editor.root.locator(".list")).to_contain_text("would link “raid” to “Raid”")
    assert not editor.history().annotation.corefer("Raid", "raid")


def test_hidden_gold_stays_hidden_and_the_screen_says_what_is_scored(story, page):
    editor = story("raid blast")
    expect(editor.root.locator(".page .differs").first).to_be_visible()
    page.get_by_text("Hide gold").click()
    expect(editor.root).to_contain_text("the resolver against your version")
    page.reload()
    expect(editor.score()).to_have_text("100.0")
    expect(editor.root.locator(".page .differs")).to_have_count(0)
    page.get_by_text("Hide gold").click()
    expect(editor.root).to_contain_text("your version against gold")


def test_two_tabs_never_overwrite_each_other_silently(story, server, new_page):
    first = story("raid attack strike")
    second = Editor(new_page(), server, first.layer[0]).open().select("strike")
    # While it awaits advice, a tab keeps asking the server and would learn of the edit early.
    expect(second.root.locator(".list .chance", has_text="%").first).to_be_visible()
    first.select("attack").press("s")
    second.press("s")
    expect(second.inspector).to_contain_text("Changed in another tab")
    assert second.groups() == "raid strike"
    second.inspector.get_by_role("button", name="Apply my edit").click()
    assert second.settled().groups() == ""
    first.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(first.root.locator(".status")).to_contain_text("Updated from another tab")

    for editor, words in ((first, "mine"), (second, "theirs")):
        editor.select("raid").press("o", *words)
    first.press("Enter")
    second.press("Enter").inspector.get_by_role("button", name="Apply my edit").click()
    expect(second.inspector).to_contain_text("mine")
    assert second.history().annotation.by_id["raid"].note == "mine"


def test_an_edit_that_cannot_be_saved_is_not_shown_and_can_be_retried(story, server):
    editor = story("raid attack").select("attack")
    with closing(sqlite3.connect(server.workspace)) as other:
        other.execute("BEGIN IMMEDIATE")
        editor.press("s")
        expect(editor.inspector).to_contain_text("locked")
        expect(editor.root).to_have_attribute("data-revision", "1")
    editor.inspector.get_by_role("button", name="Try again").click()
    assert editor.settled().groups() == ""


def test_markup_shows_literally(story, page):
    editor = story("raid attack", id=MARKUP, text=f"{TEXT} {MARKUP}").select("raid")
    for key in "lo":
        editor.press(key)
        page.keyboard.insert_text(MARKUP)
        editor.press("Enter")
    editor.root.get_by_role("tab", name="History").click()
    for place in (".page", ".mates", ".note", ".history", ".status"):
        expect(editor.root.locator(place)).to_contain_text(MARKUP)
    page.goto(editor.server.url("correct", doc="river-flood"))
    label = page.get_by_role("button", name="Back to").inner_text()
    assert label.replace("\u2060", "").startswith("Back to <script>alert(1)</scrip")


def test_arguments_and_entities_are_edited_by_keyboard_and_survive_an_export(story):
    editor = story()
    with closing(Workspace(editor.server.workspace)) as workspace:
        workspace.apply(*editor.layer, Start("imported", GOLD))  # with no guessed entities
    editor.open().select("wounded")
    editor.press("w", "a", *"town", "Enter", *"LOC", "Enter")
    editor.press("r", *"Place", "Enter", "<")
    editor.press("a", *"port", "Enter", *"FAC", "Enter", "m", *"town", "Enter")
    expect(editor.inspector.locator(".argument", has_text="Place")).to_contain_text("the town")
    annotation = editor.history().annotation
    entities = {entity.span.text(TEXT): entity for entity in annotation.entities}
    assert (entities["the town"].type, entities["port"].type) == ("LOC", "FAC")
    assert entities["the town"].chain == entities["port"].chain != ""
    assert ("Place", "the town") in [
        (a.role, a.text) for a in annotation.by_id["wounded"].arguments
    ]
    _, exported = formats.to_download([replace(STORY, annotation=annotation)], "json")
    assert formats.load_files({"a.json": exported}).documents[0].annotation == annotation
    editor.press("x")
    assert span("port") not in [e.span for e in editor.history().annotation.entities]
    assert editor.press("u").history().annotation == annotation
    editor.press("w", "/", *"bomb", "Enter")
    expect(editor.root.locator(".mention.cursor")).to_have_text("blast")  # the first of its hopper


def test_an_error_opens_with_its_fix_one_key_away_and_the_right_link_stays(story):
    editor = story("Raid raid attack strike blast bombing")
    fix = Fix(Mend.SEPARATE, (span("strike"), span("blast")), ATTACK)
    editor.open(fix=fix.to_query())
    expect(editor.root.locator(".mention.selected")).to_have_text(["strike", "blast"])
    expect(editor.inspector).to_contain_text("Part “blast” from “strike”?")
    assert editor.press("y").groups() == "Raid raid attack strike | blast bombing"
    editor.open(fix=Fix(Mend.ADD, (span("talks"),), "Contact.Meet", "Actual").to_query())
    added = editor.press("y").history().annotation.mentions[-1]
    assert (added.text, added.subtype) == ("talks", "Contact.Meet")
    expect(editor.root.locator(".mention.cursor")).to_have_text("talks")
