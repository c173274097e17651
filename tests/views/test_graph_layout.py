from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from corefcore.views.graph_layout import lay_out_forest, lay_out_rows
from corefcore.views.graphs import LARGE_PANE, SMALL_PANE

NODE_HEIGHT = 46  # two lines of text
widths = st.lists(st.integers(40, 160), min_size=2, max_size=25).map(
    lambda values: {str(index): width for index, width in enumerate(values)}
)


def assert_nothing_overlaps(drawing, widths):
    for (a, (ax, ay)), (b, (bx, by)) in combinations(drawing.places.items(), 2):
        assert abs(ay - by) >= NODE_HEIGHT or abs(ax - bx) >= (widths[a] + widths[b]) / 2


@given(widths, st.data())
def test_any_links_even_cycles_are_laid_out_without_overlap(widths, data):
    node = st.sampled_from(list(widths))
    edges = data.draw(st.lists(st.tuples(node, node).filter(lambda e: e[0] != e[1]), max_size=30))
    drawing = lay_out_forest(edges, widths, SMALL_PANE)
    assert_nothing_overlaps(drawing, widths)
    assert {child for _, child in edges} <= set(drawing.places)


@given(widths, st.integers(1, 8))
def test_a_hopper_reads_in_order(widths, count):
    groups = [group for start in range(count) if (group := list(widths)[start::count])]
    drawing = lay_out_rows(groups, widths, SMALL_PANE)
    assert_nothing_overlaps(drawing, widths)
    for group in groups:
        assert group == sorted(group, key=lambda node: drawing.places[node][::-1])


def test_forty_nodes_fit_the_screen_in_readable_type():
    widths = {str(node): 90 for node in range(40)}
    edges = [("0", str(node)) for node in range(1, 22)]
    edges += [(str(1 + node % 3), str(node)) for node in range(22, 40)]
    drawing = lay_out_forest(edges, widths, LARGE_PANE)
    assert drawing.zoom_to_fit(LARGE_PANE) >= 0.7
    assert all(drawing.places[parent][1] < drawing.places[child][1] for parent, child in edges)
