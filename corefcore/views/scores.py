"""Scores as the cells that scores.js draws."""

from collections.abc import Mapping

from msgspec import Struct

from corefcore.core.document import LinkKind
from corefcore.scoring import Scores
from corefcore.scoring.counts import AVERAGED_METRICS, FULL_METRICS, PARTIAL_METRICS
from corefcore.views.glossary import GLOSSARY

STRIP_METRICS = {name: FULL_METRICS[name] for name in AVERAGED_METRICS} | {"span": "Mentions"}


class ScoreCell(Struct):
    name: str
    f: float | None
    help: str


def score_cells(scores: Scores, kind: LinkKind | None = None) -> list[ScoreCell]:
    """Of full coreference, or of one kind of link."""
    if kind:
        return _cells(getattr(scores, kind), PARTIAL_METRICS)
    average = ScoreCell("AVG", round(scores.average, 2), GLOSSARY["AVG"])
    if "hoppers" not in scores.layers:
        average = ScoreCell("AVG", None, f"{average.help}\nUndefined: gold has no hoppers")
    return [average, *_cells(scores, STRIP_METRICS)]


def _cells(group: object, metrics: Mapping[str, str]) -> list[ScoreCell]:
    cells = []
    for field, name in metrics.items():
        score = getattr(group, field)
        detail = f"Precision {score.p:.1f}, recall {score.r:.1f}."
        detail = f"Undefined: {score.undefined}" if score.undefined else detail
        f = None if score.undefined else round(score.f, 2)
        cells.append(ScoreCell(name, f, f"{GLOSSARY[name]}\n{detail}"))
    return cells
