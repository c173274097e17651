"""MAVEN-ERE predictions: hoppers and subevent links between the given mentions, by their ids."""

from collections.abc import Sequence
from itertools import product

from corefcore.core.document import Annotation, Document
from corefcore.formats.common.naming import Files
from corefcore.formats.write.clusters import json_lines

_TEMPORAL = ("BEFORE", "OVERLAP", "CONTAINS", "SIMULTANEOUS", "ENDS-ON", "BEGINS-ON")
_CAUSAL = ("CAUSE", "PRECONDITION")


def render(documents: Sequence[Document]) -> Files:
    yield "test_prediction.jsonl", json_lines(map(_record, documents))


def _record(document: Document) -> dict[str, object]:
    annotation = document.annotation or Annotation()
    hopper = {id_: annotation.hoppers[index] for id_, index in annotation.hopper_of.items()}
    pairs = dict.fromkeys(  # its scorer counts every pair of mentions, and fails on one with itself
        (parent, child)
        for link in annotation.links
        if link.kind == "subevent"
        for parent, child in product(hopper[link.parent], hopper[link.child])
        if parent != child
    )
    return {
        "id": document.id,
        "coreference": annotation.hoppers,
        "temporal_relations": dict.fromkeys(_TEMPORAL, ()),
        "causal_relations": dict.fromkeys(_CAUSAL, ()),
        "subevent_relations": list(pairs),
    }
