"""A step of the run to take away: as pictures, as a page of its own, or as a table."""

from dataclasses import replace

import streamlit as st

from corefcore.analysis.decisions import decision_rows, decisions_csv
from corefcore.support.files import safe_file_name
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets.exports import save_dialog
from corefcore.views.hoppers import numbers_at
from corefcore.views.page import stepper_html
from corefcore.views.pictures import Picture, hierarchy_svg, hoppers_svg, text_svg
from corefcore.views.replay import Replay


def save_step(run: Replay, session: Session) -> None:
    place, trace, id_ = session.place(), run.trace, session.document_id
    step = run.step_at(place)
    state, numbers = trace.annotation_at(step), numbers_at(trace, step)
    text = text_svg(replace(session.document, annotation=state), numbers, session.labelled)
    pictures = [
        Picture("Marked text", "text", text),
        Picture("Hopper graph", "hoppers", hoppers_svg(trace, step)),
    ]
    if state.links:
        pictures.append(Picture("Hierarchy", "hierarchy", hierarchy_svg(state, numbers)))

    def files() -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.download_button(
                "Export HTML",
                lambda: stepper_html(run, place).encode(),
                f"{safe_file_name(id_)}.html",
                "text/html",
                on_click="ignore",
            )
            st.caption("The stepping view as one file, open at this step. It needs no server.")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.download_button(
                "Links as CSV",
                lambda: decisions_csv(decision_rows(id_, trace)),
                f"{safe_file_name(id_)}-decisions.csv",
                "text/csv",
                on_click="ignore",
            )
            st.caption("A row for each link, with its pass and its evidence.")

    save_dialog(session, pictures, files)
