"""Everything that `corefcore evaluate` reports, as text or JSON."""

from dataclasses import asdict
from typing import Any

from corefcore.analysis import table4
from corefcore.analysis.groups import ranked_groups
from corefcore.analysis.participants import argument_scores, entity_scores, participant_tables
from corefcore.analysis.significance import CONFIDENCE, Difference, bootstrap_interval
from corefcore.analysis.study import Study
from corefcore.analysis.tally import AVG, MEASURES, PARTS_OF_AVG, measures_for
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.scoring.report import (
    aligned,
    figure_text,
    mention_metrics,
    metric_table,
    partial_metrics,
)
from corefcore.support.wording import counted

STARTS = {None: "raw text", "mentions": "gold mentions", "hoppers": "gold hoppers"}
CAUSES_SHOWN = 5


class Evaluation:
    """Whatever gold cannot score, or was given, is left empty."""

    def __init__(self, study: Study, sieves: SieveSet | None = None) -> None:
        self.study, self.sieves = study, sieves or study.resolver.sieves
        self.run = run = study.run(self.sieves)
        outputs = run.outputs.values() if study.given is None else ()
        self.entities, self.arguments = entity_scores(outputs), argument_scores(outputs)
        measures = measures_for(run.scores, study.given)
        self.measure = next(iter(measures), None)
        has_table = AVG in measures
        self.rows = table4.table4(study, self.sieves) if has_table else []
        self.over_baseline = table4.over_baseline(study, self.sieves) if has_table else None
        links = table4.sieve_links(run) if has_table else []
        self.worth = [(made, table4.loss_without(run, made.sieve)) for made in links]
        self.intervals = {
            name: bootstrap_interval(run.by_document, MEASURES[name])
            for name in measures
            if name not in PARTS_OF_AVG
        }
        self.causes = ranked_groups(run, measure=self.measure) if self.measure else []

    def to_json(self) -> dict[str, Any]:
        """The keys of `corefcore score --json`, for the finished run, and then the rest."""
        return self.run.scores.to_json() | {
            "documents": len(self.study.cases),
            "sieve_set": self.sieves.name,
            "given": self.study.given,
            "entities": {name: ratio.to_json() for name, ratio in self.entities.items()},
            "arguments": {name: ratio.to_json() for name, ratio in self.arguments.items()},
            "table4": [row.to_json() for row in self.rows],
            "over_baseline": self.over_baseline and asdict(self.over_baseline),
            "sieves": [
                {"name": made.sieve.name, "links": made.links, "right": made.right}
                | {"precision": made.precision, "loss": loss}
                for made, loss in self.worth
            ],
            "intervals": self.intervals,
            "causes": [
                {"cause": g.name, "errors": len(g.errors), "measure": self.measure, "gain": g.gain}
                for g in self.causes
            ],
            "notes": self.notes(),
        }

    def notes(self) -> list[str]:
        notes = list(self.run.notes)
        if "hoppers" not in self.study.layers:
            notes.append("Gold has no hoppers, so coreference is not scored.")
        if self.measure is None:
            notes.append("Gold annotates nothing beyond what was given: there is nothing to score.")
        return notes

    def to_text(self) -> str:
        scores, count = self.run.scores, len(self.study.cases)
        parts = [
            f"{counted(count, 'document')}, from {STARTS[self.study.given]}, "
            f"sieve set {self.sieves.name}"
            + ("" if "types" in scores.layers else ", types ignored"),
            metric_table("Mention detection", mention_metrics(scores)),
        ]
        participants = participant_tables(self.entities, self.arguments)
        parts += [metric_table(*table) for table in participants.items()]
        if self.over_baseline:
            parts += [f"Coreference (Table 4)\n{table4.to_text(self.rows)}", self._sieves_text()]
            parts.append(f"All sieves over the baseline: {describe(self.over_baseline)}")
        parts += [metric_table(*table) for table in partial_metrics(scores).items()]
        parts.append(
            "\n".join(
                f"{name} {MEASURES[name](scores):.2f}, "
                f"{CONFIDENCE}% interval {interval[0]:.2f} to {interval[1]:.2f}"
                for name, interval in self.intervals.items()
                if interval
            )
        )
        if self.causes:
            rows = [["Largest causes of error", "Errors", f"{self.measure} if fixed"]]
            shown = self.causes[:CAUSES_SHOWN]
            rows += [[f"  {g.name}", f"{len(g.errors):,}", f"{g.gain:+.2f}"] for g in shown]
            parts.append("\n".join(aligned(rows)))
        return "\n\n".join(filter(None, [*parts, "\n".join(self.notes())]))

    def _sieves_text(self) -> str:
        rows = [["Sieve", "Links", "Precision", "AVG lost without it"]]
        rows += [
            [
                f"  {m.sieve.title or m.sieve.name}",
                f"{m.links:,}",
                figure_text(m.precision),
                f"{loss:.2f}",
            ]
            for m, loss in self.worth
        ]
        return "\n".join(aligned(rows))


def describe(difference: Difference) -> str:
    """Such as "+2.50 AVG (95% interval +0.80 to +4.10; paired t-test p = 0.012)"."""
    facts = []
    if difference.interval:
        low, high = difference.interval
        facts.append(f"{CONFIDENCE}% interval {low:+.2f} to {high:+.2f}")
    if difference.p is not None:
        facts.append(f"paired t-test {p_text(difference.p)}")
    change = f"{difference.change:+.2f} {difference.measure}"
    return f"{change} ({'; '.join(facts)})" if facts else change


def p_text(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
