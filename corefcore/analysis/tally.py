"""The figures that runs are ranked by; and scores as rows of counts, for NumPy to work on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any

from corefcore.scoring import Scores
from corefcore.support.errors import CorefcoreError

Measure = Callable[[Scores], float]

AVG, CONLL, TRIGGERS = "AVG", "CoNLL", "Trigger F1"
METRICS: dict[str, Measure] = {
    "MUC": lambda scores: scores.muc.f,
    "B³": lambda scores: scores.bcub.f,
    "CEAFe": lambda scores: scores.ceafe.f,
    "BLANC": lambda scores: scores.blanc.f,
    "LEA": lambda scores: scores.lea.f,
}
SUBEVENTS, MEMBERS = "Subevent MUCp", "Member MUCp"
MEASURES: dict[str, Measure] = {
    AVG: lambda scores: scores.average,
    CONLL: lambda scores: scores.conll,
    **METRICS,
    TRIGGERS: lambda scores: scores.span_type.f,
    SUBEVENTS: lambda scores: scores.subevent.mucp.f,
    MEMBERS: lambda scores: scores.member.mucp.f,
}
UNSEEN = 0.005  # a change that two decimals do not show
_NOT_COUNTS = ("if_empty", "symmetric", "layers", "notes")


def measures_for(scores: Scores, given: str | None = None) -> list[str]:
    """The measures that gold can score and the given layers leave open, the main one first."""
    names = [AVG, CONLL, *METRICS] if "hoppers" in scores.layers and given != "hoppers" else []
    names += [TRIGGERS] * (given is None)
    names += [SUBEVENTS] * scores.subevent.mucp.r_defined
    return names + [MEMBERS] * scores.member.mucp.r_defined


def chosen(measure: str | None, offered: Sequence[str]) -> str | None:
    """The measure that a user asked for, else the main one."""
    if measure and measure not in offered:
        raise CorefcoreError(f"{measure} cannot be scored here; these can: {', '.join(offered)}")
    return measure or next(iter(offered), None)


def _places(counts: Any, path: str = "") -> Iterator[str]:
    if not hasattr(counts, "__match_args__"):
        yield path[1:]
        return
    for name in counts.__match_args__:
        if name not in _NOT_COUNTS:
            yield from _places(getattr(counts, name), f"{path}.{name}")


to_row: Callable[[Scores], tuple[float, ...]] = attrgetter(*_places(Scores()))


def from_row(row: Iterable[Any], like: Scores) -> Scores:
    """The inverse of `to_row`. Given an array for each count, each figure is an array too."""
    scores: Scores = _rebuilt(like, iter(row))
    return scores


def _rebuilt(like: Any, counts: Iterator[Any]) -> Any:
    if not hasattr(like, "__match_args__"):
        return next(counts)
    parts = ((name, getattr(like, name)) for name in like.__match_args__)
    return type(like)(*[v if name in _NOT_COUNTS else _rebuilt(v, counts) for name, v in parts])
