"""Buttons that save a run."""

import streamlit as st

from corefcore.analysis.decisions import decision_rows, decisions_csv
from corefcore.support.files import safe_file_name
from corefcore.views.page import stepper_html
from corefcore.views.replay import Replay


def export_button(run: Replay) -> None:
    st.download_button(
        "Export HTML",
        lambda: stepper_html(run).encode(),
        f"{safe_file_name(run.prepared.document.id)}.html",
        "text/html",
        icon=":material/download:",
        on_click="ignore",
        help="This document's stepping view as one file. It needs no server and no network.",
    )


def decisions_button(run: Replay) -> None:
    document_id = run.prepared.document.id
    st.download_button(
        "Links as CSV",
        lambda: decisions_csv(decision_rows(document_id, run.trace)),
        f"{safe_file_name(document_id)}-decisions.csv",
        "text/csv",
        icon=":material/download:",
        on_click="ignore",
        help="A row for each link, with its pass and its evidence.",
    )
