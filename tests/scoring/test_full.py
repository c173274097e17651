import random
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefcore.core.document import Annotation, Document, Mention, Span
from corefcore.scoring import Comparison, Scores, matching, score, score_document
from corefcore.scoring.counts import FULL_METRICS, MENTION_METRICS
from corefcore.support.errors import CorefcoreError
from tests.scoring.annotations import annotation, annotations, mention


def test_a_perfect_answer_of_singletons_has_no_muc_and_averages_75():
    gold = annotation("a | b | c")
    scores = score_document(gold, gold)
    assert scores.muc.undefined == "neither side has any coreference links"
    assert (scores.muc.f, scores.blanc.f, scores.average) == (0, 100, 75)
    assert scores.perfect
    for other in ("a b | c", "a | b", "a | b | c | d"):
        assert not score_document(gold, annotation(other)).same_hoppers
    assert not score_document(gold, annotation("a | b | c", "a>b")).perfect


def test_lea_gives_the_worked_example_of_moosavi_and_strube():
    scores = score_document(annotation("a b c | d e f g"), annotation("a b | c d | f g h i"))
    assert scores.lea.r == pytest.approx(100 * (3 * 1 / 3 + 4 * 1 / 6) / 7)  # 0.24
    assert scores.lea.p == pytest.approx(100 * (2 * 1 + 2 * 0 + 4 * 1 / 6) / 8)  # 0.33
    assert scores.conll == pytest.approx((40 + 45.4545 + 52) / 3, abs=0.001)


def test_in_lea_only_a_singleton_matches_a_singleton():
    lea = score_document(annotation("a | b | c"), annotation("a | b c")).lea
    assert (lea.r_num, lea.p_num, lea.r_den) == (1, 1, 3)


@given(annotations("g"), annotations("s"))
def test_leaving_out_singletons_is_scoring_without_them(gold, system):
    linked = (s.keeping(i for h in s.hoppers if h[1:] for i in h) for s in (gold, system))
    ours, expected = Comparison(gold, system, singletons=False).scores(), score_document(*linked)
    assert all(getattr(ours, name) == getattr(expected, name) for name in FULL_METRICS)
    assert ours.span == score_document(gold, system).span


def test_an_untyped_system_is_matched_on_spans():
    untyped = Annotation((mention("a", "Other.Event"),), layers=frozenset({"mentions", "hoppers"}))
    scores = score([Document("d", "", annotation("a"))], [Document("d", "", untyped)])
    assert (scores.bcub.f, "Types are ignored" in scores.notes[0]) == (100, True)


def test_a_wrong_link_makes_muc_a_true_zero():
    muc = score_document(annotation("a | b"), annotation("a b")).muc
    assert (muc.undefined, muc.p_defined, muc.r_defined, muc.f) == (None, True, False, 0)


def test_only_the_text_that_gold_covers_is_scored():
    gold = annotation("a b", coverage=((0, 30),))
    system = annotation("a b y | z")
    assert score_document(gold, system).average == 100
    assert Comparison(gold, system).judge_pair("a", "y").verdict == "outside"


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9))), st.integers(0, 9))
def test_coverage_may_be_unordered_and_overlap(stretches, at):
    covered = Annotation(coverage=tuple(stretches)).covers(Span.of(at, at + 1))
    assert covered == any(start <= at < end for start, end in stretches)


def test_only_the_layers_that_gold_has_are_scored():
    gold = annotation("a | b", layers=frozenset({"mentions", "types"}))
    scores = score_document(gold, annotation("a b", subevents="a>b"))
    assert scores.layers == {"mentions", "types"}
    assert scores.span_type.f == 100
    assert scores.bcub.undefined == scores.blanc.undefined == "gold does not annotate hoppers"
    assert scores.span_realis.undefined == "gold does not annotate realis"
    assert scores.subevent.nstmp.undefined == "gold does not annotate subevents"


def test_types_are_ignored_on_request_or_where_gold_has_none():
    gold, system = Annotation((mention("a", "Life.Die"),)), annotation("a")
    assert Comparison(gold, system).twin == {}
    assert Comparison(gold, system, ignore_types=True).twin == {"a": "a"}
    assert Comparison(replace(gold, layers=frozenset({"mentions"})), system).twin == {"a": "a"}


def test_types_in_another_script_differ():
    gold, system = (Annotation((mention("a", subtype),)) for subtype in ("攻击", "死亡"))
    assert score_document(gold, system).span_type.f == 0


def test_overlap_earns_credit_for_detection_but_not_for_coreference():
    gold, system = (Annotation((Mention("m", Span.of(0, end)),)) for end in (4, 12))
    scores = score_document(gold, system)
    assert (scores.span.f, scores.exact.f, scores.bcub.f) == (50, 0, 0)


def test_links_are_judged_with_a_reason():
    gold, system = annotation("a b | c"), annotation("a b c d")
    verdicts = [Comparison(gold, system).judge_pair("a", other) for other in "bcd"]
    assert [judged.verdict for judged in verdicts] == ["right", "wrong", "wrong"]
    assert "different hoppers" in verdicts[1].reason
    assert "“d”" in verdicts[2].reason


def test_gold_without_annotation_is_refused():
    with pytest.raises(CorefcoreError, match="no gold document has annotation"):
        score([Document("d", "text")], [])


@given(annotations("g"), annotations("s"))
def test_swapping_the_sides_swaps_precision_and_recall(gold, system):
    forth, back = score_document(gold, system), score_document(system, gold)
    for name in {*MENTION_METRICS, *FULL_METRICS} - {"blanc"}:
        assert getattr(forth, name).p == pytest.approx(getattr(back, name).r)
        assert 0 <= getattr(forth, name).f <= 100 + 1e-9


@given(annotations("g"), annotations("s"))
def test_pooling_a_document_with_itself_changes_no_percentage(gold, system):
    one = score_document(gold, system)
    assert Scores() + one == one
    assert (one + one).average == pytest.approx(one.average)
    assert (one + one).subevent.nstmp.f == pytest.approx(one.subevent.nstmp.f)


@given(st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 4)), st.integers(1, 9)))
def test_the_matching_is_the_best_there_is(weights):
    best = max(sum(weights.get(c, 0) for c in enumerate(order)) for order in permutations(range(5)))
    assert matching.best_total(weights, matching.components(weights)) == best


def test_a_tangle_goes_to_scipy_and_gets_the_same_total(monkeypatch):
    chance = random.Random(0)
    weights = {(row, column): chance.random() for row in range(11) for column in range(11)}
    with_scipy = matching.best_matching(weights)
    monkeypatch.setattr(matching, "MOST_STATES", 2**11)
    assert sorted(matching.best_matching(weights)) == sorted(with_scipy)


def test_ties_in_a_tangle_fall_the_same_way_from_either_side():
    cells = random.Random(0).sample([(r, c) for r in range(30) for c in range(30)], 200)
    forth = matching.match_by_position(dict.fromkeys(cells, 1))
    back = matching.match_by_position({(column, row): 1 for row, column in cells})
    assert forth == {row: column for column, row in back.items()}
