import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from corefcore.cli import main
from corefcore.core.document import UNTYPED, Annotation, Document, Mention, Span
from corefcore.formats.writing import write
from tests.scoring.annotations import annotation, mention
from tests.training.invented import corpus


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


def test_other_events_are_left_out_where_gold_marks_none(files, capsys):
    gold = annotation("a b")
    paths = files(
        {"d": gold}, {"d": replace(gold, mentions=(*gold.mentions, mention("c", UNTYPED)))}
    )
    main(["score", *paths])
    printed = capsys.readouterr().out
    assert "1 system and 0 gold mentions are left out" in printed
    assert re.search(r"AVG.* 100.00", printed)
    main(["score", *paths, "--ignore-types", "--json"])
    assert json.loads(capsys.readouterr().out)["span"]["system"] == 3


def test_golds_other_events_count_as_missed_unless_left_out(files, capsys):
    gold = Annotation((mention("a"), mention("b", UNTYPED)))
    paths = files({"d": gold}, {"d": annotation("a")})
    for flags, recall in (([], 50), (["--typed-only"], 100)):
        main(["score", *paths, "--json", *flags])
        printed = json.loads(capsys.readouterr().out)
        assert (printed["exact"]["r"], "Other.Event" in printed["notes"][0]) == (recall, True)


def test_the_switches_reach_the_scores(files, capsys):
    gold = annotation("a b | c | d", "a>c c>d a>d")
    paths = files({"d": gold}, {"d": annotation("a b | c | d | e", "a>c c>d")})
    main(["score", *paths, "--json"])
    plain = json.loads(capsys.readouterr().out)
    assert "follow from others" in plain["notes"][0]
    main(["score", *paths, "--json", "--no-singletons", "--direct-links"])
    switched = json.loads(capsys.readouterr().out)
    for printed, perfect in ((plain, False), (switched, True)):
        figures = printed["conll"], printed["lea"]["p"], printed["subevent"]["mucp"]["r"]
        assert [figure == 100 for figure in figures] == [perfect] * 3


def test_arguments_are_scored_where_both_sides_have_them(tmp_path, capsys):
    (document,) = corpus([0])
    gold, paths = document.annotation, [str(tmp_path / name) for name in ("a.json", "b.json")]
    fewer = replace(gold, mentions=(replace(gold.mentions[0], arguments=()), *gold.mentions[1:]))
    for labels, path in zip((gold, fewer), paths, strict=True):
        write([replace(document, annotation=labels)], path)
    main(["score", *paths, "--json"])
    exact = json.loads(capsys.readouterr().out)["arguments"]["span_label"]
    assert exact["r_den"] - exact["r_num"] == len(gold.mentions[0].arguments) > 0
    main(["score", *paths])
    assert "The mentions and hoppers equal gold's" in capsys.readouterr().out
    main(["score", paths[0], paths[0]])
    assert "The answer equals gold" in capsys.readouterr().out


def test_an_answer_equal_to_gold_says_so(files, capsys):
    main(["score", *files({"d": annotation("a | b")}, {"d": annotation("a | b")})])
    printed = capsys.readouterr().out
    assert re.search(r"AVG.* 75.00", printed)
    assert "The answer equals gold. The means are under 100 only because" in printed


def test_heads_match_a_phrase_with_its_head_word_only(tmp_path, capsys):
    text = "The deadly raid ended on Monday. The raid was brief."
    paths = []
    for name, first in (("gold", (0, 15)), ("head", (11, 15)), ("edge", (0, 10))):
        spans = (Span.of(*first), Span.of(37, 41))
        mentions = tuple(
            Mention(i, s, s.text(text), "Conflict.Attack") for i, s in zip("ab", spans, strict=True)
        )
        paths.append(str(tmp_path / f"{name}.json"))
        write([Document("d", text, Annotation(mentions, (("a", "b"),)))], paths[-1])
    for system, match, muc in ((1, "exact", 0), (1, "head", 100), (2, "head", 0)):
        main(["score", paths[0], paths[system], "--match", match, "--json"])
        printed = json.loads(capsys.readouterr().out)
        assert (printed["muc"]["f"], printed["span"]["f"] == 100) == (muc, bool(muc))
        assert printed["exact"]["f"] == 50


def test_plain_text_is_no_gold(tmp_path, capsys):
    story = tmp_path / "story.txt"
    story.write_text("A ferry sank.", encoding="utf-8")
    assert main(["score", str(story), str(story)]) == 1
    assert "story.txt: holds text but no annotation" in capsys.readouterr().err


def test_scoring_imports_no_heavy_library(files):
    paths = files({"d": annotation("a b | c d")}, {"d": annotation("a c | b d")})
    script = (
        "import sys; from corefcore.cli import main; main(sys.argv[1:]);"
        "heavy = {'numpy', 'scipy', 'torch', 'pandas', 'onnxruntime', 'cassis', 'streamlit'};"
        "sys.exit(', '.join(heavy & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", script, "score", *paths], capture_output=True)
    assert done.returncode == 0, done.stderr
