from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefcore.core.document import Annotation, Link, Mention, Span
from corefcore.core.forest import hopper_edges
from corefcore.language.layout import Layout
from corefcore.language.parse import Parse
from corefcore.pipeline.trace import Decision, Pass, Trace
from corefcore.views.hierarchy import Hierarchy, hierarchy_view
from corefcore.views.replay import leading_to
from corefcore.views.run import run_view

TEXT = "a b c d e f"
MENTIONS = tuple(Mention(id_, Span.of(2 * n, 2 * n + 1), id_) for n, id_ in enumerate("abcdef"))
PARSE = Parse(TEXT, Layout("newswire", None, ((0, len(TEXT)),)), ())
PASSES = (Pass("s", "Sieve", ""), Pass("p", "Parts", "", "subevent"))


def annotation(hoppers="", links="", kind="subevent"):
    arcs = tuple(Link(kind, *link) for link in links.split())
    return Annotation(MENTIONS, tuple(map(tuple, hoppers.split())), arcs)


def statuses(system, gold, **options):
    view = hierarchy_view(Hierarchy(PARSE, system, gold, **options))
    return {link.parent + link.child: link.status for link in view.links}


def test_links_are_marked_and_hoppers_that_only_gold_has_are_drawn():
    gold = annotation(links="ab bc ad")
    marks = {"ab": "correct", "cb": "reversed", "ef": "spurious", "ad": "missing"}
    assert statuses(annotation(links="ab cb ef"), gold) == marks
    nothing = hierarchy_view(Hierarchy(PARSE, Annotation(), gold))
    assert len(nothing.links) == 3
    assert [hopper.ghost for hopper in nothing.hoppers] == [True] * 4


def test_an_added_link_that_others_imply_is_no_longer_missing():
    assert statuses(annotation(links="ab bc ac"), annotation(links="ac"))["ac"] == "correct"


def test_a_doubtful_link_is_neither_drawn_nor_scored_unless_accepted():
    links = (Link("subevent", "a", "b", 0.9), Link("subevent", "a", "c", 0.55))
    source = Hierarchy(PARSE, Annotation(MENTIONS, links=links), annotation(links="ab"), least=60)
    view = hierarchy_view(source)
    assert [(k.child, k.confidence) for k in (*view.links, *view.hidden)] == [
        ("b", 0.9),
        ("c", 0.55),
    ]
    assert view.scores["Subevents"][0].text == "100.0"
    assert not hierarchy_view(replace(source, accepted=links[1:])).hidden


@pytest.mark.parametrize(
    ("gold", "words"),
    [
        (annotation("be cd", "ac"), "gold links these too"),
        (annotation(links="ac", kind="member"), "as a member link"),
        (annotation(links="ab bc"), "only through another"),
        (annotation("ac"), "as one event"),
        (annotation(links="ef"), "no such link"),
    ],
)
def test_the_walk_never_denies_a_link_that_gold_has(gold, words):
    trace = Trace(annotation("bce"), PASSES, (Decision(1, "subevent", "c", "a", ()),))
    if "through" in words:
        trace = replace(trace, start=annotation())
    (decision,) = run_view("d", PARSE, trace, gold).decisions
    assert decision.gold.verdict == "wrong"
    assert words in decision.gold.reason


pairs = st.lists(st.permutations("abcdef").map(lambda ids: tuple(ids[:2])), max_size=5)


@given(pairs, pairs, st.lists(st.integers(0, 3), min_size=6, max_size=6), pairs)
def test_the_stepper_ends_at_the_hoppers_and_links_of_the_layer(joins, parts, boxes, links):
    decisions = [Decision(0, "coreference", *pair, ()) for pair in joins]
    decisions += [Decision(1, "subevent", *pair, ()) for pair in parts]
    hoppers = ("".join(i for i, b in zip("abcdef", boxes, strict=True) if b == n) for n in range(4))
    layer = annotation(" ".join(hoppers), " ".join(map("".join, links)))
    result = leading_to(layer, Trace(annotation(), PASSES, tuple(decisions))).result
    assert result.hoppers == layer.hoppers
    assert hopper_edges(result, "subevent") == hopper_edges(layer, "subevent")
