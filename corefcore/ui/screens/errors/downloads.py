"""A table of results as a file."""

from collections.abc import Callable

import streamlit as st

from corefcore.scoring.tables import Table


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
