"""The screens, and the way from one to another."""

from pathlib import Path
from typing import NoReturn

import streamlit as st
from streamlit.navigation.page import Page

from corefcore.support.locations import APP_ROOT
from corefcore.ui.runtime import tab
from corefcore.ui.runtime.messages import errors_shown
from corefcore.ui.runtime.screens import Screen

ASSETS = Path(__file__).parent
HOME = Screen.SIEVES
COMPARE_VIEW = "Compare layers"  # the Documents tab from which adjudication begins


def run_current_page() -> None:
    page = _navigate()
    st.logo(str(ASSETS / "logo.svg"))
    with errors_shown():
        page.run()
        tab.write_address()


def switch(screen: Screen, query: dict[str, str]) -> NoReturn:
    st.switch_page(_page(screen), query_params=query)


def _navigate() -> Page:
    st.set_page_config(layout="wide", page_icon=str(ASSETS / "icon.svg"))
    # The default page lives at /, so /sieves needs a page of its own to lead there.
    alias = st.Page(_go_home, url_path=HOME.path, visibility="hidden")
    return st.navigation([*map(_page, Screen), alias], position="top")


def _page(screen: Screen) -> Page:
    return st.Page(
        APP_ROOT / "pages" / f"{screen.path}.py",
        title=screen.title,
        icon=f":material/{screen.icon}:",
        url_path="home" if screen == HOME else screen.path,
        default=screen == HOME,
    )


def _go_home() -> None:
    switch(HOME, st.query_params.to_dict())
