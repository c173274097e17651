"""Marks that were worked out by hand, and the words for each mistake."""

from dataclasses import replace

import pytest

from corefcore.core.document import Annotation, Link
from corefcore.workspace.exercises.marking import Fault, mark
from corefcore.workspace.exercises.questions import questions_about
from corefcore.workspace.exercises.records import Task, Work
from corefcore.workspace.exercises.setting import Plan, make_exercise
from corefcore.workspace.scheme_files import rich_ere_scheme
from tests.inline import marked, resolver
from tests.workspace.exercises.lessons import RAID, STORM


def marks(task, document, annotation=None, choices=(), scheme=None, **changes):
    def ask(document):
        return questions_about(document, resolver("same-lemma"), resolver("same-lemma").sieves)

    exercise, (solution,) = make_exercise(Plan("Test", task, scheme=scheme), [document], ask)
    (sheet,) = exercise.sheets
    return mark(
        exercise, sheet, solution, Work(annotation or replace(sheet.given, **changes), choices)
    )


def said(found):
    return [(mistake.fault, mistake.what) for mistake in found.mistakes]


def test_finding():
    gold = marked("The {raid||a} at the shed {hurt} two. After the {attack||a}, men {fled}.")
    own = marked("The {raid} at the {shed} {hurt two}. After the attack, men fled.")
    found = marks(Task.FIND, gold, own.annotation)
    assert found.score == pytest.approx(100 * 2 * (1 + 2 * 4 / 12) / (4 + 3))
    assert said(found) == [
        (Fault.EXTRA, "“shed” is no event in gold"),
        (Fault.SPAN, "Gold marks “hurt”, not “hurt two”"),
        (Fault.MISSED, "“attack” names an event"),
        (Fault.MISSED, "“fled” names an event"),
    ]
    assert "the same event as “raid”" in found.mistakes[2].why


def test_a_word_with_two_types_is_one_event_unless_types_are_asked_for():
    gold = marked("A {murder|Life.Die}.")
    (die,) = gold.annotation.mentions
    both = Annotation((die, replace(die, id="m2", subtype="Conflict.Attack")))
    gold, own = replace(gold, annotation=both), marked("A {murder|Life.Injure}.").annotation
    assert (marks(Task.FIND, gold, own).score, said(marks(Task.FIND, gold, own))) == (100, [])
    typed = marks(Task.FIND, gold, own, scheme=rich_ere_scheme())
    assert typed.score == 0
    assert {mistake.fault for mistake in typed.mistakes} == {Fault.TYPE, Fault.MISSED}
    assert rich_ere_scheme().type_named("Life.Injure").description in typed.mistakes[0].why


def test_text_that_gold_does_not_cover_is_not_marked():
    gold = marked("Men {fled}. Police came.")
    gold = replace(gold, annotation=replace(gold.annotation, coverage=((0, 9),)))
    found = marks(Task.FIND, gold, marked("Men {fled}. Police {came}.").annotation)
    assert (found.score, found.mistakes) == (100, ())


def test_grouping():
    assert marks(Task.GROUP, RAID).score == 0
    found = marks(Task.GROUP, RAID, hoppers=(("E1", "E2", "E4"),))
    assert found.score == pytest.approx(100 / 3)
    assert found.tally == "1 right; gold has 3 pairs, the answer 3"
    assert said(found) == [
        (Fault.SPLIT, "“raid” and “attack” are one event"),
        (Fault.MERGED, "“raid” and “raid” are different events"),
    ]
    assert "the occasion is not" in found.mistakes[1].why


def test_a_part_grouped_with_its_whole_is_explained_by_gold_s_link():
    document = replace(
        RAID, annotation=replace(RAID.annotation, links=(Link("subevent", "m1", "m4"),))
    )
    (mistake,) = marks(Task.GROUP, document, hoppers=(("E1", "E2", "E3", "E4"),)).mistakes
    assert mistake.why.startswith("The later is only a part of the earlier")


def test_building():
    links = Link("subevent", "E1", "E2"), Link("subevent", "E2", "E3"), Link("subevent", "E2", "E4")
    found = marks(Task.HIERARCHY, STORM, links=links)
    assert found.score == pytest.approx(100 / 3)
    assert said(found) == [
        (Fault.KIND, "“gale” is one instance of “storms”"),
        (Fault.MISSED, "“crushed” is a part of “felled”"),
        (Fault.EXTRA, "“crushed” is not directly a part of “gale”"),
    ]
    upside_down = marks(Task.HIERARCHY, STORM, links=(Link("member", "E2", "E1"),))
    assert [m.fault for m in upside_down.mistakes] == [Fault.REVERSED, Fault.MISSED, Fault.MISSED]


def test_predicting():
    """The last “raid” is linked wrongly, so that pair is not asked."""
    document = marked("A {raid||a} began. The {raid||a} ended. An {attack} and a {raid} came.")
    right = marks(Task.SIEVES, document, choices=(0, 1, 1))
    assert (right.score, right.mistakes) == (100, ())
    found = marks(Task.SIEVES, document, choices=(1, 0, -1))
    assert (found.score, found.tally) == (0, "0 of 3 pairs right")
    assert [m.fault for m in found.mistakes] == [Fault.SIEVE, Fault.SIEVE, Fault.BLANK]
    assert "links it" in found.mistakes[0].why and "turns it down" in found.mistakes[1].why
