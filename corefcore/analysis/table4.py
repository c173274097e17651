"""Table 4 of Lu and Ng (2016), the baseline and then each sieve added; and each sieve's worth."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from corefcore.analysis.significance import Difference, differences
from corefcore.analysis.study import Run, Study
from corefcore.formats.write.tables import spreadsheet_csv
from corefcore.pipeline.sieves.config import Sieve, SieveSet, load_sieves
from corefcore.scoring import Scores
from corefcore.scoring.counts import AVERAGED_METRICS, FULL_METRICS
from corefcore.scoring.report import aligned, figure_text, figures

BASELINE = "baseline"
FIGURES = ("R", "P", "F1")
COLUMNS = (*(f"{FULL_METRICS[m]} {figure}" for m in AVERAGED_METRICS for figure in FIGURES), "AVG")

_LATEX_SPECIAL = re.compile(r"[&%$#_{}~^\\<>|]")
_LATEX_NAMES = {"~": "textasciitilde", "^": "textasciicircum", "\\": "textbackslash",
                "<": "textless", ">": "textgreater", "|": "textbar"}  # fmt: skip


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
        return [*cells, self.scores.average]

    def to_json(self) -> dict[str, Any]:
        scores = self.scores.to_json()
        return {"name": self.name, "label": self.label} | {
            key: scores[key] for key in (*FULL_METRICS, "average")
        }


@dataclass(frozen=True)
class SieveLinks:
    """The links that a sieve made between scored mentions, and how many gold agrees with."""

    sieve: Sieve
    links: int
    right: int

    @property
    def precision(self) -> float | None:
        return 100 * self.right / self.links if self.links else None


def table4(study: Study, sieves: SieveSet | None = None) -> list[Row]:
    run = study.run(sieves)
    by_document = [output.coreference_by_pass(len(run.enabled)) for output in run.outputs.values()]
    rows = [Row(BASELINE, "Baseline", baseline_run(study).scores)]
    for index, sieve in enumerate(run.enabled):
        label = f"{'+ ' if index else ''}{index + 1} {sieve.title or sieve.name}"
        rows.append(Row(sieve.name, label, sum((one[index] for one in by_document), Scores())))
    return rows


def baseline_sieves() -> SieveSet:
    """The mention-pair model alone, linking closest first."""
    return replace(load_sieves(BASELINE), hierarchy=False)


def baseline_run(study: Study) -> Run:
    return study.run(baseline_sieves())


def over_baseline(study: Study, sieves: SieveSet | None = None) -> Difference:
    return differences(baseline_run(study).by_document, study.run(sieves).by_document)[0]


def sieve_links(run: Run) -> list[SieveLinks]:
    made: Counter[int] = Counter()
    right: Counter[int] = Counter()
    for output in run.outputs.values():
        for link in output.links.values():
            made[link.pass_index] += 1
            judgement = output.comparison.judge_pair(link.antecedent, link.mention)
            right[link.pass_index] += judgement.verdict == "right"
    return [SieveLinks(sieve, made[i], right[i]) for i, sieve in enumerate(run.enabled)]


def loss_without(run: Run, sieve: Sieve) -> float:
    """The points of AVG lost when this sieve alone is left out. Below zero, it does harm."""
    others = (other for other in run.enabled if other != sieve)
    rest = run.study.coreference_run(run.sieves, others) if run.sieves else run
    return run.scores.average - rest.scores.average


def to_records(rows: Sequence[Row]) -> list[dict[str, str]]:
    """The table as it is shown, to two decimals."""
    return [
        {"System": row.label, **dict(zip(COLUMNS, map(figure_text, row.values), strict=True))}
        for row in rows
    ]


def to_csv(rows: Sequence[Row]) -> bytes:
    """Without the labels' plus signs, which a spreadsheet would take for formulas."""
    return spreadsheet_csv(to_records([replace(r, label=r.label.lstrip("+ ")) for r in rows]))


def to_text(rows: Sequence[Row]) -> str:
    names = [FULL_METRICS[m] if f == "R" else "" for m in AVERAGED_METRICS for f in FIGURES]
    head = [["", *names, "AVG"], ["", *FIGURES * len(AVERAGED_METRICS), "F1"]]
    return "\n".join(aligned([*head, *(list(record.values()) for record in to_records(rows))]))


def to_latex(rows: Sequence[Row]) -> str:
    """A `tabular` that needs no package."""

    def line(*cells: str) -> str:
        return " & ".join(cells) + r" \\"

    def escaped(match: re.Match[str]) -> str:
        return f"\\{_LATEX_NAMES[match[0]]}{{}}" if match[0] in _LATEX_NAMES else f"\\{match[0]}"

    names = ("MUC", "B$^3$", "CEAF$_e$", "BLANC")
    baseline, *sieves = (
        line(_LATEX_SPECIAL.sub(escaped, row.label), *map(figure_text, row.values)) for row in rows
    )
    lines = [
        r"\begin{tabular}{l|rrr|rrr|rrr|rrr|r}",
        r"\hline",
        line("", *(rf"\multicolumn{{3}}{{c|}}{{{name}}}" for name in names), "AVG"),
        line("", *FIGURES * len(names), "F1"),
        r"\hline",
        baseline,
        r"\hline",
        *sieves,
        r"\hline",
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"
