"""Every Python name, command and flag in the docs of release 0.1.0. They must keep working."""

import json
import shlex
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

import corefcore
from corefcore import Annotation, Argument, Document, Entity, Link, Mention, Span
from corefcore.cli import build_parser, main

TEXT = "Police raided a flat. They raided it at dawn and arrested a man."
RESOLVER_FLAGS = "--model m --sieves paper --syntax official --genre forum --typed-only"
FORMATS = "json tbf tbf-tokens brat ere kbp-hoppers kbp-nuggets conll csv csv-links"
METRICS = ("span", "span_type", "muc", "bcub", "ceafe", "ceafm", "blanc")


@pytest.fixture
def gold(readers_folder):
    police = Span.of(0, 6)
    mentions = (
        Mention("a", Span.of(7, 13), "raided", "Conflict.Attack", "Actual"),
        Mention("b", Span.of(27, 33), "raided", "Conflict.Attack", "Actual"),
        Mention("c", Span.of(49, 57), "arrested", "Justice.Arrest-Jail", "Actual",
                (Argument("Agent", police, "Police"),)),
    )  # fmt: skip
    links, entities = (Link("subevent", "a", "c"),), (Entity(police, "PER"),)
    document = Document("raid", TEXT, Annotation(mentions, (("a", "b"),), links, entities))
    corefcore.write([document], "gold.json")
    return document


@pytest.fixture
def run(capsys):
    def printed(line):
        assert main(shlex.split(line)) == 0
        return capsys.readouterr().out

    return printed


def hoppers(document):
    annotation = document.annotation
    return [[annotation.by_id[id_].text for id_ in hopper] for hopper in annotation.hoppers]


def test_reading_writing_and_scoring(gold):
    assert corefcore.read("gold.json") == [gold]
    assert not corefcore.write([gold], "copy.json", format=None)
    assert corefcore.write([gold], "lossy", format="tbf")
    scores = corefcore.score([gold], [gold], ignore_types=False)
    assert scores.average == scores.to_json()["average"] == 100
    assert {getattr(getattr(scores, name), part) for name in METRICS for part in "prf"} == {100}
    with pytest.raises(FrozenInstanceError):
        gold.text = ""
    with pytest.raises(corefcore.CorefcoreError, match="missing"):
        corefcore.read("gold.json", "missing.json")


def test_the_resolver(gold):
    settings = {"model": None, "sieves": "same-lemma", "syntax": "compact", "genre": "newswire",
                "typed_only": True, "cache": True}  # fmt: skip
    for resolver in (corefcore.Resolver(**settings), corefcore.Resolver(*settings.values())):
        assert hoppers(resolver.resolve(gold, given="mentions")) == hoppers(gold)
    assert hoppers(resolver.resolve(gold, "hoppers")) == hoppers(gold)
    assert ["arrested"] in hoppers(resolver.resolve(TEXT))
    for preset in ("tuned", "paper", "baseline"):
        assert corefcore.Resolver(sieves=preset).sieves.name == preset


def test_a_condition_of_ones_own(gold):
    seen = []

    @corefcore.register_condition
    def nearby(pair):
        for one in (pair.first, pair.second):
            seen.append((one.text, one.lemma, one.sentence_index, one.is_noun, one.mention.id))
        return True, "near enough"

    Path("near.toml").write_text('[[sieve]]\nname = "near"\nconditions = ["same_lemma", "nearby"]')
    resolver = corefcore.Resolver(sieves="near.toml", cache=True)
    assert hoppers(resolver.resolve(gold, "mentions")) == hoppers(gold)
    assert set(seen) == {("raided", "raid", 0, False, "a"), ("raided", "raid", 1, False, "b")}


def test_resolve_score_and_evaluate(gold, run):
    flags = "--given-mentions --sieves same-lemma --jobs 1"
    run(f"resolve gold.json -o run.tbf --to tbf --decisions decisions.csv {flags}")
    assert "same lemma" in Path("decisions.csv").read_text(encoding="utf-8")
    scored = json.loads(run("score gold.json run.tbf --ignore-types --json"))
    assert {scored[name]["f"] for name in METRICS} == {scored["average"]} == {100}

    report = json.loads(run(f"evaluate gold.json --ignore-types --json {flags}"))
    assert report.keys() >= scored.keys() | {"entities", "arguments", "intervals", "notes"}
    assert [report[k] for k in ("documents", "sieve_set", "given")] == [1, "same-lemma", "mentions"]
    assert report["table4"][-1].keys() >= {"name", "label", "muc", "blanc", "average"}
    assert report["over_baseline"].keys() >= {"first", "second", "interval", "t", "p"}
    assert report["sieves"][0].items() >= {"links": 1, "right": 1, "precision": 100}.items()
    assert report["sieves"][0]["loss"] > 0
    assert "AVG" in report["intervals"]

    report = json.loads(run("evaluate gold.json --json --sieves baseline"))
    for layer in ("entities", "arguments"):
        for match in ("overlap", "overlap_label", "span", "span_label"):
            assert report[layer][match].keys() >= set("prf")
    assert all(c.keys() >= {"cause", "errors", "gain", "measure"} for c in report["causes"])


@pytest.mark.parametrize("name", FORMATS.split())
def test_convert(gold, run, name):
    run(f"convert gold.json -o out --to {name}")
    files = [path for path in (Path("out"), *Path().glob("out/**/*")) if path.is_file()]
    assert any(b"raid" in path.read_bytes() for path in files)


def test_export(readers_folder, run):
    run("export -o finished.json --to json --annotator anna --done")
    assert ["raid", "attack"] in hoppers(*corefcore.read("finished.json"))


@pytest.mark.parametrize(
    "line",
    [
        f"app a.zip b.tbf --workspace w --port 8600 --no-browser {RESOLVER_FLAGS}",
        f"resolve a b -o out --given-hoppers --jobs 2 {RESOLVER_FLAGS}",
        f"evaluate a b --given-hoppers --jobs 2 {RESOLVER_FLAGS}",
        "train a b --dev d -o out --seed 3 --jobs 2 --model m --syntax official --genre forum",
        "export -o out --to json --workspace w --imported --collection c --done",
    ],
)
def test_flags_that_are_slow_to_run_keep_their_values(line):
    words = line.split()
    options = vars(build_parser(words[0]).parse_args(words)).values()
    held = {str(one) for value in options for one in (value if type(value) is list else [value])}
    assert held >= {word for word in words if not word.startswith("-")}
