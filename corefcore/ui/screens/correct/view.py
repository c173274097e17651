"""What the editor draws, as plain data. Bulky parts travel only when they have changed."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import asdict

from corefcore.core.document import (
    LINK_KINDS,
    REALIS_VALUES,
    UNTYPED,
    Annotation,
    Document,
    label_key,
)
from corefcore.language.layout import detect_layout
from corefcore.scoring import Comparison, Scores
from corefcore.ui.runtime import background, services
from corefcore.ui.screens.correct.desk import Desk
from corefcore.ui.screens.correct.requests import words_of
from corefcore.views.glossary import GLOSSARY
from corefcore.views.hoppers import number_hoppers
from corefcore.views.scores import ScoreCell, score_cells
from corefcore.views.text import Block, Json, Piece, text_blocks
from corefcore.workspace.corrections import hopper_edge
from corefcore.workspace.history import History, Status
from corefcore.workspace.layers import layer_title
from corefcore.workspace.live_scores import Scoreboard
from corefcore.workspace.review import Advice, Question, Review

QUEUE_SHOWN = 40
CURVE_POINTS = 120
# How long a reply may spend scoring other documents: little after an edit, more when idle.
_SCORING_SECONDS = {False: 0.02, True: 0.15}


def editor_view(desk: Desk, have: Mapping[str, str], idle: bool) -> Json:
    """`have` gives the version of each bulky part that the browser holds already."""
    document, history = desk.document, desk.history()
    advice_due = desk.refresh_advice(history, idle)
    board = background.scoreboard(desk.annotator, desk.session.settings)
    gold = board.gold(document.id, history.corrections) if history.started else None
    annotation = history.annotation
    spans = tuple((mention.id, mention.span) for mention in annotation.mentions)
    parts: dict[str, tuple[Hashable, Callable[[], object]]] = {
        "text": (
            (document.text, document.headline, spans, gold is None),
            lambda: _text(document, annotation, gold),
        ),
        "mentions": (
            (annotation.mentions, desk.advice.version),
            lambda: _mentions(annotation, desk.advice),
        ),
        "likeliest": (desk.advice.version, lambda: _likeliest(desk.advice)),
        "labels": (desk.session.settings.model, lambda: _labels(desk)),
    }
    versions = {name: str(hash((document.id, key))) for name, (key, _) in parts.items()}
    view: Json = {
        "layer": [document.id, desk.annotator],
        "revision": history.revision,
        "reply": desk.reply,
        "place": desk.session.place(),
        "versions": versions,
        "parts": {n: build() for n, (_, build) in parts.items() if have.get(n) != versions[n]},
        "started": history.started,
        "starts": _starts(desk, document),
        "history": _history(history, desk.history_length),
        "adviceDue": advice_due,
        "adviceProblem": desk.advice_problem,
    }
    if history.started:
        view |= _layer(desk, history) | {"scores": _scores(board, desk, _SCORING_SECONDS[idle])}
        view["gold"] = None if gold is None else _gold(gold, annotation)
    return view


def _text(document: Document, annotation: Annotation, gold: Annotation | None) -> list[Block]:
    if not document.text:
        mentions = annotation.in_text_order
        return [Block([Piece(m.text or m.id, [m.id], ends=[m.id])]) for m in mentions]
    marks = {mention.id: mention.span for mention in gold.mentions} if gold else {}
    layout, words = detect_layout(document), words_of(document.text)
    return text_blocks(document.text, layout, annotation.mentions, marks, words)


def _mentions(annotation: Annotation, advice: Advice) -> list[Json]:
    return [
        {
            "id": m.id,
            "text": m.text or m.id,
            "subtype": m.subtype,
            "key": label_key(m.subtype),
            "realis": m.realis,
            "note": m.note,
            "arguments": [
                (a.role, a.text) for a in m.arguments or advice.arguments.get(m.id, ()) if a.text
            ],
        }
        for m in annotation.in_text_order
    ]


def _likeliest(advice: Advice) -> Json:
    return {
        id_: [(other, round(chance, 5)) for other, chance in known.items()]
        for id_, known in advice.likeliest.items()
    }


def _labels(desk: Desk) -> Json:
    subtypes = dict.fromkeys([*desk.session.resolver.model.subtypes, UNTYPED])
    return {"subtypes": list(subtypes), "realis": REALIS_VALUES, "glossary": GLOSSARY}


def _starts(desk: Desk, document: Document) -> list[Json]:
    blind = services.workspace().is_blind(desk.annotator)
    both = " and ".join(map(layer_title, desk.settling))
    text, imported = bool(document.text), document.annotation is not None
    choices = (
        (both, "agreement", False, f"What {both} agree on", "Settle the rest one by one."),
        (text, "resolver", False, "The resolver's output", "Fix what it got wrong."),
        (text, "resolver", True, "The resolver's mentions, bare", "Build the hoppers yourself."),
        (imported and not blind, "imported", False, "The imported annotation", "Edit a copy."),
        (imported, "imported", True, "The imported mentions, bare", "Build the hoppers yourself."),
        (text, "scratch", False, "The text alone", "Add every mention yourself."),
    )
    return [
        {"origin": origin, "bare": bare, "label": label, "detail": detail}
        for possible, origin, bare, label, detail in choices
        if possible
    ]


def _history(history: History, length: int) -> Json:
    return {
        "lines": [(entry.time, entry.summary) for entry in history.entries[: -length - 1 : -1]],
        "undo": history.undoable[-1].description if history.undoable else None,
        "redo": history.redoable[-1].description if history.redoable else None,
    }


def _layer(desk: Desk, history: History) -> Json:
    corrections, annotation = history.corrections, history.annotation
    desk.numbers = number_hoppers(annotation, desk.numbers)
    names = {annotation.hopper_of[id_]: name for id_, name in annotation.hopper_names}
    review = Review(corrections, desk.advice)
    adjudicating = bool(corrections.sources)
    queue = [] if adjudicating else review.queue()
    disputes = desk.disputes(history)
    return {
        "done": corrections.done,
        "layers": sorted(annotation.layers),
        "hoppers": [
            (hopper, desk.numbers.get(hopper[0]), names.get(index))
            for index, hopper in enumerate(annotation.hoppers)
        ],
        "links": [
            asdict(k) for k in {hopper_edge(annotation, k): k for k in annotation.links}.values()
        ],
        "ties": [_question(link) for link in review.links],
        "adjudicating": adjudicating,
        "open": len(queue) + len(disputes),
        "queue": [_question(question) for question in queue[:QUEUE_SHOWN]]
        + [
            {
                "key": dispute.key,
                "question": dispute.question,
                "mentions": dispute.mentions[::-1],
                "choices": [choice.label for choice in dispute.choices],
            }
            for dispute in disputes[:QUEUE_SHOWN]
        ],
        "conflicts": [asdict(conflict) for conflict in corrections.conflicts],
    }


def _question(question: Question) -> Json:
    return {
        "key": f"{question.kind} {question.mention} {question.antecedent}",
        "kind": question.kind,
        "mentions": (question.mention, question.antecedent),
        "linked": question.linked,
        "chance": None if question.probability is None else round(question.probability, 5),
        "reason": question.reason,
        "answered": question.answered,
    }


def _scores(board: Scoreboard, desk: Desk, seconds: float) -> Json:
    workspace, id_ = services.workspace(), desk.document_id
    collection = workspace.collection_of(id_)
    started = workspace.progress(desk.annotator, collection)
    scores, pooled = board.document(id_, started[id_]), board.collection(id_, started, seconds)
    against, curve = board.against(started[id_].has_gold), board.curve(id_, started[id_])
    return {
        "against": against.name.lower(),
        "caption": against.value,
        "document": scores and _cells(scores),
        "collection": _cells(pooled.scores) if pooled.documents and not pooled.waiting else None,
        "name": collection,
        "pooled": pooled.documents,
        "waiting": pooled.waiting,
        "finished": Counter(progress.status for progress in started.values())[Status.DONE],
        "size": len(services.collection_ids(collection)),
        "curve": [*curve[: -1 : len(curve) // CURVE_POINTS + 1], *curve[-1:]],
    }


def _cells(scores: Scores) -> list[list[ScoreCell]]:
    return [score_cells(scores, kind) for kind in (None, *LINK_KINDS)]


def _gold(gold: Annotation, annotation: Annotation) -> Json:
    """Each mention's gold hopper (-1 if gold lacks the mention), and what only gold has."""
    comparison = Comparison(gold, annotation)
    twin, gold = comparison.twin, comparison.gold
    matched = set(twin.values())
    return {
        "hoppers": {
            id_: gold.hopper_of[twin[id_]] if id_ in twin else -1 for id_ in comparison.system.by_id
        },
        "grouped": "hoppers" in gold.layers,
        "missed": {
            m.id: (m.text, m.subtype, m.realis) for m in gold.mentions if m.id not in matched
        },
        "links": [
            (link.kind, link.parent, link.child, link.status)
            for link in comparison.judge_links()
            if link.parent and link.child
        ],
    }
