"""The partial metrics' property curves and table."""

from dataclasses import asdict

import streamlit as st

from corefcore.scoring.properties import PROPERTIES, STARTS, property_curves, property_table
from corefcore.views.glossary import define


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
