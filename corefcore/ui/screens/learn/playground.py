"""The metric playground: a few mentions to regroup, and each metric worked out."""

from dataclasses import replace

import streamlit as st

from corefcore.core.document import Annotation
from corefcore.scoring import score_document
from corefcore.ui.runtime import services
from corefcore.ui.runtime.components import component
from corefcore.views.glossary import GLOSSARY
from corefcore.views.scores import score_cells

PLAYGROUND_HOPPER_SIZES = (3, 2, 1, 1)
_PLAYGROUND = "playground"

_playground = component("learn/playground.js", "learn/playground.css")


def playground_gold() -> Annotation:
    """A handful of the first sample's mentions, from its largest hoppers."""
    gold = services.samples()[services.FIRST_SAMPLE].annotation or Annotation()
    largest = sorted(gold.hoppers, key=len, reverse=True)
    kept: list[str] = []
    for hopper, size in zip(largest, PLAYGROUND_HOPPER_SIZES, strict=False):
        kept += list({gold.by_id[id_].text: id_ for id_ in hopper}.values())[:size]
    return replace(gold.keeping(kept), links=())


@st.fragment
def metric_playground() -> None:
    from corefcore.views.worked import work_out

    gold = playground_gold()
    moved = st.session_state.get(_PLAYGROUND, {}).get("hoppers")
    hoppers = moved or _one_mistake(gold)
    system = replace(gold, hoppers=tuple(map(tuple, hoppers)))
    scores = score_document(gold, system)
    workings = work_out(gold, system, scores)
    _playground(
        key=_PLAYGROUND,
        data={
            "mentions": [{"id": m.id, "text": m.text} for m in gold.in_text_order],
            "gold": gold.hoppers,
            "hoppers": hoppers,
            "cells": [c for c in score_cells(scores) if c.name in ("AVG", *workings)],
            "workings": workings,
            "glossary": GLOSSARY,
        },
        on_hoppers_change=lambda: None,
    )


def _one_mistake(gold: Annotation) -> list[list[str]]:
    hoppers = [list(hopper) for hopper in gold.hoppers]
    largest, second, *_ = sorted(hoppers, key=len, reverse=True)
    second.append(largest.pop())
    return hoppers
