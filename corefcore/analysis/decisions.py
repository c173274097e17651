"""A trace as a table: one row for each link, with its evidence."""

from collections.abc import Iterable, Mapping

from corefcore.formats.write.tables import spreadsheet_csv
from corefcore.pipeline.trace import Trace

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
            "; ".join(f"{check.condition}: {check.evidence}" for check in decision.checks),
        )
        rows.append(dict(zip(COLUMNS, cells, strict=True)))
    return rows


def decisions_csv(rows: Iterable[Row]) -> bytes:
    return spreadsheet_csv(rows, COLUMNS)
