"""The Learn screen: lessons driven by the real resolver and scorer."""

import streamlit as st

from corefcore.ui.runtime.messages import show_notices
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.learn.curves import partial_metric_curves
from corefcore.ui.screens.learn.playground import metric_playground
from corefcore.ui.screens.learn.walk import guided_walk
from corefcore.ui.widgets import shell
from corefcore.ui.widgets.exports import export_button

LESSONS = {"walk": "Guided walk", "metrics": "Metric playground", "curves": "Hierarchy metrics"}

session = shell.open_page(Screen.LEARN)
with shell.toolbar():
    lesson = session.choice("lesson", LESSONS.values())
    st.segmented_control(
        "Lesson",
        LESSONS.values(),
        required=True,
        label_visibility="collapsed",
        **session.bind("lesson", lesson),
    )
    more_tools = st.container(horizontal=True, vertical_alignment="center", width="content")

if lesson == LESSONS["metrics"]:
    metric_playground()
elif lesson == LESSONS["curves"]:
    partial_metric_curves()
else:
    with st.container():
        run = session.replay()
        show_notices(run.prepared.notices)
    with more_tools:
        export_button(run)
    guided_walk(run, session)
