"""The playgrounds: a few events to rearrange, and each metric worked out."""

import re
from dataclasses import replace

import streamlit as st

from corefcore.core.document import Annotation, Link, Mention, Span
from corefcore.scoring import score_document
from corefcore.ui.runtime import services
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets import shell
from corefcore.views.glossary import GLOSSARY
from corefcore.views.scores import score_cells
from corefcore.views.worked import work_out, work_out_trees
from corefcore.workspace.edits.links import find_cycle

PLAYGROUND_HOPPER_SIZES = (3, 2, 1, 1)
EVENTS = ("attack", "blast", "collapse", "injuries", "gunfire")
# A tree is, for each event, its parent's place in EVENTS or a dash.
FIRST_TREES = {"gold": "-0110", "yours": "-0100"}

_boxes = component("learn/playground.js", "learn/playground.css")
_trees = component("learn/trees.js", "tree.css", "cards.css", "learn/playground.css")


def playground_gold() -> Annotation:
    """A handful of the first sample's mentions, from its largest hoppers."""
    gold = services.samples()[services.FIRST_SAMPLE].annotation or Annotation()
    largest = sorted(gold.hoppers, key=len, reverse=True)
    kept: list[str] = []
    for hopper, size in zip(largest, PLAYGROUND_HOPPER_SIZES, strict=False):
        kept += list({gold.by_id[id_].text: id_ for id_ in hopper}.values())[:size]
    return replace(gold.keeping(kept), links=())


@st.fragment
def metric_playground(session: Session) -> None:
    if sealing := session.seal.over(services.samples()[services.FIRST_SAMPLE].text):
        shell.stop_for(sealing, "This lesson's example is part of")
    gold, boxes = playground_gold(), session.parameter("boxes")
    ids = [mention.id for mention in gold.in_text_order]
    hoppers = _one_mistake(gold)
    if len(boxes) == len(ids):
        box_of = dict(zip(ids, boxes, strict=True))
        hoppers = [[id_ for id_ in ids if box_of[id_] == box] for box in sorted(set(boxes))]
    system = replace(gold, hoppers=tuple(map(tuple, hoppers)))
    scores = score_document(gold, system)
    _boxes(
        {
            "mentions": [{"id": m.id, "text": m.text} for m in gold.in_text_order],
            "gold": gold.hoppers,
            "hoppers": hoppers,
            "cells": score_cells(scores)[:-1],
            "workings": work_out(gold, system, scores),
            "glossary": GLOSSARY,
            "place": session.place(),
        },
        key="boxes",
        on_place_change=lambda: session.accept(st.session_state["boxes"]["place"]),
    )


@st.fragment
def hierarchy_playground(session: Session) -> None:
    trees = {
        side: session.parameter(side) if _is_tree(session.parameter(side)) else first
        for side, first in FIRST_TREES.items()
    }
    gold, system = map(annotation_of, trees.values())
    scores = score_document(gold, system)
    _trees(
        {
            "events": EVENTS,
            "trees": trees,
            "cells": score_cells(scores, "subevent"),
            "workings": work_out_trees(gold, system, scores),
            "place": session.place(),
        },
        key="trees",
        on_place_change=lambda: session.accept(st.session_state["trees"]["place"]),
    )


def annotation_of(tree: str) -> Annotation:
    mentions = (Mention(str(n), Span.of(2 * n, 2 * n + 1), word) for n, word in enumerate(EVENTS))
    links = (Link("subevent", parent, str(n)) for n, parent in enumerate(tree) if parent != "-")
    return Annotation(tuple(mentions), links=tuple(links))


def _is_tree(tree: str) -> bool:
    written = re.fullmatch(f"[-0-{len(EVENTS) - 1}]{{{len(EVENTS)}}}", tree)
    return written is not None and not find_cycle(annotation_of(tree))


def _one_mistake(gold: Annotation) -> list[list[str]]:
    hoppers = [list(hopper) for hopper in gold.hoppers]
    largest, second, *_ = sorted(hoppers, key=len, reverse=True)
    second.append(largest.pop())
    return hoppers
