"""How far a score, or a difference between two, depends on the choice of documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from corefcore.analysis.tally import AVG, MEASURES, UNSEEN, Measure, from_row, to_row
from corefcore.scoring import Scores

RESAMPLES = 1000
CONFIDENCE = 95
SIGNIFICANT = 0.05
_VERDICTS = (
    "but the difference could be chance",
    "but only one of the two tests rules out chance",
    "and both tests rule out chance at the 5% level",
)

Interval = tuple[float, float]


@dataclass(frozen=True)
class Difference:
    """`interval` bounds `second - first`. It and `p` are None where they cannot be computed."""

    measure: str
    first: float
    second: float
    interval: Interval | None = None
    t: float | None = None
    p: float | None = None

    @property
    def change(self) -> float:
        return self.second - self.first

    def __str__(self) -> str:
        """Such as "+2.50 AVG (95% interval +0.80 to +4.10; paired t-test p = 0.012)"."""
        facts = []
        if self.interval:
            facts.append("{}% interval {:+.2f} to {:+.2f}".format(CONFIDENCE, *self.interval))
        if self.p is not None:
            facts.append(f"paired t-test p = {p_figure(self.p)}".replace("= <", "<"))
        change = f"{self.change:+z.2f} {self.measure}"
        return f"{change} ({'; '.join(facts)})" if facts else change

    def conclusion(self, first_name: str, second_name: str) -> str:
        if abs(self.change) < UNSEEN:
            return f"{second_name} has the same {self.measure} as {first_name}."
        higher, lower = (second_name, first_name)[:: 1 if self.change > 0 else -1]
        lead = f"{higher} has a higher {self.measure} than {lower}"
        if self.interval is None or self.p is None:
            return f"{lead}, but no test is possible."
        tests_passed = (self.interval[0] > 0 or self.interval[1] < 0) + (self.p < SIGNIFICANT)
        return f"{lead}, {_VERDICTS[tests_passed]}."


def bootstrap_interval(
    documents: Sequence[Scores], measure: Measure = MEASURES[AVG]
) -> Interval | None:
    """The 95% interval of a pooled score, over resampled documents. One document has none."""
    return _middle(measure(_as_arrays(documents)[1])) if documents[1:] else None


def differences(
    first: Sequence[Scores], second: Sequence[Scores], measures: Iterable[str] = (AVG,)
) -> list[Difference]:
    """Compare two runs' scores on the same documents, in the same order.

    The paired t-test is on each document's own score. The interval is of the pooled score, with
    both runs resampled alike, so the two can disagree when documents differ much in size.
    """
    (each_first, drawn_first), (each_second, drawn_second) = map(_as_arrays, (first, second))
    pooled = Scores.total(first), Scores.total(second)
    found = []
    for name in measures:
        measure = MEASURES[name]
        interval = _middle(measure(drawn_second) - measure(drawn_first)) if first[1:] else None
        t, p = paired_t_test(measure(each_first), measure(each_second))
        found.append(Difference(name, measure(pooled[0]), measure(pooled[1]), interval, t, p))
    return found


def paired_t_test(first: ArrayLike, second: ArrayLike) -> tuple[float | None, float | None]:
    """t and the two-sided p; None unless the differences vary."""
    from scipy.special import stdtr  # scipy.stats would take a second to import

    changes = np.subtract(second, first)
    if len(changes) < 2 or np.allclose(changes, changes[0]):
        return None, None
    t = float(changes.mean() / changes.std(ddof=1) * np.sqrt(len(changes)))
    return t, float(2 * stdtr(len(changes) - 1, -abs(t)))


def _as_arrays(documents: Sequence[Scores]) -> tuple[Scores, Scores]:
    """Scores whose every figure is an array: over the documents, and over their resamplings.

    Equally many documents get the same draws.
    """
    counts = np.array([to_row(scores) for scores in documents], float)
    drawn = _draws(len(documents)) @ counts
    return from_row(counts.T, documents[0]), from_row(drawn.T, documents[0])


@lru_cache(maxsize=2)
def _draws(size: int) -> NDArray[np.float64]:
    """For each resampling, how often each document is drawn."""
    return np.random.default_rng(0).multinomial(size, [1 / size] * size, RESAMPLES).astype(float)


def _middle(values: ArrayLike) -> Interval:
    low, high = np.percentile(np.asarray(values), [50 - CONFIDENCE / 2, 50 + CONFIDENCE / 2])
    return float(low), float(high)


def p_figure(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"
