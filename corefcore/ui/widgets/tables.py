"""Tables of figures whose headings explain themselves, and their downloads."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from corefcore.analysis.tally import UNSEEN
from corefcore.scoring.tables import Table
from corefcore.support.files import safe_file_name
from corefcore.ui.runtime.components import component
from corefcore.views.glossary import GLOSSARY
from corefcore.views.text import Json

Cell = str | Json

_table = component("table.js", "table.css")


def draw_table(key: str, head: Sequence[Sequence[Json]], rows: Sequence[Sequence[Cell]]) -> None:
    """A cell is text, or `{text, span, help, look}`."""
    _table(key=key, data={"head": head, "rows": rows})


def heading(text: str, help: str | None = None, span: int = 1) -> Json:
    return {"text": text, "help": help or GLOSSARY.get(text), "span": span}


def signed(change: float) -> Cell:
    if abs(change) < UNSEEN:
        return "0.00"
    return {"text": f"{change:+.2f}", "look": "right" if change > 0 else "wrong"}


def table_downloads(table: Callable[[], Table], name: str) -> None:
    """The table is made when a button is pressed."""

    def content(form: Callable[[Table], str | bytes]) -> str | bytes:
        return form(table())

    for label, suffix, form in (("CSV", "csv", Table.to_csv), ("LaTeX", "tex", Table.to_latex)):
        file_name = f"{safe_file_name(name)}.{suffix}"
        st.download_button(
            label,
            partial(content, form),
            file_name,
            key=file_name,
            icon=":material/download:",
            type="tertiary",
            on_click="ignore",
        )
