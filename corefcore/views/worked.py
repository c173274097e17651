"""Each metric's arithmetic, term by term, for a handful of mentions.

The terms are for reading. The totals beside them are the scorer's own.
"""

from collections.abc import Sequence
from itertools import combinations

from msgspec import Struct

from corefcore.core.document import Annotation, Hopper
from corefcore.scoring import Ratio, Scores


class Working(Struct):
    """One line: the `terms` add up to `top`, which is divided by `bottom`.

    `counted` names what `top` counts, where that is not plain.
    """

    name: str
    meaning: str
    terms: tuple[tuple[int, int], ...]  # fractions
    top: float
    bottom: float
    counted: Sequence[str] = ()
    percent: str = ""

    def __post_init__(self) -> None:
        self.percent = f"{100 * self.top / self.bottom:.1f}%" if self.bottom else ""


def work_out(gold: Annotation, system: Annotation, scores: Scores) -> dict[str, list[Working]]:
    """Both sides must have the same mention ids."""
    keys, answers = gold.hoppers, system.hoppers
    best = _best_pairs(keys, answers)
    blanc = scores.blanc
    return {
        "MUC": _both(
            scores.muc,
            ("links kept in each gold hopper, over the links gold needs", _kept(keys, system)),
            ("right links in each of yours, over the links yours need", _kept(answers, gold)),
        ),
        "B³": _both(
            scores.bcub,
            (
                "for each mention, the share of its gold hopper found",
                _shares(gold, system),
            ),
            ("for each mention, the share of your hopper that belongs", _shares(system, gold)),
        ),
        "CEAFe": _both(
            scores.ceafe,
            ("overlap of the best one-to-one pairs, over gold's hoppers", best),
            ("the same overlap, over your hoppers", best),
        ),
        "BLANC": [
            *_pairs(blanc.links, "together"),
            *_pairs(blanc.non_links, "apart"),
        ],
    }


def work_out_trees(
    gold: Annotation, system: Annotation, scores: Scores
) -> dict[str, list[Working]]:
    """For subevent links between the same single mentions, each with one parent at most."""
    partial, name = scores.subevent, {mention.id: mention.text for mention in gold.mentions}
    theirs, ours = ({link.child: link.parent for link in side.links} for side in (gold, system))
    links = [f"{name[up]} › {name[child]}" for child, up in theirs.items() if ours.get(child) == up]
    siblings = [
        f"{name[a]} + {name[b]}"
        for a, b in combinations(name, 2)
        if all(a in side and side[a] == side.get(b) for side in (theirs, ours))
    ]
    in_both = {*theirs, *theirs.values()} & {*ours, *ours.values()}

    def matches(id_: str) -> bool:
        parent = theirs.get(id_)
        return id_ in in_both and parent == ours.get(id_) and (parent is None or matches(parent))

    nodes, matched = partial.nstmp, [name[id_] for id_ in name if matches(id_)]
    top_down = "events with the same ancestors on both sides, over the events of the larger tree"
    return {
        "MUCp": _counted(partial.mucp, "links on both sides", links),
        "BLANCp": [
            *_pairs(partial.blancp.links, "linked"),
            *_pairs(partial.blancp.non_links, "unlinked"),
        ],
        "NSTMp": [Working("Match", top_down, (), nodes.nodes.r_num, nodes.larger, matched)],
        "Sibling": _counted(partial.sibling, "pairs with one parent on both sides", siblings),
    }


def _counted(ratio: Ratio, what: str, found: Sequence[str]) -> list[Working]:
    return [
        Working("Recall", f"{what}, over gold's", (), ratio.r_num, ratio.r_den, found),
        Working("Precision", f"{what}, over yours", (), ratio.p_num, ratio.p_den),
    ]


_Side = tuple[str, Sequence[tuple[int, int]]]


def _both(ratio: Ratio, recall: _Side, precision: _Side) -> list[Working]:
    return [
        Working("Recall", recall[0], tuple(recall[1]), ratio.r_num, ratio.r_den),
        Working("Precision", precision[0], tuple(precision[1]), ratio.p_num, ratio.p_den),
    ]


def _pairs(ratio: Ratio, relation: str) -> list[Working]:
    meaning = f"pairs {relation} on both sides, over those {relation} in"
    return [
        Working(f"Recall, {relation}", f"{meaning} gold", (), ratio.r_num, ratio.r_den),
        Working(f"Precision, {relation}", f"{meaning} yours", (), ratio.p_num, ratio.p_den),
    ]


def _kept(hoppers: Sequence[Hopper], other: Annotation) -> list[tuple[int, int]]:
    """A hopper of n mentions cut into k parts keeps n - k links."""
    return [(len(h) - len({other.hopper_of[i] for i in h}), 1) for h in hoppers if len(h) > 1]


def _shares(own: Annotation, other: Annotation) -> list[tuple[int, int]]:
    return [
        (sum(other.corefer(mention, mate) for mate in hopper), len(hopper))
        for hopper in own.hoppers
        for mention in hopper
    ]


def _best_pairs(keys: Sequence[Hopper], answers: Sequence[Hopper]) -> list[tuple[int, int]]:
    """Overlap is twice the mentions two hoppers share, over their two sizes."""
    from scipy.optimize import linear_sum_assignment  # slow to import

    overlap = [[(2 * len({*k} & {*a}), len(k) + len(a)) for a in answers] for k in keys]
    values = [[top / bottom for top, bottom in row] for row in overlap]
    rows, columns = linear_sum_assignment(values, maximize=True)
    return [overlap[r][c] for r, c in zip(rows, columns, strict=True) if values[r][c]]
