"""The Statistics tab: what a layer holds, for a paper."""

from itertools import groupby

import streamlit as st

from corefcore.scoring.tables import Table
from corefcore.ui.runtime import services
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.documents.grids import (
    grid,
)
from corefcore.ui.widgets.layout import control_row
from corefcore.ui.widgets.tables import table_downloads
from corefcore.workspace.layers import (
    layer_title,
    layers_from_query,
    layers_to_query,
    visible_layers,
)
from corefcore.workspace.statistics import corpus_statistics


def statistics_tab(session: Session, collection: str | None) -> None:
    workspace = services.workspace()
    layers = visible_layers(workspace, session.annotator, collection)
    if not layers:
        st.info("There is no annotation to count yet.")
        return
    layer = next(x for x in (*layers_from_query(session.parameter("of")), *layers) if x in layers)
    counts = corpus_statistics(workspace, collection, layer)
    with control_row():
        choose = bound(
            "statistics-of", layer, lambda new: session.set_parameter("of", layers_to_query([new]))
        )
        st.selectbox(
            "Layer",
            layers,
            format_func=layer_title,
            label_visibility="collapsed",
            width=270,
            **choose,
        )
        table = Table(
            ["Section", "Item", "Count"], [[section, item, str(n)] for section, item, n in counts]
        )
        table_downloads(lambda: table, f"{collection or 'corpus'}-statistics")
    with st.container(horizontal=True):
        for section, own in groupby(counts, key=lambda row: row[0]):
            grid([{section: item, "Count": count} for _, item, count in own], width=250)
