"""The strip of scores that stands above a document."""

from corefcore.core.document import LinkKind
from corefcore.scoring import Scores
from corefcore.ui.runtime.components import component
from corefcore.views.scores import score_cells

_strip = component("scores.js")


def score_strip(
    scores: Scores,
    before: Scores | None = None,
    caption: str = "",
    kind: LinkKind | None = None,
    key: str = "scores",
) -> None:
    """Each F1 with its change since `before`. The caption says what is scored against what."""
    earlier = None if before is None else score_cells(before, kind)
    _strip({"cells": score_cells(scores, kind), "before": earlier, "caption": caption}, key=key)
