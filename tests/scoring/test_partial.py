"""The claims of Araki, Hovy and Mitamura (2014), on a structure like their example."""

import tracemalloc

import pytest
from hypothesis import given

from corefcore.core.document import LINK_KINDS
from corefcore.core.forest import hopper_edges, with_direct_links
from corefcore.scoring import Comparison, Ratio, score_document
from corefcore.scoring.counts import PARTIAL_METRICS
from corefcore.scoring.partial import partial_scores
from corefcore.scoring.properties import LINKS, property_curves, property_table
from tests.scoring.annotations import annotation, annotations

HOPPERS = "E4 | E5 | E6 E7 | E8 | E9 | E11 | E12 | E13 | E14"
TREE = "E7>E4 E4>E5 E7>E8 E8>E9 E7>E11 E11>E12 E7>E13 E13>E14"
GOLD = annotation(HOPPERS, TREE)


def subevent(links, gold=GOLD, hoppers=HOPPERS):
    return score_document(gold, annotation(hoppers, links)).subevent


def statuses(links):
    judged = Comparison(GOLD, annotation(HOPPERS, links)).judge_links()
    return [(k.status, k.parent, k.child) for k in judged]


def test_systems_a_b_and_c_score_the_same():
    a, b, c = subevent("E6>E8"), subevent("E7>E8"), subevent("E6>E8 E7>E8")
    assert a == b == c
    assert (a.mucp.p, a.mucp.r) == (100, 12.5)


def test_a_link_that_holds_only_by_transitivity_is_wrong():
    assert subevent("E7>E14").mucp.f == 0
    assert ("spurious", "E6", "E14") in statuses("E7>E14")


def test_a_reversed_link_is_wrong():
    assert subevent("E8>E7").mucp.f == subevent("E8>E7").nstmp.f == 0
    assert subevent("E8>E7").blancp.f < subevent("E7>E8").blancp.f
    judged = statuses("E8>E7")
    assert judged[0] == ("reversed", "E8", "E6")
    assert [status for status, _, _ in judged[1:]] == ["missing"] * 7


def test_sibling_f1_puts_d_above_e_where_mucp_cannot():
    d, e = subevent("E6>E8 E6>E11"), subevent("E8>E9 E11>E12")
    assert d.mucp.f == e.mucp.f
    assert d.sibling.f > e.sibling.f == 0


@pytest.mark.parametrize("gold", ["a>b b>c", "a>b a>c"])
def test_an_extra_link_costs_precision_and_cancels_no_right_one(gold):
    mucp = subevent("a>b b>c a>c", annotation("a | b | c", gold), "a | b | c").mucp
    assert (mucp.p, mucp.r) == (pytest.approx(200 / 3), 100)


def test_a_link_that_follows_from_others_is_spurious_unless_the_links_are_reduced():
    assert ("spurious", "E6", "E14") in statuses(f"{TREE} E7>E14")
    assert with_direct_links(annotation(HOPPERS, f"{TREE} E7>E14 E6>E5")) == GOLD


@given(annotations("g", places=8), annotations("s", places=8))
def test_siblings_are_the_pairs_with_a_common_parent(gold, system):
    def pairs(side):
        edges = hopper_edges(side, "subevent")
        return {frozenset((a, b)) for p, a in edges for q, b in edges if p == q and a != b}

    twin = Comparison(gold, system).hopper_twin
    common = pairs(gold) & {frozenset(map(twin.get, pair)) for pair in pairs(system)}
    expected = Ratio.of(len(common), len(pairs(gold)), len(pairs(system)), "")
    assert score_document(gold, system).subevent.sibling == expected


def test_a_huge_family_takes_little_memory():
    edges, same = {(0, child) for child in range(1, 5000)}, {node: node for node in range(5000)}
    tracemalloc.start()
    sibling = partial_scores(edges, edges, (5000, 5000), same, "subevent").sibling
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sibling.r_num == sibling.p_den == 4999 * 4998 // 2
    assert peak < 20e6


def test_a_worked_example_with_twinless_hoppers():
    gold = annotation("a | b | c | d", "a>b a>c c>d")
    scores = subevent("a>b a>x", gold, hoppers="a | b | c | x")
    assert (scores.mucp.r_num, scores.mucp.r_den, scores.mucp.p_den) == (1, 3, 2)
    apart = scores.blancp.non_links
    assert (apart.r_num, apart.r_den, apart.p_den) == (4, 9, 10)
    assert scores.nstmp.f == 50  # a and b, of gold's four nodes


def test_a_child_with_two_parents_hangs_under_the_first():
    gold = annotation("a | b | c", "a>c b>c")
    assert subevent("a>c", gold, "a | b | c").nstmp.nodes.r_num == 2
    assert subevent("b>c", gold, "a | b | c").nstmp.nodes.r_num == 1


def test_subevent_and_member_links_are_scored_apart():
    scores = score_document(annotation("a | b", members="a>b"), annotation("a | b", "a>b"))
    assert scores.member.mucp.r_num == scores.subevent.mucp.p_num == 0


def test_a_missing_link_names_the_hopper_that_the_system_lacks_by_gold_id():
    (link,) = Comparison(annotation("a | b", "a>b"), annotation("a")).judge_links()
    assert (link.status, link.parent, link.child, link.gold_child) == ("missing", "a", None, "b")


def test_without_links_there_is_nothing_to_count():
    scores = subevent("", annotation("a | b"), "a | b")
    assert all(getattr(scores, name).undefined for name in PARTIAL_METRICS)


@given(annotations())
def test_identity(gold):
    scores = score_document(gold, gold)
    for kind in LINK_KINDS:
        for name in PARTIAL_METRICS:
            metric = getattr(getattr(scores, kind), name)
            assert metric.undefined or metric.f == pytest.approx(100)


@pytest.mark.parametrize("ignore_types", [False, True])
@given(gold=annotations("g", places=8), system=annotations("s", places=8))
def test_symmetry(ignore_types, gold, system):
    forth = score_document(gold, system, ignore_types)
    back = score_document(system, gold, ignore_types)
    for kind in LINK_KINDS:
        for name in PARTIAL_METRICS:
            one, other = (getattr(getattr(scores, kind), name) for scores in (forth, back))
            assert (one.f, one.p) == pytest.approx((other.f, other.r))


@given(annotations("g", places=8), annotations("s", places=8))
def test_the_links_judged_correct_are_those_that_mucp_counts(gold, system):
    links = Comparison(gold, system).judge_links()
    judged = [link.status for link in links if link.kind == "subevent"]
    mucp = score_document(gold, system).subevent.mucp
    assert judged.count("correct") == mucp.r_num
    assert sum(status in ("correct", "reversed", "missing") for status in judged) == mucp.r_den
    assert sum(status in ("correct", "reversed", "spurious") for status in judged) == mucp.p_den


def test_the_experiment_gives_the_posters_table():
    findings = property_table()
    assert len(findings) == 15
    assert [finding.verdict for finding in findings] == [finding.poster for finding in findings]
    assert {point.lowest for point in property_curves() if point.links == LINKS} == {100}
