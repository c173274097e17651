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
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_text(encoding="utf-8-sig")


def test_from_the_worst_cause_to_one_of_its_errors_in_context(server, page):
    page.goto(server.url("errors", collection="three", given="mentions"))
    worst = page.locator("button.pile").first
    expect(worst).to_have_attribute("aria-pressed", "true")
    gains = [float(text) for text in page.locator("button.pile .gain").all_inner_texts()]
    assert gains[0] == max(gains) > 0
    cause = worst.locator(".name").inner_text()
    row = page.locator("button.error").first
    triggers = row.locator(".error-heading b").all_inner_texts()
    settle(page)
    row.click()

    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".reason")).to_contain_text(cause)
    for side in ("gold", "system"):
        expect(dialog.locator(f"[data-side={side}] .mention.selected")).to_have_text(triggers)
    expect(dialog.locator(".sieve-verdict")).to_have_count(6)
    expect(dialog.get_by_role("button", name="Previous")).to_be_disabled()
    settle(page)
    page.keyboard.press("ArrowRight")
    expect(dialog.get_by_text(re.compile(r"^2 of \d+$"))).to_be_visible()
    settle(page)
    dialog.get_by_role("button", name="Previous").click()
    expect(dialog.get_by_role("button", name="Previous")).to_be_disabled()

    settle(page)
    dialog.get_by_role("button", name="Open on the Sieves screen").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".text .mention.selected")).to_have_text(triggers)
    assert "step=" in page.url


def test_table_4_on_screen_equals_corefcore_evaluate(server, page, corpus, capsys):
    page.goto(server.url("errors", collection="three", view="Table 4"))
    expect(page.get_by_text("Loss if left out")).to_be_visible()
    assert main(["evaluate", str(corpus), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    expected = [
        [row[metric][figure] for metric in AVERAGED_METRICS for figure in "rpf"]
        + [row["lea"]["f"], row["conll"], row["average"]]
        for row in report["table4"]
    ]

    def cells(table):
        rows = page.locator(f".st-key-{table} tbody tr").all()
        return [row.locator("td").all_inner_texts() for row in rows]

    shown = cells("table4")
    assert len(shown) == 7
    assert [[cell.replace("-", "0.00") for cell in row[1:]] for row in shown] == [
        [f"{value:.2f}" for value in row] for row in expected
    ]
    assert [row[3] for row in cells("worth")] == [f"{s['loss']:.2f}" for s in report["sieves"]]
    exported = list(csv.reader(downloaded(page, "CSV").splitlines()))
    assert [row[1:] for row in exported[1:]] == [row[1:] for row in shown]
    assert exported[-1][0] == "6 Learned"
    assert " & ".join(shown[-1]) in downloaded(page, "LaTeX")


def test_another_systems_tbf_is_compared_and_analysed(server, page, documents, tmp_path):
    singletons = [replace(d, annotation=Annotation(d.annotation.mentions)) for d in documents]
    write(singletons, tmp_path / "rival.tbf", "tbf")
    write([replace(singletons[0], id="elsewhere")], tmp_path / "stray.tbf", "tbf")
    page.goto(server.url("errors", collection="three", view="Compare runs", given="mentions"))

    def upload(name):
        page.get_by_role("button", name="Import a run").click()
        page.locator("input[type=file]").set_input_files(tmp_path / name)

    upload("stray.tbf")
    expect(page.get_by_text("none of its documents is in this collection")).to_be_visible()
    upload("rival.tbf")
    expect(page.get_by_text("tuned has the higher AVG")).to_be_visible()
    expect(page.locator(".st-key-differences thead")).to_contain_text("rival")
    expect(page.locator("button.error").first).to_contain_text("gold has them in one hopper")

    choose(page, "Run", "rival (imported)")
    page.get_by_text("What to fix").click()
    expect(page.locator("[data-metric=MUC] .value")).to_have_text("0.0")
    page.locator("button.pile", has_text="Same lemma, left apart").click()
    expect(page.locator(".about")).to_contain_text("Same lemma, left apart")
    rows = list(csv.DictReader(downloaded(page, "errors as CSV").splitlines()))
    assert {row["kind"] for row in rows} == {"missed link", "missed hierarchy link"}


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
    expect(page.get_by_text("against ada’s corrections")).to_be_visible()
    page.locator("button.pile", has_text="Trigger missed").click()
    row = page.locator("button.error", has_text="missed link")
    for literal in ("<script>raid</script> **x**", "$x$ :red[x]", "<b>odd</b>"):
        expect(row).to_contain_text(literal)
