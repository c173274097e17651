"""The Errors screen's second view: Table 4, its chart, and what each sieve is worth."""

from collections.abc import Sequence
from itertools import cycle

import streamlit as st

from corefcore.analysis import table4
from corefcore.analysis.participants import argument_scores, entity_scores, participant_tables
from corefcore.analysis.study import Run
from corefcore.analysis.tally import MEASURES, measures_for
from corefcore.scoring.counts import AVERAGED_METRICS, FULL_METRICS
from corefcore.scoring.report import figure_text, figures, mention_metrics, partial_metrics
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.progress import progress_bar
from corefcore.ui.widgets.analysis.subject import Subject
from corefcore.ui.widgets.tables import Cell, draw_table, heading
from corefcore.views.glossary import GLOSSARY

METRICS = [FULL_METRICS[name] for name in AVERAGED_METRICS]
FIGURE_HELP = dict(
    zip(table4.FIGURES, map(GLOSSARY.get, ("recall", "precision", "F1")), strict=True)
)


def show_table4(subject: Subject, run: Run) -> None:
    if run.enabled and "AVG" in measures_for(run.scores):
        subject.run(table4.baseline_sieves())  # the slow part, with its progress shown
        _show_experiment(run)
    else:
        reason = (
            "this run has no sieves" if "hoppers" in run.scores.layers else "gold has no hoppers"
        )
        st.caption(f"Table 4 adds one sieve at a time, and {reason}. These are the run's scores.")
    _show_scores(run)


def _show_experiment(run: Run) -> None:
    with st.spinner("Scoring each pass…"):
        found = caches.call(table4.table4, run.study, run.sieves)
        gain = caches.call(table4.over_baseline, run.study, run.sieves)
    table = table4.to_table(found)
    top = [heading(title, span=width) for title, width in table.groups]
    below = [heading(name, FIGURE_HELP.get(name)) for name in table.head]
    rows = [
        [
            {"text": text, "look": "strong" if name.endswith(("F1", "AVG")) else ""}
            for name, text in zip(table.columns, record, strict=True)
        ]
        for record in table.rows
    ]
    draw_table("table4", [top, below], rows)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(
            plain(f"All sieves over the baseline: {gain}"),
            help="The baseline is the mention-pair model alone, linking closest first.",
        )
        st.space("stretch")
        exports = (
            ("CSV", "table4.csv", table.to_csv()),
            ("LaTeX", "table4.tex", table.to_latex().encode()),
        )
        for label, name, content in exports:
            st.download_button(label, content, name, icon=":material/download:", on_click="ignore")
    chart, worth = st.columns([3, 2])
    with chart:
        _draw_chart(found)
    with worth:
        _show_worth(run, caches.call(table4.sieve_links, run))


def _draw_chart(rows: Sequence[table4.Row]) -> None:
    import altair as alt

    names = ["AVG", *METRICS]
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
    weight = alt.condition(alt.datum.Metric == "AVG", alt.value(4), alt.value(1.5))
    lines = base.mark_line().encode(strokeWidth=weight).transform_filter("!datum.base")
    marks = base.mark_point(filled=True, size=60, opacity=1).encode(
        alt.Shape("Metric:N", sort=names, title=None)
    )
    st.altair_chart((lines + marks).properties(height=250), width="stretch")


def _show_worth(run: Run, links: Sequence[table4.SieveLinks]) -> None:
    rows: list[list[Cell]] = []
    with progress_bar("Leaving out each sieve in turn…") as report:
        for number, made in enumerate(links):
            report(number / len(links), "Leaving out each sieve in turn…")
            loss = caches.call(table4.loss_without, run, made.sieve)
            harm = {"text": f"{loss:.2f}", "look": "wrong" if loss <= -0.005 else ""}
            name = made.sieve.title or made.sieve.name
            rows.append([name, f"{made.links:,}", figure_text(made.precision), harm])
    head = [
        heading("Sieve", GLOSSARY["sieve"]),
        heading("Links", "The links it made between mentions that are scored."),
        heading("Precision", "The share of those links that gold agrees with."),
        heading("Loss if left out", "Points of AVG. Below zero, the sieve does harm."),
    ]
    draw_table("worth", [head], rows)


def _show_scores(run: Run) -> None:
    scores = run.scores
    tables = {"Mention detection": mention_metrics(scores)}
    if "hoppers" in scores.layers:
        tables["Coreference"] = {
            title: getattr(scores, name) for name, title in FULL_METRICS.items()
        }
    tables |= partial_metrics(scores)
    if run.sieves and run.given is None:
        outputs = run.outputs.values()
        tables |= participant_tables(entity_scores(outputs), argument_scores(outputs))
    for column, (title, metrics) in zip(cycle(st.columns(4)), tables.items()):
        head = [heading(title), *(heading(f, FIGURE_HELP[f]) for f in table4.FIGURES)]
        rows: list[list[Cell]] = [
            [heading(name), {"text": "undefined", "help": metric.undefined, "span": 3}]
            if metric.undefined
            else [heading(name), *map(figure_text, figures(metric))]
            for name, metric in metrics.items()
        ]
        with column:
            draw_table(f"scores-{title}", [head], rows)
