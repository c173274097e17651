"""The workbench: `streamlit run app.py`."""

import streamlit as st

from corefcore.ui.runtime import server
from corefcore.ui.screens.correct.endpoint import ROUTE


def run_current_page() -> None:
    from corefcore.ui.runtime import navigation  # components can only register in a running app

    navigation.run_current_page()


app = st.App(run_current_page, routes=[ROUTE], **server.options())
