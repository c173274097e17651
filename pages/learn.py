"""The Learn screen: lessons driven by the real resolver and scorer."""

import streamlit as st

from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.learn.curves import partial_metric_curves
from corefcore.ui.screens.learn.playground import hierarchy_playground, metric_playground
from corefcore.ui.screens.learn.walk import guided_walk
from corefcore.ui.widgets import shell

session = shell.open_page(Screen.LEARN)
lessons = {
    "Guided walk": lambda: guided_walk(session),
    "Metric playground": lambda: metric_playground(session),
    "Hierarchy playground": lambda: hierarchy_playground(session),
    "Hierarchy metrics": partial_metric_curves,
}
lesson = session.choice("lesson", lessons)
with shell.toolbar():
    st.segmented_control(
        "Lesson",
        lessons,
        required=True,
        label_visibility="collapsed",
        **session.bind("lesson", lesson),
    )
lessons[lesson]()
