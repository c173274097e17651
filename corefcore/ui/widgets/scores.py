"""The strip of scores that stands above a document."""

from corefcore.core.document import LinkKind
from corefcore.scoring import Scores
from corefcore.ui.runtime.components import component
from corefcore.views.scores import ScoreCell, score_cells

_strip = component("scores.js")


def score_strip(
    scores: Scores,
    before: Scores | None = None,
    caption: str = "",
    kind: LinkKind | None = None,
) -> None:
    """Each F1 with its change since `before`. The caption says what is scored against what."""
    earlier = None if before is None else score_cells(before, kind)
    cell_strip(score_cells(scores, kind), caption, earlier)


def cell_strip(cells: list[ScoreCell], caption: str, before: list[ScoreCell] | None = None) -> None:
    _strip({"cells": cells, "before": before, "caption": caption}, key="scores")
