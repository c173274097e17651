"""Adapts the encoder's view of mention pairs, and its weighing of hierarchy links, to a corpus."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from corefcore.core.document import LINK_KINDS, LINK_LAYER
from corefcore.core.forest import hopper_edges
from corefcore.language.events import Event
from corefcore.pipeline.hierarchy.passes import arc_of, nodes_of
from corefcore.pipeline.sieves.config import DEFAULT_PRESET, load_sieves
from corefcore.pipeline.sieves.pairs import Pairs, candidates
from corefcore.providers.encoder.grammar import signs
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.links import EncoderLinks, worth_a_look
from corefcore.providers.encoder.parents import EncoderParents, Row
from corefcore.providers.encoder.relations import Relation, relations_of
from corefcore.providers.manifest import Component, Entry, Manifest
from corefcore.providers.protocols import Edge
from corefcore.training.encoder.softmax import fit_softmax, layer_of, weights_of
from corefcore.training.examples import Example
from corefcore.training.judging import subevent_f1
from corefcore.training.stage import Stage, TooLittleData
from corefcore.training.thresholds import middles, tune

GRIDS = {
    "likely": (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8),
    "plausible": (0.05, 0.1, 0.2, 0.3, 0.4),
    "hoppers_agree": (0.1, 0.2, 0.3, 0.4, 0.5),
}
PARENT_THRESHOLDS = (0.2, 0.25, 0.3, 0.35, 0.4, 0.5)
CHOOSER_WEIGHTS = (0, 2, 4, 6, 8)
MOST_PAIRS = 60_000  # to fit on; their hidden layers are all held in memory
LEAST_LINKS = 10
PAIR_STIFFNESS, WEIGHT_STIFFNESS = 100, 10  # how hard a fit is pulled back to the old weights
Judged = tuple[Row, bool]


def fit_links(stage: Stage) -> Entry:
    old: EncoderLinks = stage.model().part(Component.LINKS)
    inputs, same = [], list[bool]()
    # In corpus order, the limit would leave out whole topics.
    shuffled = random.Random(stage.seed).sample(list(stage.train), len(stage.train))
    for events, edges, corefer in _tried_pairs(stage, shuffled):
        inputs.append(relations_of(old.network, old.heads, events).hidden(edges))
        same += corefer
        if len(same) >= MOST_PAIRS:
            break
    if not LEAST_LINKS <= sum(same) <= len(same) - LEAST_LINKS:
        raise TooLittleData(f"it needs {LEAST_LINKS} pairs that corefer and as many that do not")
    # A pair that is not one event may stand in any other relation.
    allowed = np.equal.outer(np.array(same), np.arange(len(Relation)) == Relation.SAME)
    start = weights_of(old.heads, "relation")
    weights = fit_softmax(np.concatenate(inputs), allowed, start, PAIR_STIFFNESS)
    heads = Heads({**old.heads.arrays, **layer_of("relation", weights)})
    heads.save(stage.folder / "links.npz")
    # Both models are too sure of the documents that they were fitted on, so dev weighs them.
    has_own_trees = Component.PAIRS in Manifest.read(stage.folder).components
    trees = stage.model().pairs.ranker if has_own_trees else None
    prior = {name: weight for name, weight in old.weights.items() if name != "trees"}
    new = replace(old, heads=heads, trees=trees, weights=prior | {"trees": 0} if trees else prior)
    tuned = tuned_links(stage, weigh_signs(stage, stage.dev, new))
    return stage.encoder_entry(Component.LINKS, "links.npz") | tuned


def weigh_signs(stage: Stage, examples: Sequence[Example], old: EncoderLinks) -> EncoderLinks:
    judged: list[Judged] = []
    for events, edges, corefer in _tried_pairs(stage, examples):
        views = old.views(events)(edges)
        for number in worth_a_look(views):
            found = signs(*(events[index] for index in edges[number]))
            row = {name: float(bool(said)) for name, said in found.items()}
            judged.append(
                (row | {name: view[number] for name, view in views.items()}, corefer[number])
            )
    return replace(old, weights=fit_weights(judged, old.weights)) if judged else old


def tuned_links(stage: Stage, links: EncoderLinks) -> Entry:
    """It has no `reconcile` threshold, as the fit saw no pairs of two subtypes."""
    model, links = stage.model(), replace(links, thresholds=(thresholds := middles(GRIDS)))
    dev = {e: Pairs(stage.events(model, e), model.pairs, links) for e in stage.dev}
    tune(stage, dev, DEFAULT_PRESET, GRIDS, thresholds)
    return {"weights": links.weights, "thresholds": thresholds}


def _tried_pairs(
    stage: Stage, examples: Sequence[Example]
) -> Iterator[tuple[Sequence[Event], list[Edge], list[bool]]]:
    """Each document's events, the pairs that the sieves try, and whether those corefer."""
    model, window = stage.model(), load_sieves(DEFAULT_PRESET).window
    for example in examples:
        gold, events = example.gold, stage.events(model, example)
        tried = ((a, b) for b, earlier in enumerate(candidates(events, window)) for a in earlier)
        if edges := [e for e in tried if all(gold.covers(events[n].mention.span) for n in e)]:
            yield events, edges, [gold.corefer(*(events[n].mention.id for n in e)) for e in edges]


def fit_subevents(stage: Stage) -> Entry:
    old: EncoderParents = stage.model().part(Component.SUBEVENTS)
    judged = judged_rows(old, stage.pairs(stage.train))
    if sum(right for _, right in judged) < LEAST_LINKS:
        raise TooLittleData(f"it needs {LEAST_LINKS} links")
    new, dev = replace(old, weights=fit_weights(judged, old.weights)), stage.pairs(stage.dev)
    tuned: Entry = {"weights": new.weights}

    def f1(name: str, value: float) -> float:
        trial: Entry = tuned | {name: value}
        return subevent_f1(dev, replace(new, **trial))

    for name, grid in (("chooser_weight", CHOOSER_WEIGHTS), ("threshold", PARENT_THRESHOLDS)):
        tuned[name] = stage.best(name.replace("_", " "), grid, partial(f1, name))
    return stage.encoder_entry(Component.SUBEVENTS) | tuned


def judged_rows(scorer: EncoderParents, documents: Mapping[Example, Pairs]) -> list[Judged]:
    """The links worth weighing between gold hoppers, and whether gold has each."""
    judged = []
    for example, pairs in documents.items():
        gold = example.gold
        right = {(kind, *edge) for kind in LINK_KINDS for edge in hopper_edges(gold, kind)}
        nodes, stated = nodes_of(gold, pairs.events), {arc_of(cue, gold) for cue in pairs.cues}
        for arc, row in scorer.rows(nodes, stated).items():
            covered = all(gold.covers(nodes[n].first.mention.span) for n in (arc.parent, arc.child))
            if covered and LINK_LAYER[arc.kind] in gold.layers:
                judged.append((row, arc in right))
    return judged


def fit_weights(judged: Sequence[Judged], old: Mapping[str, float]) -> dict[str, float]:
    """A logistic regression that stays near the `old` weights unless the data insist."""
    names = [name for name in judged[0][0] if name != "bias"]
    inputs = np.array([[row[name] for name in names] for row, _ in judged], np.float32)
    allowed = np.array([(not right, right) for _, right in judged])
    start = np.outer([0, 1], [old.get(name, 0) for name in (*names, "bias")])
    wrong, right = fit_softmax(inputs, allowed, start.astype(np.float32), WEIGHT_STIFFNESS)
    return {n: round(w, 3) for n, w in zip((*names, "bias"), (right - wrong).tolist(), strict=True)}
