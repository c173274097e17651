"""Scores as plain-text tables."""

from collections.abc import Mapping

from corefcore.core.document import LINK_KINDS, LINK_LAYER
from corefcore.scoring.counts import FULL_METRICS, MENTION_METRICS, PARTIAL_METRICS, Metric, Scores
from corefcore.scoring.tables import in_columns

UNDEFINED = "-"
_LABELS_NEEDED = ((), ("types",), ("realis",), ("types", "realis"), ())


def figures(metric: Metric) -> tuple[float | None, float | None, float | None]:
    """Recall, precision and F1, each None where it has nothing to count."""
    return (
        metric.r if metric.r_defined else None,
        metric.p if metric.p_defined else None,
        None if metric.undefined else metric.f,
    )


def figure_text(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:.2f}"


def metric_table(title: str, metrics: Mapping[str, Metric]) -> str:
    rows = [[title.ljust(24), "R".rjust(6), "P".rjust(6), "F1".rjust(6)]]
    rows += [[f"  {name}", *map(figure_text, figures(m))] for name, m in metrics.items()]
    notes = ["", *(f"  undefined: {m.undefined}" if m.undefined else "" for m in metrics.values())]
    return "\n".join(line + note for line, note in zip(in_columns(rows), notes, strict=True))


def mention_metrics(scores: Scores) -> dict[str, Metric]:
    """The detection scores that gold has the labels for, by title."""
    return {
        title if "types" in scores.layers else title.removesuffix(" and type"): getattr(
            scores, name
        )
        for (name, title), labels in zip(MENTION_METRICS.items(), _LABELS_NEEDED, strict=True)
        if scores.layers.issuperset(labels)
    }


def partial_metrics(scores: Scores) -> dict[str, dict[str, Metric]]:
    """For each kind of link that gold annotates and either side has, its scores by title."""
    return {
        f"{kind.capitalize()} links": {
            title: getattr(partial, name) for name, title in PARTIAL_METRICS.items()
        }
        for kind in LINK_KINDS
        if LINK_LAYER[kind] in scores.layers
        and not (partial := getattr(scores, kind)).mucp.undefined
    }


def full_metrics(scores: Scores) -> dict[str, Metric]:
    return {title: getattr(scores, name) for name, title in FULL_METRICS.items()}


def coreference_table(scores: Scores) -> str:
    means = {"AVG (MUC, B³, CEAFe, BLANC)": scores.average, "CoNLL (MUC, B³, CEAFe)": scores.conll}
    lines = [f"  {title:<38}{value:8.2f}" for title, value in means.items()]
    return "\n".join([metric_table("Coreference", full_metrics(scores)), *lines])


def verdict(scores: Scores, rest_equal: bool = True) -> str:
    """Says so if the answer equals gold, since its AVG may not."""
    if not scores.same_hoppers:
        return ""
    is_equal = scores.perfect and rest_equal
    what = "The answer equals gold" if is_equal else "The mentions and hoppers equal gold's"
    if "hoppers" in scores.layers and scores.muc.undefined:
        return f"{what}. The means are under 100 only because MUC counts as 0 without any link."
    return f"{what}."


def score_report(scores: Scores, more: Mapping[str, Mapping[str, Metric]]) -> str:
    tables = [metric_table("Mention detection", mention_metrics(scores))]
    if "hoppers" in scores.layers:
        tables.append(coreference_table(scores))
    else:
        tables.append("Coreference is not scored: gold does not annotate hoppers.")
    tables += [metric_table(*table) for table in {**partial_metrics(scores), **more}.items()]
    rest_equal = all(m.undefined or m.f == 100 for table in more.values() for m in table.values())
    remarks = "\n".join(filter(None, (verdict(scores, rest_equal), *scores.notes)))
    return "\n\n".join(filter(None, (*tables, remarks)))
