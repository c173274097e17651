"""The Sieves screen: step through a run, link by link."""

import streamlit as st

from corefcore.ui.runtime import preloading
from corefcore.ui.runtime.components import load_vis
from corefcore.ui.runtime.messages import show_notices
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.sieves.paste import paste_dialog
from corefcore.ui.screens.sieves.stepper import stepper
from corefcore.ui.widgets import pickers, shell

session = shell.open_page(Screen.SIEVES)
with shell.toolbar():
    if st.button("Your own text", icon=":material/content_paste:", type="primary"):
        preloading.parser()
        paste_dialog(session)
    pickers.corrections_switch(session)

shell.stop_unless_suggested(session)
load_vis()  # the browser reads it while the models load
# Progress and notices come and go in here, so that the stepper keeps its place on the page.
with st.container():
    run = session.replay(session.keep_corrections)
    show_notices(session.prepared().notices)
stepper(run, session)
