from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefcore.analysis.changes import Changes, changes
from corefcore.analysis.groups import GROUPINGS, error_rows, matching, ranked_groups
from corefcore.analysis.mistakes import Cause, Why
from corefcore.analysis.repair import repaired, scores_without
from corefcore.analysis.tally import to_row
from corefcore.core.document import Argument, Span
from tests.analysis.toy import assert_perfect, decided, labels, run_of
from tests.scoring.annotations import annotations

TEXT = "raid1 big blast fee\nraid2 arrest1 died\nrain\nrain\nraid3 death voyage arrest2"


def errors_of(gold, system):
    run = run_of(labels(TEXT, *gold.split(";")), labels(TEXT, *system.split(";")), TEXT)
    return [(error.kind, error.cause) for error in run.errors]


@st.composite
def noisy(draw, prefix):
    """Random annotation with some spans stretched, and realis values."""
    drawn = draw(annotations(prefix))
    mentions = (
        replace(
            mention,
            span=Span.of(
                mention.span.start, mention.span.end + draw(st.sampled_from([0, 0, 0, 2, 8]))
            ),
            realis=draw(st.sampled_from(["Actual", "Actual", "Other"])),
        )
        for mention in drawn.mentions
    )
    return replace(drawn, mentions=tuple(mentions))


@st.composite
def runs(draw):
    """Imported or traced, typed or not, against gold that may cover only part of the text."""
    gold = replace(draw(noisy("g")), coverage=draw(st.sampled_from([None, ((0, 50), (80, 200))])))
    system = draw(noisy("s"))
    if draw(st.booleans()):
        links = [
            (0, draw(st.sampled_from(hopper[:index])), hopper[index])
            for hopper in system.hoppers
            for index in range(1, len(hopper))
        ]
        system = decided(replace(system, hoppers=()), *draw(st.permutations(links)))
    return run_of(gold, system, typed=draw(st.booleans()))


@given(runs())
def test_fixing_every_listed_error_gives_a_perfect_score(run):
    assert_perfect(scores_without(run, run.errors))


@given(runs())
def test_fixing_nothing_changes_no_score(run):
    output = run.outputs["doc"]
    rebuilt = output.case.key.compare(repaired(run.diagnosis("doc"), ())).scores()
    assert to_row(rebuilt) == pytest.approx(to_row(output.scores))


@given(annotations("g"), annotations("s"))
def test_there_is_one_missed_link_per_missing_spanning_tree_edge(gold, system):
    run = run_of(gold, system, typed=False)
    kinds, muc = [error.kind for error in run.errors], run.scores.muc
    assert kinds.count("missed link") == muc.r_den - muc.r_num
    assert kinds.count("wrong link") == muc.p_den - muc.p_num


@given(runs(), st.sampled_from(list(GROUPINGS)))
def test_groups_share_out_the_errors_and_come_largest_gain_first(run, grouping):
    groups = ranked_groups(run, grouping)
    assert sorted(id(e) for group in groups for e in group.errors) == sorted(map(id, run.errors))
    assert [group.gain for group in groups] == sorted((g.gain for g in groups), reverse=True)


@pytest.mark.parametrize(
    ("gold", "system", "kind", "cause"),
    [
        ("raid1 | fee", "raid1", "missed trigger", Cause.MISSED),
        ("raid1", "raid1 | fee", "spurious trigger", Cause.SPURIOUS),
        ("died", "died | died/Life.Die", "spurious trigger", Cause.EXTRA_TAG),
        ("died", "died/Life.Die", "mistyped trigger", Cause.SUBTYPE),
        ("big_blast raid1", "blast raid1", "misplaced trigger", Cause.SPAN),
        ("raid1 | raid2", "raid1 raid2", "wrong link", Cause.SAME_LEMMA),
        ("raid1 | fee", "raid1 fee", "wrong link", Cause.OTHER_WORDS),
        ("raid1 raid2", "raid1 | raid2", "missed link", Cause.SPLIT_LEMMA),
        ("died death", "died | death", "missed link", Cause.RELATED),
        ("fee voyage", "fee | voyage", "missed link", Cause.LITTLE_IN_COMMON),
        ("raid1 | blast; raid1>blast", "raid1 | blast", "missed hierarchy link", Cause.LINK_MISSED),
        (
            "raid1 | blast",
            "raid1 | blast; raid1>blast",
            "spurious hierarchy link",
            Cause.LINK_SPURIOUS,
        ),
        (
            "fee | died; fee>died",
            "fee | died; died>fee",
            "reversed hierarchy link",
            Cause.LINK_REVERSED,
        ),
    ],
)
def test_each_mistake_is_one_error_with_its_cause(gold, system, kind, cause):
    assert errors_of(gold, system) == [(kind, cause)]


def test_a_link_lost_with_its_trigger_has_the_triggers_cause():
    assert errors_of("raid1 raid2", "raid1") == [
        ("missed trigger", Cause.MISSED),
        ("missed link", Cause.MISSED),
    ]


@pytest.mark.parametrize(
    ("system", "cause"), [("fee>blast", Cause.WRONG_PARENT), ("raid1>blast", Cause.TOO_HIGH)]
)
def test_a_wrong_parent_is_two_errors_with_one_cause(system, cause):
    hoppers = "raid1 | blast | fee | died; raid1>died"
    assert errors_of(f"{hoppers} died>blast", f"{hoppers} {system}") == [
        ("spurious hierarchy link", cause),
        ("missed hierarchy link", cause),
    ]


def test_merging_an_event_with_its_part_is_named():
    assert ("wrong link", Cause.PART) in errors_of("raid1 | blast; raid1>blast", "raid1 blast")


def test_a_shared_argument_is_something_in_common():
    system = labels(TEXT, "fee | voyage")
    place = (Argument("Place", Span.of(0, 1), "Oslo"),)
    system = replace(system, mentions=tuple(replace(m, arguments=place) for m in system.mentions))
    (error,) = run_of(labels(TEXT, "fee voyage"), system, TEXT).errors
    assert (error.cause, error.distance) == (Cause.SHARED_ARGUMENT, 4)


def test_a_wrong_link_names_its_sieve_and_step():
    start = labels(TEXT, "raid1 | raid2 | raid3")
    trace = decided(start, (0, "raid1", "raid2"), (1, "raid2", "raid3"))
    (error,) = run_of(labels(TEXT, "raid1 raid2 | raid3"), trace, TEXT).errors
    assert error.why == Why("toy: looks alike", "Second", step=2, brief="toy: looks alike")


def test_a_link_through_an_unscored_sentence_is_still_blamed_on_its_sieve():
    gold = labels(TEXT, "raid1 | raid3", coverage=((0, 10), (TEXT.index("raid3"), len(TEXT))))
    trace = decided(
        labels(TEXT, "raid1 | raid2 | raid3"), (0, "raid1", "raid2"), (1, "raid2", "raid3")
    )
    (error,) = run_of(gold, trace, TEXT).errors
    assert [end.mention.id for end in error.ends] == ["raid1", "raid3"]
    assert error.why.sieve == "Second"
    assert "not scored" in error.why.detail


def test_a_gain_is_the_score_with_that_cause_alone_fixed():
    gold = labels(TEXT, "raid1 raid2 | arrest1 | arrest2")
    run = run_of(gold, labels(TEXT, "raid1 | raid2 | arrest1 arrest2"), TEXT)
    fixed = run_of(gold, labels(TEXT, "raid1 raid2 | arrest1 arrest2"), TEXT)
    gains = {group.name: group.gain for group in ranked_groups(run)}
    assert gains[Cause.SPLIT_LEMMA.title] == pytest.approx(
        fixed.scores.average - run.scores.average
    )


def test_errors_are_filtered_and_exported_with_their_sentences():
    run = run_of(labels(TEXT, "raid1 raid2 | fee"), labels(TEXT, "raid1 | raid2"), TEXT)
    assert len(matching(run.errors)) == 2
    assert matching(run.errors, ["missed link"]) == matching(run.errors, words="RAID lemma")
    trigger, link = error_rows(run, run.errors)
    assert list(trigger) == list(link)
    assert (link["first_sentence"], link["second_trigger"]) == ("raid1 big blast fee", "raid2")


def test_two_runs_differ_by_what_was_fixed_and_broken():
    gold = labels(TEXT, "raid1 raid2 | arrest1 | arrest2 | fee")
    first = run_of(gold, labels(TEXT, "raid1 | raid2 | arrest1 | arrest2"), TEXT)
    second = run_of(gold, labels(TEXT, "raid1 raid2 | arrest1 arrest2"), TEXT)
    changed = changes(first, second)
    assert [(e.kind, e.triggers) for e in changed.fixed] == [("missed link", "raid – raid")]
    assert [(e.kind, e.triggers) for e in changed.broken] == [("wrong link", "arrest – arrest")]


def test_one_mistake_made_by_different_edges_is_no_change():
    gold, start = labels(TEXT, "raid1 raid2 | raid3 | fee"), labels(TEXT, "raid1 | raid2 | raid3")
    first = run_of(gold, decided(start, (0, "raid1", "raid2"), (0, "raid2", "raid3")), TEXT)
    start = labels(TEXT, "raid1 | raid2 | raid3 | fee")
    second = run_of(gold, decided(start, (0, "raid1", "raid2"), (0, "raid1", "raid3")), TEXT)
    changed = changes(first, second)
    assert [error.kind for error in (*changed.fixed, *changed.broken)] == ["missed trigger"]


@given(runs())
def test_against_gold_itself_every_error_is_fixed(run):
    case = run.outputs["doc"].case
    changed = changes(run, run_of(case.gold, case.gold, typed=case.key.typed))
    assert not changed.broken
    assert {e for e in run.errors if not e.link_kind} <= set(changed.fixed)


@given(runs())
def test_a_run_against_its_own_export_fixes_and_breaks_nothing(run):
    output = run.outputs["doc"]
    noted = tuple(replace(mention, note="exported") for mention in output.whole.mentions)
    export = run_of(
        output.case.gold, replace(output.whole, mentions=noted), typed=output.case.key.typed
    )
    assert changes(run, export) == Changes((), ())
