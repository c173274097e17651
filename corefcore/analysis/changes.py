"""The errors that one run has and another does not."""

from collections.abc import Iterator
from dataclasses import dataclass

from corefcore.analysis.diagnosis import Diagnosis
from corefcore.analysis.mistakes import End, Error, Kind
from corefcore.analysis.study import Run


@dataclass(frozen=True)
class Changes:
    """`fixed` are errors of the first run, and `broken` of the second."""

    fixed: tuple[Error, ...]
    broken: tuple[Error, ...]


def changes(first: Run, second: Run) -> Changes:
    """Both runs must be of one study."""
    differing = [
        id_ for id_, one in first.outputs.items() if one.system != second.outputs[id_].system
    ]

    def only_in(run: Run, other: Run) -> Iterator[Error]:
        for id_ in differing:
            theirs = other.diagnosis(id_)
            yield from (e for e in run.diagnosis(id_).errors if not _also_made(e, theirs))

    return Changes(tuple(only_in(first, second)), tuple(only_in(second, first)))


def _also_made(error: Error, other: Diagnosis) -> bool:
    """Links are asked of hoppers, since two runs can make one mistake by different edges."""
    ends = [_counterpart(end, other) for end in error.ends]
    if len(ends) == 1:
        return any(e.kind == error.kind and e.ends[0] is ends[0] for e in other.errors)
    hoppers = [_hopper(end, other) for end in ends]
    if error.link_kind is None:
        together = hoppers[0] is not None and hoppers[0] == hoppers[1]
        return together == (error.kind is Kind.WRONG_LINK)
    linked = any(
        [_hopper(end, other) for end in pair] == hoppers
        for link, pair in other.hierarchy
        if link.kind == error.link_kind and link.status != "missing"
    )
    return linked != (error.kind is Kind.MISSED_PARENT)


def _counterpart(end: End, other: Diagnosis) -> End | None:
    if end.gold:
        return other.by_gold[end.gold.id]
    spurious = [e for e in other.ends if e.gold is None and e.mention.span == end.mention.span]
    return max(spurious, key=lambda e: e.mention.subtype == end.mention.subtype, default=None)


def _hopper(end: End | None, diagnosis: Diagnosis) -> int | None:
    return diagnosis.system.hopper_of[end.system.id] if end and end.system else None
