"""The Compare layers tab: agreement, the cases behind it, and the way into settling them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from corefcore.scoring.agreement import Agreement, Aspect, document_agreement
from corefcore.scoring.tables import Table
from corefcore.support.wording import counted, one_line
from corefcore.ui.runtime import services
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.progress import each_with_progress
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.documents.confusion import confusion_table
from corefcore.ui.screens.documents.grids import (
    button_column,
    clicked_row,
    grid,
)
from corefcore.ui.screens.documents.opening import open_in_correct
from corefcore.ui.widgets.dialogs import dialog
from corefcore.ui.widgets.layout import control_row
from corefcore.ui.widgets.tables import draw_table, heading, table_downloads
from corefcore.workspace.adjudication import (
    ADJUDICATED,
    Adjudication,
    begin,
    changed_sources,
    sources_of,
)
from corefcore.workspace.layers import (
    IMPORTED,
    annotation_in,
    ids_in,
    layer_title,
    layers_from_query,
    layers_to_query,
    sees_others,
    visible_layers,
)

_OUTDATED = "out of date"
_EXPLAINED = {
    "Krippendorff's alpha": "Agreement beyond chance: 1 is perfect, 0 is chance. Over what "
    "two or more people labelled.",
    "Fleiss' kappa": "Agreement beyond chance, over only what everyone labelled.",
    "Observed": "How often two people gave the same label, chance included.",
    "Hoppers (AVG)": "The mean F1 of MUC, B³, CEAFe and BLANC.",
}


def comparison(session: Session, collection: str | None) -> None:
    workspace = services.workspace()
    known = visible_layers(workspace, session.annotator, collection)
    if len(known) < 2:
        hidden = not workspace.setup(collection).shows_others_to(session.annotator)
        st.info(
            "This collection is annotated independently: only its lead sees the others' work."
            if hidden
            else "It takes two layers to compare. Correct the same documents under another "
            "annotator's name (top right), or import someone's files as their work."
        )
        return
    into = one_line(session.parameter("into")) or ADJUDICATED
    people = sorted(layer for layer in known if layer not in (into, IMPORTED))
    layers = list(dict.fromkeys(layers_from_query(session.parameter("layers"))))
    if not set(layers) <= set(known):  # they were chosen in another collection
        layers = []
    layers = layers or (people if people[1:] else sorted(known, key=lambda x: x == into)[:2])
    with control_row():
        choose = bound(
            "compare-layers",
            layers,
            lambda new: session.set_parameter("layers", layers_to_query(new)),
        )
        st.multiselect(
            "Compare",
            known,
            format_func=layer_title,
            label_visibility="collapsed",
            width=430,
            **choose,
        )
        downloads = control_row(width="content")
    held = Counter(id_ for layer in layers for id_ in ids_in(workspace, layer, collection))
    ids = [id_ for id_ in workspace.document_ids(collection) if held[id_] > 1]
    if not ids:
        st.info("Choose two or more layers that have a document in common.")
        return
    results = _compare(ids, layers)
    total = sum((agreement for agreement, _ in results.values()), Agreement())
    tables = total.corrected_table(), total.pairwise_table([layer_title(x) for x in layers])
    with downloads:
        table_downloads(total.corrected_table, "agreement")
        st.caption(
            f"Over the {counted(len(ids), 'document')} that two or more of them have.",
            width="content",
        )
    with st.container(horizontal=True):  # side by side only where both fit
        for name, table, width in zip(("corrected", "pairwise"), tables, (590, 715), strict=True):
            with st.container(width=width):
                _draw(name, table)
    views = {"Documents": None, **{f"Confusions: {aspect}": aspect for aspect in Aspect}}
    shown = session.choice("cases", views)
    bar = control_row()
    bar.selectbox(
        "Show", views, label_visibility="collapsed", width=230, **session.bind("cases", shown)
    )
    if aspect := views[shown]:
        confusion_table(session, bar, ids, layers, aspect)
    elif not sees_others(workspace, session.annotator, collection):
        _table(results, None)  # the layer that is settled into is not theirs to see or change
    else:
        with bar:
            st.space("stretch")
            vote = len(layers) > 2 and st.toggle(
                "Majority vote first", help="The draft follows the majority; only ties are asked."
            )
            st.text_input(
                "Settle into the layer",
                label_visibility="collapsed",
                width=170,
                icon=":material/layers:",
                **session.bind("into", into),
            )
            settle = st.button(
                "Settle disagreements",
                type="primary",
                disabled=into in layers,
                help="Into the layer named here. The compared layers stay as they are.",
            )
        left = {} if into in layers else {id_: _unsettled(id_, layers, into) for id_ in ids}
        chosen = _table(results, left)
        if settle:
            chosen = next((id_ for id_ in ids if left[id_] != "0"), ids[0])
        if into in layers:
            st.warning("Name another layer to settle into.")
        elif chosen is not None:
            _settle(chosen, layers, into, vote, left[chosen])


def _draw(name: str, table: Table) -> None:
    draw_table(
        f"agreement-{name}",
        [[heading(title, _EXPLAINED.get(title)) for title in table.head]],
        table.rows,
    )


def _compare(ids: list[str], layers: list[str]) -> dict[str, tuple[Agreement, int]]:
    """Each document's agreement, and how many questions it would take to settle."""
    workspace = services.workspace()
    standings = [workspace.progress(layer) for layer in layers]

    def compare(id_: str) -> tuple[Agreement, int]:
        text, annotations = (
            workspace.document(id_).text,
            [annotation_in(workspace, id_, x) for x in layers],
        )
        questions = Adjudication(sources_of(workspace, id_, layers), text).count()
        return document_agreement(text, annotations), questions

    results = {}
    for id_ in each_with_progress(ids, "Comparing"):
        gold = annotation_in(workspace, id_, IMPORTED) if IMPORTED in layers else None
        key = (workspace, tuple(layers), tuple(own.get(id_) for own in standings), gold)
        results[id_] = caches.agreements.get(key, partial(compare, id_))
    return results


def _unsettled(document_id: str, layers: list[str], into: str) -> str | None:
    """How many questions are left; None if `into` has not begun on this document."""
    workspace = services.workspace()
    history = workspace.history(document_id, into)
    sources = history.corrections.sources
    if not history.started:
        return None
    wanted = {name for name, _ in sources_of(workspace, document_id, layers)}
    if {name for name, _ in sources} != wanted or changed_sources(workspace, document_id, sources):
        return _OUTDATED
    return str(len(Adjudication(sources).open_disputes(history.corrections)))


def _table(
    results: Mapping[str, tuple[Agreement, int]], left: Mapping[str, str | None] | None
) -> str | None:
    """Returns the document whose button was clicked. Without `left`, nothing can be settled."""
    columns, key = st.column_config, f"settle-{hash(tuple(results))}"
    rows = [
        {
            **({} if left is None else {"open": "Settle"}),
            "Document": id_,
            "Disagreements": count,
            **({} if left is None else {"Left to settle": left.get(id_) or "not begun"}),
            **{f"Alpha: {aspect}": agreement.corrected(aspect).alpha for aspect in Aspect},
        }
        for id_, (agreement, count) in results.items()
    ]
    figures = {f"Alpha: {aspect}": columns.NumberColumn(format="%.2f") for aspect in Aspect}
    figures["Left to settle"] = columns.TextColumn(alignment="right")
    grid(rows, in_view=8, column_config={"open": button_column(key, 80), **figures})
    return None if (clicked := clicked_row(key)) is None else list(results)[clicked]


def _settle(
    document_id: str, layers: Sequence[str], into: str, vote: bool, left: str | None
) -> None:
    if left == _OUTDATED:
        _restart_dialog(document_id, layers, into, vote)
        return
    if left is None:
        _begin(document_id, layers, into, vote)
    open_in_correct(document_id, into, settle=layers)


def _begin(document_id: str, layers: Sequence[str], into: str, vote: bool) -> None:
    workspace = services.workspace()
    workspace.apply(document_id, into, begin(workspace, document_id, *layers, vote=vote))


@dialog("This document has a version there already")
def _restart_dialog(document_id: str, layers: Sequence[str], into: str, vote: bool) -> None:
    st.write(
        plain(
            f"The layer “{into}” holds work on {document_id} that did not begin from these "
            "layers as they are now."
        )
    )
    with st.container(horizontal=True):
        keep = st.button("Open it as it is", type="primary")
        if again := st.button(
            "Replace it, and start again", help="Undo on Correct brings it back."
        ):
            _begin(document_id, layers, into, vote)
    if keep or again:
        open_in_correct(document_id, into, settle=layers)
