"""What the Exercises screen draws: mistakes beside their text, and the questions about sieves."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from msgspec import Struct

from corefcore.core.document import Annotation, Link, Span
from corefcore.language.layout import Layout, detect_layout
from corefcore.support.wording import counted
from corefcore.views.hoppers import number_hoppers
from corefcore.views.text import Block, text_blocks
from corefcore.workspace.exercises.classroom import Common, Results
from corefcore.workspace.exercises.marking import mark
from corefcore.workspace.exercises.records import Exercise, Option, Sheet, Solutions, Task, Work

_CONTEXT = 70
_COMMONEST = 50
Context = Sequence[str]  # the words before, the trigger, and the words after


class TreeNode(Struct):
    id: str
    number: int | None
    name: str
    marks: list[str]


class FeedbackSide(Struct):
    """An answer, or gold. `labels` are what a pointer shows of each mention."""

    title: str
    blocks: list[Block]
    numbers: dict[str, int]
    labels: dict[str, str]
    nodes: list[TreeNode]
    links: list[Link]


class FeedbackItem(Struct):
    """`marks` are its places in the text of its `sheet`."""

    sheet: str
    fault: str
    what: str
    why: str
    marks: list[str]
    contexts: list[Context]
    students: list[str]


class Feedback(Struct):
    """`of` is the size of the class, where the items are its commonest mistakes."""

    heading: str
    caption: str
    sheets: dict[str, list[FeedbackSide]]
    items: list[FeedbackItem]
    trees: bool
    of: int = 0


class QuizPair(Struct):
    mentions: Sequence[str]
    contexts: list[Context]
    subtypes: list[str]
    choice: int


class Quiz(Struct):
    task: str
    blocks: list[Block]
    pairs: list[QuizPair]
    options: Sequence[Option]


def answer_feedback(
    exercise: Exercise, solutions: Solutions, work: Mapping[int, Work], whose: str
) -> Feedback:
    """One student's `work`, by the number of its sheet."""
    marks = {n: mark(exercise, exercise.sheets[n], solutions[n], own) for n, own in work.items()}
    mistakes = [Common(n, mistake, []) for n, each in marks.items() for mistake in each.mistakes]
    score = fmean(each.score for each in marks.values())
    only, *others = marks.values()
    caption = f"the mean of {len(marks)} documents" if others else only.tally
    shown = _shown(exercise, solutions, mistakes, work, whose)
    return Feedback(f"{score:.1f} out of 100", caption, *shown, exercise.task is Task.HIERARCHY)


def class_feedback(results: Results) -> Feedback:
    exercise, common, size = results.exercise, results.commonest(), len(results.answers)
    caption = f"in {counted(size, 'answer')}"
    if rarer := common[_COMMONEST:]:
        caption += f"; {counted(len(rarer), 'rarer one')} left out"
    shown = _shown(exercise, results.solutions, common[:_COMMONEST], {}, "")
    return Feedback("Commonest mistakes", caption, *shown, exercise.task is Task.HIERARCHY, size)


def _shown(
    exercise: Exercise,
    solutions: Solutions,
    mistakes: Sequence[Common],
    work: Mapping[int, Work],
    whose: str,
) -> tuple[dict[str, list[FeedbackSide]], list[FeedbackItem]]:
    sheets, items = {}, {}
    for number in dict.fromkeys([*work, *(common.sheet for common in mistakes)]):
        sheet, gold = exercise.sheets[number], solutions[number].gold
        layout = detect_layout(sheet.document)
        here = {index: common for index, common in enumerate(mistakes) if common.sheet == number}
        marks = {_mark(span): span for common in here.values() for span in common.mistake.spans}
        shown = {"The text" if exercise.task is Task.SIEVES else "Gold": gold}
        if number in work and exercise.task is not Task.SIEVES:
            shown = {whose: work[number].annotation, **shown}
        numbers: dict[str, int] = {}
        sides = []
        for title, annotation in shown.items():
            numbers = {} if exercise.task is Task.FIND else number_hoppers(annotation, numbers)
            blocks = text_blocks(sheet.text, layout, annotation.mentions, marks)
            labels = {m.id: m.subtype for m in annotation.mentions if "types" in annotation.layers}
            tree = _tree(annotation, sheet, numbers)
            sides.append(FeedbackSide(title, blocks, numbers, labels, *tree))
        sheets[sheet.name] = sides
        for index, common in here.items():
            mistake = common.mistake
            items[index] = FeedbackItem(
                sheet.name,
                mistake.fault,
                mistake.what,
                mistake.why,
                list(map(_mark, mistake.spans)),
                _contexts(sheet, layout, mistake.spans),
                common.students,
            )
    return sheets, [items[index] for index in sorted(items)]


def quiz(exercise: Exercise, sheet: Sheet, work: Work) -> Quiz:
    layout, by_id = detect_layout(sheet.document), sheet.given.by_id
    pairs = [
        QuizPair(
            pair,
            [_context(sheet, layout, by_id[id_].span) for id_ in pair],
            [by_id[id_].subtype for id_ in pair],
            choice,
        )
        for pair, choice in zip(sheet.pairs, work.choices, strict=True)
    ]
    blocks = text_blocks(sheet.text, layout, sheet.given.mentions)
    return Quiz(exercise.prompt(sheet), blocks, pairs, sheet.options)


def _mark(span: Span) -> str:
    return f"{span.start}-{span.end}"


def _tree(
    annotation: Annotation, sheet: Sheet, numbers: dict[str, int]
) -> tuple[list[TreeNode], list[Link]]:
    first = {id_: hopper[0] for hopper in annotation.hoppers for id_ in hopper}
    asked = (link for link in annotation.links if link.kind in sheet.link_kinds)
    links = sorted({Link(link.kind, first[link.parent], first[link.child]) for link in asked})
    linked = {id_ for link in links for id_ in (link.parent, link.child)}
    mentions = (mention for mention in annotation.in_text_order if mention.id in linked)
    nodes = [TreeNode(m.id, numbers.get(m.id), m.text, [_mark(m.span)]) for m in mentions]
    return nodes, links


def _contexts(sheet: Sheet, layout: Layout, spans: Iterable[Span]) -> list[Context]:
    apart: list[Span] = []
    for span in sorted(spans):
        if not (apart and apart[-1].shared(span)):
            apart.append(span)
    return [_context(sheet, layout, span) for span in apart]


def _context(sheet: Sheet, layout: Layout, span: Span) -> Context:
    """The words around a span in its paragraph, cut at spaces."""

    def readable(start: int, end: int) -> str:
        words = sheet.text[start:end]
        words = html.unescape(re.sub(r"<[^<>]*>", " ", words)) if layout.is_markup else words
        return re.sub(r"\s+", " ", words)

    around = (block for block in layout.blocks if block[0] <= span.start < block[1])
    start, end = next(around, (span.start, span.end))
    before, after = readable(start, span.start), readable(span.end, end)
    if len(before) > _CONTEXT:
        before = "…" + before[-_CONTEXT:].partition(" ")[2]
    if len(after) > _CONTEXT:
        after = after[:_CONTEXT].rpartition(" ")[0] + "…"
    return before, readable(span.start, span.end), after
