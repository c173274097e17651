"""A whole run as plain data, so that the browser can step through it without the server."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence

from corefcore.core.document import Annotation, Link, Mention
from corefcore.language.parse import Parse
from corefcore.pipeline.sieves.conditions import CONDITIONS
from corefcore.pipeline.sieves.why_not import Verdict
from corefcore.pipeline.trace import Check, Decision, Trace
from corefcore.scoring import Comparison, Judgement
from corefcore.support.wording import shorten
from corefcore.ui.glossary import GLOSSARY
from corefcore.ui.graphs import SMALL_PANE, TreeEdge, hopper_graph, hopper_label, tree_graph
from corefcore.ui.hoppers import number_hoppers, number_steps
from corefcore.ui.scores import score_cells
from corefcore.ui.text_view import Json, text_blocks

# Scoring every step costs decisions × mentions; past this, only the ends of passes are scored.
SCORING_BUDGET = 40_000
LINK_JUDGEMENTS = {
    "correct": Judgement("right", "gold has this link"),
    "spurious": Judgement("wrong", "gold has no such link"),
    "reversed": Judgement("wrong", "gold has it the other way round"),
    "implied": Judgement("outside", "it follows from other links, and is not scored"),
    "outside": Judgement("outside", "gold does not annotate it"),
}


def run_view(name: str, parse: Parse, trace: Trace, gold: Annotation | None) -> Json:
    """What stage.js and cards.js draw."""
    result = trace.result
    comparison = None if gold is None else Comparison(gold, result)
    sentence_of = {m.id: sentence_number(parse, m) for m in result.mentions}
    marks = {
        f"{mention.id} {index}": argument.span
        for mention in result.mentions
        for index, argument in enumerate(mention.arguments)
    }
    start_numbers, numbers = number_steps(trace)
    judgements = _judge(trace, comparison)
    view = {
        "name": name,
        "genre": parse.layout.genre,
        "blocks": text_blocks(parse.text, parse.layout, result.mentions, marks),
        "mentions": [mention_view(parse, mention) for mention in result.in_text_order],
        "start": {"hoppers": trace.start.hoppers, "numbers": start_numbers},
        "passes": _passes(trace),
        "decisions": [
            _decision(decision) | {"step": step, "number": number, "gold": judgement}
            for step, (decision, number, judgement) in enumerate(
                zip(trace.decisions, numbers, judgements, strict=True), 1
            )
        ],
        "overruled": [_decision(decision) for decision in trace.overruled],
        "hopperGraph": hopper_graph(trace, sentence_of),
        "tree": _tree(trace),
        "gold": None if comparison is None else _gold(parse, comparison, trace),
        "glossary": GLOSSARY,
    }
    return fingerprinted(view)


def fingerprinted(view: Json) -> Json:
    """With an `id` that changes whenever anything else does."""
    return view | {"id": hashlib.sha256(json.dumps(view).encode()).hexdigest()[:16]}


def sentence_number(parse: Parse, mention: Mention) -> int:
    return parse.sentence_at(mention.span.start) + 1 if parse.sentences else 1


def mention_view(parse: Parse, mention: Mention) -> Json:
    return {
        "id": mention.id,
        "text": shorten(mention.text or mention.span.text(parse.text), 60),
        "sentence": sentence_number(parse, mention),
        "subtype": mention.subtype,
        "realis": mention.realis,
        "arguments": [
            {
                "role": argument.role,
                "text": shorten(argument.text or argument.span.text(parse.text), 60),
                "mark": f"{mention.id} {index}",
            }
            for index, argument in enumerate(mention.arguments)
        ],
    }


def checks_view(checks: Iterable[Check]) -> list[Json]:
    conditions = {condition.title: condition for condition in CONDITIONS.values()}

    def explain(title: str) -> Json:
        if (condition := conditions.get(title)) is None:  # a hierarchy rule
            return {"condition": title}
        return {"condition": title, "help": condition.description, "learned": condition.learned}

    return [
        {"passed": check.passed, "evidence": check.evidence, **explain(check.condition)}
        for check in checks
    ]


def verdict_view(verdict: Verdict) -> Json:
    return {
        "title": verdict.title,
        "outcome": verdict.outcome,
        "reason": verdict.reason,
        "checks": checks_view(verdict.checks),
    }


def _passes(trace: Trace) -> list[Json]:
    return [
        {
            "index": index,
            "name": sweep.name,
            "title": sweep.title,
            "description": sweep.description,
            "kind": sweep.kind,
            "first": trace.step_after(index - 1),
            "last": trace.step_after(index),
        }
        for index, sweep in enumerate(trace.passes)
    ]


def _decision(decision: Decision) -> Json:
    return {
        "pass": decision.pass_index,
        "kind": decision.kind,
        "mention": decision.mention,
        "antecedent": decision.antecedent,
        "checks": checks_view(decision.checks),
        "probability": decision.probability,
    }


def _judge(trace: Trace, comparison: Comparison | None) -> Sequence[Json | None]:
    if comparison is None:
        return [None] * len(trace.decisions)
    hopper_of = trace.result.hopper_of
    statuses = {
        (link.kind, hopper_of[link.parent], hopper_of[link.child]): link.status
        for link in comparison.judge_links()
        if link.parent and link.child and link.status != "missing"
    }

    def judge(decision: Decision) -> Judgement:
        if decision.kind == "coreference":
            return comparison.judge_pair(decision.mention, decision.antecedent)
        ends = (hopper_of[decision.antecedent], hopper_of[decision.mention])
        return LINK_JUDGEMENTS[statuses.get((decision.kind, *ends), "outside")]

    return [{"verdict": j.verdict, "reason": j.reason} for j in map(judge, trace.decisions)]


def _tree(trace: Trace) -> Json:
    """A node goes by the first mention of its hopper."""
    result = trace.result
    links = {f"start {index}": link for index, link in enumerate(trace.start.links)}
    for step, decision in enumerate(trace.decisions, 1):
        if decision.kind != "coreference":
            links[str(step)] = Link(decision.kind, decision.antecedent, decision.mention)
    node = {id_: hopper[0] for hopper in result.hoppers for id_ in hopper}
    edges = [TreeEdge(id_, k.kind, node[k.parent], node[k.child]) for id_, k in links.items()]
    labels = {hopper[0]: hopper_label(result, hopper) for hopper in result.hoppers}
    return tree_graph(labels, edges, SMALL_PANE)


def _gold(parse: Parse, comparison: Comparison, trace: Trace) -> Json:
    gold = comparison.gold
    steps: Iterable[int] = range(len(trace.decisions) + 1)
    if len(trace.decisions) * len(trace.start.mentions) > SCORING_BUDGET:
        steps = {trace.step_after(index) for index in range(-1, len(trace.passes))}
    scores = {}
    for step in sorted(steps):
        totals = Comparison(gold, trace.annotation_at(step)).scores()
        kinds = {sweep.kind for sweep in trace.passes if sweep.kind != "coreference"}
        scores[step] = {"coreference": score_cells(totals)}
        scores[step] |= {kind: score_cells(totals, kind) for kind in sorted(kinds)}
    return {
        "blocks": text_blocks(parse.text, parse.layout, gold.mentions),
        "mentions": [mention_view(parse, mention) for mention in gold.in_text_order],
        "hoppers": gold.hoppers,
        "numbers": _matching_numbers(comparison, trace),
        "twin": comparison.twin,
        "covered": list(comparison.system.by_id),
        "scores": scores,
    }


def _matching_numbers(comparison: Comparison, trace: Trace) -> dict[str, int]:
    """Gold's hoppers take the numbers of the system's that they most resemble."""
    ours = number_hoppers(trace.result)
    borrowed = {twin: ours[id_] for id_, twin in comparison.twin.items() if id_ in ours}
    return number_hoppers(comparison.gold, borrowed, reserved=ours.values())
