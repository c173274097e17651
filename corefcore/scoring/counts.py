"""Scores as counts. Adding two pools them; percentages are worked out when read.

The percentages have no branch, so that the bootstrap can put an array in place of each count.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, TypeVar

from corefcore.core.document import LINK_KINDS, Layer

Counts = TypeVar("Counts", bound="Ratio | Scores")

NOTHING_TO_COUNT = "there is nothing to count"
MENTION_METRICS = {
    "span": "Span",
    "span_type": "Span and type",
    "span_realis": "Span and realis",
    "span_type_realis": "Span, type and realis",
    "exact": "Exact span and type",
}
FULL_METRICS = {
    "muc": "MUC",
    "bcub": "B³",
    "ceafe": "CEAFe",
    "ceafm": "CEAFm",
    "blanc": "BLANC",
    "lea": "LEA",
}
AVERAGED_METRICS = ("muc", "bcub", "ceafe", "blanc")
PARTIAL_METRICS = {"mucp": "MUCp", "blancp": "BLANCp", "nstmp": "NSTMp", "sibling": "Sibling"}


def share(part: float, whole: float) -> float:
    """As in the official scorer, a zero denominator gives 0."""
    return part * (whole != 0) / (whole + (whole == 0))


def percent(part: float, whole: float) -> float:
    return share(100 * part, whole)


@dataclass(frozen=True, slots=True)
class Ratio:
    """Recall's and precision's fractions. `if_empty` says why both denominators may be 0."""

    r_num: float = 0
    r_den: float = 0
    p_num: float = 0
    p_den: float = 0
    if_empty: str = field(default="", compare=False, repr=False)

    @classmethod
    def of(cls, common: float, gold: int, system: int, unit: str) -> Ratio:
        return cls(common, gold, common, system, f"neither side has any {unit}")

    def __add__(self, other: Ratio) -> Ratio:
        return _summed([self, other])

    @property
    def r(self) -> float:
        return percent(self.r_num, self.r_den)

    @property
    def p(self) -> float:
        return percent(self.p_num, self.p_den)

    @property
    def f(self) -> float:
        p, r = self.p, self.r
        return share(2 * p * r, p + r)

    @property
    def undefined(self) -> str | None:
        return None if self.r_den or self.p_den else self.if_empty or NOTHING_TO_COUNT

    @property
    def r_defined(self) -> bool:
        return bool(self.r_den)

    @property
    def p_defined(self) -> bool:
        return bool(self.p_den)

    def to_json(self) -> dict[str, Any]:
        counts = {name: getattr(self, name) for name in ("r_num", "r_den", "p_num", "p_den")}
        return _figures(self) | counts


@dataclass(frozen=True, slots=True)
class Blanc:
    """The mean of two classes of pairs: those linked and those not.

    The official scorer drops a class that gold lacks. BLANCp is `symmetric`: it drops a class
    only when both sides lack it.
    """

    links: Ratio = Ratio()
    non_links: Ratio = Ratio()
    symmetric: bool = False

    @property
    def classes(self) -> tuple[Ratio, ...]:
        return tuple(filter(self._counts, (self.links, self.non_links)))

    def _counts(self, pairs: Ratio) -> bool:
        return pairs.r_den + self.symmetric * pairs.p_den > 0

    def _mean(self, figure: str) -> float:
        both = (self.links, self.non_links)
        total = sum(self._counts(pairs) * getattr(pairs, figure) for pairs in both)
        return share(total, sum(map(self._counts, both)))

    @property
    def r(self) -> float:
        return self._mean("r")

    @property
    def p(self) -> float:
        return self._mean("p")

    @property
    def f(self) -> float:
        return self._mean("f")

    @property
    def undefined(self) -> str | None:
        if self.symmetric:
            return self.links.undefined
        return None if self.classes else self.non_links.if_empty or NOTHING_TO_COUNT

    @property
    def r_defined(self) -> bool:
        return not self.undefined and any(kept.r_den for kept in self.classes)

    @property
    def p_defined(self) -> bool:
        return not self.undefined and any(kept.p_den for kept in self.classes)

    def to_json(self) -> dict[str, Any]:
        prefix = "" if self.symmetric else "coref_"
        return _figures(self) | {
            f"{prefix}links": self.links.to_json(),
            f"non_{prefix}links": self.non_links.to_json(),
        }


@dataclass(frozen=True, slots=True)
class TreeMatch:
    """NSTMp. `f` is the score itself: matched nodes over the nodes of the larger tree."""

    nodes: Ratio = Ratio()
    larger: int = 0

    @property
    def r(self) -> float:
        return self.nodes.r

    @property
    def p(self) -> float:
        return self.nodes.p

    @property
    def f(self) -> float:
        return percent(self.nodes.r_num, self.larger)

    @property
    def undefined(self) -> str | None:
        return self.nodes.undefined

    @property
    def r_defined(self) -> bool:
        return self.nodes.r_defined

    @property
    def p_defined(self) -> bool:
        return self.nodes.p_defined

    def to_json(self) -> dict[str, Any]:
        return self.nodes.to_json() | _figures(self) | {"larger": self.larger}


Metric = Ratio | Blanc | TreeMatch


def _figures(metric: Metric) -> dict[str, Any]:
    reason = {"undefined": metric.undefined} if metric.undefined else {}
    return {"p": metric.p, "r": metric.r, "f": metric.f, **reason}


@dataclass(frozen=True, slots=True)
class PartialScores:
    """The scores of one kind of link: subevent or member."""

    mucp: Ratio = Ratio()
    blancp: Blanc = Blanc(symmetric=True)
    nstmp: TreeMatch = TreeMatch()
    sibling: Ratio = Ratio()

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name).to_json() for name in PARTIAL_METRICS}


@dataclass(frozen=True, slots=True)
class Scores:
    """Every score of a document or, added up, of a collection. `layers` were scored.

    `exact` is detection with no credit for overlap, as Lu and Ng report it.
    """

    span: Ratio = Ratio()
    span_type: Ratio = Ratio()
    span_realis: Ratio = Ratio()
    span_type_realis: Ratio = Ratio()
    exact: Ratio = Ratio()
    muc: Ratio = Ratio()
    bcub: Ratio = Ratio()
    ceafe: Ratio = Ratio()
    ceafm: Ratio = Ratio()
    blanc: Blanc = Blanc()
    lea: Ratio = Ratio()
    subevent: PartialScores = PartialScores()
    member: PartialScores = PartialScores()
    layers: frozenset[Layer] = frozenset()
    notes: tuple[str, ...] = field(default=(), compare=False)

    def __add__(self, other: Scores) -> Scores:
        return _summed([self, other])

    @staticmethod
    def total(documents: Iterable[Scores]) -> Scores:
        """Far quicker than adding them one by one."""
        return _summed([*documents] or [Scores()])

    @property
    def average(self) -> float:
        """The KBP average (AVG). An undefined metric counts as 0, as in the official scorer."""
        return (self.muc.f + self.bcub.f + self.ceafe.f + self.blanc.f) / 4

    @property
    def conll(self) -> float:
        """CoNLL F1: the mean of MUC, B³ and CEAFe."""
        return (self.muc.f + self.bcub.f + self.ceafe.f) / 3

    @property
    def same_hoppers(self) -> bool:
        """The mentions and hoppers are gold's, even if AVG is lower for want of any link."""
        return bool(self.layers) and _flawless(self.exact, self.muc)

    @property
    def perfect(self) -> bool:
        """Equal to gold in all that is scored: realis and hierarchy links too."""
        rest = (self.span_type_realis, self.subevent.mucp, self.member.mucp)
        return self.same_hoppers and _flawless(*rest)

    def to_json(self) -> dict[str, Any]:
        report: dict[str, Any] = {}
        for name in MENTION_METRICS:
            ratio: Ratio = getattr(self, name)
            counts = {"matched": ratio.r_num, "gold": ratio.r_den, "system": ratio.p_den}
            report[name] = _figures(ratio) | counts
        report |= {name: getattr(self, name).to_json() for name in FULL_METRICS}
        report |= {"average": self.average, "conll": self.conll}
        report |= {kind: getattr(self, kind).to_json() for kind in LINK_KINDS}
        return report | {"layers": sorted(self.layers), "notes": list(self.notes)}


def _summed(parts: Sequence[Counts]) -> Counts:
    def total(column: list[Any]) -> object:
        match column[0]:
            case str() | bool():
                return next(filter(None, column), column[0])
            case frozenset():
                return frozenset().union(*column)
            case tuple():
                return ()
        return _summed(column) if hasattr(column[0], "__match_args__") else sum(column)

    kind: Any = type(parts[0])
    names: tuple[str, ...] = kind.__match_args__
    summed: Counts = kind(*[total([*map(attrgetter(name), parts)]) for name in names])
    return summed


def _flawless(*ratios: Ratio) -> bool:
    return all(ratio.r_num == ratio.r_den and ratio.p_num == ratio.p_den for ratio in ratios)
