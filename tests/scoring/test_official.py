"""Agreement with the official scorer, to 0.005 of a point."""

import gzip
import json
from pathlib import Path

import pytest

from corefcore.cli import main
from corefcore.core.document import Annotation, Mention, Span
from corefcore.formats import load_files
from corefcore.scoring import score, score_document

MENTION_METRICS = ("span", "span_type", "span_realis", "span_type_realis")
FULL_METRICS = ("muc", "bcub", "ceafe", "ceafm", "blanc")
OFFICIAL = Path(__file__).parent / "official"


def unpacked(name):
    return gzip.decompress((OFFICIAL / f"{name}.gz").read_bytes())


CASES = [json.loads(line) for line in unpacked("cases.jsonl").splitlines()]


def scores_of(case):
    sides = [load_files({"run.tbf": case[key].encode()}) for key in ("gold_tbf", "system_tbf")]
    assert not any(side.failures for side in sides)
    return score(*(side.documents for side in sides)).to_json()


def assert_agrees(ours, official, names):
    for name in names:
        for figure in "prf":
            expected = official[name][figure] or 0  # the official scorer prints nan for some zeros
            assert ours[name][figure] == pytest.approx(expected, abs=0.005), (name, figure)
    assert ours["average"] == pytest.approx(official["average"], abs=0.005)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_generated_case(case):
    ours = scores_of(case)
    if "empty-gold-document" in case.get("quirk", ""):
        assert_agrees(ours, case["expected"], FULL_METRICS)
        assert ours["span"]["system"] > case["expected"]["span"]["system"]
    else:
        assert_agrees(ours, case["expected"], [*MENTION_METRICS, *FULL_METRICS])


def test_the_command_scores_200_documents(tmp_path, capsys):
    paths = [tmp_path / "big-gold.tbf", tmp_path / "big-system.tbf"]
    for path in paths:
        path.write_bytes(unpacked(path.name))
    assert main(["score", *map(str, paths), "--json"]) == 0
    official = json.loads((OFFICIAL / "big-expected.json").read_text(encoding="utf-8"))
    assert_agrees(json.loads(capsys.readouterr().out), official, [*MENTION_METRICS, *FULL_METRICS])


def test_reference_scorer_cases(shared):
    def from_ranges(hoppers):
        ranges = {name: tuple(map(int, name.split("-"))) for hopper in hoppers for name in hopper}
        mentions = [
            Mention(name, Span.of(first, last + 1)) for name, (first, last) in ranges.items()
        ]
        return Annotation(tuple(mentions), tuple(map(tuple, hoppers)))

    lines = (shared / "scoring" / "conll-cases.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 36
    for case in map(json.loads, lines):
        scores = score_document(from_ranges(case["key"]), from_ranges(case["response"]))
        for name, expected in case["expected"].items():
            metric = getattr(scores, name)
            assert [metric.r, metric.p, metric.f] == pytest.approx(expected, abs=0.005), case[
                "name"
            ]
