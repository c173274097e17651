import csv
import json
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from corefcore import Document, read, score, write
from corefcore.cli import main
from tests.training.invented import OWN, corpus


@pytest.fixture
def evaluate(capsys):
    def run(*arguments, status=0):
        assert main(["evaluate", *map(str, arguments)]) == status
        return capsys.readouterr()

    return run


def test_json_has_table_4_ending_at_the_runs_own_scores(evaluate, sample_paths, study):
    report = json.loads(evaluate(*sample_paths, "--json").out)
    assert [row["name"] for row in report["table4"]][:2] == ["baseline", "headline"]
    assert report["table4"][-1]["average"] == pytest.approx(report["average"])
    assert report["average"] == study.run().scores.average
    assert report["over_baseline"]["first"] == report["table4"][0]["average"]
    assert report["subevent"]["mucp"]["r_den"] > 0
    low, high = report["intervals"]["AVG"]
    assert low < report["average"] < high


def test_the_text_has_detection_table_4_and_partial_scores(evaluate, sample_paths):
    printed = evaluate(*sample_paths, "--given-mentions", "--sieves", "paper").out
    assert printed.startswith("3 documents, from gold mentions, sieve set paper")
    for words in ("Mention detection", "Baseline", "+ 6 ", "paired t-test", "Subevent links"):
        assert words in printed


def test_given_hoppers_leave_only_the_hierarchy_to_score(evaluate, sample_paths):
    printed = evaluate(*sample_paths, "--given-hoppers").out
    assert "Subevent MUCp if fixed" in printed
    assert "Table 4" not in printed


def test_gold_without_hoppers_gets_detection_alone(evaluate, samples, tmp_path):
    gold = replace(
        samples[0].annotation, hoppers=(), links=(), layers=frozenset({"mentions", "types"})
    )
    path = tmp_path / "gold.json"
    write([replace(samples[0], annotation=gold), Document("bare", "It rained.")], path, "json")
    printed = evaluate(path)
    assert "Span and type" in printed.out
    assert "Gold has no hoppers" in printed.out
    assert not any(word in printed.out for word in ("MUC", "realis", "Entities"))
    assert "bare: has no gold annotation to score against; skipped" in printed.err
    assert "has no gold hoppers" in evaluate(path, "--given-hoppers", status=1).err


@pytest.fixture
def systems(samples, tmp_path):
    """Gold, and two systems with gold's mentions: one links none, one only the first pair."""

    def written(name, kept):
        documents = []
        for sample in samples:
            gold = sample.annotation
            hoppers = tuple(hopper[:kept] for hopper in gold.hoppers)
            documents.append(replace(sample, annotation=replace(gold, hoppers=hoppers, links=())))
        write(documents, tmp_path / name)
        return tmp_path / name

    write(samples, tmp_path / "gold.json")
    return tmp_path / "gold.json", written("none.tbf", 1), written("pairs_50%.tbf", 2)


def test_another_systems_errors_have_causes_costs_and_examples(evaluate, systems, tmp_path):
    gold, none, _ = systems
    report = json.loads(
        evaluate(gold, "--system", none, "--json", "--errors", tmp_path / "e.csv").out
    )
    assert report.items() >= score(read(gold), read(none)).to_json().items()
    assert (report["system"], report["table4"], report["muc"]["r"]) == ("none", [], 0)
    assert report["causes"][0]["gain"] > 0
    assert "missed link: " in report["causes"][0]["examples"][0]
    rows = list(csv.DictReader((tmp_path / "e.csv").read_text("utf-8-sig").splitlines()))
    assert sum(row["kind"] == "missed link" for row in rows) == report["muc"]["r_den"]
    printed = evaluate(gold, "--system", none, "--measure", "CoNLL").out
    assert all(words in printed for words in ("LEA", "CoNLL if fixed", "95% interval", "["))


def test_gold_without_text_can_judge_another_system(evaluate, systems):
    _, none, pairs = systems
    assert "Same lemma, left apart" in evaluate(pairs, "--system", none).out


def test_every_sieve_set_and_system_is_a_row_tested_against_the_first(evaluate, systems):
    gold, none, pairs = systems
    flags = ["--system", none, "--system", pairs, "--sieves", "same-lemma", "--sieves", "paper"]
    report = json.loads(evaluate(gold, *flags, "--given-mentions", "--json").out)
    first, *others = report["runs"]
    assert [run["name"] for run in report["runs"]] == ["none", "pairs_50%", "same-lemma", "paper"]
    for run in others:
        found = run["against_first"]["AVG"]
        assert (found["first"], found["second"]) == (first["average"], run["average"])
        assert found["interval"][0] > 0
        assert 0 < found["p"] < 1
    printed = evaluate(gold, *flags, "--given-mentions", "--table", "csv").out
    rows = list(csv.DictReader(printed.splitlines()))
    assert [float(row["CoNLL"]) for row in rows] == [round(r["conll"], 2) for r in report["runs"]]
    unequal = evaluate(gold, *flags, "--table", "text")
    assert "paper is not tested against none: only one of them was given gold's" in unequal.err


def test_providers_are_rows_of_one_table(evaluate, sample_paths):
    flags = ["--model", "classic", "--model", "encoder", "--json"]
    classic, encoder = json.loads(evaluate(*sample_paths[:2], *flags).out)["runs"]
    assert (classic["name"], encoder["name"]) == ("tuned, classic", "tuned, encoder")
    assert classic["span"]["gold"] == encoder["span"]["gold"]
    assert classic["span"]["system"] != encoder["span"]["system"]
    assert encoder["against_first"]["AVG"]["first"] == classic["average"]
    assert encoder["against_first"]["AVG"]["interval"]


def test_two_systems_are_told_apart_by_cause(evaluate, systems):
    gold, none, pairs = systems
    printed = evaluate(gold, "--system", none, "--system", pairs).out
    assert "pairs_50% has a higher AVG than" in printed
    assert re.search(r"Same lemma, left apart +[1-9]\d* +0", printed)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex to compile the table")
def test_the_latex_table_compiles(evaluate, systems, tmp_path):
    gold, none, pairs = systems
    odd = shutil.copy(none, tmp_path / "[a] ~^&#{}$<|>.tbf")
    table = evaluate(gold, "--system", pairs, "--system", odd, "--table", "latex").out
    source = "\\documentclass{article}\\begin{document}\n" + table + "\\end{document}"
    (tmp_path / "table.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "table.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert (tmp_path / "table.pdf").stat().st_size


def test_repeats_are_scored_on_what_they_did_not_learn_from(evaluate, tmp_path, capsys):
    paths = {name: tmp_path / f"{name}.json" for name in ("corpus", "test")}
    write(corpus(range(4), OWN), paths["corpus"])
    write(corpus(range(10, 12), OWN), paths["test"])
    folds = tmp_path / "folds"
    assert main(["train", str(paths["corpus"]), "--folds", "2", "-o", str(folds)]) == 0
    assert re.search(r"SD +Range\nOn the held-out folds", capsys.readouterr().out)

    printed = evaluate(paths["corpus"], "--model", folds, "--json")
    report = json.loads(printed.out)
    (run,) = report["runs"]
    assert (report["documents"], len(run["repeats"]["AVG"]), run["span"]["gold"]) == (4, 2, 24)
    assert "learned from" not in printed.err
    alone = evaluate(paths["corpus"], "--model", folds / "fold-1", "--given-hoppers", "--json")
    assert "learned from 2 of these 4 documents" in alone.err
    assert "learned from 2 of these 4 documents" in json.loads(alone.out)["notes"][0]

    flags = ["--train", paths["corpus"], "--seeds", 2, "--sieves", "paper", "--sieves", "tuned"]
    assert re.search(r"tuned is ahead in \d of 2 repeats", evaluate(paths["test"], *flags).out)
    assert "add --train" in evaluate(paths["test"], "--seeds", 2, status=1).err
