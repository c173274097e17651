import csv
import json
import re
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.app_server import settle
from corefcore import Annotation, Document, Mention, Span, read, write
from corefcore.cli import main
from corefcore.scoring.counts import AVERAGED_METRICS
from corefcore.support.locations import SAMPLES
from corefcore.workspace import Workspace
from corefcore.workspace.edits import MarkDone, Start
from corefcore.workspace.setup import Setup
from tests.browser.editor import Editor

NAMES = ("harbour-blast", "toll-protests", "camper-van")


@pytest.fixture(scope="module")
def documents():
    samples = read(*(SAMPLES / f"{name}.json" for name in NAMES))
    return [replace(sample, id=f"{sample.id}-copy") for sample in samples]


@pytest.fixture(scope="module")
def corpus(documents, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "three.json"
    write(documents, path, "json")
    return path


@pytest.fixture(scope="module")
def server(server, documents):
    with closing(Workspace(server.workspace)) as workspace:
        workspace.add_documents(documents, "three")
    return server


def choose(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).first.click()


def press(page, name):
    settle(page)
    page.get_by_role("button", name=name).click()


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_text(encoding="utf-8-sig")


def test_from_the_worst_cause_to_its_card_and_on_to_the_step_and_the_fix(server, page):
    query = {"given": "mentions", "kinds": "missed link", "sieves": "same-lemma"}
    page.goto(server.url("errors", collection="three", annotator="mender", **query))
    worst = page.locator("button.pile").first
    expect(worst).to_have_attribute("aria-pressed", "true")
    gains = [float(text) for text in page.locator("button.pile .gain").all_inner_texts()]
    assert gains[0] == max(gains) > 0
    cause = worst.locator(".name").inner_text()
    row = page.locator("button.error").first
    triggers = row.locator(".error-heading b").all_inner_texts()
    settle(page)
    row.press("Enter")

    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".reason")).to_contain_text(cause)
    for side in ("gold", "system"):
        expect(dialog.locator(f"[data-side={side}] .mention.selected")).to_have_text(triggers)
    expect(dialog.locator(".sieve-verdict")).to_have_count(1)
    settle(page)
    page.keyboard.press("ArrowRight")
    expect(dialog.get_by_text(re.compile(r"^2 of \d+$"))).to_be_visible()
    expect(page).to_have_url(re.compile("error=2"))
    page.keyboard.press("Escape")
    expect(page.locator("button.error").nth(1)).to_be_focused()
    settle(page)
    page.keyboard.press("Enter")
    expect(dialog).to_be_visible()
    press(page, "Previous")
    expect(dialog.get_by_role("button", name="Previous")).to_be_disabled()

    press(page, "Open on the Sieves screen")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".text .mention.selected")).to_have_text(triggers)
    assert "step=" in page.url
    page.go_back()
    expect(dialog.locator(".reason")).to_contain_text(cause)
    name = dialog.locator(".where").inner_text()
    settle(page)
    page.keyboard.press("f")
    editor = Editor(page, server, name, "mender").settled().press("1")
    expect(editor.inspector).to_contain_text("Join “{1}” and “{0}”".format(*triggers))
    hoppers = len(editor.history().annotation.hoppers)
    assert len(editor.press("y").history().annotation.hoppers) == hoppers - 1


def test_table_4_on_screen_equals_corefcore_evaluate(server, page, corpus, capsys):
    page.goto(server.url("errors", collection="three", view="Table 4"))
    expect(page.get_by_text("compared with the baseline")).to_be_visible()
    assert main(["evaluate", str(corpus), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    expected = [
        [row[metric][figure] for metric in AVERAGED_METRICS for figure in "rpf"]
        + [row["lea"]["f"], row["conll"], row["average"]]
        for row in report["table4"]
    ]

    def cells(table):
        rows = page.locator(f".st-key-{table} tbody tr")
        expect(rows.first).to_be_visible()  # a table is drawn after the text around it
        return [row.locator("td").all_inner_texts() for row in rows.all()]

    without = [float(row[-1]) for row in cells("sieves")]
    assert without == [-round(sieve["loss"], 2) for sieve in report["sieves"]]
    page.get_by_text("Every metric").click()
    expect(page.locator(".st-key-table4 tbody tr")).to_have_count(len(expected))
    shown = cells("table4")
    assert [[cell.replace("-", "0.00") for cell in row[1:]] for row in shown] == [
        [f"{value:.2f}" for value in row] for row in expected
    ]
    exported = list(csv.reader(downloaded(page, "CSV").splitlines()))
    assert [float(row[-1]) for row in exported[1:]] == [float(row[-1]) for row in shown]
    assert " & ".join(shown[-1]) in downloaded(page, "LaTeX")


def test_another_systems_tbf_is_compared_analysed_and_removed(server, page, documents, tmp_path):
    singletons = [replace(d, annotation=Annotation(d.annotation.mentions)) for d in documents]
    write(singletons, tmp_path / "rival.tbf", "tbf")
    write([replace(singletons[0], id="elsewhere")], tmp_path / "stray.tbf", "tbf")
    page.goto(server.url("errors", collection="three", view="Compare runs", given="mentions"))

    def upload(name):
        press(page, "Import a run")
        page.locator("input[type=file]").set_input_files(tmp_path / name)

    upload("stray.tbf")
    expect(page.get_by_text("none of its documents is in this collection")).to_be_visible()
    upload("rival.tbf")
    expect(page.get_by_text("tuned has a higher AVG than")).to_be_visible()
    expect(page.locator("button.error").first).to_contain_text("gold has them in one hopper")
    choose(page, "Start from", "From text")
    expect(page.get_by_text("only one of them was given gold's mentions")).to_be_visible()
    expect(page.locator(".st-key-differences")).not_to_contain_text(" to ")

    choose(page, "Run", "rival (imported)")
    page.get_by_text("What to fix").click()
    press(page, "Scoring")
    page.get_by_text("Leave singletons out").click()
    expect(page.locator("[data-metric=AVG] .value").first).to_have_text("0.0")
    page.reload()
    expect(page.get_by_text("Singletons are left out")).to_be_visible()
    expect(page.locator("[data-metric=AVG] .value").first).to_have_text("0.0")
    rows = list(csv.DictReader(downloaded(page, "errors as CSV").splitlines()))
    assert {row["kind"] for row in rows} == {"missed link", "missed hierarchy link"}

    page.get_by_text("Compare runs").click()
    for name in ("Import a run", "Remove rival"):
        press(page, name)
    expect(page.get_by_text("This cannot be undone")).to_be_visible()
    with closing(Workspace(server.workspace)) as workspace:
        assert workspace.runs() == ["rival"]
        press(page, "Remove it")
        expect(page).not_to_have_url(re.compile("rival"))
        assert workspace.runs() == []


def test_a_comparison_outlasts_a_closed_menu_and_a_look_at_the_other_run(server, page):
    query = {"collection": "three", "view": "Compare runs", "with": "same-lemma"}
    page.goto(server.url("errors", **query, given="mentions"))
    press(page, "Resolver")
    page.keyboard.press("Escape")
    choose(page, "Run", "paper")
    expect(page.get_by_role("button", name="Resolver")).to_contain_text("paper")
    settle(page)
    page.locator("button.error").first.click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="in a new tab").click()
    expect(opened.value.get_by_role("button", name="Resolver")).to_contain_text("same-lemma")
    assert "sieves=paper" in page.url and "with=same-lemma" in page.url


def test_two_providers_compare_as_on_the_command_line(server, page, corpus, capsys):
    assert main(["evaluate", str(corpus), "--model=classic", "--model=encoder", "--json"]) == 0
    classic, encoder = (run["average"] for run in json.loads(capsys.readouterr().out)["runs"])
    query = {"collection": "three", "view": "Compare runs", "with": "tuned"}
    page.goto(server.url("errors", **query))
    expect(page.get_by_text("The two make the same errors")).to_be_visible()
    choose(page, "Its model", "classic")
    row = page.locator(".st-key-differences tbody tr").first
    expect(row).to_contain_text(f"{classic:.2f}{encoder:.2f}{encoder - classic:+.2f}")
    expect(page.locator("button.pile", has_text="Triggers fixed")).to_be_visible()
    page.goto(server.url("lab", collection="three", with_model="classic"))
    expect(page.get_by_text("Change: ")).to_contain_text(f"{encoder - classic:+.2f} AVG")


def test_finished_corrections_are_a_reference_and_text_stays_text(server, page):
    text = "The <script>raid</script> **x** failed. Police raided $x$ :red[x] again on Monday."
    mentions = [
        Mention(word, Span.of(text.index(word), text.index(word) + len(word)), word)
        for word in ("**x**", "Monday")
    ]
    workspace = Workspace(server.workspace)
    workspace.add_documents([Document("<b>odd</b>", text)], ":red[mine]")
    for edit in (Start("scratch", Annotation(tuple(mentions), (("**x**", "Monday"),))), MarkDone()):
        workspace.apply("<b>odd</b>", "ada", edit)
    workspace.close()
    page.goto(server.url("errors"))
    choose(page, "Collection", ":red[mine], corrected by ada (1)")
    expect(page.get_by_text("compared with ada’s corrections")).to_be_visible()
    page.locator("button.pile", has_text="Trigger missed").click()
    row = page.locator("button.error", has_text="missed link")
    for literal in ("<script>raid</script> **x**", "$x$ :red[x]", "<b>odd</b>"):
        expect(row).to_contain_text(literal)

    with closing(Workspace(server.workspace)) as workspace:
        workspace.save_setup(":red[mine]", Setup(suggestions=False, lead="someone else"))
    page.reload()
    expect(page.get_by_text("so that people annotate independently")).to_be_visible()
    expect(page.locator("button.error")).to_have_count(0)
