"""Buttons that add, remove and reverse hierarchy links, for the Hierarchy screen."""

from dataclasses import replace

import streamlit as st

from corefcore.core.document import LINK_KINDS, Annotation, Link
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import shorten
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.views.glossary import define
from corefcore.workspace import edits
from corefcore.workspace.corrections import Origin, hopper_edge
from corefcore.workspace.edits import Edit, Refusal, Several, Start
from corefcore.workspace.history import Action

_PROBLEM = "hierarchy-links.problem"


def link_editor(session: Session, annotation: Annotation) -> None:
    """`annotation` is the one on screen: the annotator's layer, else the resolver's output.

    The first edit to the resolver's output starts a layer from it. The two pickers follow the
    session's selection, which is a parent and then a child.
    """
    workspace, id_ = services.workspace(), session.document_id
    history = workspace.history(id_, session.annotator) if id_ in workspace else None
    seen = history.revision if history else 0

    def act(edit: Edit | Action) -> None:
        try:
            services.store(id_)
            if isinstance(edit, str):
                workspace.step(id_, session.annotator, edit, seen)
            elif history and history.started:
                workspace.apply(id_, session.annotator, edit, seen)
            else:
                start = Start(Origin.RESOLVER, annotation, annotation)
                workspace.apply(id_, session.annotator, Several((start, edit)), seen)
        except CorefcoreError as error:
            st.session_state[_PROBLEM] = error
        else:
            if isinstance(edit, edits.ReverseLink):
                session.move_to(id_, selection=(edit.link.child, edit.link.parent))

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        link = _chosen_link(session, annotation)
        present = link and _existing(annotation, link)
        if present:
            st.button("Reverse", on_click=act, args=(edits.ReverseLink(present),))
            st.button("Remove", on_click=act, args=(edits.RemoveLink(present),))
        if present != link or link is None:
            add = (edits.AddLink(link),) if link else ()
            st.button("Add link", type="primary", disabled=not link, on_click=act, args=add)
        for action, stack in (("undo", "undoable"), ("redo", "redoable")):
            entries = getattr(history, stack, ())
            st.button(
                f":material/{action}:",
                key=f"hierarchy-{action}",
                help=plain(f"{action.capitalize()}: {entries[-1].description}")
                if entries
                else None,
                disabled=not entries,
                on_click=act,
                args=(action,),
            )
    with st.container():
        if problem := st.session_state.pop(_PROBLEM, None):
            st.warning(plain(f"Not changed. {problem}"), icon=":material/block:")
            for remedy in problem.remedies if isinstance(problem, Refusal) else ():
                st.button(plain(remedy.label), on_click=act, args=(remedy.edit,))


def _chosen_link(session: Session, annotation: Annotation) -> Link | None:
    """A change of selection, or of hoppers, gives the pickers new keys and so new defaults."""
    position = {mention.id: n for n, mention in enumerate(annotation.in_text_order, 1)}
    firsts = [hopper[0] for hopper in annotation.hoppers]
    selected = [annotation.hopper_of[id_] for id_ in session.selection if id_ in position]
    key = f"hierarchy-link-{hash((session.document_id, session.selection, annotation.hoppers))}"

    def describe(id_: str) -> str:
        hopper = annotation.hoppers[annotation.hopper_of[id_]]
        triggers = dict.fromkeys(annotation.by_id[mate].text or mate for mate in hopper)
        return f"{shorten(', '.join(triggers), 30)} (mention {position[id_]})"

    def pick(role: str, index: int | None) -> str | None:
        return st.selectbox(
            role,
            firsts,
            index,
            describe,
            key=f"{key}-{role}",
            placeholder=f"{role} event",
            label_visibility="collapsed",
            width=230,
        )

    child = pick("Child", selected[-1] if selected else None)
    edges = (k for k in annotation.links if list(hopper_edge(annotation, k)[1:]) == selected)
    kind = st.selectbox(
        "Kind of link",
        LINK_KINDS,
        LINK_KINDS.index(next((link.kind for link in edges), "subevent")),
        lambda kind: f"is a {kind} of",
        key=f"{key}-kind",
        help=define(*LINK_KINDS),
        label_visibility="collapsed",
        width=165,
    )
    parent = pick("Parent", selected[0] if len(selected) > 1 else None)
    return Link(kind, parent, child) if parent and child else None


def _existing(annotation: Annotation, link: Link) -> Link | None:
    """The link, of either kind, from this parent to this child."""
    edges = {hopper_edge(annotation, k) for k in annotation.links}
    kinds = (replace(link, kind=kind) for kind in (link.kind, *LINK_KINDS))
    return next((k for k in kinds if hopper_edge(annotation, k) in edges), None)
