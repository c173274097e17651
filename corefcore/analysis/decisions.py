"""A trace as a table: one row for each link, with its evidence."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from corefcore.formats.write.tables import spreadsheet_csv
from corefcore.pipeline.trace import Check, Trace

if TYPE_CHECKING:
    from corefcore.pipeline.across.engine import Linking

COLUMNS = ("document", "step", "pass", "kind", "earlier_or_parent", "earlier_or_parent_trigger",
           "later_or_child", "later_or_child_trigger", "probability", "evidence")  # fmt: skip
Row = Mapping[str, object]


def decision_rows(document_id: str, trace: Trace) -> list[Row]:
    rows: list[Row] = []
    for step, decision in enumerate(trace.decisions, 1):
        ends = [trace.start.by_id[id_] for id_ in (decision.antecedent, decision.mention)]
        cells = (
            document_id,
            step,
            trace.passes[decision.pass_index].title,
            decision.kind,
            *(cell for end in ends for cell in (end.id, end.text)),
            None if decision.probability is None else round(decision.probability, 3),
            _evidence(decision.checks),
        )
        rows.append(dict(zip(COLUMNS, cells, strict=True)))
    return rows


def decisions_csv(rows: Iterable[Row]) -> bytes:
    return spreadsheet_csv(rows, COLUMNS)


def join_rows(linking: Linking) -> Iterator[Row]:
    """The links across documents. They are in no one document, so each end names its own."""
    for step, join in enumerate(linking.joins, 1):
        ends = (linking.telling(place) for place in (join.first, join.second))
        cells = (
            None,
            step,
            linking.sieves[join.pass_index].title,
            "across",
            *(cell for end in ends for cell in ("#".join(end.place), end.trigger)),
            round(join.probability, 3),
            _evidence(join.checks),
        )
        yield dict(zip(COLUMNS, cells, strict=True))


def _evidence(checks: Iterable[Check]) -> str:
    return "; ".join(f"{check.condition}: {check.evidence}" for check in checks)
