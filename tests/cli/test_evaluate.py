import json
from dataclasses import replace

import pytest

from corefcore import Document, write
from corefcore.cli import main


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
