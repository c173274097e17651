"""How far a score, or a difference between two, depends on the choice of documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corefcore.analysis.tally import MEASURES, Measure, from_rows, to_row
from corefcore.scoring import Scores

RESAMPLES = 1000
CONFIDENCE = 95
SIGNIFICANT = 0.05

Interval = tuple[float, float]


@dataclass(frozen=True)
class Difference:
    """`interval` bounds `second - first`. It and `p` are None where they cannot be computed."""

    measure: str
    first: float
    second: float
    interval: Interval | None
    t: float | None
    p: float | None

    @property
    def change(self) -> float:
        return self.second - self.first


def bootstrap_interval(
    documents: Sequence[Scores], measure: Measure = MEASURES["AVG"]
) -> Interval | None:
    """The 95% interval of a pooled score, over resampled documents. One document has none."""
    return _middle(np.array([measure(scores) for scores in _resampled(documents)]))


def differences(
    first: Sequence[Scores], second: Sequence[Scores], measures: Iterable[str] = ("AVG",)
) -> list[Difference]:
    """Compare two runs' scores on the same documents, in the same order.

    The paired t-test is on each document's own score. The interval is of the pooled score, with
    both runs resampled alike, so the two can disagree when documents differ much in size.
    """
    samples = list(zip(_resampled(first), _resampled(second), strict=True))
    pooled = sum(first, Scores()), sum(second, Scores())
    found = []
    for name in measures:
        measure = MEASURES[name]
        interval = _middle(np.array([measure(b) - measure(a) for a, b in samples]))
        t, p = paired_t_test([*map(measure, first)], [*map(measure, second)])
        found.append(Difference(name, measure(pooled[0]), measure(pooled[1]), interval, t, p))
    return found


def paired_t_test(
    first: Sequence[float], second: Sequence[float]
) -> tuple[float | None, float | None]:
    """t and the two-sided p; None unless the differences vary."""
    from scipy.special import stdtr  # scipy.stats would take a second to import

    changes = np.subtract(second, first)
    if len(changes) < 2 or np.allclose(changes, changes[0]):
        return None, None
    t = float(changes.mean() / changes.std(ddof=1) * np.sqrt(len(changes)))
    return t, float(2 * stdtr(len(changes) - 1, -abs(t)))


def _resampled(documents: Sequence[Scores]) -> list[Scores]:
    """Seeded, so that runs over equally many documents get the same draws."""
    size = len(documents)
    if size < 2:
        return []
    draws = np.random.default_rng(0).multinomial(size, [1 / size] * size, RESAMPLES)
    rows = draws @ np.array([to_row(scores) for scores in documents])
    return from_rows(rows.tolist(), documents[0])


def _middle(values: NDArray[np.float64]) -> Interval | None:
    if not len(values):
        return None
    low, high = np.percentile(values, [50 - CONFIDENCE / 2, 50 + CONFIDENCE / 2])
    return float(low), float(high)
