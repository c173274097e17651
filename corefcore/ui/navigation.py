"""The screens, and the way from one to another."""

from typing import Literal, NoReturn

import streamlit as st
from streamlit.navigation.page import Page

from corefcore.support.locations import APP_ROOT
from corefcore.ui import services
from corefcore.ui.components import ASSETS
from corefcore.ui.widgets import errors_shown

Screen = Literal["sieves", "correct", "hierarchy", "errors", "lab", "documents", "learn"]

ICONS: dict[Screen, str] = {
    "sieves": "filter_alt",
    "correct": "edit",
    "hierarchy": "account_tree",
    "errors": "troubleshoot",
    "lab": "science",
    "documents": "folder_open",
    "learn": "school",
}
HOME: Screen = "sieves"
_ROUTED = "shell.routed"


def run_current_page() -> None:
    page = _navigate()
    st.logo(str(ASSETS / "logo.svg"))
    try:
        with errors_shown():
            page.run()
    finally:
        services.first_screen_drawn.set()


def ensure_routed() -> None:
    """On a fresh server Streamlit runs a deep-linked page alone; start again through app.py."""
    if _ROUTED not in st.session_state:
        _navigate()
        st.rerun()


def switch(screen: Screen, query: dict[str, str]) -> NoReturn:
    st.switch_page(_page(screen), query_params=query)


def _navigate() -> Page:
    st.session_state[_ROUTED] = True
    st.set_page_config(layout="wide", page_icon=str(ASSETS / "icon.svg"))
    # The default page lives at /, so /sieves needs a page of its own to lead there.
    alias = st.Page(_go_home, url_path=HOME, visibility="hidden")
    return st.navigation([*map(_page, ICONS), alias], position="top")


def _page(screen: Screen) -> Page:
    return st.Page(
        APP_ROOT / "pages" / f"{screen}.py",
        title=screen.capitalize(),
        icon=f":material/{ICONS[screen]}:",
        url_path="home" if screen == HOME else screen,
        default=screen == HOME,
    )


def _go_home() -> None:
    switch(HOME, st.query_params.to_dict())
