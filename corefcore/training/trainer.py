"""Fits a whole model. A small corpus replaces a component only with one that proves better."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corefcore.core.document import UNTYPED, Annotation
from corefcore.pipeline.sieves.config import DEFAULT_PRESET, load_sieves
from corefcore.pipeline.sieves.pairs import Pairs
from corefcore.providers.manifest import CLASSIC, Component, Entry
from corefcore.providers.model import FINDERS
from corefcore.scoring import Scores, score_document
from corefcore.training.adjusting import adjust_pairs, adjust_triggers
from corefcore.training.components import fit_component, labelled
from corefcore.training.examples import Example
from corefcore.training.pairs import Described, coreference_scores
from corefcore.training.stage import Fate, Outcome, Stage
from corefcore.training.subevents import Tree, chooser_scores

SMALL_CORPUS = 2000  # mentions
LEAST_DEV_DOCUMENTS = 3  # fewer would choose between two components by luck

Outcomes = dict[Component, Outcome]


@dataclass(frozen=True)
class _Part:
    """Components that stand or fall together.

    `score` decides between old ones and new. `adjust` makes the manifest entry `adjustment`,
    by which old ones learn from the corpus, and says how much they learned.
    """

    names: tuple[Component, ...]
    score: Callable[[Stage, Sequence[Example]], float] | None = None
    adjust: Callable[[Stage, Sequence[Example]], tuple[Entry, str]] | None = None
    adjustment: Component | None = None


def fit_model(stage: Stage) -> Outcomes:
    """Writes the model into the stage's folder, and says what became of each component."""
    small = sum(len(example.gold.mentions) for example in stage.train) < SMALL_CORPUS
    contested = small and _in_ontology(stage)
    outcomes: Outcomes = {}
    for part in _PARTS:
        outcomes |= (_contest if contested and labelled(part.names, stage.train) else _fit)(
            part, stage
        )
    return outcomes


def _in_ontology(stage: Stage) -> bool:
    """Mostly: an annotator may have coined a subtype or two."""
    known = set(stage.model().subtypes)
    labels = [m.subtype for e in stage.train for m in e.gold.mentions if m.subtype != UNTYPED]
    return 2 * sum(label in known for label in labels) >= len(labels)


def _fit(part: _Part, stage: Stage) -> Outcomes:
    outcomes = {name: fit_component(name, CLASSIC, stage) for name in part.names}
    if part.adjustment and _any_fitted(outcomes):  # it was made for what is now gone
        stage.record(part.adjustment, None)
    return outcomes


def _any_fitted(outcomes: Outcomes) -> bool:
    return any(outcome.fate is Fate.FITTED for outcome in outcomes.values())


def _contest(part: _Part, stage: Stage) -> Outcomes:
    if part.score is None:
        return _fit(part, stage)
    train, dev = labelled(part.names, stage.train), labelled(part.names, stage.dev)
    unlabelled = {
        n: fit_component(n, CLASSIC, stage) for n in part.names if not labelled([n], train)
    }
    reason = f"it needs {LEAST_DEV_DOCUMENTS} dev documents to test a new one on"
    if len(dev) >= LEAST_DEV_DOCUMENTS:
        reason = "there is too little to fit a new one"
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(stage.folder, scratch, dirs_exist_ok=True)
            trial = replace(stage, folder=Path(scratch))
            if _any_fitted(fitted := _fit(part, trial)):
                _adjust(part, stage, train)
                old, new = (part.score(side, dev) for side in (stage, trial))
                if new >= old:
                    shutil.copytree(scratch, stage.folder, dirs_exist_ok=True)
                    return fitted
                reason = f"it scores {old:.1f} on dev, and a new one {new:.1f}"
    learned = _adjust(part, stage, [*train, *dev])
    outcome = (
        Outcome(Fate.ADJUSTED, f"{learned}; {reason}") if learned else Outcome(Fate.KEPT, reason)
    )
    return {name: unlabelled.get(name, outcome) for name in part.names}


def _adjust(part: _Part, stage: Stage, examples: Sequence[Example]) -> str:
    if part.adjust is None or part.adjustment is None:
        return ""
    entry, learned = part.adjust(stage, examples)
    stage.record(part.adjustment, {"provider": CLASSIC, **entry})
    return learned


def _trigger_f1(stage: Stage, dev: Sequence[Example]) -> float:
    model = stage.model()
    found = ((e.gold, model.annotate(e.parse, Annotation(), FINDERS)) for e in dev)
    return sum((score_document(*pair) for pair in found), Scores()).span_type.f


def _average(stage: Stage, dev: Sequence[Example]) -> float:
    model = stage.model()
    pairs = {e: Pairs(stage.events(model, e), model.pairs, model.links) for e in dev}
    return coreference_scores(pairs, load_sieves(DEFAULT_PRESET)).average


def _subevent_f1(stage: Stage, dev: Sequence[Example]) -> float:
    model = stage.model()
    trees = [Tree.of(Described(e, stage.events(model, e)), seed=0) for e in dev]
    return chooser_scores(model.parents, trees).subevent.mucp.f


_PARTS = (
    _Part(FINDERS[:2], _trigger_f1, adjust_triggers, Component.WORD_FIXES),
    _Part((Component.REALIS,)),
    _Part((Component.ENTITIES,)),
    _Part((Component.ARGUMENTS,)),
    _Part((Component.PAIRS,), _average, adjust_pairs, Component.MORE_PAIRS),
    _Part((Component.SUBEVENTS,), _subevent_f1),
)
