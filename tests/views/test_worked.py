import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefcore.core.document import Annotation, Link, Mention, Span
from corefcore.scoring import score_document
from corefcore.views.worked import work_out, work_out_trees

MENTIONS = tuple(Mention(str(n), Span.of(2 * n, 2 * n + 1)) for n in range(7))


@st.composite
def groupings(draw):
    boxes = [draw(st.integers(0, 6)) for _ in MENTIONS]
    hoppers = (tuple(str(n) for n, box in enumerate(boxes) if box == b) for b in set(boxes))
    return Annotation(MENTIONS, tuple(hoppers))


@given(groupings(), groupings())
def test_the_terms_shown_add_up_to_the_scorers_numerators(gold, system):
    workings = work_out(gold, system, score_document(gold, system))
    for line in (*workings["MUC"], *workings["B³"], *workings["CEAFe"]):
        assert sum(top / bottom for top, bottom in line.terms) == pytest.approx(line.top)


@st.composite
def forests(draw):
    order = draw(st.permutations([mention.id for mention in MENTIONS]))
    parents = {id_: draw(st.sampled_from([None, *order[:n]])) for n, id_ in enumerate(order)}
    links = (Link("subevent", parent, child) for child, parent in parents.items() if parent)
    return Annotation(MENTIONS, links=tuple(links))


@given(forests(), forests())
def test_what_is_named_is_what_the_scorer_counts(gold, system):
    workings = work_out_trees(gold, system, score_document(gold, system))
    for name in ("MUCp", "NSTMp", "Sibling"):
        assert len(workings[name][0].counted) == workings[name][0].top
