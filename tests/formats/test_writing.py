import csv
import io
import os
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefcore.core.document import Annotation, Document, Mention, Span
from corefcore.formats import format_for, losses, render, to_download
from corefcore.formats.loading import read
from corefcore.formats.write.tables import spreadsheet_csv
from corefcore.formats.writing import write
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import Numbering, distinct_file_names, write_all


@pytest.fixture
def raids(examples):
    return read(examples / "version-1.json")[0]


@pytest.fixture
def two(raids):
    return [raids, replace(raids, id="second")]


def names(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize(
    ("name", "format_name", "count", "files"),
    [
        ("a.json", None, 2, ["a.json"]),
        ("out", "json", 1, ["out"]),
        ("out", "json", 2, ["out/raids.json", "out/second.json"]),
        ("deep/a.TBF", None, 2, ["deep/a.TBF"]),
        ("a.zip", "brat", 2, ["a.zip"]),
        ("a.ann", None, 1, ["a.ann", "a.txt", "annotation.conf"]),
        ("a.rich_ere.xml", None, 1, ["a.rich_ere.xml", "a.txt"]),
        ("a.tbf", "tbf-tokens", 1, ["a.tbf", "raids.tab", "raids.txt"]),
        (".", "conll", 2, ["events.conll"]),
    ],
)
def test_where_output_goes(tmp_path, two, name, format_name, count, files):
    write(two[:count], tmp_path / name, format_name)
    assert names(tmp_path) == files
    assert [len(d.annotation.mentions) for d in read(tmp_path / name)] == [4] * count


def test_a_file_that_was_not_named_is_not_overwritten(tmp_path, raids):
    (tmp_path / "a.txt").write_text("Mine.", encoding="utf-8")
    with pytest.raises(CorefcoreError, match="another file is there already"):
        write([raids], tmp_path / "a.ann")
    assert names(tmp_path) == ["a.txt"]


def test_refusals_leave_nothing(tmp_path, two, examples):
    for documents, name, format_name, cause in [
        (two, "a.ann", "brat", "name a folder or a .zip"),
        (two[:1] * 2, "out", "json", "two documents have the id raids"),
        (read(examples / "storm.tbf"), "out", "brat", "put d1.txt beside"),
        (two, "out", "xml", "use json, tbf, "),
    ]:
        with pytest.raises(CorefcoreError, match=cause):
            write(documents, tmp_path / name, format_name)
    assert names(tmp_path) == []


def test_a_full_disk_changes_no_file(tmp_path, monkeypatch):
    (tmp_path / "a").write_bytes(b"old")
    calls = []

    def fill_up(descriptor):
        calls.append(descriptor)
        if len(calls) == 2:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fill_up)
    with pytest.raises(CorefcoreError, match="No space left"):
        write_all({tmp_path / "a": b"new", tmp_path / "b": b"new"})
    assert (names(tmp_path), (tmp_path / "a").read_bytes()) == (["a"], b"old")


def test_ids_cannot_leave_the_folder(tmp_path):
    ids = ["../up", "/root", "C:\\x", "..", "CON", "a", "A", "é" * 500]
    write([Document(id_, "x") for id_ in ids], tmp_path / "out", "json")
    assert [name.count("/") for name in names(tmp_path)] == [1] * len(ids)
    assert sorted(document.id for document in read(tmp_path / "out")) == sorted(ids)


@given(st.lists(st.text(max_size=5) | st.sampled_from(["a", "A", "a-2"])))
def test_file_names_are_distinct_and_plain(ids):
    found = distinct_file_names(ids)
    assert len({name.casefold() for name in found}) == len(ids)
    assert not any(name.startswith(".") or set(name) & set('/\\:*?"<>|\0') for name in found)


def test_downloads(raids, two):
    assert to_download([raids], "json")[0] == "raids.json"
    assert to_download(two, "tbf")[0] == "documents.tbf"
    name, content = to_download([raids], "brat")
    assert name == "raids-brat.zip"
    assert zipfile.ZipFile(io.BytesIO(content)).namelist() == list(render([raids], "brat"))


def test_the_format_is_the_stated_one_or_the_extension_s():
    guessed = [format_for(name) for name in ("a.csv", "a.event_hoppers.xml", "a.zip", "out")]
    assert guessed == ["csv", "kbp-hoppers", "json", "json"]
    assert format_for("a.json", "TBF") == "tbf"


def test_losses_are_counted(raids):
    assert {"1 subevent link", "1 member link", "1 note"} <= set(losses([raids], "ere"))
    assert losses([Document("plain", "Text.")], "json") == []


def test_tables_of_mentions_and_links(raids):
    mentions = table(render([raids], "csv")["mentions.csv"])
    assert [(row["hopper"], row["hopper_name"]) for row in mentions][1:3] == [
        ("1", "the raids"),
        ("2", ""),
    ]
    assert mentions[3]["arguments"] == "Victim: a guard"
    rows = table(render([raids], "csv-links")["links.csv"])
    assert [(row["kind"], row["first_trigger"], row["second_trigger"]) for row in rows] == [
        ("coreference", "Raids", "raids"),
        ("member", "raids", "raid"),
        ("subevent", "raid", "killed"),
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@SUM(A1)", " =1", "\t=1", "＝1"])
def test_a_spreadsheet_sees_no_formula(text):
    (row,) = table(spreadsheet_csv([{text: text, "number": -1.5, "nothing": None}]))
    assert row == {f"'{text}": f"'{text}", "number": "-1.5", "nothing": ""}


def test_reading_tbf_imports_nothing_heavy(examples):
    program = "import sys, corefcore as f; f.read(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", program, str(examples / "storm.tbf")]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "corefcore.formats.read.tbf" in modules
    assert not {
        "bs4",
        "cassis",
        "conllu",
        "defusedxml",
        "lxml",
        "msgspec",
        "numpy",
        "pandas",
    } & set(modules)


def test_a_new_field_of_a_core_value_is_carried_by_native_json(tmp_path, raids):
    links = tuple(replace(link, confidence=0.75) for link in raids.annotation.links)
    write([replace(raids, annotation=replace(raids.annotation, links=links))], tmp_path / "a.json")
    (document,) = read(tmp_path / "a.json")
    assert [link.confidence for link in document.annotation.links] == [0.75, 0.75]
    assert table(render([document], "csv-links")["links.csv"])[-1]["confidence"] == "0.75"


@pytest.mark.parametrize("format_name", ["tbf", "tbf-tokens", "brat", "cas-xmi", "maven-ere"])
def test_confidence_and_done_marks_are_kept_or_named(tmp_path, raids, format_name):
    first, second = raids.annotation.links
    links = (replace(first, confidence=0.75), second)
    document = replace(raids, annotation=replace(raids.annotation, links=links), done=True)
    lost = write([document], tmp_path / "out.zip", format_name)
    assert "the done mark of 1 document" in lost
    if format_name in ("cas-xmi", "maven-ere"):
        assert "the confidence of 1 link" in lost
    else:
        (again,) = read(tmp_path / "out.zip")
        assert {k.kind: k.confidence for k in again.annotation.links} == {
            first.kind: 0.75,
            second.kind: None,
        }


def test_what_could_not_be_read_again_is_not_written(tmp_path):
    mentions = tuple(Mention(f"E{n}", Span.of(n, n + 1)) for n in range(5001))
    with pytest.raises(CorefcoreError, match="could not be read again: 5,001 mentions"):
        write([Document("long", "x" * 5001, Annotation(mentions))], tmp_path / "a.json")
    assert names(tmp_path) == []


def test_like_names_are_numbered_in_linear_time():
    taken, questions = set(), []
    numbering = Numbering(lambda name: questions.append(name) or name in taken)
    for _ in range(2000):
        taken.add(numbering.free("article"))
    assert (len(taken), "article-2000" in taken) == (2000, True)
    assert len(questions) < 2 * 2000


@pytest.mark.skipif(os.name != "posix", reason="asks after a process")
def test_what_a_killed_writer_left_is_swept(tmp_path):
    (ended := subprocess.Popen([sys.executable, "-S", "-c", ""])).wait()
    for owner in (ended.pid, os.getpid()):
        (tmp_path / f".corefcore-{owner}-0.tmp").touch()
    write_all({tmp_path / "a": b""})
    assert names(tmp_path) == [f".corefcore-{os.getpid()}-0.tmp", "a"]
