"""Which labels annotators confuse, and the cases of each confusion."""

from collections import defaultdict
from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from corefcore.scoring.agreement import Aspect
from corefcore.scoring.confusions import Case, cases
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.progress import each_with_progress
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.documents.grids import (
    button_column,
    grid,
    row_to_open,
)
from corefcore.ui.screens.documents.opening import open_in_correct
from corefcore.workspace.layers import annotation_in, layer_title
from corefcore.workspace.search import Hit, in_context

CASES_SHOWN = 500
_ROWS = 8


def confusion_table(
    session: Session, bar: DeltaGenerator, ids: Sequence[str], layers: Sequence[str], aspect: Aspect
) -> None:
    workspace, cells = services.workspace(), defaultdict(list)
    for id_ in each_with_progress(ids, "Comparing"):
        for case in cases([annotation_in(workspace, id_, layer) for layer in layers], aspect):
            cells[case.labels].append((id_, case))
    if not cells:
        st.info("No two of these layers annotate that.")
        return
    ranked = sorted(cells, key=lambda pair: (pair[0] == pair[1], -len(cells[pair])))
    choices = {f"{a} / {b} ({len(cells[a, b]):,})": (a, b) for a, b in ranked}
    labels = list(dict.fromkeys(label for pair in ranked for label in pair))
    key = f"confusion-{hash(tuple(choices))}"

    def pick() -> None:
        for row, column in st.session_state[key]["selection"]["cells"]:
            named = (name for name, pair in choices.items() if pair == (labels[row], column[:-1]))
            session.set_parameter("confusion", next(named, session.parameter("confusion")))

    chosen = session.choice("confusion", choices)
    bar.selectbox(
        "Cases",
        choices,
        label_visibility="collapsed",
        width=380,
        **session.bind("confusion", chosen),
    )
    titles = [layer_title(layer) for layer in layers]
    sides = titles if len(titles) == 2 else ["one person of each pair", "the other"]
    bar.caption(
        plain("Rows: {}. Columns: {}. Click a cell for its cases.".format(*sides)), width="content"
    )
    left, right = st.columns([2, 3])
    rows = [{"": a} | {f"{b} ": len(cells.get((a, b), ())) or None for b in labels} for a in labels]
    with left:
        pinned = {"": st.column_config.TextColumn(pinned=True)}
        grid(
            rows, _ROWS, key=key, on_select=pick, selection_mode="single-cell", column_config=pinned
        )
    with right:
        _cases(session, cells[choices[chosen]][:CASES_SHOWN], layers)


def _cases(session: Session, found: list[tuple[str, Case]], layers: Sequence[str]) -> None:
    workspace, rows, key = services.workspace(), [], f"case-{hash(tuple(found))}"
    for id_, case in found:
        hits = (Hit(id_, "", span.pieces, None) for span in case.spans)
        quotes = (
            "{} [{}] {}".format(*in_context(workspace.document(id_).text, hit)) for hit in hits
        )
        who = " / ".join(layer_title(layers[side]) for side in case.sides)
        rows.append({"open": "Open", "In context": " | ".join(quotes), "Who": who, "Document": id_})
    grid(rows, _ROWS, column_config={"open": button_column(key, 65)})
    if (index := row_to_open([row["In context"] for row in rows], key)) is not None:
        id_, case = found[index]
        involved = [layers[side] for side in case.sides]
        open_in_correct(
            id_, session.annotator if session.annotator in involved else involved[0], case.spans
        )
