"""Mention detection with partial credit, and the exact alignment that coreference builds on."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from corefcore.core.document import Mention, Range, label_key

MATCHES_ANYTHING = ("notannotated", "")


class Overlap(NamedTuple):
    """Two mentions that share characters, by their places in each side's list."""

    dice: float
    system: int
    gold: int
    same_type: bool
    same_realis: bool


def labels_agree(gold: str, system: str) -> bool:
    return gold == system or label_key(gold) in (label_key(system), *MATCHES_ANYTHING)


def overlaps(gold: Sequence[Mention], system: Sequence[Mention]) -> list[Overlap]:
    """Every overlapping pair, in the order the official scorer considers them."""
    found = []
    for s, g in _near(gold, system):
        ours, theirs = system[s], gold[g]
        if ours.span.pieces == theirs.span.pieces:
            dice = 1.0
        else:
            dice = 2 * ours.span.shared(theirs.span) / (ours.span.size + theirs.span.size)
        if dice:
            same_type = labels_agree(theirs.subtype, ours.subtype)
            found.append(Overlap(dice, s, g, same_type, labels_agree(theirs.realis, ours.realis)))
    return sorted(found, key=lambda pair: (-pair.dice, pair.system, pair.gold))


def _near(gold: Sequence[Mention], system: Sequence[Mention]) -> Iterator[tuple[int, int]]:
    extents = sorted((m.span.start, m.span.end, index) for index, m in enumerate(gold))
    starts = [start for start, _, _ in extents]
    reach = list(accumulate((end for _, end, _ in extents), max))
    for index, mention in enumerate(system):
        place, start = bisect_left(starts, mention.span.end) - 1, mention.span.start
        while place >= 0 and reach[place] > start:
            if extents[place][1] > start:
                yield index, extents[place][2]
            place -= 1


def accepted(pairs: Sequence[Overlap], types: bool = False, realis: bool = False) -> list[Overlap]:
    """Take pairs greedily while both mentions are free and the required labels agree."""
    taken_gold: set[int] = set()
    taken_system: set[int] = set()
    chosen = []
    for pair in pairs:
        if (types and not pair.same_type) or (realis and not pair.same_realis):
            continue
        if pair.gold not in taken_gold and pair.system not in taken_system:
            taken_gold.add(pair.gold)
            taken_system.add(pair.system)
            chosen.append(pair)
    return chosen


def twins(gold: Sequence[Mention], system: Sequence[Mention], types: bool) -> dict[str, str]:
    """Each system mention's gold twin: same span and type, paired in file order."""
    free: dict[tuple[Range, ...], list[Mention]] = defaultdict(list)
    for mention in gold:
        free[mention.span.pieces].append(mention)
    found = {}
    for mention in system:
        candidates = free.get(mention.span.pieces, [])
        for place, candidate in enumerate(candidates):
            if not types or labels_agree(candidate.subtype, mention.subtype):
                found[mention.id] = candidates.pop(place).id
                break
    return found
