"""Practice exercises on the samples, which every copy has."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from corefcore.core.document import Document
from corefcore.workspace.exercises.files import digest, plain_data
from corefcore.workspace.exercises.questions import Questions
from corefcore.workspace.exercises.records import Exercise, Solutions, Task
from corefcore.workspace.exercises.setting import Plan, make_exercise
from corefcore.workspace.samples import sample

READY = {
    Plan(
        "What happened here?",
        Task.FIND,
        "Mark each word that names something that happens. Nouns count as well as verbs, and so "
        "do events that are only planned or denied. States, people and things do not.\n\n"
        "Mark one word for each, or a verb with its particle (*laid off*).",
    ): ("toll-protests",),
    Plan(
        "Same event or not?",
        Task.GROUP,
        "Group the mentions that tell of one and the same happening. The same word may name two "
        "events, and different words one: ask when, where and who.\n\n"
        "A part of an event, or one of a series, is not the same as the whole.",
    ): ("harbour-blast", "sisters-wedding"),
    Plan(
        "Parts and wholes",
        Task.HIERARCHY,
        "A *subevent* is a part or an immediate physical effect of a larger event. A *member* is "
        "one of a collection of like events.\n\n"
        "Link each event only to the nearest whole. Many belong to none.",
    ): ("river-flood",),
    Plan(
        "Think like a sieve",
        Task.SIEVES,
        "The sieves run in order, the most precise first. A mention that one has linked to an "
        "earlier mention is not tried again.\n\n"
        "For each pair, find the first sieve whose conditions all hold.",
    ): ("harbour-blast",),
}


def ready_exercise(plan: Plan, ask: Callable[[Document], Questions]) -> tuple[Exercise, Solutions]:
    """Its id follows from its content, so that any copy can mark an answer from any other."""
    exercise, solutions = make_exercise(plan, [sample(id_) for id_ in READY[plan]], ask)
    content = plain_data(replace(exercise, id="")), [r.right for s in solutions for r in s.rulings]
    return replace(exercise, id=digest(content)), solutions
