"""The hopper graph, built with pyvis and drawn by graph.js.

pyvis's own pages refer to a CDN, so only its nodes, its edges and its copy of vis-network are used.
"""

import math
from collections.abc import Mapping
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from msgspec import Struct

from corefcore.pipeline.trace import Trace
from corefcore.support.wording import shorten
from corefcore.views.graph_layout import Point, add_below, label_width, lay_out_rows
from corefcore.views.text import Json

PANE: Point = (600, 290)
ARC_HEIGHT, ARC_HEIGHT_PER_PIXEL, MAX_ARC_HEIGHT = 22, 0.06, 44
TRIGGER_LENGTH = 18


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
    from pyvis.network import Network  # slow to import

    result = trace.result
    labels = {
        mention.id: f"{shorten(mention.text, TRIGGER_LENGTH)} s{sentence_of[mention.id]}"
        for mention in result.in_text_order
    }
    widths = {id_: label_width(label) for id_, label in labels.items()}
    drawing = lay_out_rows([h for h in result.hoppers if len(h) > 1], widths, PANE)
    loose = {node: width for node, width in widths.items() if node not in drawing.places}
    add_below(drawing, loose, PANE)  # hidden until asked for
    network = Network(directed=True)
    for node, label in labels.items():
        x, y = drawing.places[node]
        network.add_node(node, label, shape="box", x=round(x), y=round(y), loose=node in loose)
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
        network.add_edge(mention, antecedent, id=id_, smooth=_arc(*ends))
    return Graph(network.nodes, network.edges)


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
