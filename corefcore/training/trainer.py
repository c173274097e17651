"""Fits a whole model. A component is replaced only by one that is no worse on held-out data."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corefcore.providers.manifest import CLASSIC, Component, Entry
from corefcore.training import judging
from corefcore.training.adjusting import adjust_pairs, adjust_triggers
from corefcore.training.components import fit_component, labelled, serves
from corefcore.training.examples import Example
from corefcore.training.stage import LEAST_DEV_DOCUMENTS, Fate, Outcome, Stage

Outcomes = dict[Component, Outcome]


@dataclass(frozen=True)
class _Part:
    """Components that stand or fall together.

    `judge` decides between old ones and new, unless the part `names_labels` and the corpus has
    an ontology of its own. `adjust` makes the entry `adjustment`, by which old ones learn from
    the corpus, and says how much they learned.
    """

    names: tuple[Component, ...]
    judge: Callable[[Stage, Sequence[Example]], float]
    names_labels: bool = False
    adjust: Callable[[Stage, Sequence[Example]], tuple[Entry, str]] | None = None
    adjustment: Component | None = None


_PARTS = (
    _Part(
        (Component.TRIGGERS, Component.OPEN_EVENTS),
        judging.judge_triggers,
        True,
        adjust_triggers,
        Component.WORD_FIXES,
    ),
    _Part((Component.REALIS,), judging.judge_realis),
    _Part((Component.ENTITIES,), judging.judge_entities, True),
    _Part((Component.ARGUMENTS,), judging.judge_arguments, True),
    _Part((Component.PAIRS,), judging.judge_pairs, False, adjust_pairs, Component.MORE_PAIRS),
    _Part((Component.LINKS,), judging.judge_links),
    _Part((Component.SUBEVENTS,), judging.judge_subevents),
)


def fit_model(stage: Stage) -> Outcomes:
    """Writes the model into the stage's folder, and says what became of each component."""
    own_labels, outcomes = not stage.in_ontology(), Outcomes()
    for part in _PARTS:
        part = replace(part, names=tuple(name for name in part.names if serves(name, stage)))
        if not labelled(part.names, stage.train, stage) or (own_labels and part.names_labels):
            few = len(stage.dev) < LEAST_DEV_DOCUMENTS  # too few to tune on: learn from them
            outcomes |= _fit(part, replace(stage, train=stage.all, dev=()) if few else stage)
        else:
            outcomes |= _contest(part, stage)
    return outcomes


def _fit(part: _Part, stage: Stage) -> Outcomes:
    outcomes = {name: fit_component(name, stage) for name in part.names}
    if part.adjustment and _any_fitted(outcomes):  # it was made for what is now gone
        stage.record(part.adjustment, None)
    return outcomes


def _any_fitted(outcomes: Outcomes) -> bool:
    return any(outcome.fate is Fate.FITTED for outcome in outcomes.values())


def _contest(part: _Part, stage: Stage) -> Outcomes:
    train, dev = (labelled(part.names, examples, stage) for examples in (stage.train, stage.dev))
    unlabelled = [name for name in part.names if not labelled([name], train, stage)]
    outcomes = {name: fit_component(name, stage) for name in unlabelled}
    reason = f"it needs {LEAST_DEV_DOCUMENTS} dev documents to test a new one on"
    if len(dev) >= LEAST_DEV_DOCUMENTS:
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(stage.folder, scratch, dirs_exist_ok=True)
            trial = replace(stage, folder=Path(scratch))
            fitted = _fit(part, trial)
            reason = "; ".join(fitted[name].reason for name in fitted if name not in unlabelled)
            if _any_fitted(fitted):
                _adjust(part, stage, train)
                old, new = (part.judge(side, dev) for side in (stage, trial))
                if new >= old:
                    shutil.copytree(scratch, stage.folder, dirs_exist_ok=True)
                    return fitted
                reason = f"it scores {old:.1f} on dev, and a new one {new:.1f}"
    if learned := _adjust(part, stage, [*train, *dev]):
        reason = f"{learned}; {reason}"
    outcome = Outcome(Fate.ADJUSTED if learned else Fate.KEPT, reason)
    return {name: outcomes.get(name, outcome) for name in part.names}


def _adjust(part: _Part, stage: Stage, examples: Sequence[Example]) -> str:
    if part.adjust is None or part.adjustment is None:
        return ""
    entry, learned = part.adjust(stage, examples)
    stage.record(part.adjustment, {"provider": CLASSIC, **entry})
    return learned
