from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from corefcore.views.graph_layout import lay_out_rows
from corefcore.views.graphs import PANE

NODE_HEIGHT = 46  # two lines of text
widths = st.lists(st.integers(40, 160), min_size=2, max_size=25).map(
    lambda values: {str(index): width for index, width in enumerate(values)}
)


def assert_nothing_overlaps(drawing, widths):
    for (a, (ax, ay)), (b, (bx, by)) in combinations(drawing.places.items(), 2):
        assert abs(ay - by) >= NODE_HEIGHT or abs(ax - bx) >= (widths[a] + widths[b]) / 2


@given(widths, st.integers(1, 8))
def test_a_hopper_reads_in_order(widths, count):
    groups = [group for start in range(count) if (group := list(widths)[start::count])]
    drawing = lay_out_rows(groups, widths, PANE)
    assert_nothing_overlaps(drawing, widths)
    for group in groups:
        assert group == sorted(group, key=lambda node: drawing.places[node][::-1])
