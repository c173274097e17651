import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefcore.core.document import Annotation, Mention, Span
from corefcore.scoring import score_document
from corefcore.views.worked import work_out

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
