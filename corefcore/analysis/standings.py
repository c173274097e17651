"""Several systems in one table, each against the first, with the spread over seeds or folds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from statistics import stdev
from typing import Any

from corefcore.analysis.changes import changes, unequal_gold, unequal_terms
from corefcore.analysis.groups import example_of
from corefcore.analysis.significance import (
    CONFIDENCE,
    Difference,
    Interval,
    bootstrap_interval,
    differences,
    p_figure,
)
from corefcore.analysis.study import Run
from corefcore.analysis.tally import AVG, CONLL, MEASURES, METRICS, TRIGGERS, chosen, measures_for
from corefcore.scoring import Scores
from corefcore.scoring.report import UNDEFINED, figure_text
from corefcore.scoring.tables import Table, in_columns
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted

_COLUMN_ORDER = tuple(dict.fromkeys([TRIGGERS, *METRICS, CONLL, AVG, *MEASURES]))


@dataclass(frozen=True, eq=False)
class Entry:
    """A system: one run, or one for each seed or fold. Its scores pool the counts of them all."""

    name: str
    runs: Sequence[Run]

    @cached_property
    def whole(self) -> Run:
        """One output for each document: with folds, those of all the folds."""
        if len(self.runs) == 1:
            return self.runs[0]
        outputs = {id_: output for run in self.runs for id_, output in run.outputs.items()}
        return Run(outputs, self.runs[0].study, self.runs[0].sieves)

    @cached_property
    def by_document(self) -> list[Scores]:
        if len(self.runs) == 1:
            return self.runs[0].by_document
        found = defaultdict(list)
        for run in self.runs:
            for id_, output in run.outputs.items():
                found[id_].append(output.scores)
        return [Scores.total(found[id_]) for id_ in sorted(found)]

    @cached_property
    def scores(self) -> Scores:
        return Scores.total(run.scores for run in self.runs)

    def values(self, measure: str) -> list[float]:
        return [MEASURES[measure](run.scores) for run in self.runs]


def shared_measures(entries: Sequence[Entry]) -> list[str]:
    offered = [measures_for(entry.scores, entry.whole.given) for entry in entries]
    return [name for name in offered[0] if all(name in own for own in offered)]


def compared(first: Entry, second: Entry, measures: Sequence[str]) -> list[Difference]:
    """Runs on unequal terms get their figures, and no test."""
    if not unequal_terms(first.whole, second.whole):
        return differences(first.by_document, second.by_document, measures)
    return [
        Difference(name, MEASURES[name](first.scores), MEASURES[name](second.scores))
        for name in measures
    ]


class Standings:
    """`measure` is the one that the table gives intervals and tests for; by default, the main."""

    def __init__(self, entries: Sequence[Entry], measure: str | None = None) -> None:
        self.entries, first = entries, entries[0]
        self.measures = shared_measures(entries)
        if not self.measures:
            raise CorefcoreError("gold annotates nothing beyond what was given")
        self.measure = chosen(measure, self.measures) or AVG
        self.against_first = {
            entry: {one.measure: one for one in compared(first, entry, self.measures)}
            for entry in entries[1:]
        }

    def to_table(self) -> Table:
        shown = [name for name in _COLUMN_ORDER if name in self.measures]
        spread = ["SD", "Range"] * any(entry.runs[1:] for entry in self.entries)
        interval = f"{CONFIDENCE}% interval"
        tests = ["Change", interval, "p"] * bool(self.against_first)
        rows = []
        for entry in self.entries:
            row = [entry.name, *(figure_text(MEASURES[name](entry.scores)) for name in shown)]
            row.append(_between(bootstrap_interval(entry.by_document, MEASURES[self.measure])))
            row += _spread_cells(entry.values(self.measure)) if spread else []
            row += _test_cells(self.against_first.get(entry, {}).get(self.measure)) if tests else []
            rows.append(row)
        groups = [("", 1 + len(shown)), (self.measure, 1 + len(spread))]
        groups += [("Against row 1", len(tests))] * bool(tests)
        return Table(["System", *shown, interval, *spread, *tests], rows, groups)

    def to_text(self) -> str:
        head = counted(len(self.entries[0].by_document), "document")
        parts = [head, self.to_table().to_text(), "\n".join(self._conclusions())]
        parts += [self._changes_text(), "\n".join(self.notes)]
        return "\n\n".join(filter(None, parts))

    def to_json(self) -> dict[str, Any]:
        def described(entry: Entry) -> dict[str, Any]:
            found = self.against_first.get(entry, {})
            return {"name": entry.name} | entry.scores.to_json() | {
                "intervals": {
                    name: bootstrap_interval(entry.by_document, MEASURES[name])
                    for name in self.measures
                },
                "repeats": {name: entry.values(name) for name in self.measures},
                "against_first": {name: asdict(one) for name, one in found.items()},
                "notes": _notes_of(entry),
            }  # fmt: skip

        runs = list(map(described, self.entries))
        return {"documents": len(self.entries[0].by_document), "runs": runs, "notes": self.notes}

    @property
    def notes(self) -> list[str]:
        """A note that holds for every system is given once, without their names."""
        first, holders = self.entries[0], defaultdict(list)
        for entry in self.entries:
            for note in _notes_of(entry):
                holders[note].append(entry.name)
        notes = [
            note if len(names) == len(self.entries) else f"{', '.join(names)}: {note}"
            for note, names in holders.items()
        ]
        for entry in self.entries[1:]:
            if reason := unequal_terms(first.whole, entry.whole):
                notes.append(f"{entry.name} is not tested against {first.name}: {reason}.")
        return notes

    def _conclusions(self) -> Iterator[str]:
        first = self.entries[0]
        for entry, found in self.against_first.items():
            line = found[self.measure].conclusion(first.name, entry.name)
            ours, theirs = entry.values(self.measure), first.values(self.measure)
            if len(ours) == len(theirs) > 1:
                wins = sum(one > other for one, other in zip(ours, theirs, strict=True))
                line += f" {entry.name} is ahead in {wins} of {len(ours)} repeats."
            yield line

    def _changes_text(self) -> str:
        """Of two single runs, what the second fixes and breaks."""
        runs = [run for entry in self.entries for run in entry.runs]
        if len(runs) != 2 or len(self.entries) != 2 or unequal_gold(*runs):
            return ""
        return _by_cause(runs[0], runs[1], self.entries[1].name)


def _by_cause(first: Run, second: Run, name: str) -> str:
    changed = changes(first, second)
    fixed, broken = (Counter(e.cause for e in side) for side in (changed.fixed, changed.broken))
    examples = {error.cause: (second, error) for error in reversed(changed.broken)}
    examples |= {error.cause: (first, error) for error in reversed(changed.fixed)}
    causes = [cause for cause, _ in (fixed + broken).most_common()]
    rows = [[f"  {cause.title}", f"{fixed[cause]:,}", f"{broken[cause]:,}"] for cause in causes]
    head, *lines = in_columns([[f"Errors that {name}", "fixes", "adds"], *rows])
    told = (
        f"{line}\n      {example_of(*examples[cause])}"
        for line, cause in zip(lines, causes, strict=True)
    )
    return "\n".join([head, *told]) if causes else "The two make the same errors."


def _notes_of(entry: Entry) -> list[str]:
    """Counts differ from one repeat to the next, so those of one stand for all."""
    return list(max(entry.runs, key=lambda run: len(run.notes)).notes)


def _between(interval: Interval | None, sign: str = "") -> str:
    return f"{interval[0]:{sign}.2f} to {interval[1]:{sign}.2f}" if interval else UNDEFINED


def _spread_cells(values: Sequence[float]) -> list[str]:
    if len(values) < 2:
        return [UNDEFINED] * 2
    return [figure_text(stdev(values)), _between((min(values), max(values)))]


def _test_cells(found: Difference | None) -> list[str]:
    if found is None:
        return [""] * 3
    p = UNDEFINED if found.p is None else p_figure(found.p)
    return [f"{found.change:+z.2f}", _between(found.interval, "+"), p]
