"""The arrangement that every screen's controls share."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def control_row(**options: Any) -> DeltaGenerator:
    """Side by side and close together, on one centre line."""
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall", **options)
