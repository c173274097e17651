"""The form that sets an exercise."""

import streamlit as st

from corefcore.core.document import Document
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import errors_shown
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.exercises.common import asker, go, name_field, toolbar
from corefcore.workspace.exercises.kept import keep, own_name
from corefcore.workspace.exercises.records import MAX_DOCUMENTS, MAX_NAME, TASK_TITLES, Task
from corefcore.workspace.exercises.setting import Plan, make_exercise
from corefcore.workspace.layers import IMPORTED, documents_in, ids_in, visible_layers
from corefcore.workspace.samples import SAMPLE_COLLECTION

_STUDENTS_GET = {
    Task.FIND: "Students get the bare text.",
    Task.GROUP: "Students get the mentions and their types.",
    Task.HIERARCHY: "Students get the hoppers.",
    Task.SIEVES: "Students get pairs of mentions, and the sieves' rules.",
}


def setting_form(session: Session) -> None:
    workspace = services.workspace()
    with toolbar(session):
        st.markdown("**Set an exercise**")
    left, right = st.columns(2, gap="large")
    with left:
        tasks = {title: task for task, title in TASK_TITLES.items()}
        task = tasks[st.radio("Task", tasks, captions=[_STUDENTS_GET[t] for t in tasks.values()])]
        typed = task is Task.FIND and st.checkbox("Ask for each event's type too")
        others = [name for name in workspace.collections() if not workspace.setup(name).task]
        with st.container(horizontal=True):
            collection = st.selectbox("Collection", dict.fromkeys([SAMPLE_COLLECTION, *others]))
            layer, ids = _source(session, collection, task)
        chosen = st.multiselect(
            "Documents", ids, max_selections=MAX_DOCUMENTS, placeholder="Choose documents"
        )
    with right, st.form("exercise", border=False, enter_to_submit=False), errors_shown():
        title = st.text_input("Title", max_chars=MAX_NAME)
        instructions = st.text_area("Instructions", height=150, help="Markdown works.")
        graded = st.radio(
            "Kind",
            (False, True),
            format_func=lambda on: "Graded" if on else "Practice",
            captions=["Check explains each mistake.", "The file holds no solutions."],
            horizontal=True,
        )
        name = name_field(session, "Only this name can mark the exercise, or remove it.")
        if not st.form_submit_button("Set the exercise", type="primary"):
            return
        documents = _documents(layer, chosen)
        for document in documents:
            session.seal.refuse(document.text)
        teacher = own_name(name)
        scheme = workspace.setup(collection).scheme if typed else None
        with st.spinner("Setting it…"):
            plan = Plan(title, task, instructions, graded, scheme)
            exercise, solutions = make_exercise(plan, documents, asker(session))
        keep(workspace, exercise, solutions, teacher)
        session.annotator = teacher
        go(session, exercise.id)


def _source(session: Session, collection: str, task: Task) -> tuple[str, list[str]]:
    """Whose annotation is right, and the documents that have it."""
    workspace, everything = services.workspace(), services.collection_ids(collection)
    if task is Task.SIEVES:

        def use(name: str) -> None:
            session.change_settings(sieves=name)

        sets = list(services.sieve_sets())
        st.selectbox("Sieve set", sets, **bound("exercise-sieves", session.sieves.name, use))
        setup, who = workspace.setup(collection), session.annotator
        return IMPORTED, everything if setup.suggests_to(who) and setup.shows_gold_to(who) else []
    layers = visible_layers(workspace, session.annotator, collection)
    blind = workspace.is_blind(session.annotator, collection)
    has_samples = collection == SAMPLE_COLLECTION and not blind
    if IMPORTED in layers or has_samples:
        layers = list(dict.fromkeys([IMPORTED, *layers]))
    layer = st.selectbox(
        "Solutions from",
        layers,
        format_func=lambda name: f"Corrections by {name}" if name else "Gold",
        placeholder="Nothing is annotated",
    )
    if layer is None:
        return IMPORTED, []
    return layer, everything if has_samples and not layer else ids_in(workspace, layer, collection)


def _documents(layer: str, ids: list[str]) -> list[Document]:
    workspace = services.workspace()
    return [
        documents_in(workspace, layer, [id_])[0] if id_ in workspace else services.document(id_)
        for id_ in ids
    ]
