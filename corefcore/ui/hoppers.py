"""Hopper numbers. A hopper's colour follows from its number (`hopperColour` in dom.js)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count

from corefcore.document import Annotation
from corefcore.sieves.trace import Trace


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
    members = {id_: list(hopper) for hopper in trace.start.hoppers for id_ in hopper}
    # Until the end, a hopper goes by the mention whose list holds it.
    keeper = {id_: hopper[0] for hopper in trace.start.hoppers for id_ in hopper}
    at_start = {id_: name for id_, name in keeper.items() if len(members[name]) > 1}
    made: list[str | None] = []
    for decision in trace.decisions:
        if decision.kind != "coreference":
            made.append(None)
            continue
        pair = (keeper[decision.antecedent], keeper[decision.mention])
        larger, smaller = sorted(pair, key=lambda name: -len(members[name]))
        if larger != smaller:
            members[larger] += members[smaller]
            keeper.update(dict.fromkeys(members[smaller], larger))
        made.append(larger)
    numbers = {keeper[id_]: number for id_, number in number_hoppers(trace.result).items()}
    for name in (*at_start.values(), *made):
        if name is not None:
            numbers.setdefault(name, len(numbers) + 1)
    return (
        {id_: numbers[name] for id_, name in at_start.items()},
        [None if name is None else numbers[name] for name in made],
    )
