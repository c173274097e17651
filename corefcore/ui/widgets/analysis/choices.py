"""What one tab has chosen on the Errors and Lab screens."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from corefcore.ui.runtime.state import bound

_CHOICES = "errors.choices"


@dataclass
class Choices:
    """One tab's choices. Unlike a widget's own state, they outlast a visit to another screen."""

    gold_hoppers: bool = False
    ignore_types: bool = False
    view: str = ""
    imported: str = ""
    rival: str = ""
    grouping: str = "Cause"
    measure: str = ""
    kinds: list[str] = field(default_factory=list)
    words: str = ""

    def bind(self, name: str, shown: object = None) -> dict[str, Any]:
        """A widget's arguments, to make it show and set one of these fields."""
        value = getattr(self, name) if shown is None else shown
        return bound(f"errors-{name}", value, partial(setattr, self, name))


def choices() -> Choices:
    if _CHOICES not in st.session_state:
        st.session_state[_CHOICES] = Choices(view=st.query_params.get("view", ""))
    chosen: Choices = st.session_state[_CHOICES]
    return chosen
