"""Errors as the data that rows.js draws: rows with their sentences, and a document in context."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import Struct

from corefcore.analysis.mistakes import Error, Kind
from corefcore.analysis.study import Run
from corefcore.core.document import LINK_KINDS, Annotation, Mention, Span
from corefcore.views.hoppers import number_hoppers
from corefcore.views.run import VerdictView, verdict_view
from corefcore.views.text import Block, Piece, excerpt, text_blocks, uncovered
from corefcore.workspace.fixes import Fix, Mend

CONTEXT = 130  # characters either side of a trigger, so that a long sentence stays a short row


class SentenceView(Struct):
    number: int
    pieces: list[Piece]


class ErrorRow(Struct):
    kind: str
    cause: str
    document: str
    triggers: list[str]
    directed: bool
    why: str
    detail: str
    sentences: list[SentenceView]


class PileView(Struct):
    name: str
    count: int
    gain: float | None
    help: str


class BrowserView(Struct, rename="camel"):
    """`rows` are the first of the `chosen` pile's. `empty` is said if no pile has an error.

    `left_at` is the row whose card has just been closed.
    """

    piles: list[PileView]
    chosen: str | None
    rows: list[ErrorRow]
    commonest: list[tuple[str, int]]
    empty: str
    left_at: int | None


class BrowserAction(Struct):
    """What the person did: chose a group, asked for more rows, or opened one."""

    group: str | None = None
    more: bool = False
    open: int | None = None


class MentionLook(Struct):
    number: int | None
    selected: bool
    classes: list[str]
    title: str


class SideView(Struct):
    blocks: list[Block]
    looks: dict[str, MentionLook]


class ErrorCard(Struct):
    """A document that came without its text has no sides."""

    row: ErrorRow
    description: str
    gold: SideView | None
    system: SideView | None
    when: str
    verdicts: list[VerdictView]


def row_view(run: Run, error: Error, whole: bool = False) -> ErrorRow:
    parse = run.outputs[error.document_id].case.parse
    sentences = []
    for index in sorted({end.sentence for end in error.ends if end.sentence is not None}):
        sentence = parse.sentences[index]
        mentions = [end.mention for end in error.ends if end.sentence == index]
        low, high = min(m.span.start for m in mentions), max(m.span.end for m in mentions)
        words = [w for w in sentence.words if low - CONTEXT <= w.end and w.start <= high + CONTEXT]
        stretch = words[0].start, words[-1].end
        # Gold's and the system's ids may coincide.
        marked = [replace(mention, id=str(number)) for number, mention in enumerate(mentions)]
        pieces = excerpt(parse.text, parse.layout, stretch, marked)
        before, after = stretch[0] > sentence.start, stretch[1] < sentence.end
        pieces = [Piece("… " * before), *pieces, Piece(" …" * after)]
        sentences.append(SentenceView(index + 1, pieces))
    return ErrorRow(
        error.kind.value,
        error.cause.title,
        error.document_id,
        [end.mention.text or end.mention.id for end in error.ends],
        error.link_kind is not None,
        _why(error),
        error.why.detail if whole else error.why.brief or error.why.detail,
        sentences,
    )


def _why(error: Error) -> str:
    if not error.why.sieve:
        return ""
    if error.kind is not Kind.MISSED_LINK:
        return f"Made by the {error.why.sieve} {'pass' if error.link_kind else 'sieve'}:"
    blocker = f", but “{error.why.condition}” failed" if error.why.condition else ""
    return f"The {error.why.sieve} sieve came closest{blocker}:"


def context_view(run: Run, error: Error) -> ErrorCard:
    """Gold and the system at the error's step. Matching hoppers have the same number."""
    output, diagnosis = run.outputs[error.document_id], run.diagnosis(error.document_id)
    trace, parse, gold = output.trace, output.case.parse, diagnosis.gold
    step = len(trace.decisions) if error.why.step is None else error.why.step
    system = trace.annotation_at(step)
    gold_numbers = number_hoppers(gold)
    inherited = {
        id_: gold_numbers[end.gold.id]
        for id_, end in diagnosis.by_system.items()
        if end.gold and end.gold.id in gold_numbers
    }
    system_numbers = number_hoppers(system, inherited, reserved=gold_numbers.values())

    def side(
        labels: Annotation,
        scored: Annotation,
        numbers: Mapping[str, int],
        ends: list[Mention | None],
    ) -> SideView | None:
        lacking = (end for end, own in zip(error.ends, ends, strict=True) if own is None)
        absent = tuple(piece for end in lacking for piece in end.mention.span.pieces)
        marks = {"absent": Span(absent)} if absent else {}
        marks |= uncovered(output.case.gold, len(parse.text))
        chosen = {mention.id for mention in ends if mention}
        looks = {
            m.id: MentionLook(numbers.get(m.id), m.id in chosen, [], m.subtype)
            if m.id in scored.by_id
            else MentionLook(numbers.get(m.id), False, ["unscored"], f"{m.subtype}, not scored")
            for m in labels.mentions
        }
        if not parse.text:
            return None
        return SideView(text_blocks(parse.text, parse.layout, labels.mentions, marks), looks)

    ours = [end.system.id for end in error.ends if end.system]
    asked = len(ours) == 2 and error.link_kind is None
    return ErrorCard(
        row_view(run, error, whole=True),
        error.cause.description,
        side(gold, gold, gold_numbers, [end.gold for end in error.ends]),
        side(system, output.system, system_numbers, [end.system for end in error.ends]),
        f"at step {step} of {len(trace.decisions)}" if trace.decisions else "",
        [*map(verdict_view, run.why_not(error.document_id, *ours))] if asked else [],
    )


def fix_for(error: Error, show_only: bool = False) -> Fix:
    """The edit that mends an error. A link to a missed trigger begins with that trigger."""
    spans = tuple(end.mention.span for end in error.ends)
    if show_only:
        return Fix(Mend.SHOW, spans)
    for end in error.ends:
        if end.system is None:
            return Fix(Mend.ADD, (end.mention.span,), end.mention.subtype, end.mention.realis)
    first = error.ends[0]
    found, right = first.mention, first.gold or first.mention
    link = Mend(error.link_kind or LINK_KINDS[0])
    return {
        Kind.SPURIOUS_TRIGGER: Fix(Mend.DELETE, spans, found.subtype),
        Kind.MISTYPED_TRIGGER: Fix(Mend.RETYPE, spans, right.subtype),
        Kind.MISPLACED_TRIGGER: Fix(Mend.RESPAN, (found.span, right.span), found.subtype),
        Kind.WRONG_REALIS: Fix(Mend.REALIS, spans, found.subtype, right.realis),
        Kind.WRONG_LINK: Fix(Mend.SEPARATE, spans, found.subtype),
        Kind.MISSED_LINK: Fix(Mend.JOIN, spans, found.subtype),
        Kind.SPURIOUS_PARENT: Fix(Mend.UNLINK, spans),
        Kind.REVERSED_PARENT: Fix(link, spans[::-1]),
        Kind.MISSED_PARENT: Fix(link, spans),
    }[error.kind]
