"""The hopper graph and the hierarchy tree, built with pyvis and drawn by graph.js.

pyvis's own pages refer to a CDN, so only its nodes, its edges and its copy of vis-network are used.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec import Struct

from corefcore.core.document import Annotation, Hopper, LinkKind
from corefcore.pipeline.trace import Trace
from corefcore.support.wording import shorten
from corefcore.views.graph_layout import (
    Drawing,
    Point,
    add_below,
    label_width,
    lay_out_forest,
    lay_out_rows,
)
from corefcore.views.text import Json

SMALL_PANE: Point = (600, 290)
LARGE_PANE: Point = (880, 560)
ARC_HEIGHT, ARC_HEIGHT_PER_PIXEL, MAX_ARC_HEIGHT = 22, 0.06, 44
SHORT_ARC = 150  # a sieve's name would hide it, and so stands above it
TRIGGER_LENGTH = 18
TRIGGERS_IN_A_LABEL = 2
STEM_LENGTH = 4  # enough to tell that "kills" and "killed" are one word


@dataclass(frozen=True)
class TreeEdge:
    id: str
    kind: LinkKind
    parent: str
    child: str


class Graph(Struct):
    nodes: list[Json]
    edges: list[Json]


def vis_script() -> str:
    package = find_spec("pyvis")
    assert package is not None and package.origin is not None
    library = Path(package.origin).parent / "lib" / "vis-9.1.2" / "vis-network.min.js"
    return library.read_text(encoding="utf-8").rpartition("//# sourceMappingURL")[0]


def hopper_graph(trace: Trace, sentence_of: Mapping[str, int]) -> Graph:
    """A node per mention, in rows by final hopper; an edge per link, named by its step."""
    result = trace.result
    labels = {
        mention.id: f"{shorten(mention.text, TRIGGER_LENGTH)} s{sentence_of[mention.id]}"
        for mention in result.in_text_order
    }
    widths = {id_: label_width(label) for id_, label in labels.items()}
    drawing = lay_out_rows([h for h in result.hoppers if len(h) > 1], widths, SMALL_PANE)
    network = _network(labels, drawing, SMALL_PANE)
    links = [
        (f"start {later}", later, earlier)
        for hopper in trace.start.hoppers
        for earlier, later in pairwise(hopper)
    ]
    links += [
        (str(step), decision.mention, decision.antecedent)
        for step, decision in enumerate(trace.decisions, 1)
        if decision.kind == "coreference"
    ]
    for id_, mention, antecedent in links:
        ends = drawing.places[mention], drawing.places[antecedent]
        short = math.dist(*ends) < SHORT_ARC
        network.add_edge(mention, antecedent, id=id_, smooth=_arc(*ends), short=short)
    return Graph(network.nodes, network.edges)


def tree_graph(labels: Mapping[str, str], edges: Sequence[TreeEdge], pane: Point) -> Graph:
    """A node per label. A stacked child's edge starts at a joint, whose `trunk` is the parent."""
    widths = {node: label_width(label) for node, label in labels.items()}
    drawing = lay_out_forest(((edge.parent, edge.child) for edge in edges), widths, pane)
    network = _network(labels, drawing, pane)
    joined: set[frozenset[str]] = set()
    for edge in edges:
        start, ends = edge.parent, frozenset((edge.parent, edge.child))
        if joint := drawing.joints.pop((edge.parent, edge.child), None):
            start = f"joint {edge.id}"
            network.add_node(start, x=joint[0], y=joint[1], joint=True)
        drop = drawing.places[edge.child][1] - drawing.places[edge.parent][1]
        smooth: Json | bool = {"type": "cubicBezier", "forceDirection": "vertical"}
        if joint:
            smooth = False
        elif drop <= 0 or ends in joined or drop > 100:
            smooth = {"type": "curvedCW", "roundness": 0.2}  # round whatever lies between
        trunk = edge.parent if joint else None
        network.add_edge(start, edge.child, id=edge.id, kind=edge.kind, trunk=trunk, smooth=smooth)
        joined.add(ends)
    return Graph(network.nodes, network.edges)


def hopper_label(annotation: Annotation, hopper: Hopper) -> str:
    """Its name or first distinct triggers, one to a line, and how many mentions it has."""
    texts = [annotation.by_id[id_].text or id_ for id_ in hopper]
    distinct = list({text[:STEM_LENGTH].casefold(): text for text in reversed(texts)}.values())
    distinct.sort(key=texts.index)
    names = [name for id_, name in annotation.hopper_names if id_ in hopper]
    lines = [shorten(line, TRIGGER_LENGTH) for line in names[:1] or distinct[:TRIGGERS_IN_A_LABEL]]
    return "\n".join(lines) + (f" ×{len(hopper)}" if len(hopper) > len(lines) else "")


def _network(labels: Mapping[str, str], drawing: Drawing, pane: Point) -> Any:
    """Nodes that the drawing lacks are `loose`: they go below it, hidden until asked for."""
    from pyvis.network import Network  # slow to import

    loose = {n: label_width(label) for n, label in labels.items() if n not in drawing.places}
    add_below(drawing, loose, pane)
    network = Network(directed=True)
    for node, label in labels.items():
        x, y = drawing.places[node]
        network.add_node(node, label, shape="box", x=round(x), y=round(y), loose=node in loose)
    return network


def _arc(start: Point, end: Point) -> Json:
    """An arc that clears the nodes between its ends, and not the row above."""
    if start[1] != end[1]:
        return {"type": "cubicBezier", "forceDirection": "vertical"}
    length = abs(start[0] - end[0])
    height = min(ARC_HEIGHT + ARC_HEIGHT_PER_PIXEL * length, MAX_ARC_HEIGHT)

    def apex(roundness: float) -> float:
        """Where vis-network puts the top of a curved edge."""
        share = (1 + roundness) / 2
        return -length * share * math.cos(share * math.pi) / 2

    roundness = min((n / 50 for n in range(1, 41)), key=lambda r: abs(apex(r) - height))
    return {"type": "curvedCCW" if start[0] > end[0] else "curvedCW", "roundness": roundness}
