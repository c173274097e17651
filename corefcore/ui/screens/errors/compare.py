"""The Errors screen's third view: two runs, what differs, and whether it could be chance."""

from pathlib import PurePath

import streamlit as st

from corefcore.analysis.significance import SIGNIFICANT, Difference, p_text
from corefcore.analysis.study import Run
from corefcore.analysis.table4 import BASELINE
from corefcore.analysis.tally import measures_for
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import shorten
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.widgets.analysis import sources
from corefcore.ui.widgets.analysis.changes import measured, show_changes
from corefcore.ui.widgets.analysis.choices import choices
from corefcore.ui.widgets.analysis.subject import IMPORTED, Subject
from corefcore.ui.widgets.tables import Cell, draw_table, heading

_UPLOADS = "errors.uploads"
_PROBLEMS = "errors.problems"


def show_comparison(subject: Subject, name: str, run: Run) -> None:
    chosen = choices()
    rivals = [other for other in subject.run_names() if other != name]
    rival = next(other for other in (chosen.rival, BASELINE, *rivals) if other in rivals)
    left, right = st.columns([4, 5])
    with left:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.selectbox("Compare with", rivals, format_func=lambda other: f"Against: {other}",
                         label_visibility="collapsed", **chosen.bind("rival", rival))  # fmt: skip
            _imports_menu(subject)
        for problem in st.session_state.pop(_PROBLEMS, [])[:3]:
            st.error(plain(problem))
        other = subject.run(rival)
        _show_differences(rival, other, name, run)
    with right:
        show_changes(
            subject, other, run, "errors-changes", f"{name} and {rival} make the same errors."
        )


def _show_differences(rival: str, before: Run, name: str, after: Run) -> None:
    given = after.given if before.sieves and after.sieves else None
    found = measured(before, after, tuple(measures_for(after.scores, given)))
    head = [
        heading(""),
        *(heading(shorten(run.removesuffix(IMPORTED), 12), run) for run in (rival, name)),
        heading("Change"),
        heading("95% interval", "Of the change, over 1,000 resamplings of the documents."),
        heading("Paired t-test", "Two-sided, on each document's own score, as Lu and Ng report."),
    ]
    draw_table("differences", [head], [_difference_row(difference) for difference in found])
    if found:
        st.markdown(plain(_conclusion(found[0], rival, name)))
    for note in before.notes:
        if note not in after.notes:
            st.caption(plain(f"{rival}: {note}"))


def _difference_row(difference: Difference) -> list[Cell]:
    change, interval, p = difference.change, difference.interval, difference.p
    look = "" if abs(change) < 0.005 else "right" if change > 0 else "wrong"
    untestable = {"text": "undefined", "help": "It needs documents that differ by varying amounts."}
    return [
        heading(difference.measure),
        f"{difference.first:.2f}",
        f"{difference.second:.2f}",
        {"text": f"{change:+.2f}", "look": f"strong {look}"},
        "{:+.2f} to {:+.2f}".format(*interval) if interval else untestable,
        untestable if p is None else p_text(p),
    ]


def _conclusion(difference: Difference, rival: str, name: str) -> str:
    if abs(difference.change) < 0.005:
        return f"The two runs have the same {difference.measure}."
    lead = f"{name if difference.change > 0 else rival} has the higher {difference.measure}"
    if difference.interval is None or difference.p is None:
        return f"{lead}, but these documents allow no test."
    low, high = difference.interval
    agreeing = (low > 0 or high < 0) + (difference.p < SIGNIFICANT)
    return (
        lead
        + (
            ", but the difference could be chance.",
            ", but only one of the two tests rules out chance.",
            ", and both tests rule out chance at the 5% level.",
        )[agreeing]
    )


def _imports_menu(subject: Subject) -> None:
    # A new key empties the uploader once its files are in the workspace.
    key = f"errors-upload-{st.session_state.setdefault(_UPLOADS, 0)}"

    def receive() -> None:
        files = {file.name: file.getvalue() for file in st.session_state[key]}
        problems = st.session_state[_PROBLEMS] = []
        st.session_state[_UPLOADS] += 1
        try:
            name = PurePath(next(iter(files), "run")).stem
            name = sources.import_run(subject.study, name, files, problems.append)
        except CorefcoreError as error:
            problems.append(str(error))
        else:
            choices().rival = name + IMPORTED

    with st.popover("Import a run", icon=":material/upload:", key=f"{key}-menu"):
        st.file_uploader(
            "Another system's output on these documents, as TBF or any other annotated format",
            accept_multiple_files=True,
            key=key,
            on_change=receive,
            width=380,
        )
        for name in services.workspace().runs():
            st.button(
                f"Remove {plain(shorten(name, 40))}",
                key=f"errors-remove-{name}",
                type="tertiary",
                icon=":material/delete:",
                on_click=services.workspace().delete_run,
                args=(name,),
            )
