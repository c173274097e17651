"""Makes an exercise from annotated documents: what the student gets, and what stays behind."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from corefcore.core.document import (
    LINK_LAYER,
    UNTYPED,
    Annotation,
    Document,
    Layer,
    Link,
    Mention,
    label_key,
)
from corefcore.core.forest import with_direct_links
from corefcore.core.scheme import EventType, Scheme
from corefcore.formats.common.limits import refuse_above
from corefcore.formats.common.reading import located
from corefcore.scoring.comparison import covered
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import one_line, shorten
from corefcore.workspace.edits.links import without_cycles
from corefcore.workspace.exercises.questions import Questions
from corefcore.workspace.exercises.records import (
    MAX_DOCUMENTS,
    MAX_NAME,
    Exercise,
    Sheet,
    Solution,
    Solutions,
    Task,
)


@dataclass(frozen=True)
class Plan:
    """With a `scheme`, students who find events also give each one of its types."""

    title: str
    task: Task
    instructions: str = ""
    graded: bool = False
    scheme: Scheme | None = None


def make_exercise(
    plan: Plan, documents: Sequence[Document], ask: Callable[[Document], Questions] | None = None
) -> tuple[Exercise, Solutions]:
    """A document's annotation is its gold. The task about sieves has `ask` instead."""
    if not plan.title.strip():
        raise CorefcoreError("The exercise needs a title.")
    if not documents:
        raise CorefcoreError("Choose at least one document.")
    refuse_above(MAX_DOCUMENTS, len(documents), "documents")
    typed = plan.task is Task.FIND and plan.scheme is not None
    sheets, solutions = [], []
    for document in documents:
        with located(document.id):
            if not document.text.strip():
                raise CorefcoreError("it has no text")
            about = document.genre, document.headline
            if plan.task is Task.SIEVES and ask:
                given, pairs, options, rulings = ask(document)
                sheets.append(Sheet(document.id, document.text, given, *about, pairs, options))
                solutions.append(Solution(given, rulings))
            else:
                gold = _gold(document, plan.task, typed)
                sheets.append(Sheet(document.id, document.text, _given(gold, plan.task), *about))
                solutions.append(Solution(gold))
    types = _types(plan.scheme, solutions) if plan.scheme and typed else ()
    title, instructions = shorten(plan.title, MAX_NAME), plan.instructions.strip()
    id_ = secrets.token_hex(8)  # a digest of the solutions would let a student try them all
    exercise = Exercise(id_, title, plan.task, plan.graded, instructions, tuple(sheets), types)
    return exercise, tuple(solutions)


def _gold(document: Document, task: Task, typed: bool) -> Annotation:
    """Gold's own ids and order often follow its hoppers, so mentions are numbered afresh."""
    gold = document.annotation
    if gold is None or "mentions" not in gold.layers:
        raise CorefcoreError("its events are not annotated; correct it first, or import its gold")
    gold = without_cycles(with_direct_links(covered(gold, gold)))[0]
    _require_something_to_do(gold, task, typed)
    mentions = gold.in_text_order
    if task is Task.FIND and not typed:  # "murder" is then one event to find, not two
        gold = gold.keeping({m.span: m.id for m in reversed(mentions)}.values())
        mentions = gold.in_text_order
    ids = {mention.id: f"E{number}" for number, mention in enumerate(mentions, 1)}
    layers: set[Layer] = {"mentions", "types"} if typed or task is not Task.FIND else {"mentions"}
    layers |= {"hoppers"} if task is not Task.FIND else set()
    layers |= gold.layers & set(LINK_LAYER.values()) if task is Task.HIERARCHY else set()
    return Annotation(
        tuple(replace(m, id=ids[m.id], arguments=(), note=one_line(m.note)) for m in mentions),
        tuple(tuple(map(ids.__getitem__, hopper)) for hopper in gold.hoppers),
        tuple(Link(link.kind, ids[link.parent], ids[link.child]) for link in gold.links),
        layers=frozenset(layers),
        coverage=gold.coverage,
    )


def _require_something_to_do(gold: Annotation, task: Task, typed: bool) -> None:
    if not gold.mentions:
        raise CorefcoreError("its annotation has no events")
    if typed and "types" not in gold.layers:
        raise CorefcoreError("its events have no types; do not ask for them")
    if task is Task.GROUP and len(gold.hoppers) == len(gold.mentions):
        raise CorefcoreError("no two of its mentions are one event, so there is nothing to group")
    if task is Task.HIERARCHY and not any(LINK_LAYER[k.kind] in gold.layers for k in gold.links):
        raise CorefcoreError("it has no subevent or member links, so there is nothing to build")


def _given(gold: Annotation, task: Task) -> Annotation:
    if task is Task.FIND:
        return Annotation(layers=gold.layers)
    # The editor keeps a hopper to one type, so where gold mixes them they would bar its answer.
    is_mixed = any(len({label_key(gold.by_id[i].subtype) for i in h}) > 1 for h in gold.hoppers)
    mentions = tuple(
        Mention(m.id, m.span, m.text, UNTYPED if is_mixed else m.subtype) for m in gold.mentions
    )
    return Annotation(mentions, gold.hoppers if task is Task.HIERARCHY else (), layers=gold.layers)


def _types(scheme: Scheme, solutions: Sequence[Solution]) -> tuple[EventType, ...]:
    used = {label_key(m.subtype): m.subtype for each in solutions for m in each.gold.mentions}
    others = sorted(name for name in used.values() if not scheme.type_named(name))
    return (*(replace(type_, aliases=()) for type_ in scheme.types), *map(EventType, others))
