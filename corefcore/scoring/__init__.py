"""Mention detection, full coreference and partial coreference, scored against gold."""

from corefcore.scoring.comparison import (
    Comparison,
    JudgedLink,
    Judgement,
    align,
    judge_links,
    judge_pair,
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
    "align",
    "judge_links",
    "judge_pair",
    "score",
    "score_document",
]
