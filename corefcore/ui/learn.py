"""The Learn screen's three lessons."""

from dataclasses import asdict, replace
from functools import lru_cache

import streamlit as st

from corefcore.document import Annotation
from corefcore.scoring import score_document
from corefcore.scoring.properties import PROPERTIES, STARTS, property_curves, property_table
from corefcore.ui import graphs, services
from corefcore.ui.components import component
from corefcore.ui.glossary import GLOSSARY, define
from corefcore.ui.lesson import plan_walk
from corefcore.ui.scores import score_cells
from corefcore.ui.stepper import STAGE_SCRIPTS, STAGE_STYLES, Run
from corefcore.ui.text_view import Json

PLAYGROUND_HOPPER_SIZES = (3, 2, 1, 1)
_PLAYGROUND = "playground"

_walk = component("walk", [*STAGE_SCRIPTS, "walk.js"], [*STAGE_STYLES, "walk.css"])
_playground = component("playground", ["scores.js", "playground.js"], ["playground.css"])


def guided_walk(run: Run) -> None:
    graphs.load_vis()
    _walk(key="walk", data={"run": run.view, "scenes": _scenes(run)})


@lru_cache(maxsize=16)
def _scenes(run: Run) -> list[Json]:
    return [asdict(scene) for scene in plan_walk(run.trace)]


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
    from corefcore.ui.worked import work_out  # scipy is slow to import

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
            "cells": [c for c in score_cells(scores) if c["name"] in ("AVG", *workings)],
            "workings": {name: list(map(asdict, lines)) for name, lines in workings.items()},
            "glossary": GLOSSARY,
        },
        on_hoppers_change=lambda: None,
    )


def _one_mistake(gold: Annotation) -> list[list[str]]:
    hoppers = [list(hopper) for hopper in gold.hoppers]
    largest, second, *_ = sorted(hoppers, key=len, reverse=True)
    second.append(largest.pop())
    return hoppers


def partial_metric_curves() -> None:
    import altair as alt
    import pandas as pd

    st.markdown(
        "A metric for hierarchies should start at 0, rise with every correct link, and reach 100. "
        "Each curve adds correct links one at a time to random trees; the band is the range.",
        help=define("MUCp", "BLANCp", "NSTMp"),
    )
    points = pd.DataFrame(map(asdict, property_curves()))
    legend = alt.Legend(
        title="Starting from", orient="bottom", symbolType="stroke", symbolOpacity=1
    )
    for column, (metric, rows) in zip(
        st.columns(3), points.groupby("metric", sort=False), strict=True
    ):
        base = alt.Chart(rows, title=alt.Title(str(metric), anchor="middle")).encode(
            x=alt.X("links:Q", title="Correct links added"),
            color=alt.Color("start:N", sort=STARTS, legend=legend).scale(
                range=["#2a6fdb", "#d9660b"]
            ),
        )
        band = base.mark_area(opacity=0.15).encode(y="lowest:Q", y2="highest:Q")
        line = base.mark_line(strokeWidth=3).encode(
            y=alt.Y("mean:Q", title="Score"),
            strokeDash=alt.StrokeDash("start:N", sort=STARTS, legend=legend),
            tooltip=["start", "links", alt.Tooltip("mean:Q", format=".1f")],
        )
        column.altair_chart(band + line, height=380)
    table: dict[str, dict[str, str]] = {}
    for found in property_table():
        differs = f" The poster says “{found.poster}”." if found.poster != found.verdict else ""
        cell = f"**{found.verdict}**: {found.evidence}.{differs}"
        table.setdefault(found.metric, {})[found.property] = cell
    st.table(pd.DataFrame(table, index=list(PROPERTIES)), border="horizontal")
    st.caption("The five properties are those of Araki, Hovy and Mitamura's 2014 poster.")
