"""The Hierarchy screen: subevent and member links between hoppers."""

import streamlit as st

from corefcore.ui.runtime.messages import show_notices
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.hierarchy.links import link_editor
from corefcore.ui.screens.hierarchy.tree import hierarchy_tree
from corefcore.ui.widgets import pickers, shell

session = shell.open_page(Screen.HIERARCHY)
with shell.toolbar():
    pickers.corrections_switch(session)

with st.container():
    prepared, trace, gold = session.prepared(), session.trace(), session.visible_gold
    corrected = session.corrected()
    shown = corrected if corrected is not None and session.keep_corrections else trace.result
    show_notices(prepared.notices)
    if corrected is None or session.keep_corrections:
        link_editor(session, shown)

whose = "Corrected" if shown is corrected else "Resolver"
caption = f"{whose} against gold" if gold else "With no gold to show, nothing is scored."
hierarchy_tree(session, prepared.parse, shown, gold, trace, caption)
