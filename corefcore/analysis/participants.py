"""Entity and argument detection, where gold has them.

Corpora disagree on whether a participant is its head or its whole phrase, so each is scored both
on the exact span and on any overlap. An argument counts only on a trigger that matches gold's.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from corefcore.analysis.output import Output
from corefcore.analysis.study import Run
from corefcore.core.document import Annotation, Mention
from corefcore.scoring import Metric, Ratio, mentions

CRITERIA = {
    "overlap": "Overlap",
    "overlap_label": "Overlap and {}",
    "span": "Exact span",
    "span_label": "Exact span and {}",
}


def entity_scores(outputs: Iterable[Output]) -> dict[str, Ratio]:
    """By the keys of `CRITERIA`; empty if no gold has entities."""
    scores: dict[str, Ratio] = defaultdict(Ratio)
    for output in outputs:
        gold = output.case.gold
        if "entities" in gold.layers and gold.entities:
            sides = [
                [Mention("", e.span, subtype=e.type) for e in side.entities if gold.covers(e.span)]
                for side in (gold, output.system)
            ]
            _add(scores, sides[0], sides[1], "entities")
    return dict(scores)


def argument_scores(outputs: Iterable[Output]) -> dict[str, Ratio]:
    """By the keys of `CRITERIA`; empty if no gold has arguments."""
    scores: dict[str, Ratio] = defaultdict(Ratio)
    for output in outputs:
        gold, system = output.comparison.gold, output.system
        if "arguments" not in gold.layers:
            continue
        pairs = mentions.accepted(
            mentions.overlaps(gold.mentions, system.mentions), output.comparison.typed
        )
        theirs, ours = _arguments(gold), _arguments(system)
        for pair in pairs:
            _add(scores, theirs.pop(pair.gold), ours.pop(pair.system), "arguments")
        _add(scores, [a for rest in theirs.values() for a in rest], [], "arguments")
        _add(scores, [], [a for rest in ours.values() for a in rest], "arguments")
    return dict(scores) if any(ratio.r_defined for ratio in scores.values()) else {}


def participant_scores(run: Run) -> tuple[dict[str, Ratio], dict[str, Ratio]]:
    """Of entities and of arguments, where the run had to find them."""
    outputs = [output for output in run.outputs.values() if run.given is None]
    return (
        entity_scores(o for o in outputs if "entities" in o.whole.layers),
        argument_scores(o for o in outputs if "arguments" in o.whole.layers),
    )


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


def _arguments(annotation: Annotation) -> dict[int, list[Mention]]:
    return {
        index: [Mention("", argument.span, subtype=argument.role) for argument in mention.arguments]
        for index, mention in enumerate(annotation.mentions)
    }


def _add(
    scores: dict[str, Ratio], gold: Sequence[Mention], system: Sequence[Mention], unit: str
) -> None:
    """The trigger matcher does the work, with each label standing in for a subtype."""
    overlapping = mentions.overlaps(gold, system)
    exact = [pair for pair in overlapping if pair.dice == 1]
    for name, (pairs, labelled) in zip(
        CRITERIA, product((overlapping, exact), (False, True)), strict=True
    ):
        found = mentions.accepted(pairs, types=labelled)
        scores[name] += Ratio.of(len(found), len(gold), len(system), unit)
