"""The Team tab: who does which documents, how far they are, and what they may see."""

from functools import partial

import streamlit as st

from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.documents.grids import (
    ticked_rows,
)
from corefcore.ui.screens.documents.housekeeping import annotator_dialog
from corefcore.ui.widgets.dialogs import dialog, finish
from corefcore.workspace import team
from corefcore.workspace.history import Status
from corefcore.workspace.log import Standing

_SWITCHES = {
    "suggestions": (
        "Suggestions",
        "The resolver's output, its review queue and its probabilities.",
    ),
    "gold": ("Gold", "The imported annotation, and scores against it."),
    "other_layers": ("Others' work", "In Search, Compare layers and Export."),
}


def team_tab(session: Session, collection: str) -> None:
    workspace = services.workspace()
    setup, ids = workspace.setup(collection), workspace.document_ids(collection)
    assigned = {name: set(own) for name, own in team.assignments(workspace, collection).items()}
    progress = {name: workspace.progress(name, collection) for name in team.people(workspace)}
    names = [name for name in progress if progress[name] or name in assigned]

    is_lead = setup.lead in ("", session.annotator)

    def switch(name: str, on: bool) -> None:
        try:
            team.show(workspace, collection, session.annotator, name, on)
        except CorefcoreError as error:
            session.messages.append(str(error))

    bar = st.container(horizontal=True, vertical_alignment="center", gap="small")
    rows = [
        {"Document": id_}
        | {f"{n} ": _cell(progress[n].get(id_), id_ in assigned.get(n, ())) for n in names}
        for id_ in ids
    ]
    chosen = [ids[row] for row in ticked_rows(rows, "team", tuple(ids))] or ids
    with bar:
        if st.button(
            f"Assign {len(chosen):,}…",
            icon=":material/assignment_ind:",
            type="primary",
            help="The ticked documents, or all.",
        ):
            assign_dialog(chosen)
        if st.button(
            "Annotators…",
            icon=":material/group:",
            disabled=not progress,
        ):
            annotator_dialog(session)
        st.space("stretch")
        st.markdown(
            "Annotators see:",
            help="Switch these off for independent annotation. Whoever switches them off "
            "still sees them, and alone can change them.",
        )
        for name, (title, help_) in _SWITCHES.items():
            st.toggle(
                title,
                help=help_,
                disabled=bool(setup.task) or (setup.hides_anything and not is_lead),
                **bound(f"team-{name}", getattr(setup, name), partial(switch, name)),
            )
    totals = (
        f"{name}: {sum(s.status is Status.DONE for s in progress[name].values())} of "
        f"{len(assigned.get(name, set()) | progress[name].keys())} done."
        for name in names
    )
    lead = (
        f" What is switched off is hidden from everyone but {setup.lead}."
        if setup.hides_anything and setup.lead
        else ""
    )
    st.caption(
        plain(" ".join(totals) + lead or "Nobody has started, or been assigned, a document here.")
    )


def _cell(standing: Standing | None, is_assigned: bool) -> str:
    if standing is None:
        return "assigned" if is_assigned else ""
    return f"{standing.status} · {counted(standing.version[1] - 1, 'edit')}"


@dialog("Assign documents")
def assign_dialog(document_ids: list[str]) -> None:
    workspace, count = services.workspace(), counted(len(document_ids), "document")
    with st.form("assign", border=False):
        names = st.multiselect(
            "To",
            team.people(workspace),
            placeholder="Choose or type names",
            accept_new_options=True,
        )
        each = st.number_input(
            "People for each document", 0, value=2, help="0 takes the assignments away."
        )
        st.caption("They are dealt out in turn, in place of whoever had them. No work is lost.")
        if st.form_submit_button(f"Assign {count}", type="primary"):
            team.assign(workspace, document_ids, names, each)
            finish(f"Assigned {count}." if each else f"Took away the assignments of {count}.")
