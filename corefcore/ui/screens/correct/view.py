"""The editor's view of a desk. Bulky parts travel only when they have changed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from corefcore.core.document import ALL_LAYERS, LINK_KINDS, Annotation, Layer
from corefcore.core.scheme import EventType
from corefcore.scoring import Comparison, Scores
from corefcore.scoring.participants import PARTICIPANT_METRICS, participant_scores
from corefcore.ui.runtime import services
from corefcore.ui.runtime.caches import caches
from corefcore.ui.screens.correct.desk import Desk, workload
from corefcore.views.correct import parts
from corefcore.views.correct.payloads import (
    Board,
    EditorFix,
    EditorLayer,
    EditorLink,
    EditorView,
    Elsewhere,
    Labels,
    Parts,
    ScoreGroup,
    StartChoice,
)
from corefcore.views.glossary import GLOSSARY
from corefcore.views.guidelines import guidelines_html
from corefcore.views.hoppers import number_hoppers
from corefcore.views.scores import ScoreCell, score_cells, seen_note
from corefcore.workspace.across.log import EventLog
from corefcore.workspace.adjudication import changed_sources
from corefcore.workspace.corrections import Origin, hopper_edge
from corefcore.workspace.fixes import Fix, Mend
from corefcore.workspace.history import History, Status
from corefcore.workspace.layers import layer_title
from corefcore.workspace.review import Review

QUEUE_SHOWN = 40
ELSEWHERE_SHOWN = 4
CURVE_POINTS = 120
# How long a reply may spend scoring other documents: little after an edit, more when idle.
_SCORING_SECONDS = {False: 0.02, True: 0.15}


def editor_view(
    desk: Desk, have: Mapping[str, str], idle: bool, fix: Fix | None = None
) -> EditorView:
    """`have` gives the version of each bulky part that the browser holds already."""
    document, history, scheme = desk.document, desk.history(), desk.setup.scheme
    advice_due, own, advice = desk.refresh_advice(history, idle), history.annotation, desk.advice
    compared = None
    if history.started:
        compared = desk.board().comparison(document.id, history.corrections)
    gold = compared.gold if compared else None
    spans = tuple((mention.id, mention.span) for mention in own.mentions)
    given = history.corrections.given
    roles = tuple(mention.arguments for mention in own.mentions)

    @cache
    def shown() -> Annotation:
        state = history.corrections
        for adoption in desk.adopting(history, advice):
            state, _ = adoption.apply(state, document.text)
        return state.annotation

    makers: dict[str, tuple[Hashable, Callable[[], Any]]] = {
        "text": (
            (document.text, document.headline, spans, gold is None),
            lambda: parts.text_view(document, desk.words, own, gold),
        ),
        "mentions": (
            (own.mentions, own.entities, own.layers, advice.version, scheme),
            lambda: parts.mention_views(shown(), own, document.text, scheme),
        ),
        "entities": (
            (own.entities, own.layers, roles, advice.version, scheme),
            lambda: parts.entity_views(shown(), document.text, desk.words, scheme),
        ),
        "likeliest": (
            advice.version,
            lambda: {
                i: [(j, round(p, 5)) for j, p in known.items()]
                for i, known in advice.likeliest.items()
            },
        ),
        "labels": ((desk.session.settings.model, desk.setup, given), lambda: _labels(desk, given)),
    }
    versions = {name: str(hash((document.id, key))) for name, (key, _) in makers.items()}
    return EditorView(
        document.id,
        history.revision,
        versions,
        Parts(**{n: make() for n, (_, make) in makers.items() if have.get(n) != versions[n]}),
        _starts(desk),
        parts.history_view(history, desk.history_length),
        desk.suggests,
        advice_due,
        desk.advice_problem,
        _fix(desk, history, fix) if fix else None,
        _layer(desk, history, compared, _SCORING_SECONDS[idle]) if history.started else None,
    )


def _labels(desk: Desk, given: tuple[Layer, ...]) -> Labels:
    """Without a scheme of its own, a collection is offered every layer and the model's subtypes."""
    scheme, is_own = desk.setup.scheme, desk.setup.own_scheme is not None
    taught = () if is_own else desk.session.resolver.model.subtypes
    own = map(replace, scheme.types)  # msgspec leaves out the defaults of a record that it decoded
    return Labels(
        scheme.name,
        (*own, *(EventType(name) for name in taught if not scheme.type_named(name))),
        scheme.entity_types,
        scheme.realis,
        sorted((scheme.layers if is_own else ALL_LAYERS) - set(given)),
        "arguments" in scheme.layers,
        guidelines_html(scheme.guidelines),
        GLOSSARY,
        desk.setup.task,
    )


def _starts(desk: Desk) -> list[StartChoice]:
    names, yourself = list(map(layer_title, desk.settling())), "Group them yourself."
    agreed, model = f"What {' and '.join(names)} agree on", desk.session.resolver.model.name
    vote = StartChoice(Origin.AGREEMENT, "Their majority vote", "Settle only the ties.", vote=True)
    choices = (
        StartChoice(Origin.AGREEMENT, agreed, "Settle the rest one by one."),
        *([vote] if names[2:] else []),
        StartChoice(Origin.RESOLVER, "The resolver's output", f"Fix its mistakes. Model: {model}."),
        StartChoice(Origin.RESOLVER, "The resolver's mentions, ungrouped", yourself, bare=True),
        StartChoice(Origin.IMPORTED, "The imported annotation", "Edit a copy."),
        StartChoice(Origin.MENTIONS, "The imported mentions, ungrouped", yourself),
        StartChoice(Origin.SCRATCH, "The text alone", "Add every mention yourself."),
    )
    origins = desk.origins()
    return [choice for choice in choices if origins[choice.origin]]


def _fix(desk: Desk, history: History, fix: Fix) -> EditorFix:
    remedy = None if fix.mend is Mend.SHOW else desk.fixing(fix, history)
    found = fix.mentions(history.annotation)
    bare = [s for s, m in zip(fix.spans, found, strict=True) if m is None or fix.mend is Mend.ADD]
    return EditorFix(
        remedy.label if remedy else None,
        [mention.id for mention in found if mention],
        [word for span in bare for word in parts.words_in(desk.words, span)],
        remedy is None and fix.mend is not Mend.SHOW,
    )


def _layer(
    desk: Desk, history: History, compared: Comparison | None, seconds: float
) -> EditorLayer:
    corrections, annotation = history.corrections, history.annotation
    desk.numbers = number_hoppers(annotation, desk.numbers)
    names = {annotation.hopper_of[id_]: name for id_, name in annotation.hopper_names}
    review, disputes = Review(corrections, desk.advice), desk.disputes(corrections)
    queue = [] if corrections.sources else review.queue()
    changed = changed_sources(services.workspace(), desk.document_id, corrections.sources)
    links = {hopper_edge(annotation, link): link for link in annotation.links}.values()
    return EditorLayer(
        corrections.done,
        sorted(annotation.layers),
        corrections.model,
        [(h, desk.numbers.get(h[0]), names.get(i)) for i, h in enumerate(annotation.hoppers)],
        [EditorLink(link.kind, link.parent, link.child) for link in links],
        [parts.question_view(link) for link in review.links],
        bool(corrections.sources),
        [layer_title(name) for name in changed],
        len(queue) + len(disputes),
        [
            *map(parts.question_view, queue[:QUEUE_SHOWN]),
            *map(parts.dispute_view, disputes[:QUEUE_SHOWN]),
        ],
        corrections.conflicts,
        _board(desk, _participant_cells(compared), seconds),
        parts.gold_view(compared) if compared else None,
        _elsewhere(desk, annotation),
    )


def _elsewhere(desk: Desk, annotation: Annotation) -> dict[str, Elsewhere]:
    workspace, id_ = services.workspace(), desk.document_id
    log = EventLog(workspace, desk.collection, desk.layer)
    if not (version := log.position().version):
        return {}
    key = (
        workspace,
        desk.collection,
        desk.layer,
        version,
        tuple(workspace.document_ids(desk.collection)),
    )
    told, found = caches.tellings.get(key, log.tellings), {}
    for own in log.placement({id_: annotation}).memberships(id_, annotation):
        if others := [place for place in told.get(own.event, {}).items() if place[0] != id_]:
            found[own.mention] = Elsewhere(own.name, len(others), others[:ELSEWHERE_SHOWN])
    return found


def _board(desk: Desk, participant_cells: list[ScoreCell], seconds: float) -> Board:
    board, id_ = desk.board(), desk.document_id
    started = services.workspace().progress(desk.layer, desk.collection)
    scores, pooled = board.document(id_, started[id_]), board.collection(id_, started, seconds)
    against, curve = board.against(started[id_].has_gold), board.curve(id_, started[id_])
    more = [ScoreGroup("Arguments and entities", participant_cells)] if participant_cells else []
    to_do = workload(id_, desk.layer)
    return Board(
        against.name.lower(),
        against.value,
        _groups(scores) + more if scores else None,
        _groups(pooled.scores) if pooled.documents and not pooled.waiting else None,
        desk.collection,
        pooled.documents,
        pooled.waiting,
        sum(started[own].status is Status.DONE for own in to_do if own in started),
        len(to_do),
        [*curve[: -1 : len(curve) // CURVE_POINTS + 1], *curve[-1:]],
        seen_note(board.seen(id_, started[id_])) or seen_note(pooled.seen, pooled.documents),
    )


def _groups(scores: Scores) -> list[ScoreGroup]:
    kinds = (ScoreGroup(f"{kind.capitalize()}s", score_cells(scores, kind)) for kind in LINK_KINDS)
    return [ScoreGroup("Hoppers", score_cells(scores)), *kinds]


def _participant_cells(compared: Comparison | None) -> list[ScoreCell]:
    if compared is None or "arguments" not in compared.system.layers:
        return []
    gold, own = compared.gold, compared.system
    if not gold.entities and not any(mention.arguments for mention in gold.mentions):
        return []
    scores = participant_scores(gold, own)
    explained = {
        "arguments": "An argument is right with the right event, role and words (F1).",
        "entities": "An entity is right with the right words and type (F1).",
        "chains": "The links that hold each entity's chain together (MUC F1).",
    }
    return [
        ScoreCell(title, ratio.f, f"{ratio.f:.1f}", explained[name])
        for name, title in PARTICIPANT_METRICS.items()
        if not (ratio := getattr(scores, name)).undefined
    ]
