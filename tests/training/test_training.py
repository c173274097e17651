import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.svm import SVC

from corefcore import Resolver, score, write
from corefcore.cli import main
from corefcore.providers.classic.pair_features import binary_inputs
from corefcore.providers.classic.pair_model import PairModel
from corefcore.providers.forest import Forest
from corefcore.providers.manifest import Manifest
from corefcore.training.classic.fitting import fit_forest
from corefcore.training.corpus import examples_of
from corefcore.training.encoder import relations
from corefcore.training.stage import Stage, TooLittleData
from tests.inline import marked, resolver
from tests.training.invented import OWN, corpus

CLASSIC = ["--model", "classic"]
FIXTURE = Path(__file__).parents[1] / "fixtures" / "model-v1"


def train(source, output, *flags):
    return main(["train", str(source), "-o", str(output), *flags])


def resolved(model, documents, **options):
    return map(Resolver(model, cache=True, **options).resolve, documents)


def test_a_corpus_with_its_own_labels_gets_every_component_and_the_same_model_twice(tmp_path):
    write(corpus(range(45), OWN), tmp_path / "corpus.json")
    for name in ("model", "again"):
        assert train(tmp_path / "corpus.json", tmp_path / name) == 0
    components = Manifest.read(tmp_path / "model").components
    assert {name for name, entry in components.items() if entry} == {
        "triggers",
        "realis",
        "entities",
        "arguments",
        "pairs",
        "links",
        "subevents",
    }
    assert "reconcile" not in components["links"]["thresholds"]
    assert components["subevents"]["chooser_weight"] in relations.CHOOSER_WEIGHTS
    assert Resolver(tmp_path / "model").model.subtypes == tuple(sorted(OWN.values()))
    unseen = corpus(range(100, 105), OWN)
    scores = score(unseen, resolved(tmp_path / "model", unseen))
    assert (scores.span_type_realis.f, scores.subevent.mucp.f) == (100, 100)
    assert scores.average == 100
    for path in (tmp_path / "model").iterdir():
        assert path.read_bytes() == (tmp_path / "again" / path.name).read_bytes(), path.name


def test_renamed_subtypes_and_a_few_examples_cost_no_arguments(tmp_path):
    write(corpus(range(4), OWN), tmp_path / "corpus.json")
    assert train(tmp_path / "corpus.json", tmp_path / "model") == 0
    assert Manifest.read(tmp_path / "model").components["arguments"]
    document = marked("Six nurses were {detained|Law.Capture} by the army on Friday.")
    ready = Resolver(tmp_path / "model", cache=True).prepare(document, "mentions")
    # The corpus marks head words, so how much of a phrase goes with one is left open.
    assert [
        (a.role, a.head.text(document.text)) for a in ready.annotation.mentions[0].arguments
    ] == [
        ("Person", "nurses"),
        ("Agent", "army"),
        ("Time", "Friday"),
    ]


def test_the_papers_experiment_in_two_commands(tmp_path, capsys):
    """Rich ERE files give entities and arguments; TBF beside its source text gives the rest."""
    write(corpus(range(30, 55)), tmp_path / "ere", "ere")
    for split, numbers in (("train", range(12, 30)), ("eval", range(100, 105))):
        (tmp_path / split / "source").mkdir(parents=True)
        write(corpus(numbers), tmp_path / split / "gold.tbf")
        for document in corpus(numbers):
            (tmp_path / split / "source" / f"{document.id}.txt").write_bytes(document.text.encode())
    model = str(tmp_path / "model")
    assert (
        main(["train", str(tmp_path / "train"), str(tmp_path / "ere"), "-o", model, *CLASSIC]) == 0
    )
    outcomes = dict(line.split(None, 1) for line in capsys.readouterr().out.splitlines())
    assert all(outcomes[n].startswith("fitted") for n in ("triggers", "arguments", "pairs"))
    assert outcomes["subevents"].startswith("kept the bundled one")
    assert main(["evaluate", str(tmp_path / "eval"), "--model", model, "--sieves", "paper"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    first, last = (
        next(float(r[-1]) for r in rows if name in r) for name in ("Headline", "Learned")
    )
    assert first < last
    assert any(row[:1] == ["Baseline"] for row in rows)


def test_a_version_1_model_opens():
    unseen = corpus(range(100, 103), OWN)
    scores = score(unseen, resolved(FIXTURE, unseen))
    assert (scores.span_type_realis.f, scores.average, scores.subevent.mucp.f) == (100, 100, 100)
    assert score(unseen, resolved(FIXTURE, unseen, sieves="baseline")).muc.r == 100
    assert json.loads((FIXTURE / "manifest.json").read_bytes())["version"] == 1


def test_one_tiny_document_trains_what_it_can(tmp_path, capsys):
    write([marked("A {fire||a} began. The {fire||a} spread.")], tmp_path / "one.json")
    assert train(tmp_path / "one.json", tmp_path / "model") == 0
    assert "pairs        adjusted the bundled one: 1 coreferent pair;" in capsys.readouterr().out
    assert Resolver(tmp_path / "model").resolve("A fire began.").annotation.mentions


def test_pairs_enough_come_from_documents_drawn_at_random(tmp_path, monkeypatch):
    examples = examples_of("own", [(d, resolver().parse(d)) for d in corpus(range(3))])
    described, events = [], Stage.events
    monkeypatch.setattr(Stage, "events", lambda *args: described.append(args[-1]) or events(*args))
    monkeypatch.setattr(relations, "MOST_PAIRS", 1)
    Manifest(base="encoder").write(tmp_path)
    for seed in (0, 1):
        with pytest.raises(TooLittleData):
            relations.fit_links(Stage(examples, [], tmp_path, seed, print))
    assert len(described) == len(set(described)) == 2


def test_refusals_leave_nothing_behind(tmp_path, capsys):
    (tmp_path / "raw.txt").write_text("It sank.", encoding="utf-8")
    assert train(tmp_path / "raw.txt", tmp_path / "model") == 1
    assert "no annotated events" in capsys.readouterr().err
    assert train(tmp_path / "raw.txt", tmp_path) == 1
    assert "already exists" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["raw.txt"]


def test_a_stored_forest_learns_an_interaction_and_keeps_a_rising_feature_rising(tmp_path):
    table = np.random.default_rng(0).normal(size=(600, 3)).astype(np.float32)
    labels = table[:, 0] * table[:, 1] > 0
    fit_forest(table, "abc", labels, 0, 60, 0.2, max_depth=4, monotonic_cst=[0, 0, 1]).save(
        tmp_path / "forest.npz"
    )
    rows = [dict(zip("cba", row[::-1], strict=True), unused=1) for row in table.tolist()]
    forest = Forest.load(tmp_path / "forest.npz")
    found = np.array(forest.probabilities(rows))
    assert ((found > 0.5) == labels).mean() > 0.95
    assert (forest.probabilities([row | {"c": row["c"] + 1} for row in rows]) >= found).all()


def test_the_stored_svm_is_an_rbf_svm():
    values = np.random.default_rng(0).integers(3, size=(80, 4))
    pairs = [
        (frozenset([f"types={a}", f"tags={b}"]), frozenset([f"distance={c}"]), f"triggers={d}")
        for a, b, c, d in values
    ]
    rows = list(map(binary_inputs, pairs))
    inputs = sorted({name for row in rows for name in row} - {"triggers=0", "tags=0"})
    table = np.array([[name in row for name in inputs] for row in rows], int)
    svm = SVC(C=2, gamma=0.125).fit(table, values[:, 0] != values[:, -1])
    support = svm.support_vectors_.T.astype(np.uint8)
    model = PairModel(inputs, 0.125, 1, 0, support, svm.dual_coef_[0])
    assert model.margins(pairs) + svm.intercept_ == pytest.approx(svm.decision_function(table))
