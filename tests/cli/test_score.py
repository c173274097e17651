import json
import subprocess
import sys

import pytest

from corefcore.cli import main
from corefcore.core.document import UNTYPED, Annotation, Document
from corefcore.formats.writing import write
from tests.scoring.annotations import annotation, mention


@pytest.fixture
def files(tmp_path):
    def make(gold, system):
        paths = tmp_path / "gold.tbf", tmp_path / "system.tbf"
        for side, path in zip((gold, system), paths, strict=True):
            write([Document(id_, "", labels) for id_, labels in side.items()], path, "tbf")
        return [str(path) for path in paths]

    return make


def test_the_table_shows_full_and_partial_scores(files, capsys):
    paths = files({"d": annotation("a b | c", "a>c")}, {"d": annotation("a b | c", "b>c")})
    assert main(["score", *paths]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["MUC", "100.00", "100.00", "100.00"] in rows
    assert ["MUCp", "100.00", "100.00", "100.00"] in rows
    assert ["Sibling", "-", "-", "-", "undefined:"] in [row[:5] for row in rows]


def test_json_has_the_partial_metrics(files, capsys):
    paths = files(
        {"d": annotation("a | b", members="a>b")}, {"d": annotation("a | b", members="a>b")}
    )
    assert main(["score", *paths, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["member"]["nstmp"]["f"] == 100
    assert set(printed["subevent"]) == {"mucp", "blancp", "nstmp", "sibling"}


def test_documents_on_one_side_only_are_named(files, capsys):
    main(["score", *files({"one": annotation("a")}, {"two": annotation("a")})])
    warnings = capsys.readouterr().err
    assert "missing from the system, scored as empty: one" in warnings
    assert "not in gold, ignored: two" in warnings


def test_untyped_mentions_against_typed_gold_get_a_hint(files, capsys):
    paths = files({"d": annotation("a")}, {"d": Annotation((mention("a", UNTYPED),))})
    main(["score", *paths])
    assert "--ignore-types" in capsys.readouterr().err
    main(["score", *paths, "--ignore-types", "--json"])
    assert json.loads(capsys.readouterr().out)["bcub"]["f"] == 100


def test_plain_text_is_no_gold(tmp_path, capsys):
    story = tmp_path / "story.txt"
    story.write_text("A ferry sank.", encoding="utf-8")
    assert main(["score", str(story), str(story)]) == 1
    assert "story.txt: holds text but no annotation" in capsys.readouterr().err


def test_scoring_imports_no_heavy_library(files):
    paths = files({"d": annotation("a b | c d")}, {"d": annotation("a c | b d")})
    script = (
        "import sys; from corefcore.cli import main; main(sys.argv[1:]);"
        "sys.exit(', '.join({'numpy', 'scipy', 'torch', 'pandas'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", script, "score", *paths], capture_output=True)
    assert done.returncode == 0, done.stderr
