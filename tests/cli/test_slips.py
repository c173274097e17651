"""Small slips in programs and files, which either work or are named."""

import json
from dataclasses import replace
from unicodedata import normalize

import pytest

import corefcore
from corefcore import Annotation, Argument, CorefcoreError, Document, Mention, Span
from corefcore.cli import main
from corefcore.formats import losses
from tests.formats.helpers import only, tbf, upload

TEXT = "A raid on Monday."
RAID = Mention("E1", Span.of(2, 6), "raid", "Conflict.Attack")
STORY = Document("café", TEXT, Annotation((RAID,)))
ON_MACOS = normalize("NFD", STORY.id)


def test_one_document_or_a_path_will_do(tmp_path):
    corefcore.write(STORY, tmp_path / "one.json")
    assert corefcore.score(STORY, tmp_path / "one.json").span.f == 100


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: corefcore.write("out.tbf", [STORY]), "expected documents, got str"),
        (lambda: corefcore.score(STORY, STORY.annotation), "got Annotation"),
        (lambda: corefcore.score(STORY, [STORY, STORY]), "one side have the id café"),
        (lambda: corefcore.events("story.json"), r"read\(path\)"),
        (lambda: corefcore.read(["a.txt"]), r"read\(\*paths\)"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(CorefcoreError, match=message):
        call()


def test_accents_match_however_they_are_encoded(tmp_path, capsys):
    typed = tbf("E1|2,6|raid|Conflict_Attack|Actual", id_=STORY.id)
    assert only(upload({"run.tbf": typed, f"{ON_MACOS}.txt": TEXT})).text == TEXT
    other = replace(STORY, id=ON_MACOS)
    assert corefcore.score(STORY, other).span.f == corefcore.score(other, STORY).span.f == 100
    corefcore.write(other, tmp_path / "a.json")
    assert corefcore.write(other, tmp_path / "b", "brat") == []
    assert main(["agree", str(tmp_path / "a.json"), str(tmp_path / "b"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["documents"] == 1


@pytest.mark.parametrize("format_name", ["brat", "ere", "dygie", "webanno-tsv", "cas-xmi"])
def test_an_argument_that_will_come_back_as_an_entity_is_announced(format_name):
    dated = replace(RAID, arguments=(Argument("Time", Span.of(10, 16), "Monday", "TIME"),))
    lost = losses([replace(STORY, annotation=Annotation((dated,)))], format_name)
    assert "the difference between an entity and 1 mere argument" in lost


@pytest.mark.parametrize(
    ("cells", "date"),
    [("4,3.0,2021", "2021-03-04"), ("4,March,2021", "4 March 2021"), ("4,3", None)],
)
def test_a_date_in_three_columns(cells, date):
    document = only(upload({"news.csv": f"text,Day,Month,Year\n{TEXT},{cells}\n"}))
    assert document.metadata.get("date") == date


def test_short_rows_are_joined_with_long_ones():
    table = "id,sent_id,text,title,source\na,1,It began.\na,2,It ended.,,Wire\nb,1,It rained.\n"
    found = [(d.text, d.metadata) for d in upload({"rows.csv": table}).documents]
    assert found == [("It began. It ended.", {"source": "Wire"}), ("It rained.", {})]
