"""Table 4 of Lu and Ng (2016), the baseline and then each sieve added; and each sieve's worth."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from corefcore.analysis.significance import Difference, differences
from corefcore.analysis.study import Run, Study
from corefcore.pipeline.sieves.config import Sieve, SieveSet, load_sieves
from corefcore.scoring import Scores
from corefcore.scoring.counts import AVERAGED_METRICS, FULL_METRICS
from corefcore.scoring.report import figure_text, figures
from corefcore.scoring.tables import Table

BASELINE = "baseline"
BASELINE_WINDOW = 100
FIGURES = ("R", "P", "F1")
METRICS = tuple(FULL_METRICS[name] for name in AVERAGED_METRICS)
SUMMARIES = ("LEA", "CoNLL", "AVG")
COLUMNS = (*(f"{metric} {figure}" for metric in METRICS for figure in FIGURES), *SUMMARIES)


@dataclass(frozen=True)
class Row:
    """`name` is the sieve's, or "baseline". Only the coreference scores are filled in."""

    name: str
    label: str
    scores: Scores

    @property
    def values(self) -> list[float | None]:
        """One for each of `COLUMNS`; None where there is nothing to count."""
        cells = [value for m in AVERAGED_METRICS for value in figures(getattr(self.scores, m))]
        return [*cells, figures(self.scores.lea)[-1], self.scores.conll, self.scores.average]

    def to_json(self) -> dict[str, Any]:
        scores = self.scores.to_json()
        return {"name": self.name, "label": self.label} | {
            key: scores[key] for key in (*FULL_METRICS, "conll", "average")
        }


@dataclass(frozen=True)
class SieveLinks:
    """The links that a sieve made between scored mentions, and how many gold agrees with."""

    sieve: Sieve
    links: int
    right: int

    @property
    def title(self) -> str:
        return self.sieve.title or self.sieve.name

    @property
    def precision(self) -> float | None:
        return 100 * self.right / self.links if self.links else None


@dataclass(frozen=True)
class Experiment:
    """`worth` has each sieve's links, and the points of AVG lost when it alone is left out."""

    rows: list[Row]
    over_baseline: Difference
    worth: list[tuple[SieveLinks, float]]


def experiment(run: Run) -> Experiment | None:
    """None for a run that no sieves made."""
    study, sieves = run.study, run.sieves
    if not study or run.given == "hoppers":
        return None
    worth = [(made, loss_without(run, made.sieve)) for made in sieve_links(run)]
    return Experiment(table4(study, sieves), over_baseline(study, sieves), worth)


def table4(study: Study, sieves: SieveSet | None = None) -> list[Row]:
    return [Row(BASELINE, "Baseline", baseline_run(study).scores), *sieve_rows(study.run(sieves))]


def sieve_rows(run: Run) -> list[Row]:
    """The scores after each sieve in turn."""
    by_document = [output.coreference_by_pass() for output in run.outputs.values()]
    rows = []
    for index, sieve in enumerate(run.enabled):
        label = f"{'+ ' if index else ''}{index + 1} {sieve.title or sieve.name}"
        rows.append(Row(sieve.name, label, Scores.total(one[sieve.name] for one in by_document)))
    return rows


def baseline_sieves() -> SieveSet:
    """The mention-pair model alone, linking closest first, in time linear in the mentions."""
    return replace(load_sieves(BASELINE), hierarchy=False, window=BASELINE_WINDOW)


def baseline_run(study: Study) -> Run:
    return study.run(baseline_sieves())


def over_baseline(study: Study, sieves: SieveSet | None = None) -> Difference:
    return differences(baseline_run(study).by_document, study.run(sieves).by_document)[0]


def sieve_links(run: Run) -> list[SieveLinks]:
    made: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for output in run.outputs.values():
        for link in output.links.values():
            name = output.trace.passes[link.pass_index].name
            made[name] += 1
            judgement = output.comparison.judge_pair(link.antecedent, link.mention)
            right[name] += judgement.verdict == "right"
    return [SieveLinks(sieve, made[sieve.name], right[sieve.name]) for sieve in run.enabled]


def loss_without(run: Run, sieve: Sieve) -> float:
    """The points of AVG lost when this sieve alone is left out. Below zero, it does harm."""
    others = (other for other in run.enabled if other != sieve)
    rest = run.study.coreference_run(run.sieves, others) if run.study and run.sieves else run
    return run.scores.average - rest.scores.average


def to_table(rows: Sequence[Row]) -> Table:
    body = [[row.label, *map(figure_text, row.values)] for row in rows]
    groups = [("", 1), *((metric, len(FIGURES)) for metric in METRICS), ("", len(SUMMARIES))]
    return Table(["System", *FIGURES * len(METRICS), *SUMMARIES], body, groups)
