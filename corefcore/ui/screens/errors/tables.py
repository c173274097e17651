"""What the tables of results share."""

from collections.abc import Callable

import streamlit as st

from corefcore.analysis.significance import UNSEEN
from corefcore.scoring.tables import Table
from corefcore.ui.widgets.tables import Cell


def table_downloads(table: Callable[[], Table], name: str) -> None:
    """The table is made when a button is pressed."""
    for label, suffix, form in (("CSV", "csv", Table.to_csv), ("LaTeX", "tex", Table.to_latex)):
        st.download_button(
            label,
            lambda form=form: form(table()),  # type: ignore[misc]
            f"{name}.{suffix}",
            icon=":material/download:",
            type="tertiary",
            on_click="ignore",
        )


def signed(change: float) -> Cell:
    if abs(change) < UNSEEN:
        return "0.00"
    return {"text": f"{change:+.2f}", "look": "right" if change > 0 else "wrong"}
