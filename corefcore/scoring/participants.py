"""Arguments, entity mentions and entity chains, where gold has them.

Corpora disagree on whether a participant is its head or its whole phrase, so each is scored both
on the exact span and on any overlap. An argument counts only on a trigger that matches gold's.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import product

from corefcore.core.document import Annotation, Mention, Span
from corefcore.scoring.comparison import covered
from corefcore.scoring.counts import Ratio
from corefcore.scoring.full import coreference_scores
from corefcore.scoring.mentions import accepted, overlaps

CRITERIA = {
    "overlap": "Overlap",
    "overlap_label": "Overlap and {}",
    "span": "Exact span",
    "span_label": "Exact span and {}",
}
_UNSCORED = Ratio(if_empty="gold does not annotate them")
PARTICIPANT_METRICS = {"arguments": "Arguments", "entities": "Entities", "chains": "Entity chains"}


@dataclass(frozen=True)
class ParticipantScores:
    """Arguments and entities by exact span and label. `chains` is MUC over the entity mentions."""

    arguments: Ratio = _UNSCORED
    entities: Ratio = _UNSCORED
    chains: Ratio = _UNSCORED

    def __add__(self, other: ParticipantScores) -> ParticipantScores:
        return ParticipantScores(
            self.arguments + other.arguments,
            self.entities + other.entities,
            self.chains + other.chains,
        )


def participant_scores(gold: Annotation, system: Annotation) -> ParticipantScores:
    """Only the layers and the text that gold annotates are scored."""
    scores = {}
    if arguments := argument_ratios(covered(gold, gold), covered(system, gold), typed=False):
        scores["arguments"] = arguments["span_label"]
    if entities := entity_ratios(gold, system):
        scores["entities"] = entities["span_label"]
        ours, theirs = _chains(gold, gold), _chains(system, gold)
        shared = Counter((ours[span], theirs[span]) for span in ours if span in theirs)
        sizes = [list(Counter(side.values()).values()) for side in (ours, theirs)]
        scores["chains"] = coreference_scores(sizes[0], sizes[1], shared).muc
    return ParticipantScores(**scores)


def entity_ratios(gold: Annotation, system: Annotation) -> dict[str, Ratio]:
    """By the keys of `CRITERIA`; empty if gold has no entities."""
    if "entities" not in gold.layers or not gold.entities:
        return {}
    theirs, ours = (
        [Mention("", e.span, subtype=e.type) for e in side.entities if gold.covers(e.span)]
        for side in (gold, system)
    )
    return _ratios([(theirs, ours)], len(theirs), len(ours), "entities")


def argument_ratios(gold: Annotation, system: Annotation, typed: bool) -> dict[str, Ratio]:
    """By the keys of `CRITERIA`; empty if gold does not annotate arguments."""
    if "arguments" not in gold.layers:
        return {}
    theirs, ours = (
        [[Mention("", a.span, subtype=a.role) for a in m.arguments] for m in side.mentions]
        for side in (gold, system)
    )
    triggers = accepted(overlaps(gold.mentions, system.mentions), typed)
    groups = [(theirs[pair.gold], ours[pair.system]) for pair in triggers]
    return _ratios(groups, sum(map(len, theirs)), sum(map(len, ours)), "arguments")


def _ratios(
    groups: list[tuple[list[Mention], list[Mention]]], gold: int, system: int, unit: str
) -> dict[str, Ratio]:
    """The trigger matcher does the work, with each label standing in for a subtype."""
    near = [overlaps(theirs, ours) for theirs, ours in groups if theirs and ours]
    exact = [[pair for pair in pairs if pair.dice == 1] for pairs in near]
    tests = zip(CRITERIA, product((near, exact), (False, True)), strict=True)
    return {
        name: Ratio.of(sum(len(accepted(pairs, labelled)) for pairs in found), gold, system, unit)
        for name, (found, labelled) in tests
    }


def _chains(annotation: Annotation, gold: Annotation) -> dict[Span, int]:
    """Each entity mention's chain, numbered in order."""
    chains = {e.span: e.chain or e.span for e in annotation.entities if gold.covers(e.span)}
    numbers = {chain: number for number, chain in enumerate(dict.fromkeys(chains.values()))}
    return {span: numbers[chain] for span, chain in chains.items()}
