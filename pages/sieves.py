"""The Sieves screen: step through a run, link by link."""

import streamlit as st

from corefcore.ui import pickers, shell
from corefcore.ui.paste import paste_dialog
from corefcore.ui.stepper import export_button, session_run, stepper
from corefcore.ui.widgets import plain

session = shell.open_page("sieves")
with shell.toolbar():
    if st.button("Your own text", icon=":material/content_paste:", type="primary"):
        paste_dialog(session)
    more_tools = st.container(horizontal=True, vertical_alignment="center", width="content")
    pickers.corrections_switch(session)

run = session_run(session, session.keep_corrections)
with more_tools:
    export_button(run)
with st.container():
    for notice in run.prepared.notices:
        st.info(plain(notice), icon=":material/info:")
stepper(run, session)
