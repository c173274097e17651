"""MUC, B³, CEAF, BLANC and LEA, from one table: the mentions each pair of hoppers shares."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from corefcore.scoring.counts import Blanc, Ratio, Scores
from corefcore.scoring.matching import Cell, best_total, components

Item = TypeVar("Item")


def grouping_scores(
    gold: Iterable[Sequence[Item]],
    system: Iterable[Sequence[Item]],
    twin: Mapping[Item, Item],
    singletons: bool = True,
) -> Scores:
    """`twin` gives each of the system's mentions that gold has its name there."""
    smallest = 1 if singletons else 2
    theirs, ours = ([group for group in side if len(group) >= smallest] for side in (gold, system))
    row = {item: index for index, group in enumerate(theirs) for item in group}
    shared = Counter(
        (row[other], column)
        for column, group in enumerate(ours)
        for item in group
        if (other := twin.get(item)) in row
    )
    return coreference_scores([*map(len, theirs)], [*map(len, ours)], shared)


def coreference_scores(
    gold_sizes: Sequence[int], system_sizes: Sequence[int], shared: Mapping[Cell, int]
) -> Scores:
    """`shared` maps (gold hopper, system hopper), as indexes into the sizes, to a count over 0."""
    gold_mentions, system_mentions = sum(gold_sizes), sum(system_sizes)
    groups = components(shared)
    dice = {(g, s): 2 * n / (gold_sizes[g] + system_sizes[s]) for (g, s), n in shared.items()}
    return Scores(
        muc=Ratio.of(
            sum(shared.values()) - len(shared),
            gold_mentions - len(gold_sizes),
            system_mentions - len(system_sizes),
            "coreference links",
        ),
        bcub=Ratio(
            sum(n * n / gold_sizes[g] for (g, _), n in shared.items()),
            gold_mentions,
            sum(n * n / system_sizes[s] for (_, s), n in shared.items()),
            system_mentions,
            "neither side has any mentions",
        ),
        ceafe=Ratio.of(best_total(dice, groups), len(gold_sizes), len(system_sizes), "mentions"),
        ceafm=Ratio.of(best_total(shared, groups), gold_mentions, system_mentions, "mentions"),
        blanc=_blanc(gold_sizes, system_sizes, shared),
        lea=_lea(gold_sizes, system_sizes, shared),
    )


def _lea(
    gold_sizes: Sequence[int], system_sizes: Sequence[int], shared: Mapping[Cell, int]
) -> Ratio:
    """A hopper earns its size times the share of its links that the other side has.

    A singleton has one link, to itself, which only a singleton matches.
    """
    alone = sum(gold_sizes[g] == system_sizes[s] == 1 for g, s in shared)
    linked = [(g, s, n * (n - 1)) for (g, s), n in shared.items() if n > 1]
    return Ratio(
        alone + sum(links / (gold_sizes[g] - 1) for g, _, links in linked),
        sum(gold_sizes),
        alone + sum(links / (system_sizes[s] - 1) for _, s, links in linked),
        sum(system_sizes),
        "neither side has any mentions",
    )


def _blanc(
    gold_sizes: Sequence[int], system_sizes: Sequence[int], shared: Mapping[Cell, int]
) -> Blanc:
    gold_twins: Counter[int] = Counter()
    system_twins: Counter[int] = Counter()
    for (gold, system), count in shared.items():
        gold_twins[gold] += count
        system_twins[system] += count
    common = _pairs(shared.values())
    linked_by_either = _pairs(gold_twins.values()) + _pairs(system_twins.values()) - common
    apart_in_both = _pairs([sum(shared.values())]) - linked_by_either
    gold_links, system_links = _pairs(gold_sizes), _pairs(system_sizes)
    return Blanc(
        Ratio.of(common, gold_links, system_links, "coreference links"),
        Ratio(
            apart_in_both,
            _pairs([sum(gold_sizes)]) - gold_links,
            apart_in_both,
            _pairs([sum(system_sizes)]) - system_links,
            "gold has no pair of mentions",
        ),
    )


def _pairs(sizes: Iterable[int]) -> int:
    return sum(size * (size - 1) for size in sizes) // 2
