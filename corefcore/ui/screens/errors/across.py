"""The Errors screen's view of the links across documents."""

import streamlit as st

from corefcore.analysis.across import Diagnosis, Mistake
from corefcore.analysis.study import Run
from corefcore.core.across import Place, cross_events
from corefcore.core.timing import calendars
from corefcore.formats.write.tables import spreadsheet_csv
from corefcore.scoring.across import Pool, has_events
from corefcore.support.progress import each_document
from corefcore.ui.runtime import services
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.progress import progress_if_slow
from corefcore.ui.widgets.analysis.subject import Subject, System
from corefcore.ui.widgets.scores import cell_strip
from corefcore.views.across import ErrorsView, MistakeView, Pile, Quote, pooled_cells, quote

ACROSS = "Across documents"
MISTAKES_SHOWN = 100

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
            lambda: _csv(run),
            "errors-across.csv",
            "text/csv",
            icon=":material/download:",
            on_click="ignore",
        )
    _browser(caches.call(_view, run), key="errors-across")


def _diagnosis(run: Run) -> Diagnosis:
    from corefcore.pipeline.across.engine import Linking
    from corefcore.pipeline.across.field import Field
    from corefcore.pipeline.across.linker import profiled

    pool = Pool([(output.case.key, output.whole) for output in run.outputs.values()])
    annotations = {id_: output.whole for id_, output in run.outputs.items()}
    if (study := run.study) is None:
        return Diagnosis(pool, annotations, cross_events(annotations))
    with progress_if_slow() as progress:
        profiles = [
            profile
            for c in each_document(
                list(calendars([c.document for c in study.cases])), "Describing", progress
            )
            for id_ in [c.document.id]
            for profile in profiled(
                study.resolver, study.prepared[id_], annotations[id_], c.day_first
            )
        ]
        linking = Linking(Field(profiles, services.pair_scorer(), progress))
    return Diagnosis(pool, annotations, linking.events(), linking)


def _view(run: Run) -> ErrorsView:
    return ErrorsView(
        [
            Pile(
                cause.title,
                cause.description,
                len(own),
                gain,
                [_shown(run, m) for m in own[:MISTAKES_SHOWN]],
            )
            for cause, own, gain in caches.call(_diagnosis, run).causes
        ]
    )


def _shown(run: Run, mistake: Mistake) -> MistakeView:
    def quoted(place: Place) -> tuple[str, Quote]:
        output = run.outputs[place.document]
        side = output.comparison.gold if mistake.is_missed else output.whole
        return place.document, quote(output.case.document, side.by_id[place.mention].span)

    return MistakeView([quoted(mistake.one), quoted(mistake.other)], mistake.evidence)


def _csv(run: Run) -> bytes:
    rows = []
    for cause, mistakes, _ in caches.call(_diagnosis, run).causes:
        for shown in (_shown(run, mistake) for mistake in mistakes):
            row = {"cause": cause.title, "evidence": shown.evidence}
            for side, (id_, q) in zip(("first", "second"), shown.ends, strict=True):
                row |= {f"{side}_document": id_, f"{side}_trigger": q.trigger}
                row[f"{side}_sentence"] = q.before + q.trigger + q.after
            rows.append(row)
    return spreadsheet_csv(rows, ["cause"])
