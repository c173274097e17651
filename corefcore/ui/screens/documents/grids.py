"""The tabs' scrolling tables, whose rows can be ticked or opened."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import streamlit as st

Rows = Sequence[Mapping[str, Any]]
ROWS_IN_VIEW = 12
ROW_PIXELS = 33


def grid(rows: Rows, in_view: int = ROWS_IN_VIEW, **options: Any) -> Any:
    height = grid_height(len(rows), in_view)
    return st.dataframe(
        rows, hide_index=True, placeholder="", row_height=ROW_PIXELS, height=height, **options
    )


def grid_height(rows: int, in_view: int) -> int:
    """With the heading, and half a row to show that there are more."""
    return int(ROW_PIXELS * (min(rows, in_view + 0.5) + 1)) + 4


def ticked_rows(rows: Rows, name: str, subjects: Hashable, **options: Any) -> list[int]:
    """Draws the grid. Other `subjects` make another one, so that no tick changes its meaning."""
    drawn = grid(rows, key=f"{name}-{hash(subjects)}", on_select="rerun", **options)
    return list(drawn["selection"]["rows"])


def filled_columns(rows: Rows) -> list[str]:
    return [name for name in rows[0] if any(row[name] for row in rows)]


def button_column(key: str, width: int) -> Any:
    return st.column_config.ButtonColumn("", key=key, width=width, pinned=True)


def clicked_row(key: str) -> int | None:
    """The row whose button, in the column with this key, has just been clicked."""
    click = st.session_state.get(key)
    return click["row"] if click else None


def row_to_open(labels: Sequence[str], key: str) -> int | None:
    """As `clicked_row`, with a list of the rows, since no keyboard reaches a grid's buttons."""
    listed = st.selectbox(
        "Open in Correct",
        range(len(labels)),
        None,
        lambda index: f"{index + 1}. {labels[index]}",
        key=f"list-{key}",
        placeholder="Open in Correct…",
        label_visibility="collapsed",
        width=330,
    )
    return listed if (clicked := clicked_row(key)) is None else clicked
