"""The Errors screen's second view: what each sieve adds, and the run's other scores."""

from collections.abc import Sequence
from itertools import cycle

import streamlit as st

from corefcore.analysis import table4
from corefcore.analysis.participants import participant_scores, participant_tables
from corefcore.analysis.study import Run, Study
from corefcore.analysis.tally import AVG, MEASURES
from corefcore.scoring.report import (
    figure_text,
    figures,
    full_metrics,
    mention_metrics,
    partial_metrics,
)
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.progress import progress_if_slow
from corefcore.ui.widgets.analysis.subject import Subject, System
from corefcore.ui.widgets.tables import Cell, draw_table, heading, signed, table_downloads
from corefcore.views.glossary import GLOSSARY

FIGURE_HELP = dict(
    zip(table4.FIGURES, map(GLOSSARY.get, ("recall", "precision", "F1")), strict=True)
)
DETAILS = {"sieves": "Summary", "metrics": "Every metric", "scores": "The finished run"}


def show_table4(subject: Subject, system: System, run: Run) -> None:
    if not run.study or not run.enabled or "hoppers" not in run.scores.layers:
        reason = "no sieve ran" if "hoppers" in run.scores.layers else "gold has no hoppers"
        st.caption(f"There are no sieves to judge, as {reason}. These are the run’s scores.")
        _show_scores(run.study, run)
        return
    detail = subject.session.choice("detail", DETAILS)
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.radio(
            "Detail",
            list(DETAILS),
            format_func=DETAILS.__getitem__,
            horizontal=True,
            label_visibility="collapsed",
            width="stretch",
            **subject.session.bind("detail", detail),
        )
        study = run.study
        table_downloads(lambda: table4.to_table(table4.table4(study, run.sieves)), "sieves")
    views = dict(zip(DETAILS, (_show_summary, _show_metrics, _show_scores), strict=True))
    views[detail](study, run)


def _show_summary(study: Study, run: Run) -> None:
    """What is quick to work out is drawn first."""
    links, place = caches.call(table4.sieve_links, run), st.empty()
    scores = [row.scores.average for row in caches.call(table4.sieve_rows, run)]
    head = [
        heading("Sieve", GLOSSARY["sieve"]),
        heading("Links made", "Between mentions that are scored."),
        heading("Right (%)", "The share of those links that gold agrees with."),
        heading("AVG so far", f"With this sieve and those before it. {GLOSSARY[AVG]}"),
        heading("Change", "Since the sieve before."),
    ]
    rows: list[list[Cell]] = [
        [
            f"{index + 1}\u2002{made.title}",
            f"{made.links:,}",
            figure_text(made.precision),
            {"text": figure_text(scores[index]), "look": "strong"},
            signed(scores[index] - scores[index - 1]) if index else "",
        ]
        for index, made in enumerate(links)
    ]
    head.append(heading("Without it", "The change in AVG when this sieve alone is left out."))
    with place:
        draw_table("sieves-so-far", [head], [[*row, "…"] for row in rows])
    for row, made in zip(rows, links, strict=True):
        row.append(signed(-caches.call(table4.loss_without, run, made.sieve)))
    with place:
        draw_table("sieves", [head], rows)
    _show_gain(study, run)


def _run_baseline(study: Study) -> None:
    with progress_if_slow() as progress:
        study.run(table4.baseline_sieves(), progress)


def _show_gain(study: Study, run: Run) -> None:
    _run_baseline(study)
    gain = caches.call(table4.over_baseline, study, run.sieves)
    st.markdown(
        plain(f"All the sieves, compared with the baseline: {gain}"),
        help="The baseline is the paper's mention-pair model alone, linking closest first.",
    )


def _show_metrics(study: Study, run: Run) -> None:
    _run_baseline(study)
    found = caches.call(table4.table4, study, run.sieves)
    table = table4.to_table(found)
    top = [heading(title, span=width) for title, width in table.groups]
    below = [heading(name, FIGURE_HELP.get(name)) for name in table.head]
    looks = ["strong" if name in (table4.FIGURES[-1], AVG) else "" for name in table.head]
    rows = [
        [{"text": text, "look": look} for text, look in zip(row, looks, strict=True)]
        for row in table.rows
    ]
    draw_table("table4", [top, below], rows)
    st.caption("Table 4 of Lu and Ng (2016), for this collection. R is recall, and P precision.")
    _draw_chart(found)


def _draw_chart(rows: Sequence[table4.Row]) -> None:
    import altair as alt

    names = [AVG, *table4.METRICS]
    points = [
        {
            "Row": row.label,
            "Metric": name,
            "F1": round(MEASURES[name](row.scores), 2),
            "base": not n,
        }
        for n, row in enumerate(rows)
        for name in names
    ]
    base = alt.Chart(alt.InlineData(values=points)).encode(
        alt.X(
            "Row:N",
            sort=[row.label for row in rows],
            title=None,
            axis=alt.Axis(labelAngle=0, labelLimit=90, labelOverlap=False),
        ),
        alt.Y("F1:Q", scale=alt.Scale(zero=False)),
        alt.Color("Metric:N", sort=names, title=None),
        tooltip=["Row:N", "Metric:N", "F1:Q"],
    )
    weight = alt.condition(alt.datum.Metric == AVG, alt.value(4), alt.value(1.5))
    lines = base.mark_line().encode(strokeWidth=weight).transform_filter("!datum.base")
    marks = base.mark_point(filled=True, size=60, opacity=1).encode(
        alt.Shape("Metric:N", sort=names, title=None)
    )
    st.altair_chart((lines + marks).properties(height=200), width="stretch")


def _show_scores(_: Study | None, run: Run) -> None:
    scores = run.scores
    tables = {"Finding mentions": mention_metrics(scores)}
    if "hoppers" in scores.layers:
        tables["Coreference"] = full_metrics(scores)
    tables |= partial_metrics(scores) | participant_tables(*participant_scores(run))
    for column, (title, metrics) in zip(cycle(st.columns(3)), tables.items()):
        head = [heading(title), *(heading(f, FIGURE_HELP[f]) for f in table4.FIGURES)]
        rows: list[list[Cell]] = [
            [heading(name), {"text": "nothing to count", "help": metric.undefined, "span": 3}]
            if metric.undefined
            else [heading(name), *map(figure_text, figures(metric))]
            for name, metric in metrics.items()
        ]
        with column:
            draw_table(f"scores-{title}", [head], rows)
