"""Errors filtered, grouped, and ranked by what fixing each group would gain."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from corefcore.analysis.mistakes import Error, Kind
from corefcore.analysis.repair import scores_without
from corefcore.analysis.study import Run
from corefcore.analysis.tally import AVG, MEASURES
from corefcore.core.document import Mention
from corefcore.formats.write.tables import spreadsheet_csv
from corefcore.support.wording import one_line

ERROR_COLUMNS = ("document", "kind", "cause", "sieve", "condition", "detail", "subtype", "genre",
                 "distance", "first_trigger", "first_start", "first_sentence",
                 "second_trigger", "second_start", "second_sentence")  # fmt: skip
_AROUND = 28  # characters
DISTANCES = {0: "Same sentence", 1: "Next sentence", 3: "2–3 sentences", 9: "4–9 sentences"}


def _distance(error: Error) -> str:
    if error.distance is None:
        return "(no distance)"
    near = (name for most, name in DISTANCES.items() if error.distance <= most)
    return next(near, "10 or more sentences")


def _sieve(error: Error) -> str:
    if not error.why.sieve:
        if error.link_kind:
            return "Hierarchy passes"
        in_triggers = any(end.fault for end in error.ends) or len(error.ends) == 1
        return "Trigger detection" if in_triggers else "Coreference"
    if error.kind is not Kind.MISSED_LINK:
        return f"Made by {error.why.sieve}"
    blocker = f"“{error.why.condition}”" if error.why.condition else "another link"
    return f"{error.why.sieve}, blocked by {blocker}"


BY_CAUSE = "Cause"
GROUPINGS: dict[str, Callable[[Error], str]] = {
    BY_CAUSE: lambda error: error.cause.title,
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
    by: str = BY_CAUSE,
    measure: str = AVG,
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
    places = {(e.document_id, *(end.mention.span for end in e.ends)): e.triggers for e in errors}
    return [pair for pair in Counter(places.values()).most_common(count) if pair[1] > 1]


def matching(errors: Sequence[Error], kinds: Collection[str] = (), words: str = "") -> list[Error]:
    """The errors of these kinds, or any, whose description has every one of the words."""
    wanted = words.casefold().split()

    def described(error: Error) -> bool:
        triggers = (end.mention.text for end in error.ends)
        labels = (label(error) for label in GROUPINGS.values())
        description = " ".join([error.kind, error.why.detail, *triggers, *labels]).casefold()
        return all(word in description for word in wanted)

    return [e for e in errors if (not kinds or e.kind in kinds) and (not wanted or described(e))]


def error_rows(run: Run, errors: Iterable[Error]) -> list[dict[str, object]]:
    """One flat record for each error, with the keys of `ERROR_COLUMNS`."""
    rows = []
    for error in errors:
        parse, why = run.outputs[error.document_id].case.parse, error.why
        cells: list[object] = [error.document_id, error.kind.value, error.cause.title, why.sieve]
        cells += [why.condition, why.detail, error.subtype, error.genre, error.distance]
        for end in error.ends:
            sentence = None if end.sentence is None else parse.sentences[end.sentence]
            words = one_line(parse.text[sentence.start : sentence.end]) if sentence else ""
            cells += [end.mention.text, end.mention.span.start, words]
        rows.append(dict(zip_longest(ERROR_COLUMNS, cells)))
    return rows


def errors_csv(runs: Mapping[str, Run], only: Collection[Error] | None = None) -> bytes:
    """The errors of these runs, each under its run's name."""
    rows = (
        {"run": name} | row
        for name, run in runs.items()
        for row in error_rows(run, (e for e in run.errors if only is None or e in only))
    )
    return spreadsheet_csv(rows, ("run", *ERROR_COLUMNS))


def example_of(run: Run, error: Error) -> str:
    """On one line: the document, and each trigger among its neighbouring words."""
    text = run.outputs[error.document_id].case.document.text

    def quoted(mention: Mention) -> str:
        start, end = mention.span.start, mention.span.end
        before = text[max(0, start - _AROUND) : start].split()[start > _AROUND :]
        after = text[end : end + _AROUND].split(" ")[: -1 if text[end + _AROUND :] else None]
        return one_line(f"{' '.join(before)} [{mention.text or mention.id}]{' '.join(after)}")

    places = " / ".join(quoted(end.mention) for end in error.ends)
    return f"{error.document_id}, {error.kind}: {places}"
