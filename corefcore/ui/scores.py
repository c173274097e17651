"""The strip of scores that stands above a document."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from corefcore.core.document import LinkKind
from corefcore.scoring.counts import AVERAGED_METRICS, FULL_METRICS, PARTIAL_METRICS
from corefcore.ui.components import component
from corefcore.ui.glossary import GLOSSARY

if TYPE_CHECKING:
    from corefcore.scoring import Scores

STRIP_METRICS = {name: FULL_METRICS[name] for name in AVERAGED_METRICS} | {"span": "Mentions"}

Cells = list[dict[str, Any]]

_strip = component("scores", scripts=["scores.js", "scores.component.js"])


def score_cells(scores: Scores, kind: LinkKind | None = None) -> Cells:
    """What `scoreStrip` in scores.js draws: full coreference, or one kind of link."""
    if kind:
        return _cells(getattr(scores, kind), PARTIAL_METRICS)
    average: dict[str, Any] = {
        "name": "AVG",
        "f": round(scores.average, 2),
        "help": GLOSSARY["AVG"],
    }
    if "hoppers" not in scores.layers:
        average |= {"f": None, "help": f"{GLOSSARY['AVG']}\nUndefined: gold has no hoppers"}
    return [average, *_cells(scores, STRIP_METRICS)]


def score_strip(
    scores: Scores,
    before: Scores | None = None,
    caption: str = "",
    kind: LinkKind | None = None,
    key: str = "scores",
) -> None:
    """Each F1 with its change since `before`. The caption says what is scored against what."""
    earlier = None if before is None else score_cells(before, kind)
    _strip(
        key=key, data={"cells": score_cells(scores, kind), "before": earlier, "caption": caption}
    )


def _cells(group: object, metrics: Mapping[str, str]) -> Cells:
    cells = []
    for field, name in metrics.items():
        score = getattr(group, field)
        detail = f"Precision {score.p:.1f}, recall {score.r:.1f}."
        detail = f"Undefined: {score.undefined}" if score.undefined else detail
        f = None if score.undefined else round(score.f, 2)
        cells.append({"name": name, "f": f, "help": f"{GLOSSARY[name]}\n{detail}"})
    return cells
