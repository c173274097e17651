"""Fixed places for graph nodes, so that none moves while links come and go."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

Point = tuple[float, float]
Edge = tuple[str, str]

NODE_GAP = 14
GROUP_GAP = 34
ROW_HEIGHT = 72
LEVEL_HEIGHT = 82
STACK_HEIGHT = 48
BRANCH_LENGTH = 46
WIDTH_STEPS = (1, 1.15, 1.3, 1.5, 1.75, 2, 2.5, 3, 4, 6)
WRAPPING_DISCOUNT = 0.72  # a hopper on one row is worth this much smaller type
STACKING_DISCOUNT = 0.9
LEAVES_IN_A_ROW = (12, 6, 4, 2, 1)


@dataclass
class Drawing:
    """Node centres. A leaf in `joints` hangs from that point on a line below its parent."""

    width: float = 0
    height: float = 0
    places: dict[str, Point] = field(default_factory=dict)
    joints: dict[Edge, Point] = field(default_factory=dict)

    def include(self, other: Drawing, left: float, top: float) -> None:
        self.places |= {node: (x + left, y + top) for node, (x, y) in other.places.items()}
        self.joints |= {edge: (x + left, y + top) for edge, (x, y) in other.joints.items()}
        self.width = max(self.width, left + other.width)
        self.height = max(self.height, top + other.height)

    def zoom_to_fit(self, pane: Point) -> float:
        return min(1, pane[0] / max(self.width, 1), pane[1] / max(self.height, 1))


def label_width(label: str) -> float:
    """Roughly, in pixels, for a box around text in the graph's font."""
    lines = label.split("\n")
    return 20 + max(sum(9.5 if c.isupper() or c in "mw" else 7 for c in line) for line in lines)


def lay_out_rows(
    groups: Sequence[Sequence[str]], widths: Mapping[str, float], pane: Point
) -> Drawing:
    """Each group reads left to right, wrapping only if it must; small groups share a row."""

    def attempt(width: float) -> Drawing:
        boxes = ([_box(node, widths[node], ROW_HEIGHT) for node in group] for group in groups)
        return _shelve([_shelve(group, width, NODE_GAP) for group in boxes], width, GROUP_GAP)

    def merit(drawing: Drawing) -> float:
        wraps = any(drawing.places[g[0]][1] != drawing.places[g[-1]][1] for g in groups)
        return drawing.zoom_to_fit(pane) * (WRAPPING_DISCOUNT if wraps else 1)

    return max((attempt(pane[0] * k) for k in WIDTH_STEPS), key=merit)


def lay_out_forest(edges: Iterable[Edge], widths: Mapping[str, float], pane: Point) -> Drawing:
    """Top down. A node stands under its first parent; `widths` gives the order of siblings.

    Leaves that would make a row too wide to read are stacked under their parent instead.
    """
    parent_of = _spanning_parents(edges)
    children: defaultdict[str, list[str]] = defaultdict(list)
    for node in widths:
        if node in parent_of:
            children[parent_of[node]].append(node)
    top_down = [node for node in widths if node in children and node not in parent_of]
    roots = list(top_down)
    for node in top_down:
        top_down.extend(children[node])

    def attempts(leaves_in_a_row: int, sides: int) -> Iterable[Drawing]:
        trees: dict[str, Drawing] = {}
        for node in reversed(top_down):
            leaves = [child for child in children[node] if not children[child]]
            stacked = leaves if len(leaves) > leaves_in_a_row else []
            below = [(c, trees.pop(c)) for c in children[node] if c not in stacked]
            trees[node] = _tree(node, below, stacked, sides, widths)
        forest = sorted((trees[root] for root in roots), key=lambda tree: -tree.height)
        return (_shelve(forest, pane[0] * k, GROUP_GAP) for k in WIDTH_STEPS)

    def merit(drawing: Drawing) -> float:
        stacks = len({parent for parent, _ in drawing.joints})
        return drawing.zoom_to_fit(pane) * STACKING_DISCOUNT ** min(stacks, 3)

    styles = product((2, 1), LEAVES_IN_A_ROW)
    return max((each for sides, limit in styles for each in attempts(limit, sides)), key=merit)


def add_below(drawing: Drawing, widths: Mapping[str, float], pane: Point) -> None:
    """Put loose nodes in rows under a drawing."""
    boxes = [_box(node, width, STACK_HEIGHT) for node, width in widths.items()]
    drawing.include(_shelve(boxes, max(drawing.width, pane[0]), NODE_GAP), 0, drawing.height)


def _spanning_parents(edges: Iterable[Edge]) -> dict[str, str]:
    parent_of: dict[str, str] = {}
    for parent, child in edges:
        root = parent
        while root in parent_of:
            root = parent_of[root]
        if child not in parent_of and root != child:
            parent_of[child] = parent
    return parent_of


def _box(node: str, width: float, height: float) -> Drawing:
    return Drawing(width, height, {node: (width / 2, 0)})


def _shelve(parts: Iterable[Drawing], width: float, gap: float) -> Drawing:
    whole, left, top = Drawing(), 0.0, 0.0
    for part in parts:
        if left and left + part.width > width:
            left, top = 0, whole.height
        whole.include(part, left, top)
        left += part.width + gap
    return whole


def _tree(
    root: str,
    below: list[tuple[str, Drawing]],
    stacked: list[str],
    sides: int,
    widths: Mapping[str, float],
) -> Drawing:
    parts = [subtree for _, subtree in below]
    if stacked:
        parts.insert(len(parts) // 2, _stack(root, stacked, sides, widths))
    row = _shelve(parts, float("inf"), NODE_GAP)
    if stacked:
        middle = row.joints[root, stacked[0]][0]
    else:
        middle = (row.places[below[0][0]][0] + row.places[below[-1][0]][0]) / 2 if below else 0
    half = widths[root] / 2
    tree = Drawing()
    tree.include(_box(root, widths[root], ROW_HEIGHT), max(middle - half, 0), 0)
    if parts:
        tree.include(row, max(half - middle, 0), LEVEL_HEIGHT if below else STACK_HEIGHT + 8)
    return tree


def _stack(parent: str, leaves: list[str], sides: int, widths: Mapping[str, float]) -> Drawing:
    """Leaves hang to the right of a line or, with two sides, to its left and right in turn."""
    lefts = leaves[::2] if sides == 2 else []
    line = max((widths[leaf] + BRANCH_LENGTH for leaf in lefts), default=widths[parent] / 2)
    stack = Drawing(line, (len(leaves) - 1) // sides * STACK_HEIGHT + ROW_HEIGHT)
    for index, leaf in enumerate(leaves):
        x = line + (-1 if leaf in lefts else 1) * (BRANCH_LENGTH + widths[leaf] / 2)
        y = index // sides * STACK_HEIGHT
        stack.places[leaf], stack.joints[parent, leaf] = (x, y), (line, y)
        stack.width = max(stack.width, x + widths[leaf] / 2)
    return stack
