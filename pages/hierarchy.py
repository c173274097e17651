"""The Hierarchy screen: subevent and member links between hoppers."""

import streamlit as st

from corefcore.ui.runtime.messages import show_notices
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.hierarchy.screen import hierarchy
from corefcore.ui.widgets import pickers, shell

session = shell.open_page(Screen.HIERARCHY)
with shell.toolbar():
    pickers.corrections_switch(session)

if session.corrections() is None or not session.keep_corrections:
    shell.stop_unless_suggested(session)
with st.container():
    show_notices(session.prepared().notices)
hierarchy(session)
