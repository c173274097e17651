"""The errors that one run has and another does not, and whether the two can be compared."""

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


def unequal_gold(first: Run, second: Run) -> str | None:
    """Why the two runs are not judged by the same gold, if they are not."""

    def gold_of(run: Run) -> dict[str, object]:
        keys = {id_: output.case.key for id_, output in run.outputs.items()}
        return {id_: (key.typed, key.scored_gold.by_id.keys()) for id_, key in keys.items()}

    if first.outputs.keys() != second.outputs.keys():
        return "they are scored on different documents"
    if gold_of(first) != gold_of(second):
        return "their subtypes differ, so they are scored on different gold; try ignoring types"
    return None


def unequal_terms(first: Run, second: Run) -> str | None:
    """Why a difference in score would not show that one system is the better."""
    if reason := unequal_gold(first, second):
        return reason
    if first.absent != second.absent:
        return f"one of them lacks {len(first.absent ^ second.absent):,} of the documents"
    for ours, other in ((first, second), (second, first)):
        if ours.study and not _starts_alike(ours, other):
            return f"only one of them was given gold's {ours.given or other.given or 'mentions'}"
    return None


def _starts_alike(ours: Run, other: Run) -> bool:
    """A file does not say what its system was given, so that is told from what it has right."""
    if other.study:
        return other.given == ours.given
    if ours.given == "hoppers":
        return other.scores.same_hoppers
    return _has_golds_mentions(other) == _has_golds_mentions(ours)


def _has_golds_mentions(run: Run) -> bool:
    exact = run.scores.exact
    return exact.r_num == exact.r_den == exact.p_den


def changes(first: Run, second: Run) -> Changes:
    """The runs must not have `unequal_gold`."""
    differing = [
        id_ for id_, one in first.outputs.items() if one.system != second.outputs[id_].system
    ]

    def only_in(run: Run, other: Run) -> Iterator[Error]:
        for id_ in differing:
            rival = _Rival(other.diagnosis(id_))
            yield from (error for error in run.diagnosis(id_).errors if not rival.makes(error))

    return Changes(tuple(only_in(first, second)), tuple(only_in(second, first)))


class _Rival:
    """The other run on one document. Links are asked of hoppers: edges may differ and agree."""

    def __init__(self, diagnosis: Diagnosis) -> None:
        self._diagnosis, gold = diagnosis, diagnosis.gold.hopper_of
        self._faults = {(e.kind, e.ends[0]) for e in diagnosis.errors if len(e.ends) == 1}
        self._spurious: dict[object, End] = {}
        for end in diagnosis.ends:
            if end.gold is None:
                span, subtype = end.mention.span, end.mention.subtype
                self._spurious |= {span: end, (span, subtype): end}
        self._right = {
            (link.kind, gold[link.gold_parent or ""], gold[link.gold_child or ""])
            for link, _ in diagnosis.hierarchy
            if link.status == "correct"
        }
        self._wrong = {
            (link.kind, *map(self._hopper, ends))
            for link, ends in diagnosis.hierarchy
            if link.status in ("spurious", "reversed")
        }

    def makes(self, error: Error) -> bool:
        if error.kind is Kind.MISSED_PARENT:
            gold = self._diagnosis.gold.hopper_of
            edge = (gold[end.gold.id] for end in error.ends if end.gold)
            return (error.link_kind, *edge) not in self._right
        ends = [self._counterpart(end) for end in error.ends]
        if len(ends) == 1:
            return (error.kind, ends[0]) in self._faults
        first, second = map(self._hopper, ends)
        if error.link_kind:
            return (error.link_kind, first, second) in self._wrong
        return (first is not None and first == second) == (error.kind is Kind.WRONG_LINK)

    def _counterpart(self, end: End) -> End | None:
        if end.gold:
            return self._diagnosis.by_gold[end.gold.id]
        span = end.mention.span
        return self._spurious.get((span, end.mention.subtype)) or self._spurious.get(span)

    def _hopper(self, end: End | None) -> int | None:
        return self._diagnosis.system.hopper_of[end.system.id] if end and end.system else None
