"""Everything that `corefcore evaluate` reports of one run, as text or JSON."""

from dataclasses import asdict
from functools import cached_property
from typing import Any

from corefcore.analysis import participants, table4
from corefcore.analysis.groups import Group, example_of, ranked_groups
from corefcore.analysis.participants import participant_scores, participant_tables
from corefcore.analysis.significance import CONFIDENCE, Interval, bootstrap_interval
from corefcore.analysis.study import Run
from corefcore.analysis.tally import AVG, MEASURES, METRICS, chosen, measures_for
from corefcore.scoring.report import (
    coreference_table,
    figure_text,
    mention_metrics,
    metric_table,
    partial_metrics,
    verdict,
)
from corefcore.scoring.tables import in_columns
from corefcore.support.wording import counted

STARTS = {None: "raw text", "mentions": "gold mentions", "hoppers": "gold hoppers"}
CAUSES_SHOWN, EXAMPLES_SHOWN = 5, 2


class Evaluation:
    """Whatever gold cannot score, or was given, is left empty. `name` is the run's."""

    def __init__(self, run: Run, name: str, measure: str | None = None) -> None:
        self.run, self.name = run, name
        self.measures = measures_for(run.scores, run.given)
        self.measure = chosen(measure, self.measures)

    @cached_property
    def experiment(self) -> table4.Experiment | None:
        return table4.experiment(self.run) if AVG in self.measures else None

    @cached_property
    def intervals(self) -> dict[str, Interval | None]:
        names = (name for name in self.measures if name == self.measure or name not in METRICS)
        return {name: bootstrap_interval(self.run.by_document, MEASURES[name]) for name in names}

    @cached_property
    def causes(self) -> list[Group]:
        return ranked_groups(self.run, measure=self.measure) if self.measure else []

    @property
    def notes(self) -> list[str]:
        notes = list(self.run.notes)
        if "hoppers" not in self.run.scores.layers:
            notes.append("Gold has no hoppers, so coreference is not scored.")
        if self.measure is None:
            notes.append("Gold annotates nothing beyond what was given: there is nothing to score.")
        return notes

    def to_json(self) -> dict[str, Any]:
        """The keys of `corefcore score --json`, for the finished run, and then the rest."""
        run, found = self.run, self.experiment
        return run.scores.to_json() | {
            "documents": len(run.outputs),
            "sieve_set" if run.study else "system": self.name,
            "given": run.given,
            **participants.to_json(*participant_scores(run)),
            "table4": [row.to_json() for row in found.rows] if found else [],
            "over_baseline": asdict(found.over_baseline) if found else None,
            "sieves": [
                {"name": made.sieve.name, "links": made.links, "right": made.right}
                | {"precision": made.precision, "loss": loss}
                for made, loss in (found.worth if found else ())
            ],
            "intervals": self.intervals,
            "causes": [
                {"cause": g.name, "errors": len(g.errors), "measure": self.measure, "gain": g.gain}
                | {"examples": self._examples(g)}
                for g in self.causes
            ],
            "notes": self.notes,
        }

    def to_text(self) -> str:
        run, scores = self.run, self.run.scores
        origin = f"from {STARTS[run.given]}, sieve set" if run.study else "system"
        parts = [
            f"{counted(len(run.outputs), 'document')}, {origin} {self.name}",
            metric_table("Mention detection", mention_metrics(scores)),
        ]
        parts += [metric_table(*t) for t in participant_tables(*participant_scores(run)).items()]
        if self.experiment:
            parts += _experiment_text(self.experiment)
        elif AVG in self.measures:
            parts.append(coreference_table(scores))
        parts += [metric_table(*table) for table in partial_metrics(scores).items()]
        parts.append(
            "\n".join(
                f"{name} {MEASURES[name](scores):.2f}, "
                f"{CONFIDENCE}% interval {interval[0]:.2f} to {interval[1]:.2f}"
                for name, interval in self.intervals.items()
                if interval
            )
        )
        remarks = filter(None, [verdict(scores) if AVG in self.measures else "", *self.notes])
        return "\n\n".join(filter(None, [*parts, self._causes_text(), "\n".join(remarks)]))

    def _causes_text(self) -> str:
        shown = self.causes[:CAUSES_SHOWN]
        rows = [["Largest causes of error", "Errors", f"{self.measure} if fixed"]]
        rows += [[f"  {g.name}", f"{len(g.errors):,}", f"{g.gain:+z.2f}"] for g in shown]
        head, *lines = in_columns(rows)
        told = (
            "\n      ".join([line, *self._examples(group)])
            for line, group in zip(lines, shown, strict=True)
        )
        return "\n".join([head, *told]) if shown else ""

    def _examples(self, group: Group) -> list[str]:
        return [example_of(self.run, error) for error in group.errors[:EXAMPLES_SHOWN]]


def _experiment_text(found: table4.Experiment) -> list[str]:
    rows = [["Sieve", "Links", "Precision", "AVG lost without it"]]
    rows += [
        [f"  {made.title}", f"{made.links:,}", figure_text(made.precision), f"{loss:z.2f}"]
        for made, loss in found.worth
    ]
    return [
        f"Coreference, sieve by sieve (Table 4)\n{table4.to_table(found.rows).to_text()}",
        "\n".join(in_columns(rows)),
        f"All sieves over the baseline: {found.over_baseline}",
    ]
