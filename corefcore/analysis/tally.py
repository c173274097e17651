"""Scores as rows of counts, so that NumPy can pool, subtract and resample them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from corefcore.scoring import Scores

Measure = Callable[[Scores], float]

AVG, PARTS_OF_AVG = "AVG", ("MUC", "B³", "CEAFe", "BLANC")
MEASURES: dict[str, Measure] = {
    AVG: lambda scores: scores.average,
    "MUC": lambda scores: scores.muc.f,
    "B³": lambda scores: scores.bcub.f,
    "CEAFe": lambda scores: scores.ceafe.f,
    "BLANC": lambda scores: scores.blanc.f,
    "Trigger F1": lambda scores: scores.span_type.f,
    "Subevent MUCp": lambda scores: scores.subevent.mucp.f,
    "Member MUCp": lambda scores: scores.member.mucp.f,
}
_NOT_COUNTS = ("if_empty", "symmetric", "layers")


def measures_for(scores: Scores, given: str | None = None) -> list[str]:
    """The measures that gold can score and the given layers leave open, the main one first."""
    names = []
    if "hoppers" in scores.layers and given != "hoppers":
        names += [AVG, *PARTS_OF_AVG]
    names += ["Trigger F1"] * (given is None)
    names += ["Subevent MUCp"] * scores.subevent.mucp.r_defined
    return names + ["Member MUCp"] * scores.member.mucp.r_defined


def _count_fields(kind: Any) -> list[str]:
    return [name for name in kind.__match_args__ if name not in _NOT_COUNTS]


def to_row(scores: Any) -> list[float]:
    row: list[float] = []
    for name in _count_fields(scores.__class__):
        value = getattr(scores, name)
        row += [float(value)] if isinstance(value, int | float) else to_row(value)
    return row


def from_rows(rows: Iterable[Iterable[float]], like: Scores) -> list[Scores]:
    """The inverse of `to_row`. Whatever is not a count comes from `like`."""
    read = _reader(like)
    return [read(iter(row)) for row in rows]


def _reader(like: Any) -> Callable[[Iterator[float]], Any]:
    """The fields are looked up once, since a bootstrap reads thousands of rows."""
    if isinstance(like, int | float):
        return next
    parts = [_reader(getattr(like, name)) for name in _count_fields(like.__class__)]
    rest = {name: getattr(like, name) for name in _NOT_COUNTS if hasattr(like, name)}
    return lambda counts: like.__class__(*[read(counts) for read in parts], **rest)
