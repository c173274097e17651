import numpy as np
import pytest
from hypothesis import given
from scipy.stats import ttest_rel

from corefcore.analysis.significance import bootstrap_interval, differences, paired_t_test
from corefcore.analysis.tally import MEASURES, from_row, to_row
from corefcore.scoring import Scores, score_document
from tests.scoring.annotations import annotation, annotations

GOLD = annotation("a b c | d e")
PERFECT, FAIR, POOR = (
    score_document(GOLD, annotation(hoppers))
    for hoppers in ("a b c | d e", "a b | c | d e", "a | b | c d | e")
)


@given(annotations("g"), annotations("s"))
def test_scores_survive_as_a_row_of_counts(gold, system):
    scores = score_document(gold, system)
    assert from_row(to_row(scores), scores) == scores


@given(annotations("g"), annotations("s"))
def test_arrays_of_counts_give_the_figures_that_the_counts_give_one_by_one(gold, system):
    each = [score_document(gold, system), POOR, Scores()]
    together = from_row(np.array([to_row(scores) for scores in each], float).T, each[0])
    for measure in MEASURES.values():
        assert measure(together).tolist() == [measure(scores) for scores in each]


def test_the_t_test_is_scipys():
    first, second = [61.0, 70.5, 48.2, 90.0, 55.5], [63.0, 69.0, 55.1, 93.5, 58.0]
    expected = ttest_rel(second, first)
    assert paired_t_test(first, second) == pytest.approx((expected.statistic, expected.pvalue))


def test_the_interval_holds_the_score_and_narrows_with_more_documents():
    few, many = [PERFECT, FAIR, POOR] * 2, [PERFECT, FAIR, POOR] * 30
    (low, high), (closer_low, closer_high) = bootstrap_interval(few), bootstrap_interval(many)
    assert low < closer_low < sum(few, Scores()).average < closer_high < high
    assert bootstrap_interval(few) == (low, high)


def test_a_steady_gain_is_significant_and_a_mixed_one_is_not():
    (steady,) = differences([POOR, FAIR] * 8, [FAIR, PERFECT] * 8)
    assert steady.p < 0.001
    assert 0 < steady.interval[0] < steady.change < steady.interval[1]
    (mixed,) = differences([POOR, FAIR] * 8, [FAIR, POOR] * 8)
    assert mixed.p == pytest.approx(1)
    assert mixed.interval[0] < 0 < mixed.interval[1]


def test_one_document_or_equal_runs_allow_no_test():
    (single,) = differences([POOR], [FAIR])
    assert (single.interval, single.p) == (None, None)
    (equal,) = differences([POOR, FAIR], [POOR, FAIR])
    assert (equal.interval, equal.p) == ((0, 0), None)
