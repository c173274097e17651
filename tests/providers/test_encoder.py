import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from corefcore import CorefcoreError, Resolver, read
from corefcore.cli import main
from corefcore.pipeline.sieves.config import load_sieves
from corefcore.providers.encoder.network import Network
from corefcore.providers.encoder.relations import NEARBY, Relations, relations_of
from corefcore.providers.encoder.words import WINDOW, windows
from corefcore.providers.manifest import BUNDLED, Component, Lineage
from corefcore.providers.model import Model
from tests.inline import found, marked, prepared, resolver

FIXTURES = Path(__file__).parents[1] / "fixtures"


def mentions(text):
    return resolver().resolve(text).annotation.mentions


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The club fired the manager.", {("fired", "Personnel.End-Position")}),
        ("The militants fired a rocket.", {("fired", "Conflict.Attack")}),
        ("The mill laid off forty workers.", {("laid off", "Personnel.End-Position")}),
        ("He murdered the miller.", {("murdered", "Life.Die"), ("murdered", "Conflict.Attack")}),
        ("The firm filed for bankruptcy.", {("bankruptcy", "Business.Declare-Bankruptcy")}),
        ("The court cleared him of fraud.", {("cleared", "Justice.Acquit")}),
        ("Thousands demonstrated in Paris.", {("demonstrated", "Conflict.Demonstrate")}),
        ("The study demonstrated a link.", set()),
        ("It was a fine day.", set()),
        ("A van slammed into the back of a coach on the ring road.", set()),
        ("my coach is gonna kill me, I lost the keys", set()),
        ("The man was going to kill me.", {("kill", "Life.Die")}),
        ("The attacker slammed a truck into the crowd.", {("slammed", "Conflict.Attack")}),
    ],
)
def test_subtypes_follow_the_sense(text, expected):
    assert found(text) == expected


def test_a_trigger_is_whole_words():
    assert [m.text for m in mentions("A van rear-ended the bus.")] == ["rear-ended"]


@pytest.mark.parametrize(
    ("source", "is_actual"),
    [
        ("Nobody was {killed}.", False),
        ("No one was {hurt} in the blast.", False),
        ("Police made no {arrests}.", False),
        ("The ship never {sank}.", False),
        ("They will {attack} the town.", False),
        ("Two guards were {killed}.", True),
    ],
)
def test_what_is_denied_is_not_actual(source, is_actual):
    assert (prepared(source).annotation.mentions[0].realis == "Actual") == is_actual


def test_markup_changes_nothing_but_offsets():
    plain = "Police arrested two men & a boy after the attack."
    tagged = '<doc><post author="raid">Police <b>arrested</b> two men &amp; a boy after the attack.'
    labels = [[(m.text, m.subtype, m.realis) for m in mentions(t)] for t in (plain, tagged)]
    assert labels[0] == labels[1] != []
    assert all(m.span.text(tagged) == m.text for m in mentions(tagged))


@pytest.mark.parametrize("length", [1, WINDOW, WINDOW + 1, 2000, 50_001])
def test_windows_keep_each_piece_once_at_linear_cost(length):
    cuts = windows(length)
    kept = np.concatenate([start + np.arange(*own) for (start, _), own in cuts])
    assert kept.tolist() == list(range(length))
    assert max(end - start for (start, end), _ in cuts) <= WINDOW
    assert sum(end - start for (start, end), _ in cuts) <= 1.4 * length


def test_an_event_is_found_past_the_first_window():
    text = "The weather is mild and the harbour is quiet.\n\n" * 70 + "Police arrested a man."
    assert ("arrested", "Justice.Arrest-Jail") in found(text)


def test_a_document_is_encoded_once(monkeypatch):
    engine, calls, encode = Resolver(), [], Network._encode
    monkeypatch.setattr(Network, "_encode", lambda *given: calls.append(1) or encode(*given))
    document = engine.resolve("A fire began in Orlam. The fire spread, and a barn burned.")
    fewer = replace(document, annotation=document.annotation.keeping(["E1", "E2"]))
    ready = engine.prepare(fewer, "mentions")
    assert engine.why_not(ready, engine.run(ready), "E1", "E2")
    assert engine.probabilities(ready, "E1")
    assert len(calls) == 1


def test_reconciling_the_sieves_and_the_hierarchy_score_a_pair_once(monkeypatch):
    scored, hidden = [], Relations.hidden
    monkeypatch.setattr(
        Relations, "hidden", lambda own, edges: scored.extend(edges.tolist()) or hidden(own, edges)
    )
    text = "Gunmen attacked an inn in Orlam. In the attack they shot a cook, and then fled."
    assert Resolver().resolve(text).annotation.links
    assert len(scored) == len(set(map(tuple, scored))) >= 6


def test_kept_probabilities_are_those_that_the_heads_give():
    events, links = prepared("A {fire} {began}. " * NEARBY).pairs.events, resolver().model.links
    relations = relations_of(links.network, links.heads, events)
    edges = [(0, 1), (0, NEARBY - 1), (0, NEARBY), (1, NEARBY), (NEARBY, NEARBY), (3, NEARBY + 50)]
    wanted = links.heads.probabilities("relation", relations.hidden(edges))
    assert relations.of(edges[::2]) == pytest.approx(wanted[::2], abs=1e-5)
    assert relations.of(edges) == pytest.approx(wanted, abs=1e-5)


def test_a_link_has_its_confidence_and_the_threshold_moves():
    text = "Gunmen attacked a hotel. During the attack they shot two guards and later fled."
    usual, every = (
        Resolver(cache=True, link_threshold=least).resolve(text).annotation.links
        for least in (None, 0)
    )
    assert usual and all(link.confidence > 0.5 for link in usual)
    assert min(link.confidence for link in every) < 0.5


def test_broad_marks_more_words():
    text = "The singer is in rehab, has a new album, and seems happy that her tour began."
    usual, broad = (resolver(model=m).resolve(text).annotation.mentions for m in (None, "broad"))
    assert len(broad) > len(usual)


@pytest.mark.parametrize("name", ["model-v1", "model-v1-adjusted"])
def test_a_version_1_folder_stays_wholly_classic(name):
    entries = (Lineage(FIXTURES / name).origin(component)[1] for component in Component)
    assert "encoder" not in {entry["provider"] for entry in entries if entry}


def test_a_sieve_set_keeps_the_scorer_that_its_thresholds_were_set_for():
    source = "A {fire} began in Orlam. The {blaze} spread."
    sieves = replace(load_sieves("same-lemma"), sieves=load_sieves("tuned").sieves[-1:])
    sieves = replace(sieves, sieves=(replace(sieves.sieves[0], threshold=0.001),))

    def probability(model, scorer):
        ready = prepared(source, model=model)
        trace = resolver(model=model).run(ready, replace(sieves, scorer=scorer))
        return trace.decisions[0].probability

    assert probability(None, "classic") == pytest.approx(probability("classic", ""), abs=0.1)
    assert probability(None, "classic") != probability(None, "")


@pytest.mark.parametrize("name", ["encoder.onnx", "tokenizer.json", "heads.npz"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"junk")])
def test_a_missing_or_damaged_file_gets_one_line(tmp_path, capsys, name, damage):
    shutil.copytree(BUNDLED["encoder"], tmp_path / "model")
    damage(tmp_path / "model" / name)
    (tmp_path / "in.txt").write_text("It sank.", encoding="utf-8")
    command = ["resolve", str(tmp_path / "in.txt"), "-o", str(tmp_path / "out.json")]
    assert main([*command, "--model", str(tmp_path / "model")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert name in line and "damaged" in line


def test_heads_of_another_network_are_refused(tmp_path):
    manifest = json.loads((BUNDLED["broad"] / "manifest.json").read_bytes())
    manifest["components"]["triggers"]["network"] = "0" * 16
    (tmp_path / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    with pytest.raises(CorefcoreError, match="not the network that this model was trained on"):
        Model(tmp_path)


def test_the_bundled_model_knows_the_documents_that_it_learned_from(shared):
    train, test = (read(shared / "corpora" / "hieve" / f"{s}.zip") for s in ("train", "test"))
    assert all(map(Lineage().has_seen, train))
    assert not any(map(Lineage().has_seen, [*test, marked("It {sank}.")]))
