"""Fixed places for graph nodes, so that none moves while links come and go."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

Point = tuple[float, float]

NODE_GAP = 14
GROUP_GAP = 34
ROW_HEIGHT = 72
STACK_HEIGHT = 48
WIDTH_STEPS = (1, 1.15, 1.3)  # any wider, and a row would not fit the pane in readable type
WRAPPING_DISCOUNT = 0.72  # a hopper on one row is worth this much smaller type


@dataclass
class Drawing:
    """Node centres."""

    width: float = 0
    height: float = 0
    places: dict[str, Point] = field(default_factory=dict)

    def include(self, other: Drawing, left: float, top: float) -> None:
        self.places |= {node: (x + left, y + top) for node, (x, y) in other.places.items()}
        self.width = max(self.width, left + other.width)
        self.height = max(self.height, top + other.height)

    def zoom_to_fit(self, pane: Point) -> float:
        return min(1, pane[0] / max(self.width, 1), pane[1] / max(self.height, 1))


def label_width(label: str) -> float:
    """Roughly, in pixels, for a box around text in the graph's font."""
    return 20 + sum(9.5 if c.isupper() or c in "mw" else 7 for c in label)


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


def add_below(drawing: Drawing, widths: Mapping[str, float], pane: Point) -> None:
    """Put loose nodes in rows under a drawing."""
    boxes = [_box(node, width, STACK_HEIGHT) for node, width in widths.items()]
    drawing.include(_shelve(boxes, max(drawing.width, pane[0]), NODE_GAP), 0, drawing.height)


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
