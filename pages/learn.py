"""The Learn screen: lessons driven by the real resolver and scorer."""

import streamlit as st

from corefcore.ui import learn, shell
from corefcore.ui.export import export_button
from corefcore.ui.stepper import session_run
from corefcore.ui.widgets import show_notices

LESSONS = {"walk": "Guided walk", "metrics": "Metric playground", "curves": "Hierarchy metrics"}

session = shell.open_page("learn")
with shell.toolbar():
    lesson = st.segmented_control(
        "Lesson",
        LESSONS.values(),
        default=LESSONS["walk"],
        required=True,
        label_visibility="collapsed",
        key="lesson",
        bind="query-params",
    )
    more_tools = st.container(horizontal=True, vertical_alignment="center", width="content")

if lesson == LESSONS["metrics"]:
    learn.metric_playground()
elif lesson == LESSONS["curves"]:
    learn.partial_metric_curves()
else:
    with st.container():
        run = session_run(session)
        show_notices(run.prepared.notices)
    with more_tools:
        export_button(run)
    learn.guided_walk(run)
