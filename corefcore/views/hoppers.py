"""Hopper numbers. A hopper's colour follows from its number."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count

from corefcore.core.document import Annotation
from corefcore.core.partition import Partition
from corefcore.pipeline.trace import Trace

# Each is dark enough to carry white figures.
COLOURS = (
    "#2a6fdb", "#b85608", "#8a4fd3", "#0a7d79", "#c4337f",
    "#856b08", "#1279a6", "#a0522d", "#5c64d6", "#597819",
)  # fmt: skip


def hopper_colour(number: int) -> str:
    return COLOURS[(number - 1) % len(COLOURS)]


def number_hoppers(
    annotation: Annotation, previous: Mapping[str, int] | None = None, reserved: Iterable[int] = ()
) -> dict[str, int]:
    """The number of each mention's hopper, from 1 in text order; singletons have none.

    Given the numbers from before an edit, each stays with the hopper that has most of it.
    Other hoppers get none of the `reserved` numbers.
    """
    before = previous or {}
    hoppers = [hopper for hopper in annotation.hoppers if len(hopper) > 1]
    claims = Counter(
        (index, before[id_]) for index, h in enumerate(hoppers) for id_ in h if id_ in before
    )
    numbers: dict[int, int] = {}
    taken: set[int] = set()
    for (index, number), _ in claims.most_common():
        if index not in numbers and number not in taken:
            numbers[index] = number
            taken.add(number)
    taken.update(reserved)
    free = (number for number in count(1) if number not in taken)
    return {
        id_: number
        for index, hopper in enumerate(hoppers)
        for number in [numbers.get(index) or next(free)]
        for id_ in hopper
    }


def number_steps(trace: Trace) -> tuple[dict[str, int], list[int | None]]:
    """The numbers at step 0, and the number of the hopper that each decision makes or grows.

    A hopper keeps its number as it grows, and the last step agrees with `number_hoppers`.
    """
    hoppers = Partition(trace.start.hoppers)  # until the end, a hopper goes by its leader
    at_start = {id_: h[0] for h in trace.start.hoppers if len(h) > 1 for id_ in h}
    made: list[str | None] = []
    for decision in trace.decisions:
        if decision.kind == "coreference":
            hoppers.join(decision.antecedent, decision.mention)
        made.append(hoppers.leader(decision.mention) if decision.kind == "coreference" else None)
    numbers = {hoppers.leader(id_): number for id_, number in number_hoppers(trace.result).items()}
    for name in (*at_start.values(), *made):
        if name is not None:
            numbers.setdefault(name, len(numbers) + 1)
    return (
        {id_: numbers[name] for id_, name in at_start.items()},
        [None if name is None else numbers[name] for name in made],
    )


def numbers_at(trace: Trace, step: int) -> dict[str, int]:
    """The numbers that the stepper shows at a step."""
    numbers, made = number_steps(trace)
    state = trace.annotation_at(step)
    latest = {state.hopper_of[id_]: number for id_, number in numbers.items()}
    for decision, number in zip(trace.decisions[:step], made, strict=False):
        if number is not None:
            latest[state.hopper_of[decision.mention]] = number
    return {id_: number for index, number in latest.items() for id_ in state.hoppers[index]}
