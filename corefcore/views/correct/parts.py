"""The parts of the editor's view that follow from a document and its annotation alone."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter

from corefcore.core.document import Annotation, Document, Range, Span, label_key
from corefcore.core.pooling import Cast
from corefcore.core.scheme import Scheme
from corefcore.language.layout import detect_layout
from corefcore.scoring import Comparison
from corefcore.views.correct.payloads import (
    EditorArgument,
    EditorEntity,
    EditorGold,
    EditorHistory,
    EditorLink,
    EditorMention,
    EditorQuestion,
)
from corefcore.views.text import Block, Piece, text_blocks, uncovered
from corefcore.workspace.adjudication import Dispute
from corefcore.workspace.edits.participants import participants
from corefcore.workspace.history import History
from corefcore.workspace.review import Question

_WORD = re.compile(r"&#?\w+;|[\w\u0300-\u036f]+")


def words_of(text: str) -> tuple[Range, ...]:
    """The units of selection. They need no parser, so any text can be annotated at once."""
    return tuple(match.span() for match in _WORD.finditer(text))


def span_of(words: Sequence[Range], chosen: Iterable[int]) -> Span:
    """Each run of neighbouring words makes one piece."""
    runs = groupby(enumerate(sorted(set(chosen))), key=lambda entry: entry[1] - entry[0])
    indexes = ([index for _, index in run] for _, run in runs)
    return Span(tuple((words[run[0]][0], words[run[-1]][1]) for run in indexes))


def words_in(words: Sequence[Range], span: Span) -> list[int]:
    return [
        index
        for start, end in span.pieces
        for index in range(
            bisect_right(words, start, key=itemgetter(1)),
            bisect_left(words, end, key=itemgetter(0)),
        )
    ]


def entity_id(span: Span) -> str:
    return ",".join(f"{start}-{end}" for start, end in span.pieces)


def text_view(
    document: Document, words: Sequence[Range], annotation: Annotation, gold: Annotation | None
) -> list[Block]:
    if not document.text:
        return [
            Block([Piece(m.text or m.id, [m.id], ends=[m.id])]) for m in annotation.in_text_order
        ]
    marks = {mention.id: mention.span for mention in gold.mentions} if gold else {}
    marks |= uncovered(gold, len(document.text))
    return text_blocks(document.text, detect_layout(document), annotation.mentions, marks, words)


def mention_views(
    annotation: Annotation, own: Annotation, text: str, scheme: Scheme
) -> list[EditorMention]:
    """`annotation` is the layer's `own` with the resolver's arguments, which are never flagged."""
    cast = Cast(annotation, text)
    return [
        EditorMention(
            m.id,
            m.text or m.id,
            m.subtype,
            label_key(m.subtype),
            m.realis,
            m.note,
            [EditorArgument(a.role, cast.shown(a), entity_id(a.span)) for a in m.arguments],
            scheme.strays_of(own.by_id[m.id]),
        )
        for m in annotation.in_text_order
    ]


def entity_views(
    annotation: Annotation, text: str, words: Sequence[Range], scheme: Scheme
) -> list[EditorEntity]:
    entities = participants(annotation).values()
    sizes = Counter(entity.chain for entity in entities if entity.chain)
    numbers = {chain: n for n, chain in enumerate((c for c in sizes if sizes[c] > 1), 1)}
    return [
        EditorEntity(
            entity_id(e.span),
            e.span.text(text),
            e.type,
            numbers.get(e.chain),
            words_in(words, e.span),
            "entities" in scheme.layers and scheme.is_stray_entity(e.type),
        )
        for e in entities
    ]


def history_view(history: History, length: int) -> EditorHistory:
    return EditorHistory(
        [(entry.time, entry.summary) for entry in history.entries[: -length - 1 : -1]],
        history.undoable[-1].description if history.undoable else None,
        history.redoable[-1].description if history.redoable else None,
    )


def question_view(question: Question) -> EditorQuestion:
    return EditorQuestion(
        f"{question.kind} {question.mention} {question.antecedent}",
        (question.mention, question.antecedent),
        question.kind,
        question.linked,
        None if question.probability is None else round(question.probability, 5),
        question.reason,
        question.answered,
    )


def dispute_view(dispute: Dispute) -> EditorQuestion:
    return EditorQuestion(
        dispute.key,
        dispute.mentions[::-1],
        question=dispute.question,
        choices=[choice.label for choice in dispute.choices],
        entities=[entity_id(span) for span in reversed(dispute.entities)],
    )


def gold_view(comparison: Comparison) -> EditorGold:
    twin, gold = comparison.twin, comparison.gold
    matched = set(twin.values())
    return EditorGold(
        {id_: gold.hopper_of[twin[id_]] if id_ in twin else -1 for id_ in comparison.system.by_id},
        "hoppers" in gold.layers,
        {m.id: (m.text, m.subtype, m.realis) for m in gold.mentions if m.id not in matched},
        [
            EditorLink(k.kind, k.parent, k.child, k.status)
            for k in comparison.judge_links()
            if k.parent and k.child
        ],
    )
