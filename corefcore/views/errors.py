"""Errors as the data that rows.js draws: rows with their sentences, and a document in context."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from corefcore.analysis.mistakes import Error
from corefcore.analysis.study import Run
from corefcore.core.document import Annotation, Range, Span
from corefcore.views.hoppers import number_hoppers
from corefcore.views.run import verdict_view
from corefcore.views.text import Json, Piece, excerpt, text_blocks

CONTEXT = 130  # characters either side of a trigger, so that a long sentence stays a short row


def row_view(run: Run, error: Error) -> Json:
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
        sentences.append({"number": index + 1, "pieces": pieces})
    return {
        "kind": error.kind,
        "cause": error.cause.title,
        "document": error.document_id,
        "triggers": [end.mention.text or end.mention.id for end in error.ends],
        "directed": error.link_kind is not None,
        "why": _why(error),
        "detail": error.why.detail,
        "sentences": sentences,
    }


def _why(error: Error) -> str:
    if not error.why.sieve:
        return ""
    if error.kind != "missed link":
        return f"Made by {error.why.sieve}:"
    blocker = f", blocked by “{error.why.condition}”" if error.why.condition else ""
    return f"Closest was {error.why.sieve}{blocker}:"


def context_view(run: Run, error: Error) -> Json:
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
    ours = [end.system.id for end in error.ends if end.system]
    theirs = [end.gold.id for end in error.ends if end.gold]
    uncovered = _gaps(output.case.gold.coverage, len(parse.text))

    def side(name: str, labels: Annotation, numbers: Mapping[str, int], chosen: list[str]) -> Json:
        scored = output.system if name == "system" else gold
        absent = [
            p for end in error.ends if not getattr(end, name) for p in end.mention.span.pieces
        ]
        stretches = {"absent": absent, "uncovered": uncovered}
        marks = {mark: Span(tuple(pieces)) for mark, pieces in stretches.items() if pieces}
        return {
            "blocks": text_blocks(parse.text, parse.layout, labels.mentions, marks),
            "looks": {
                m.id: {
                    "number": numbers.get(m.id),
                    "selected": m.id in chosen,
                    "classes": [] if m.id in scored.by_id else ["unscored"],
                    "title": m.subtype if m.id in scored.by_id else f"{m.subtype}, not scored",
                }
                for m in labels.mentions
            },
        }

    verdicts = []
    if run.enabled and len(ours) == 2 and error.link_kind is None:
        verdicts = [verdict_view(verdict) for verdict in run.why_not(error.document_id, *ours)]
    return {
        "row": row_view(run, error),
        "description": error.cause.description,
        "gold": side("gold", gold, gold_numbers, theirs) if parse.text else None,
        "system": side("system", system, system_numbers, ours) if parse.text else None,
        "when": f"at step {step} of {len(trace.decisions)}" if trace.passes else "",
        "verdicts": verdicts,
    }


def _gaps(coverage: Sequence[Range] | None, length: int) -> list[Range]:
    if coverage is None:
        return []
    edges = [0, *(edge for stretch in sorted(coverage) for edge in stretch), length]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]
