"""Agreement between two layers, and the way into settling their disagreements."""

from collections.abc import Mapping

import streamlit as st

from corefcore.core.document import LINK_KINDS, Annotation
from corefcore.scoring import Scores
from corefcore.scoring.agreement import pairwise_agreement
from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.progress import each_with_progress
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.documents.exporting import layers_with_annotation
from corefcore.ui.widgets import shell
from corefcore.ui.widgets.scores import score_strip
from corefcore.views.glossary import define
from corefcore.views.text import Json
from corefcore.workspace.adjudication import ADJUDICATED, Adjudication, begin
from corefcore.workspace.layers import annotation_in, ids_in, layer_title


def comparison(session: Session, collection: str | None) -> None:
    workspace, layers = services.workspace(), layers_with_annotation(session, collection)
    if len(layers) < 2:
        st.info(
            "It takes two layers to compare. Correct the same documents under another "
            "annotator's name (top right), or import someone's files as their work."
        )
        return
    layers.sort(key=lambda layer: layer == ADJUDICATED)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = st.selectbox("Compare", layers, format_func=layer_title, width=230)
        others = [layer for layer in layers if layer != first]
        second = st.selectbox("with", others, format_func=layer_title, width=230)
        st.space("stretch")
        into = st.text_input(
            "Settle into the layer", ADJUDICATED, width=230, help="The two layers stay as they are."
        ).strip()
        action = st.container(width="content")
    theirs = set(ids_in(workspace, second, collection))
    ids = [id_ for id_ in ids_in(workspace, first, collection) if id_ in theirs]
    if not ids:
        st.info("These two layers have no document in common.")
        return
    results = {id_: _compare(id_, first, second) for id_ in each_with_progress(ids, "Comparing")}
    pooled = sum((scores for scores, _ in results.values()), Scores())
    st.caption(f"Agreement as F1, over the {counted(len(ids), 'document')} that both layers have.")
    for kind in (None, *LINK_KINDS):
        label, strip = st.columns([1, 11], vertical_alignment="center")
        label.markdown(f"**{(kind or 'hopper').capitalize()}s**")
        with strip:
            score_strip(pooled, kind=kind, key=f"agreement-{kind}")
    usable = bool(into) and into not in (first, second)
    left = {id_: _unsettled(id_, (first, second), into) if usable else None for id_ in ids}
    chosen = _table(results, left)
    if action.button("Settle disagreements", type="primary", disabled=not usable):
        chosen = next((id_ for id_ in ids if left[id_] != 0), ids[0])
    if not usable:
        st.warning("Name a third layer to settle into.")
    elif chosen is not None:
        if left[chosen] is None:
            if workspace.status(chosen, into) != "new":
                session.messages.append(f"This replaces {into}'s version; Undo brings it back.")
            workspace.apply(chosen, into, begin(workspace, chosen, first, second))
        session.before_adjudicating = session.before_adjudicating or session.annotator
        session.annotator = into
        shell.go_to(Screen.CORRECT, chosen)


def _compare(document_id: str, *layers: str) -> tuple[Scores, int]:
    workspace = services.workspace()
    first, second = (annotation_in(workspace, document_id, x) or Annotation() for x in layers)
    return caches.agreements.get(
        (first, second),
        lambda: (
            pairwise_agreement(first, second).scores,
            Adjudication((("", first), ("", second))).count(),
        ),
    )


def _unsettled(document_id: str, layers: tuple[str, str], into: str) -> int | None:
    """None if `into` has not begun to settle these two layers."""
    corrections = services.workspace().history(document_id, into).corrections
    if {name for name, _ in corrections.sources} != set(layers):
        return None
    return len(Adjudication(corrections.sources).open_disputes(corrections))


def _table(results: Mapping[str, tuple[Scores, int]], left: Mapping[str, int | None]) -> str | None:
    """Returns the document whose button was clicked."""
    columns = st.column_config
    rows: list[Json] = [
        {
            "open": "Settle",
            "Document": id_,
            "Disagreements": count,
            "Left to settle": count if left[id_] is None else left[id_],
            "Mentions": scores.span.f,
            "AVG": scores.average,
            **{
                f"{kind.capitalize()} MUCp": None if mucp.undefined else mucp.f
                for kind in LINK_KINDS
                for mucp in [getattr(scores, kind).mucp]
            },
        }
        for id_, (scores, count) in results.items()
    ]
    figures = {
        name: columns.NumberColumn(format="%.1f", help=define(name.split()[-1]))
        for name in ("Mentions", "AVG", "Subevent MUCp", "Member MUCp")
    }
    button = columns.ButtonColumn("", key="documents-settle", width=80)
    st.dataframe(rows, hide_index=True, placeholder="", column_config={"open": button, **figures})
    click = st.session_state.get("documents-settle")
    return list(results)[click["row"]] if click else None
