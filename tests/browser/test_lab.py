import pytest
from playwright.sync_api import expect

from corefcore.pipeline.sieves.config import load_sieves


@pytest.fixture
def lab(server, page):
    page.goto(server.url("lab", given="mentions"))
    expect(page.get_by_text("Change a sieve")).to_be_visible()
    return page


def average(page):
    return page.locator("[data-metric=AVG] .value")


def card(page, name):
    return page.locator(f".st-key-lab-sieve-{name}")


def test_turning_a_sieve_off_changes_the_score(lab):
    before = average(lab).inner_text()
    card(lab, "learned").get_by_text("Learned").click()
    expect(average(lab)).not_to_have_text(before)
    expect(lab.locator("[data-metric=MUC] .change")).to_contain_text("▼")
    expect(lab.get_by_text("Against tuned")).to_contain_text("95% interval")
    lab.locator("button.pile").get_by_text("Links broken", exact=True).click()
    expect(lab.locator(".about")).to_contain_text("Links broken")
    expect(lab.locator("button.error").first).to_contain_text("missed")
    lab.get_by_role("button", name="Undo").click()
    expect(average(lab)).to_have_text(before)


def test_a_composed_sieve_is_saved_exported_and_used_elsewhere(lab):
    lab.get_by_role("button", name="New sieve").click()
    lab.get_by_role("textbox", name="Title").fill("**Any** lemma")
    lab.get_by_role("combobox", name="Conditions that must all hold").fill("same lemma")
    lab.get_by_role("option", name="same lemma").click()
    lab.get_by_role("textbox", name="Title").click()
    lab.get_by_role("button", name="Add the sieve").click()
    mine = lab.locator('[class*="st-key-lab-sieve-"]', has_text="**Any** lemma")
    expect(mine).to_contain_text("7")
    mine.get_by_role("button", name="arrow_upward").click()
    expect(card(lab, "learned")).to_contain_text("7\u2002Learned")

    lab.get_by_role("button", name="Save").click()
    lab.get_by_role("textbox", name="Name").fill("mine")
    lab.get_by_role("button", name="Save in the workspace").click()
    expect(lab.get_by_text("Change a sieve")).to_be_visible()
    score = average(lab).inner_text()
    lab.get_by_role("button", name="File").click()
    with lab.expect_download() as download:
        lab.get_by_role("button", name="Download as TOML").click()
    saved = load_sieves(download.value.path())
    assert (saved.name, saved.sieves[5].conditions) == ("mine", ("same_lemma",))

    lab.keyboard.press("Escape")
    lab.get_by_role("link", name="Errors").click()
    lab.get_by_text("Table 4", exact=True).click()
    expect(lab.locator(".st-key-table4")).to_contain_text("+ 6 **Any** lemma")
    expect(average(lab)).to_have_text(score)


def test_a_threshold_a_condition_and_the_order_can_be_changed(lab):
    before = average(lab).inner_text()
    card(lab, "learned").get_by_role("button", name="Edit").click()
    lab.get_by_role("slider").press("End")
    expect(card(lab, "learned")).to_contain_text("no links")
    expect(average(lab)).not_to_have_text(before)
    lab.get_by_role("button", name="Remove ranker finds it likely").click()
    expect(card(lab, "learned")).not_to_contain_text("likely")
    lab.get_by_role("button", name="Remove this sieve").click()
    expect(card(lab, "learned")).to_have_count(0)

    lab.get_by_role("button", name="Order by precision").click()
    for _ in range(4):
        expect(lab.get_by_text("Against tuned")).to_be_visible()
        lab.get_by_role("button", name="Undo").click()
    expect(average(lab)).to_have_text(before)


def test_a_bad_sieve_file_is_refused_in_words(lab, tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text('[[sieve]]\nname = "x"\nconditions = ["no_such"]', encoding="utf-8")
    lab.get_by_role("button", name="File").click()
    lab.locator("input[type=file]").set_input_files(path)
    expect(lab.get_by_text("unknown condition 'no_such'")).to_be_visible()
    expect(card(lab, "headline")).to_be_visible()
