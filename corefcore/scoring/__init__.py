"""Mention detection, full coreference and partial coreference, scored against gold."""

from corefcore.scoring.comparison import (
    Comparison,
    JudgedLink,
    Judgement,
    score,
    score_document,
)
from corefcore.scoring.counts import Blanc, Metric, PartialScores, Ratio, Scores, TreeMatch

__all__ = [
    "Blanc",
    "Comparison",
    "JudgedLink",
    "Judgement",
    "Metric",
    "PartialScores",
    "Ratio",
    "Scores",
    "TreeMatch",
    "score",
    "score_document",
]
