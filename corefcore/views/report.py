"""The public `evaluate`: a system's scores and errors, as values and as a notebook's tables."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

from corefcore.analysis.changes import unequal_terms
from corefcore.analysis.evaluation import Evaluation
from corefcore.analysis.groups import ERROR_COLUMNS, error_rows, example_of
from corefcore.analysis.scorer import Parses, Side, documents_of
from corefcore.analysis.standings import Entry, compared, shared_measures
from corefcore.analysis.study import Run, imported_run
from corefcore.analysis.tally import MEASURES
from corefcore.scoring import Match, Rules, Scores
from corefcore.scoring.report import verdict
from corefcore.support.errors import CorefcoreError

if TYPE_CHECKING:
    from pandas import DataFrame


def evaluate(
    gold: Side,
    system: Side,
    ignore_types: bool = False,
    *,
    typed_only: bool = False,
    singletons: bool = True,
    match: Match = "exact",
    direct_links: bool = False,
    cache: bool = False,
) -> Report:
    """Scores any system's documents, or files, as `score` does, and explains its errors.

    Causes need gold's text parsed, which waits until they are asked for. `cache` keeps the parses.
    """
    rules = Rules(ignore_types, typed_only, singletons, match, direct_links)
    sides = documents_of(gold), documents_of(system)
    return Report(imported_run(*sides, rules, Parses(cache=cache)))


class Report:
    """`print` gives what `corefcore evaluate --system` prints."""

    def __init__(self, run: Run) -> None:
        self._run, self._evaluation = run, Evaluation(run, "output")

    @cached_property
    def scores(self) -> Scores:
        return replace(self._run.scores, notes=self._run.notes)

    @cached_property
    def errors(self) -> DataFrame:
        """A row for each error, with its `kind`, `cause`, triggers and sentences."""
        frame = _frame(error_rows(self._run, self._run.errors), ERROR_COLUMNS)
        return frame.astype({"distance": "Int64", "second_start": "Int64"})

    @cached_property
    def causes(self) -> DataFrame:
        """The costliest first. `gain` is the points of the main score won by fixing one alone."""
        rows = (
            (group.name, len(group.errors), group.gain, example_of(self._run, group.errors[0]))
            for group in self._evaluation.causes
        )
        return _frame(rows, ("cause", "errors", "gain", "example"))

    def compare(self, other: Report) -> DataFrame:
        """This system less the `other`, for each score: the change, its 95% interval, and p."""
        if reason := unequal_terms(other._run, self._run):
            raise CorefcoreError(f"the two systems cannot be compared: {reason}")
        entries = Entry("other", [other._run]), Entry("this", [self._run])
        rows = (
            (d.measure, d.first, d.second, d.change, *(d.interval or (None, None)), d.p)
            for d in compared(*entries, shared_measures(entries))
        )
        columns = ("score", "other", "this", "change", "low", "high", "p")
        return _frame(rows, columns).set_index("score").astype(float)

    def to_json(self) -> dict[str, Any]:
        return self._evaluation.to_json()

    def __str__(self) -> str:
        return self._evaluation.to_text()

    def __repr__(self) -> str:
        figures = (f"{name} {value:.2f}" for name, value in self._figures.items())
        return f"<report: {', '.join(figures)}>"

    @property
    def _figures(self) -> dict[str, float]:
        return {name: MEASURES[name](self.scores) for name in self._evaluation.measures}

    def _repr_html_(self) -> str:
        frames = [_frame([self._figures], self._figures), self.causes]
        tables = (f.to_html(index=False, float_format="{:.2f}".format) for f in frames if len(f))
        remarks = filter(None, [verdict(self.scores), *self._evaluation.notes])
        content = "".join([*tables, *(f"<p>{escape(remark)}</p>" for remark in remarks)])
        return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'


def _frame(rows: Iterable[Any], columns: Iterable[str]) -> DataFrame:
    from pandas import DataFrame

    return DataFrame(list(rows), columns=list(columns))
