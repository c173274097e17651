"""Errors filtered, grouped, and ranked by what fixing each group would gain."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from corefcore.analysis.mistakes import Error, Kind
from corefcore.analysis.repair import scores_without
from corefcore.analysis.study import Run
from corefcore.analysis.tally import MEASURES

DISTANCES = {0: "Same sentence", 1: "Next sentence", 3: "2–3 sentences", 9: "4–9 sentences"}


def _distance(error: Error) -> str:
    if error.distance is None:
        return "(no distance)"
    near = (name for most, name in DISTANCES.items() if error.distance <= most)
    return next(near, "10 or more sentences")


def _sieve(error: Error) -> str:
    if not error.sieve:
        if error.link_kind:
            return "Hierarchy passes"
        in_triggers = any(end.fault for end in error.ends) or len(error.ends) == 1
        return "Trigger detection" if in_triggers else "Coreference"
    if error.kind is not Kind.MISSED_LINK:
        return f"Made by {error.sieve}"
    blocker = f"“{error.condition}”" if error.condition else "another link"
    return f"{error.sieve}, blocked by {blocker}"


GROUPINGS: dict[str, Callable[[Error], str]] = {
    "Cause": lambda error: error.cause.title,
    "Sieve": _sieve,
    "Subtype": lambda error: error.subtype,
    "Trigger pair": lambda error: error.triggers,
    "Distance": _distance,
    "Genre": lambda error: error.genre,
    "Document": lambda error: error.document_id,
}


@dataclass(frozen=True)
class Group:
    """`gain` is the points won if these errors alone were fixed. Gains do not add up."""

    name: str
    errors: tuple[Error, ...]
    gain: float


def ranked_groups(
    run: Run,
    by: str = "Cause",
    measure: str = "AVG",
    errors: Iterable[Error] | None = None,
    limit: int | None = None,
) -> list[Group]:
    """The groups, by gain; with a limit, only that many of those with the most errors."""
    members = defaultdict(list)
    for error in sorted(run.errors if errors is None else errors, key=_stage):
        members[GROUPINGS[by](error)].append(error)
    largest = sorted(members.items(), key=lambda item: -len(item[1]))[:limit]
    value = MEASURES[measure]
    groups = [
        Group(name, tuple(found), round(value(scores_without(run, found)) - value(run.scores), 6))
        for name, found in largest
    ]
    return sorted(groups, key=lambda group: -group.gain)


def _stage(error: Error) -> tuple[int, bool]:
    """Triggers, then the links that depend on them, then the hierarchy."""
    return len(error.ends), error.link_kind is not None


def commonest_triggers(errors: Iterable[Error], count: int = 6) -> list[tuple[str, int]]:
    """Those that recur, and so may be worth a rule."""
    return [pair for pair in Counter(e.triggers for e in errors).most_common(count) if pair[1] > 1]


def matching(errors: Sequence[Error], kinds: Collection[str] = (), words: str = "") -> list[Error]:
    """The errors of these kinds, or any, whose description has every one of the words."""
    wanted = words.casefold().split()

    def described(error: Error) -> bool:
        triggers = (end.mention.text for end in error.ends)
        labels = (label(error) for label in GROUPINGS.values())
        description = " ".join([error.kind, error.detail, *triggers, *labels]).casefold()
        return all(word in description for word in wanted)

    return [e for e in errors if (not kinds or e.kind in kinds) and (not wanted or described(e))]


def error_rows(run: Run, errors: Iterable[Error]) -> list[dict[str, object]]:
    """One flat record for each error, for a spreadsheet."""
    rows = []
    for error in errors:
        parse = run.outputs[error.document_id].case.prepared.parse
        row: dict[str, object] = {
            "document": error.document_id,
            "kind": error.kind,
            "cause": error.cause.title,
            "sieve": error.sieve,
            "condition": error.condition,
            "detail": error.detail,
            "subtype": error.subtype,
            "genre": error.genre,
            "distance": "" if error.distance is None else error.distance,
        }
        for name, end in zip(("first", "second"), (*error.ends, None), strict=False):
            row |= dict.fromkeys((f"{name}_trigger", f"{name}_start", f"{name}_sentence"), "")
            if end:
                row |= {
                    f"{name}_trigger": end.mention.text,
                    f"{name}_start": end.mention.span.start,
                }
            if end and end.sentence is not None:
                sentence = parse.sentences[end.sentence]
                row[f"{name}_sentence"] = " ".join(
                    parse.text[sentence.start : sentence.end].split()
                )
        rows.append(row)
    return rows
