"""Widgets that show a value which something else owns."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def bound(name: str, value: object, apply: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and hands a new one to `apply`."""
    key = f"shell-{name}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: apply(st.session_state[key])}
