"""The whole pipeline with the bundled model, from Python and from the command line."""

import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import corefcore
from corefcore import Annotation, Argument, CorefcoreError, Document, Span, read, score
from corefcore.cli import main
from corefcore.providers.manifest import BUNDLED
from corefcore.providers.model import Model
from corefcore.support.locations import MODELS, SAMPLES
from tests.inline import marked, resolver

INPUTS = Path(__file__).parents[1] / "fixtures" / "inputs"
CHECK_SETS = Path(__file__).parents[2] / "benchmarks" / "data"


def hoppers(path):
    annotation = resolver().resolve(read(path)[0]).annotation
    mentions = annotation.by_id
    return [
        [(mentions[id_].text.lower(), mentions[id_].subtype) for id_ in hopper]
        for hopper in annotation.hoppers
    ]


def test_a_story_is_resolved():
    found = hoppers(INPUTS / "story-clean.txt")
    arrest = "Justice.Arrest-Jail"
    assert [("arrest", arrest), ("arrested", arrest), ("arrested", arrest)] in found
    assert any(hopper[:3] == [("attack", "Conflict.Attack")] * 3 for hopper in found)
    assert [("charged", "Justice.Charge-Indict")] in found


@pytest.mark.parametrize("variant", ["utf16", "cp1252", "wrapped", "tight", "capitals"])
def test_how_a_story_was_saved_changes_nothing(variant):
    assert hoppers(INPUTS / f"story-{variant}.txt") == hoppers(INPUTS / "story-clean.txt")


@pytest.mark.parametrize(
    ("name", "triggers"),
    [
        ("forum.xml", ["laid off", "laid off", "layoffs"]),
        ("forum-plain.txt", ["attacked", "attacked", "attack"]),
    ],
)
def test_a_quoted_mention_joins_its_original(name, triggers):
    assert triggers in [[text for text, _ in hopper] for hopper in hoppers(INPUTS / name)]
    trace = resolver().run(resolver().prepare(read(INPUTS / name)[0]))
    assert (trace.passes[0].title, trace.decisions[0].pass_index) == ("Quote", 0)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("", "empty"),
        (" \n\u200b\n", "empty"),
        ("The sky is blue and the grass is green.", "No events"),
        ("Die Polizei hat am Freitag zwei Männer nach einem Angriff festgenommen.", "English"),
        ("La policía detuvo el viernes a dos hombres tras un ataque en el puerto.", "English"),
        ("警方周五在港口袭击后逮捕了两名男子。", "English"),
    ],
)
def test_text_with_nothing_to_resolve_gets_a_message(text, notice):
    prepared = resolver().prepare(Document("d", text))
    assert notice in prepared.notices[0]
    assert resolver().run(prepared).result.mentions == ()


def test_a_cached_document_resolves_alike_without_the_taggers(monkeypatch):
    (story,) = read(INPUTS / "story-clean.txt")
    fresh = corefcore.Resolver().resolve(story)
    assert resolver().resolve(story) == fresh
    monkeypatch.delattr(Model, "annotate")
    assert corefcore.Resolver(cache=True).resolve(story) == fresh


def test_a_bare_headline_is_english():
    assert resolver().prepare(Document("d", "Gunmen kill nine in Holm")).notices == ()


def test_given_mentions_keep_what_the_input_said_but_never_their_hoppers():
    document = marked("A {fire||x} began. The mayor will {sing||x} in Paris.")
    first, second = document.annotation.mentions
    first = replace(first, note="mine", arguments=(Argument("Cause", Span.of(0, 1), "A"),))
    document = replace(document, annotation=replace(document.annotation, mentions=(first, second)))
    result = resolver().resolve(document, "mentions").annotation
    assert (result.mentions[0].note, result.mentions[0].arguments) == ("mine", first.arguments)
    assert len(result.hoppers) == 2
    assert len(resolver().resolve(document, "hoppers").annotation.hoppers) == 1


def test_a_given_mention_inside_markup_survives():
    document = marked('<doc><post author="{raid}">The {raid} ended.</post></doc>')
    assert len(resolver().resolve(document, "mentions").annotation.mentions) == 2


def test_missing_layers_or_text_are_named():
    with pytest.raises(CorefcoreError, match="bare: it has no annotated mentions"):
        resolver().resolve(Document("bare", "It sank."), "mentions")
    with pytest.raises(CorefcoreError, match="text is missing"):
        resolver().resolve(replace(marked("It {sank}."), text=""))


@pytest.mark.parametrize("preset", ["paper", "tuned"])
def test_the_samples_show_everything_the_resolver_does(preset):
    engine, samples = resolver(preset), read(SAMPLES)
    traces = [engine.run(engine.prepare(document)) for document in samples]
    fired = {t.passes[d.pass_index].title for t in traces for d in t.decisions}
    assert fired == {each.title for trace in traces for each in trace.passes}
    checks = [check for t in traces for decision in t.decisions for check in decision.checks]
    assert any("inherited from" in check.evidence for check in checks)
    spans = [[mention.span for mention in trace.start.mentions] for trace in traces]
    assert any(len(set(found)) < len(found) for found in spans)
    system = [replace(d, annotation=t.result) for d, t in zip(samples, traces, strict=True)]
    assert score(samples, system).muc.p < 100


def test_every_pass_does_something_in_the_opening_sample():
    trace = resolver().run(resolver().prepare(read(SAMPLES / "harbour-blast.json")[0]))
    assert {decision.pass_index for decision in trace.decisions} == set(range(len(trace.passes)))


def test_accuracy_has_not_collapsed():
    """Floors a little under the model-labelled dev sets' figures, which no model trains on."""
    typed = corefcore.Resolver(typed_only=True, cache=True)
    forum, members = read(CHECK_SETS / "forum-dev.json"), read(CHECK_SETS / "members-dev.json")
    assert score(forum, map(typed.resolve, forum)).span_type.f > 72
    assert score(members, map(resolver().resolve, members)).span.f > 75
    tuned, lemma = (
        score(forum, [resolver(preset).resolve(d, "mentions") for d in forum]).average
        for preset in ("tuned", "same-lemma")
    )
    assert tuned > lemma
    assert score(members, [resolver().resolve(d, "hoppers") for d in members]).member.mucp.f > 55


def test_bundled_models_stay_within_their_budget():
    assert sum(path.stat().st_size for path in MODELS.rglob("*") if path.is_file()) < 75_000_000


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("manifest.json", b'{"version": 99}', "newer corefcore"),
        ("manifest.json", b"{", "not a model manifest"),
        ("entities.crfsuite.gz", b"junk", "entities component is damaged"),
        ("roles.npz", b"junk", "arguments component is damaged"),
    ],
)
def test_a_damaged_model_is_named(tmp_path, name, content, message):
    shutil.copytree(BUNDLED["classic"], tmp_path / "model")
    (tmp_path / "model" / name).write_bytes(content)
    with pytest.raises(CorefcoreError, match=message):
        Model(tmp_path / "model")


def test_resolve_writes_tbf_and_json_that_agree(tmp_path):
    story = str(INPUTS / "story-clean.txt")
    for name in ("out.tbf", "out.json"):
        assert main(["resolve", story, "-o", str(tmp_path / name)]) == 0
    assert "@Subevent" in (tmp_path / "out.tbf").read_text(encoding="utf-8")
    assert score(read(tmp_path / "out.json"), read(tmp_path / "out.tbf")).average == 100


def test_two_workers_give_the_same_output_and_a_bad_document_stops_nothing(tmp_path, capsys):
    documents = [
        marked("A {fire} began. The {fire} spread.", "a"),
        Document("bare", "It sank."),
        Document("none", "It is blue.", Annotation()),
    ]
    corefcore.write(documents, tmp_path / "in.json")
    for jobs in "12":
        command = ["resolve", str(tmp_path / "in.json"), "-o", str(tmp_path / f"{jobs}.json")]
        assert main([*command, "--given-mentions", "--jobs", jobs]) == 1
        assert "error: bare: it has no annotated mentions" in capsys.readouterr().err
    assert json.loads((tmp_path / "1.json").read_bytes()) == json.loads(
        (tmp_path / "2.json").read_bytes()
    )
    assert [document.id for document in read(tmp_path / "2.json")] == ["a", "none"]


@pytest.mark.parametrize(
    "flags", [["--model", "nowhere"], ["--sieves", "nothing"], ["--syntax", "none"], ["--to", "x"]]
)
def test_a_mistaken_flag_gets_one_line(tmp_path, capsys, flags):
    assert (
        main(["resolve", str(INPUTS / "story-clean.txt"), "-o", str(tmp_path / "o"), *flags]) == 1
    )
    (line,) = capsys.readouterr().err.splitlines()
    assert flags[1] in line


def test_the_public_api():
    assert {name for name in corefcore.__all__ if getattr(corefcore, name)} == {
        *("Annotation", "Argument", "Document", "Entity", "Link", "Mention", "Span"),
        *("CorefcoreError", "Resolver", "evaluate", "read", "register_condition", "score", "write"),
        "events",
    }


def test_resolve_writes_its_decisions_as_a_safe_table(tmp_path):
    corefcore.write([marked("Ana {walked}. Bo {walked}.", "=1+1")], tmp_path / "in.json")
    command = ["resolve", str(tmp_path / "in.json"), "-o", str(tmp_path / "out.json")]
    table = tmp_path / "decisions.csv"
    flags = ["--given-mentions", "--sieves", "same-lemma", "--decisions", str(table)]
    assert main([*command, *flags]) == 0
    _, row = csv.reader(table.read_text(encoding="utf-8-sig").splitlines())
    assert row[:-1] == ["'=1+1", "1", "Lemma", "coreference", "m1", "walked", "m2", "walked", ""]
    assert row[-1] == "same subtype: Other.Event; same lemma: “walk”"


def test_an_empty_system_file_scores_zero(tmp_path, capsys):
    corefcore.write([marked("Ana {sang}.")], tmp_path / "gold.tbf")
    (tmp_path / "system.tbf").write_bytes(b"")
    assert main(["score", str(tmp_path / "gold.tbf"), str(tmp_path / "system.tbf"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["average"] == 0
