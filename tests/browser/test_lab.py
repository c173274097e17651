from contextlib import closing

import pytest
from playwright.sync_api import expect

from benchmarks.app_server import settle
from corefcore.pipeline.sieves.config import load_sieves
from corefcore.workspace import Workspace

CLASSIC = {"model": "classic", "given": "mentions"}


@pytest.fixture
def lab(server, page):
    page.goto(server.url("lab", **CLASSIC, sieves="paper"))
    expect(page.get_by_text("Change a sieve")).to_be_visible()
    settle(page)
    return page


def average(page):
    return page.locator("[data-metric=AVG] .value").first


def card(page, name):
    return page.locator(f"[data-sieve={name}]")


def press(page, name, within=None):
    settle(page)
    (within or page).get_by_role("button", name=name).click()


def test_a_change_is_scored_and_outlasts_a_reload(server, lab):
    before = average(lab).inner_text()
    card(lab, "known").get_by_text("Known", exact=False).first.click()
    expect(lab.get_by_text("Change: ")).to_contain_text("95% interval")
    truth, without = lab.get_by_text("Change: ").inner_text(), average(lab).inner_text()
    assert without != before
    lab.locator("button.pile").get_by_text("Links broken", exact=True).click()
    expect(lab.locator("button.error").first).to_contain_text("missed")

    lab.goto(server.url("lab", **CLASSIC))
    press(lab, "Edit", card(lab, "learned"))
    expect(lab.get_by_role("slider")).to_be_visible()
    lab.get_by_role("combobox", name="Sieve set").click()
    lab.get_by_role("option", name="paper").click()
    expect(average(lab)).to_have_text(before)
    settle(lab)
    card(lab, "known").get_by_text("Known", exact=False).first.click()
    expect(lab.get_by_text("Change: ")).to_have_text(truth)
    settle(lab)
    lab.reload()
    expect(average(lab)).to_have_text(without)
    press(lab, "Undo")
    expect(average(lab)).to_have_text(before)
    settle(lab)
    lab.go_back()
    expect(average(lab)).to_have_text(without)


def test_a_composed_sieve_is_saved_exported_used_elsewhere_and_not_replaced_unasked(server, lab):
    def save():
        press(lab, "Save")
        lab.get_by_role("textbox", name="Name").fill("mine")
        press(lab, "Save in the workspace")

    def saved():
        with closing(Workspace(server.workspace)) as workspace:
            return [sieve.name for sieve in workspace.sieve_sets()["mine"].sieves]

    press(lab, "New sieve")
    lab.get_by_role("textbox", name="Title").fill("**Any** lemma")
    lab.get_by_role("combobox", name="Conditions that must all hold").fill("same lemma")
    lab.get_by_role("option", name="same lemma").click()
    lab.get_by_role("textbox", name="Title").click()
    press(lab, "Add the sieve")
    save()
    expect(lab.get_by_text("Change a sieve")).to_be_visible()
    press(lab, "Move **Any** lemma up")
    expect(card(lab, "learned")).to_contain_text("7\u2002Learned")
    expect(lab.get_by_role("button", name="Move **Any** lemma up")).to_be_focused()
    save()
    expect(lab.get_by_text("is saved already")).to_be_visible()
    assert saved()[-1] == "**any**-lemma"
    press(lab, "Replace it")
    expect(lab.get_by_text("Change a sieve")).to_be_visible()
    assert saved()[-1] == "learned"

    score = average(lab).inner_text()
    press(lab, "File")
    with lab.expect_download() as download:
        lab.get_by_role("button", name="Download as TOML").click()
    file = load_sieves(download.value.path())
    assert (file.name, file.sieves[5].conditions) == ("mine", ("same_lemma",))
    lab.keyboard.press("Escape")
    lab.get_by_role("link", name="Errors").click()
    lab.get_by_text("Sieve by sieve").click()
    expect(lab.locator(".st-key-sieves")).to_contain_text("6\u2002**Any** lemma")
    expect(average(lab)).to_have_text(score)


def test_sieves_are_edited_and_ordered_and_a_bad_file_changes_nothing(lab, tmp_path):
    before = average(lab).inner_text()
    for name in ("known", "headline"):  # faster than the server answers
        card(lab, name).get_by_role("switch").uncheck()
    for name in ("known", "headline"):
        expect(card(lab, name).locator(".record")).to_have_text("off")
        card(lab, name).get_by_role("switch").check()
    expect(lab.get_by_text("Change a sieve")).to_be_visible()

    press(lab, "Edit", card(lab, "learned"))
    lab.get_by_label("Condition to add").select_option("same_lemma")
    press(lab, "Add", card(lab, "learned"))
    expect(lab.get_by_text("Change: ")).to_be_visible()
    expect(lab.get_by_role("button", name="Remove same subtype")).to_have_count(0)
    press(lab, "Remove same lemma")
    expect(lab.get_by_text("Change a sieve")).to_be_visible()
    lab.get_by_role("slider").press("End")
    expect(card(lab, "learned")).to_contain_text("no links")
    press(lab, "Remove this sieve")
    expect(card(lab, "learned")).to_have_count(0)
    press(lab, "Order by precision")
    expect(lab.locator("[data-sieve]").last).not_to_contain_text("Known")
    press(lab, "Reset")
    expect(lab.get_by_text("Change a sieve")).to_be_visible()

    path = tmp_path / "bad.toml"
    path.write_text('[[sieve]]\nname = "x"\nconditions = ["no_such"]', encoding="utf-8")
    press(lab, "File")
    lab.locator("input[type=file]").set_input_files(path)
    expect(lab.get_by_text("unknown condition 'no_such'")).to_be_visible()
    expect(average(lab)).to_have_text(before)
