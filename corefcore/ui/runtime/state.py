"""Widgets that show a value which something else owns."""

from collections.abc import Callable
from typing import Any

import streamlit as st

_GENERATIONS = "state.generations"


def bound(name: str, value: object, apply: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and hands a new one to `apply`.

    The browser resends its own copy of every widget's value with each click, and the copy in a
    closed menu is never brought up to date. So when the owner changes the value, the widget is
    replaced, and what the old one sends is ignored. It knows a choice by its label: if labels
    depend on something, such as the document, put that in `name`.
    """
    state = st.session_state
    generations: dict[str, int] = state.setdefault(_GENERATIONS, {})

    def current_key() -> str:
        return f"bound-{name}-{generations.get(name, 0)}"

    if current_key() not in state or state[current_key()] != value:
        generations[name] = generations.get(name, 0) + 1
    key = current_key()
    state[key] = value
    return {"key": key, "on_change": lambda: key == current_key() and apply(state[key])}
