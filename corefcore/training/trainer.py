"""Fits a whole model. A small corpus replaces a component only with one that proves better."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from corefcore.document import UNTYPED, Annotation
from corefcore.model import MANIFEST, WORD_FIXES, Entry, Model, read_manifest, write_manifest
from corefcore.scoring import Scores, score_document
from corefcore.sieves.config import DEFAULT_PRESET, load_sieves
from corefcore.sieves.pairs import Pairs
from corefcore.training.components import fit_component, labelled
from corefcore.training.examples import Example
from corefcore.training.pairs import Described, coreference_scores
from corefcore.training.stage import Stage
from corefcore.training.subevents import Tree, chooser_scores
from corefcore.training.word_fixes import fit_word_fixes
from corefcore.wording import counted

SMALL_CORPUS = 2000  # mentions
LEAST_DEV_DOCUMENTS = 3  # fewer would choose between two components by luck
TRIGGERS = ("triggers", "open_events")

Judge = Callable[[Model, Sequence[Example]], float]


def fit_model(stage: Stage) -> dict[str, str]:
    """Writes the model into the stage's folder, and says what became of each component."""
    if not (stage.folder / MANIFEST).exists():
        write_manifest(stage.folder, {})
    contested = _is_small(stage) and _in_ontology(stage)
    outcomes: dict[str, str] = {}
    for names, judge in _GROUPS.items():
        if contested and judge and any(labelled(name, stage.train) for name in names):
            outcomes |= _contest(names, judge, stage)
        else:
            outcomes |= _fit(names, stage)
    return outcomes


def _is_small(stage: Stage) -> bool:
    return sum(len(example.gold.mentions) for example in stage.train) < SMALL_CORPUS


def _in_ontology(stage: Stage) -> bool:
    """Mostly: an annotator may have coined a subtype or two."""
    known = set(stage.model().subtypes)
    labels = [m.subtype for e in stage.train for m in e.gold.mentions if m.subtype != UNTYPED]
    return 2 * sum(label in known for label in labels) >= len(labels)


def _fit(names: Sequence[str], stage: Stage) -> dict[str, str]:
    outcomes = {name: fit_component(name, stage) for name in names}
    if names == TRIGGERS and _any_fitted(outcomes):
        _set_word_fixes(stage.folder, None)  # they corrected other taggers
    return outcomes


def _any_fitted(outcomes: dict[str, str]) -> bool:
    return any(outcome.startswith("fitted") for outcome in outcomes.values())


def _contest(names: Sequence[str], judge: Judge, stage: Stage) -> dict[str, str]:
    dev = [example for example in stage.dev if any(labelled(name, [example]) for name in names)]
    unlabelled = [name for name in names if not labelled(name, stage.train)]
    outcomes = {name: fit_component(name, stage) for name in unlabelled}
    reason = f"it needs {LEAST_DEV_DOCUMENTS} dev documents to prove a new one better"
    if len(dev) >= LEAST_DEV_DOCUMENTS:
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(stage.folder, scratch, dirs_exist_ok=True)
            trial = replace(stage, folder=Path(scratch))
            fitted = _fit(names, trial)
            if not _any_fitted(fitted):
                return fitted
            if names == TRIGGERS:
                _adjust(stage, stage.train)
            old, new = (judge(side.model(), dev) for side in (stage, trial))
            if new >= old:
                shutil.copytree(scratch, stage.folder, dirs_exist_ok=True)
                return fitted
        reason = f"it scores {old:.1f} on dev, and a new one {new:.1f}"
    kept = f"kept the bundled one: {reason}"
    if names == TRIGGERS:
        words = _adjust(stage, [*stage.train, *stage.dev])
        kept = f"adjusted the bundled one, on {counted(words, 'word')}: {reason}"
    return {name: outcomes.get(name, kept) for name in names}


def _adjust(stage: Stage, examples: Sequence[Example]) -> int:
    fixes = fit_word_fixes(examples, stage.model().extractor)
    _set_word_fixes(stage.folder, {"words": fixes})
    return len(fixes)


def _set_word_fixes(folder: Path, entry: Entry | None) -> None:
    components = read_manifest(folder)
    components.pop(WORD_FIXES, None)
    write_manifest(folder, components | ({WORD_FIXES: entry} if entry else {}))


def _trigger_f1(model: Model, dev: Sequence[Example]) -> float:
    found = ((e.gold, Annotation(tuple(model.extractor.find_mentions(e.parse)))) for e in dev)
    return sum((score_document(*pair) for pair in found), Scores()).span_type.f


def _average(model: Model, dev: Sequence[Example]) -> float:
    pairs = {e: Pairs(Described.of(e, model.extractor).events, model.pairs) for e in dev}
    return coreference_scores(pairs, load_sieves(DEFAULT_PRESET)).average


def _subevent_f1(model: Model, dev: Sequence[Example]) -> float:
    trees = [Tree.of(Described.of(example, model.extractor), seed=0) for example in dev]
    return chooser_scores(model.parents, trees).subevent.mucp.f


# In the order of fitting, each with the score that decides between an old one and a new one.
_GROUPS: dict[tuple[str, ...], Judge | None] = {
    TRIGGERS: _trigger_f1,
    ("realis",): None,
    ("entities",): None,
    ("arguments",): None,
    ("pairs",): _average,
    ("subevents",): _subevent_f1,
}
