"""Entity and argument detection over a run, where gold has them."""

from collections import defaultdict
from collections.abc import Iterable

from corefcore.analysis.output import Output
from corefcore.analysis.study import Run
from corefcore.scoring import Metric, Ratio
from corefcore.scoring.participants import CRITERIA, argument_ratios, entity_ratios


def entity_scores(outputs: Iterable[Output]) -> dict[str, Ratio]:
    """By the keys of `CRITERIA`; empty if no gold has entities."""
    return _summed(entity_ratios(output.case.gold, output.system) for output in outputs)


def argument_scores(outputs: Iterable[Output]) -> dict[str, Ratio]:
    """By the keys of `CRITERIA`; empty if no gold has arguments."""
    scores = _summed(
        argument_ratios(o.comparison.gold, o.system, o.comparison.typed) for o in outputs
    )
    return scores if any(ratio.r_defined for ratio in scores.values()) else {}


def participant_scores(run: Run) -> tuple[dict[str, Ratio], dict[str, Ratio]]:
    """Of entities and of arguments, where the run had to find them."""
    outputs = [output for output in run.outputs.values() if run.given is None]
    return (
        entity_scores(o for o in outputs if "entities" in o.whole.layers),
        argument_scores(o for o in outputs if "arguments" in o.whole.layers),
    )


def to_json(entities: dict[str, Ratio], arguments: dict[str, Ratio]) -> dict[str, object]:
    layers = {"entities": entities, "arguments": arguments}
    return {
        key: {n: ratio.to_json() for n, ratio in found.items()} for key, found in layers.items()
    }


def participant_tables(
    entities: dict[str, Ratio], arguments: dict[str, Ratio]
) -> dict[str, dict[str, Metric]]:
    """The scores that there are, by title."""
    return {
        title: {CRITERIA[name].format(label): ratio for name, ratio in scores.items()}
        for title, label, scores in (
            ("Entities", "type", entities),
            ("Arguments", "role", arguments),
        )
        if scores
    }


def _summed(tables: Iterable[dict[str, Ratio]]) -> dict[str, Ratio]:
    scores: dict[str, Ratio] = defaultdict(Ratio)
    for table in tables:
        for name, ratio in table.items():
            scores[name] += ratio
    return dict(scores)
