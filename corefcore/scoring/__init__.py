"""Mention detection, full coreference and partial coreference, scored against gold."""

from corefcore.scoring.collection import Key, Match, Rules, score
from corefcore.scoring.comparison import (
    Comparison,
    JudgedLink,
    Judgement,
    score_document,
)
from corefcore.scoring.counts import Blanc, Metric, PartialScores, Ratio, Scores, TreeMatch

__all__ = [
    "Blanc",
    "Comparison",
    "JudgedLink",
    "Judgement",
    "Key",
    "Match",
    "Metric",
    "PartialScores",
    "Ratio",
    "Rules",
    "Scores",
    "TreeMatch",
    "score",
    "score_document",
]
