"""The Errors screen's view of the links across documents."""

import streamlit as st

from corefcore.analysis.across import Diagnosis
from corefcore.analysis.study import Run
from corefcore.core.across import cross_events
from corefcore.core.timing import calendars
from corefcore.scoring.across import Pool, has_events
from corefcore.support.progress import each_document
from corefcore.ui.runtime import services
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.progress import progress_if_slow
from corefcore.ui.widgets.analysis.subject import Subject, System
from corefcore.ui.widgets.scores import cell_strip
from corefcore.views.across import pooled_cells
from corefcore.views.across_errors import mistakes_csv, mistakes_view

ACROSS = "Across documents"

_browser = component("across/errors.js", "cards.css", "across/across.css")


def spans_documents(subject: Subject) -> bool:
    return has_events(document.annotation for document in subject.documents)


def show_pooled_scores(subject: Subject, run: Run) -> None:
    cells = pooled_cells(caches.call(_diagnosis, run).scores)
    cell_strip(cells, f"pooled, against {subject.reference}")


def show_across(subject: Subject, system: System, run: Run) -> None:
    diagnosis = caches.call(_diagnosis, run)
    with st.container(horizontal=True, vertical_alignment="center"):
        passes = (f"{title} {s.conll:.1f}" for title, s in caches.call(diagnosis.by_pass).items())
        line = " → ".join(passes)
        st.caption(f"CoNLL F1 after each sieve: {line}" if line else "", width="stretch")
        st.download_button(
            "Errors as CSV",
            lambda: mistakes_csv(run, diagnosis),
            "errors-across.csv",
            "text/csv",
            icon=":material/download:",
            on_click="ignore",
        )
    _browser(caches.call(mistakes_view, run, diagnosis), key="errors-across")


def _diagnosis(run: Run) -> Diagnosis:
    from corefcore.pipeline.across.engine import Linking
    from corefcore.pipeline.across.field import Field
    from corefcore.pipeline.across.linker import profiled

    pool = Pool([(output.case.key, output.whole) for output in run.outputs.values()])
    annotations = {id_: output.whole for id_, output in run.outputs.items()}
    if (study := run.study) is None:
        return Diagnosis(pool, annotations, cross_events(annotations))
    with progress_if_slow() as progress:
        dated, profiles = list(calendars([case.document for case in study.cases])), []
        for calendar in each_document(dated, "Describing", progress):
            id_, day_first = calendar.document.id, calendar.day_first
            profiles += profiled(study.resolver, study.prepared[id_], annotations[id_], day_first)
        linking = Linking(Field(profiles, services.pair_scorer(), progress))
    return Diagnosis(pool, annotations, linking.events(), linking)
