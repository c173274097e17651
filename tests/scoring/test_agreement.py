import json
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics.agreement import AnnotationTask

from corefcore import write
from corefcore.cli import main
from corefcore.core.document import Annotation, Document, Mention, Span
from corefcore.scoring.agreement import Aspect, document_agreement, pairwise_agreement, side_by_side
from corefcore.scoring.confusions import NO_MENTION, cases
from corefcore.scoring.reliability import reliability
from corefcore.scoring.tables import Table
from tests.workspace.stories import ATTACK, GOLD, STORY, TEXT, annotation, annotations


def test_alpha_gives_krippendorffs_worked_example():
    """Krippendorff (2011), Computing Krippendorff's Alpha-Reliability: nominal, missing data."""
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    units = Counter(
        tuple(None if v == "." else v for v in unit) for unit in zip(*observers, strict=True)
    )
    found = reliability(units)
    assert (round(found.alpha, 3), found.units) == (0.743, 11)


def test_kappa_gives_the_worked_example_with_fourteen_raters():
    """As in Wikipedia's article on Fleiss' kappa: how many raters chose each of five labels."""
    table = [
        (0, 0, 0, 0, 14), (0, 2, 6, 4, 2), (0, 0, 3, 5, 6), (0, 3, 9, 2, 0), (2, 2, 8, 1, 1),
        (7, 7, 0, 0, 0), (3, 2, 6, 3, 0), (2, 5, 3, 2, 2), (6, 5, 2, 1, 0), (0, 2, 2, 3, 7),
    ]  # fmt: skip
    found = reliability(Counter(tuple(Counter(dict(enumerate(row))).elements()) for row in table))
    assert (round(found.kappa, 3), round(found.observed, 3)) == (0.210, 0.378)


@given(st.lists(st.tuples(*[st.sampled_from(["a", "b", "c", None])] * 3), max_size=15))
def test_both_equal_those_of_nltk(rows):
    rows = [("a", "a", "a"), ("b", "c", "b"), *rows]

    def task(rows):
        return AnnotationTask(
            (c, i, x) for i, row in enumerate(rows) for c, x in enumerate(row) if x
        )

    found = reliability(Counter(rows))
    assert found.alpha == pytest.approx(task(rows).alpha())
    assert found.kappa == pytest.approx(task([row for row in rows if None not in row]).pi())


def test_labels_that_are_all_alike_give_no_figure():
    found = reliability({("a", "a"): 5})
    assert (found.alpha, found.kappa, found.observed) == (None, None, 1)


@given(st.tuples(annotations("a"), annotations("b"), st.none() | annotations("c")))
def test_counting_pairs_equals_listing_them(annotated):
    sides = side_by_side(annotated)
    ids = sorted({id_ for side in sides for id_ in side.by_id})
    listed = Counter(
        tuple(s.corefer(a, b) if {a, b} <= s.by_id.keys() else None for s in sides)
        for a, b in combinations(ids, 2)
    )
    assert document_agreement(TEXT, annotated).ratings[Aspect.COREFERENCE] == listed


@given(annotations("a-"), annotations("b-"))
def test_pairwise_agreement_is_symmetric(first, second):
    one_way, other_way = pairwise_agreement(first, second), pairwise_agreement(second, first)
    for name in ("Mentions", "Subevents", "Arguments"):
        assert one_way.figures[name] == pytest.approx(other_way.figures[name])


def test_only_what_both_annotate_counts():
    partial = replace(GOLD.keeping(["Raid", "raid"]), coverage=((0, 24),))
    assert (
        pairwise_agreement(GOLD, partial).scores.muc.f
        == pairwise_agreement(partial, GOLD).scores.muc.f
        == 100
    )
    on_mentions = document_agreement(TEXT, [GOLD, partial]).corrected(Aspect.MENTIONS)
    assert (on_mentions.alpha, on_mentions.units) == (1, 5)


def test_the_command_gives_figures_worked_out_by_hand(tmp_path, capsys):
    versions = {
        "ann": annotation("raid attack"),
        "bob": annotation("raid attack strike", bombing=None),
    }
    for name, version in versions.items():
        write(
            [replace(STORY, annotation=version), replace(STORY, id=name)], tmp_path / f"{name}.json"
        )
    paths = [str(tmp_path / f"{name}.json") for name in versions]
    assert main(["agree", *paths, "--json"]) == 0
    printed = capsys.readouterr()
    found = json.loads(printed.out)
    assert "2 documents that only one annotator has" in printed.err
    # 27 words: both mark 7, one marks another. 21 pairs: both link 1, one links 2 more.
    assert found["mentions"]["alpha"] == pytest.approx(1 - 53 * 1 / (15 * 39))
    assert found["coreference"]["alpha"] == pytest.approx(1 - 41 * 2 / (4 * 38))
    assert (found["subtypes"]["kappa"], found["realis"]["kappa"]) == (1, None)
    assert main(["agree", *paths]) == 0 and "0.461" in capsys.readouterr().out
    assert main(["agree", paths[0]]) == 1 and "two or more" in capsys.readouterr().err


def test_the_confusion_tables_cases():
    sides = [
        annotation("raid attack strike", blast=None),
        annotation("raid attack", killed="Life.Injure"),
    ]

    def confused(aspect):
        return [case.labels for case in cases(sides, aspect) if len(set(case.labels)) > 1]

    assert confused(Aspect.SUBTYPES) == [("Life.Die", "Life.Injure"), (NO_MENTION, ATTACK)]
    assert confused(Aspect.COREFERENCE) == [("one event", "different events")]


def test_annotators_are_compared_whatever_line_ends_their_tools_wrote(tmp_path, capsys):
    for name, text in (("unix", "Raid\n\nA raid."), ("windows", "Raid\r\n\r\nA raid.")):
        raid = Mention("E1", Span.of(text.index("raid"), len(text) - 1), "raid")
        write([Document("d", text, Annotation((raid,)))], tmp_path / f"{name}.json")
    assert main(["agree", *map(str, tmp_path.iterdir()), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["mentions"]["alpha"] == 1


def test_a_count_in_a_csv_table_stays_a_whole_number():
    table = Table(["F1 of", "Documents", "Mentions"], [["a and b", "7", "81.5"]])
    assert table.to_csv().splitlines()[1] == b'"a and b",7,81.5'
