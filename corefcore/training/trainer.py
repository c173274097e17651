"""Fits a whole model. A small corpus replaces a component only with one that proves better."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corefcore.core.document import UNTYPED, Annotation
from corefcore.pipeline.sieves.config import DEFAULT_PRESET, load_sieves
from corefcore.pipeline.sieves.pairs import Pairs
from corefcore.providers.model import (
    MANIFEST,
    MORE_PAIRS,
    WORD_FIXES,
    Entry,
    Model,
    read_manifest,
    write_manifest,
)
from corefcore.scoring import Scores, score_document
from corefcore.training.adjusting import adjust_pairs, adjust_triggers
from corefcore.training.components import fit_component, labelled
from corefcore.training.examples import Example
from corefcore.training.pairs import Described, coreference_scores
from corefcore.training.stage import Stage
from corefcore.training.subevents import Tree, chooser_scores

SMALL_CORPUS = 2000  # mentions
LEAST_DEV_DOCUMENTS = 3  # fewer would choose between two components by luck

Outcomes = dict[str, str]


@dataclass(frozen=True)
class _Part:
    """Components that stand or fall together.

    `score` decides between old ones and new. `adjust` makes the manifest entry `adjustment`,
    by which old ones learn from the corpus, and says how much they learned.
    """

    names: tuple[str, ...]
    score: Callable[[Model, Sequence[Example]], float] | None = None
    adjust: Callable[[Model, Sequence[Example]], tuple[Entry, str]] | None = None
    adjustment: str = ""

    def usable(self, examples: Sequence[Example]) -> list[Example]:
        return [e for e in examples if any(labelled(name, [e]) for name in self.names)]


def fit_model(stage: Stage) -> Outcomes:
    """Writes the model into the stage's folder, and says what became of each component."""
    if not (stage.folder / MANIFEST).exists():
        write_manifest(stage.folder, {})
    small = sum(len(example.gold.mentions) for example in stage.train) < SMALL_CORPUS
    contested = small and _in_ontology(stage)
    outcomes: Outcomes = {}
    for part in _PARTS:
        outcomes |= (_contest if contested and part.usable(stage.train) else _fit)(part, stage)
    return outcomes


def _in_ontology(stage: Stage) -> bool:
    """Mostly: an annotator may have coined a subtype or two."""
    known = set(stage.model().subtypes)
    labels = [m.subtype for e in stage.train for m in e.gold.mentions if m.subtype != UNTYPED]
    return 2 * sum(label in known for label in labels) >= len(labels)


def _fit(part: _Part, stage: Stage) -> Outcomes:
    outcomes = {name: fit_component(name, stage) for name in part.names}
    if _any_fitted(outcomes):  # an earlier adjustment was made for what is now gone
        components = read_manifest(stage.folder)
        components.pop(part.adjustment, None)
        write_manifest(stage.folder, components)
    return outcomes


def _any_fitted(outcomes: Outcomes) -> bool:
    return any(outcome.startswith("fitted") for outcome in outcomes.values())


def _contest(part: _Part, stage: Stage) -> Outcomes:
    if part.score is None:
        return _fit(part, stage)
    train, dev = part.usable(stage.train), part.usable(stage.dev)
    unlabelled = {n: fit_component(n, stage) for n in part.names if not labelled(n, train)}
    reason = f"it needs {LEAST_DEV_DOCUMENTS} dev documents to test a new one on"
    if len(dev) >= LEAST_DEV_DOCUMENTS:
        reason = "there is too little to fit a new one"
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(stage.folder, scratch, dirs_exist_ok=True)
            trial = replace(stage, folder=Path(scratch))
            if _any_fitted(fitted := _fit(part, trial)):
                _adjust(part, stage, train)
                old, new = (part.score(side.model(), dev) for side in (stage, trial))
                if new >= old:
                    shutil.copytree(scratch, stage.folder, dirs_exist_ok=True)
                    return fitted
                reason = f"it scores {old:.1f} on dev, and a new one {new:.1f}"
    outcome = f"{_adjust(part, stage, [*train, *dev])}: {reason}"
    return {name: unlabelled.get(name, outcome) for name in part.names}


def _adjust(part: _Part, stage: Stage, examples: Sequence[Example]) -> str:
    if part.adjust is None:
        return "kept the bundled one"
    entry, learned = part.adjust(stage.model(), examples)
    write_manifest(stage.folder, read_manifest(stage.folder) | {part.adjustment: entry})
    return f"adjusted the bundled one, on {learned}"


def _trigger_f1(model: Model, dev: Sequence[Example]) -> float:
    found = ((e.gold, Annotation(tuple(model.extractor.find_mentions(e.parse)))) for e in dev)
    return sum((score_document(*pair) for pair in found), Scores()).span_type.f


def _average(model: Model, dev: Sequence[Example]) -> float:
    pairs = {e: Pairs(Described.of(e, model.extractor).events, model.pairs) for e in dev}
    return coreference_scores(pairs, load_sieves(DEFAULT_PRESET)).average


def _subevent_f1(model: Model, dev: Sequence[Example]) -> float:
    trees = [Tree.of(Described.of(example, model.extractor), seed=0) for example in dev]
    return chooser_scores(model.parents, trees).subevent.mucp.f


_PARTS = (
    _Part(("triggers", "open_events"), _trigger_f1, adjust_triggers, WORD_FIXES),
    _Part(("realis",)),
    _Part(("entities",)),
    _Part(("arguments",)),
    _Part(("pairs",), _average, adjust_pairs, MORE_PAIRS),
    _Part(("subevents",), _subevent_f1),
)
