"""No command replaces a file that is not its own, and each knows before it works."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from corefcore.cli import main
from corefcore.cli.resolve import Outcome
from corefcore.cli.workers import resolver_from
from corefcore.core.document import Annotation, Mention, Span
from corefcore.formats.loading import read
from corefcore.formats.writing import write
from corefcore.support.locations import cache_folder, data_folder

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    for name in ("gold", "overwrite-text"):
        shutil.copytree(FIXTURES / "hazards" / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "corefcore.cli.resolve.resolver_from", lambda *_, **__: pytest.fail("began")
    )


def run(command):
    return main(command.split())


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("resolve gold -o gold", "gold/raid.json: is also an input"),
        ("resolve gold -o gold/raid.json", "gold/raid.json: is also an input"),
        ("resolve gold -o a.json --decisions gold/raid.json", "raid.json: is also an input"),
        ("resolve gold -o a.csv --decisions ./a.csv --force", "a.csv: two outputs would go there"),
        ("resolve gold -o overwrite-text --to brat", "raid.txt: is there already"),
        ("resolve gold -o overwrite-text/raid.txt/a.json", "raid.txt: is a file"),
        ("resolve gold -o overwrite-text/raid.txt --sieves overwrite-text/raid.txt", "an input"),
        ("convert gold -o overwrite-text --to brat", "raid.txt: is there already"),
        ("convert gold -o overwrite-text/raid.ann --to brat", "raid.txt: is there already"),
        ("convert gold/raid.json -o gold/raid.json --to tbf", "is also an input"),
        ("evaluate gold --system gold --errors gold/raid.json", "is also an input"),
        ("train gold -o overwrite-text --force", "overwrite-text: already exists"),
    ],
)
def test_refused_before_any_work(command, cause, capsys):
    before = files()
    assert run(command) == 1
    assert cause in capsys.readouterr().err.replace("\\", "/")
    assert files() == before


def test_force_replaces():
    assert run("convert gold -o overwrite-text --to brat --force") == 0
    assert read("overwrite-text")[0].text.startswith("A raid began")


def test_a_read_only_file_stays(capsys):
    (kept := Path("overwrite-text/raid.txt")).chmod(0o444)
    assert run(f"convert gold -o {kept} --to tbf") == 1
    assert "is read-only" in capsys.readouterr().err


def retype(subtype):
    path = Path("gold/raid.json")
    path.write_text(path.read_text().replace("Own.Raid", subtype))


def test_a_command_replaces_its_own_output_until_someone_edits_it(capsys):
    assert run("convert gold -o out --to brat") == 0
    retype("Own.Storm")
    assert run("convert gold -o out --to brat") == 0
    assert read("out")[0].annotation.mentions[0].subtype == "Own.Storm"
    assert sorted(p.name for p in Path("out").iterdir()) == [
        "annotation.conf",
        "raid.ann",
        "raid.txt",
    ]
    assert run("resolve gold -o out --to brat") == 1
    with Path("out/raid.ann").open("a") as file:
        file.write("#9\tAnnotatorNotes E2\tmine\n")
    assert run("convert gold -o out --to brat") == 1
    assert "raid.ann: is there already" in capsys.readouterr().err.splitlines()[-1]


def test_its_own_output_among_its_inputs_is_not_read_again():
    for _ in range(2):
        assert run("convert gold -o gold/all.json --to json") == 0
    assert [document.id for document in read("gold/all.json")] == ["raid"]


def test_annotation_may_go_beside_its_text():
    assert run("convert overwrite-text -o overwrite-text --to brat") == 0


def test_convert_says_what_is_lost_before_it_writes(capsys):
    assert (
        main(["convert", str(FIXTURES / "inputs/forum.rich_ere.xml"), "-o", "a", "--to=tbf"]) == 0
    )
    warning, wrote = capsys.readouterr().err.splitlines()
    assert ("2 arguments" in warning, wrote) == (True, "wrote 1 document to a")


def test_convert_writes_the_good_documents_and_fails(capsys):
    assert run("convert gold absent.txt -o a.json --to json") == 1
    assert "absent.txt" in capsys.readouterr().err
    assert read("a.json")[0].id == "raid"


def test_a_document_that_could_not_be_read_again_is_left_out(monkeypatch, capsys):
    many = Annotation(tuple(Mention(f"E{n}", Span.of(0, 1)) for n in range(5001)))

    def outcome(resolver, task, **_):
        key, document = task
        return key, Outcome(replace(document, annotation=document.annotation or many), [], [])

    monkeypatch.setattr("corefcore.cli.resolve.resolver_from", resolver_from)
    monkeypatch.setattr("corefcore.cli.resolve._resolve", outcome)
    Path("long.txt").write_text("Raids.")
    assert run("resolve gold long.txt -o a.json") == 1
    assert "document long could not be read again" in capsys.readouterr().err
    assert [document.id for document in read("a.json")] == ["raid"]


@pytest.mark.parametrize(
    "command", ["app", "resolve", "convert", "score", "evaluate", "train", "agree"]
)
def test_every_command_that_reads_takes_an_encoding(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert "--encoding NAME" in capsys.readouterr().out


def test_the_home_folder_may_start_with_a_tilde(monkeypatch):
    monkeypatch.setenv("COREFCORE_HOME", "~/work")
    assert (data_folder(), cache_folder()) == (Path.home() / "work", Path.home() / "work/cache")


def test_a_mistyped_command_is_not_taken_for_a_file_to_open(capsys):
    assert run("reslove gold -o a.json") == 2
    assert "did you mean resolve?" in capsys.readouterr().err


def test_an_extension_that_names_no_format_gets_a_warning(capsys):
    assert run("resolve absent.txt -o table.xlsx") == 1
    assert ".xlsx names no format, so JSON is written" in capsys.readouterr().err


def test_a_name_that_ends_with_a_slash_is_a_folder_even_for_one_file(capsys):
    assert run("convert gold -o new/") == 0
    write(read("gold"), "other/", "tbf")
    assert Path("new/raid.json").is_file() and Path("other/events.tbf").is_file()
    assert run("convert gold -o new/raid.json/") == 1
    assert "is a file, and a folder has to go there" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["", "-"])
def test_an_output_needs_a_name(name, capsys):
    with pytest.raises(SystemExit):
        main(["convert", "gold", "-o", name])
    assert "name a file or folder" in capsys.readouterr().err


def test_the_extension_names_the_format():
    assert run("convert gold -o a.tbf") == 0
    assert Path("a.tbf").read_text().startswith("#BeginOfDocument raid")


@pytest.mark.parametrize(
    "command",
    [
        "convert gold -o loop",
        "convert gold -o loop/a.json",
        "resolve gold -o a.json --decisions loop",
        "train gold -o loop",
    ],
)
def test_links_that_lead_in_a_circle_get_a_message(command, capsys):
    Path("loop").symlink_to("loop")
    assert main(command.split()) == 1
    assert "lead in a circle" in capsys.readouterr().err


def test_a_table_of_unannotated_texts_is_said_to_be_empty(capsys):
    Path("a.txt").write_text("A raid began.")
    assert main(["convert", "a.txt", "-o", "a.csv", "--to", "csv-events"]) == 0
    assert "the table is empty" in capsys.readouterr().err
