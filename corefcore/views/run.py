"""A whole run as plain data, so that the browser can step through it without the server."""

from collections.abc import Iterable, Mapping, Sequence
from uuid import uuid4

from msgspec import Struct, field

from corefcore.core.document import Annotation, Link, Mention
from corefcore.core.pooling import Cast
from corefcore.language.parse import Parse
from corefcore.pipeline.sieves.conditions import CONDITIONS
from corefcore.pipeline.sieves.why_not import Outcome, Verdict
from corefcore.pipeline.trace import Check, Decision, DecisionKind, Pass, Relabelling, Trace
from corefcore.scoring import Comparison, Judgement
from corefcore.support.wording import shorten
from corefcore.views.glossary import GLOSSARY
from corefcore.views.graphs import Graph, hopper_graph
from corefcore.views.hoppers import number_hoppers, number_steps
from corefcore.views.scores import ScoreCell, Seen, score_cells, seen_note
from corefcore.views.text import Block, text_blocks, uncovered
from corefcore.views.verdicts import LinkJudge

# Scoring every step costs decisions × mentions; past this, only the ends of passes are scored.
SCORING_BUDGET = 40_000


class ArgumentView(Struct):
    role: str
    text: str
    mark: str


class MentionView(Struct):
    id: str
    text: str
    sentence: int
    subtype: str
    realis: str
    arguments: list[ArgumentView]


class CheckView(Struct, frozen=True):
    passed: bool
    condition: str
    evidence: str
    help: str = ""
    learned: bool = False


class VerdictView(Struct):
    title: str
    outcome: Outcome
    reason: str
    checks: list[CheckView]


class PassView(Struct):
    """Its decisions lead from step `first` to step `last`."""

    index: int
    name: str
    title: str
    description: str
    kind: DecisionKind
    first: int
    last: int


class DecisionView(Struct):
    """`number` is that of the hopper which it makes or grows."""

    pass_index: int = field(name="pass")
    kind: DecisionKind
    mention: str
    antecedent: str
    checks: list[CheckView]
    probability: float | None
    step: int = 0
    number: int | None = None
    gold: Judgement | None = None


class GoldView(Struct):
    """`twin` is by the system's ids, of which gold annotates the `covered`; `scores` by step."""

    blocks: list[Block]
    mentions: list[MentionView]
    hoppers: Sequence[Sequence[str]]
    numbers: dict[str, int]
    twin: Mapping[str, str]
    covered: list[str]
    scores: dict[int, dict[DecisionKind, list[ScoreCell]]]


class RunView(Struct, rename="camel"):
    """`id` tells the browser one run from another."""

    name: str
    genre: str
    blocks: list[Block]
    mentions: list[MentionView]
    start_hoppers: Sequence[Sequence[str]]
    start_numbers: dict[str, int]
    start_links: Sequence[Link]
    relabellings: Sequence[Relabelling]
    passes: list[PassView]
    decisions: list[DecisionView]
    overruled: list[DecisionView]
    hopper_graph: Graph
    gold: GoldView | None
    seen: Seen | None
    glossary: dict[str, str]
    id: str = field(default_factory=lambda: uuid4().hex)


def run_view(
    name: str, parse: Parse, trace: Trace, gold: Annotation | None, seen: bool = False
) -> RunView:
    result = trace.result
    comparison = None if gold is None else Comparison(gold, result)
    sentence_of = {m.id: sentence_number(parse, m) for m in result.mentions}
    marks = {
        f"{mention.id} {index}": argument.span
        for mention in result.mentions
        for index, argument in enumerate(mention.arguments)
    }
    start_numbers, numbers = number_steps(trace)
    made = zip(trace.decisions, numbers, _judge(trace, comparison), strict=True)
    return RunView(
        name,
        parse.layout.genre,
        text_blocks(
            parse.text, parse.layout, result.mentions, marks | uncovered(gold, len(parse.text))
        ),
        list(mention_views(parse, result).values()),
        trace.start.hoppers,
        start_numbers,
        trace.start.links,
        trace.relabellings,
        [_pass(trace, index, sweep) for index, sweep in enumerate(trace.passes)],
        [_decision(d, step, number, verdict) for step, (d, number, verdict) in enumerate(made, 1)],
        [_decision(decision) for decision in trace.overruled],
        hopper_graph(trace, sentence_of),
        None if comparison is None else _gold(parse, comparison, trace),
        seen_note(seen),
        GLOSSARY,
    )


def sentence_number(parse: Parse, mention: Mention) -> int:
    return parse.sentence_at(mention.span.start) + 1 if parse.sentences else 1


def mention_views(parse: Parse, annotation: Annotation) -> dict[str, MentionView]:
    """By id, in text order. A pronoun among the arguments comes with the name of its chain."""
    cast = Cast(annotation, parse.text)
    return {
        m.id: MentionView(
            m.id,
            shorten(m.text or m.span.text(parse.text), 60),
            sentence_number(parse, m),
            m.subtype,
            m.realis,
            [
                ArgumentView(argument.role, shorten(cast.shown(argument), 60), f"{m.id} {n}")
                for n, argument in enumerate(m.arguments)
            ],
        )
        for m in annotation.in_text_order
    }


def checks_view(checks: Iterable[Check]) -> list[CheckView]:
    about = {c.title: (c.description, bool(c.learned)) for c in CONDITIONS.values()}
    return [
        CheckView(c.passed, c.condition, c.evidence, *about.get(c.condition, ("", False)))
        for c in checks
    ]


def verdict_view(verdict: Verdict) -> VerdictView:
    return VerdictView(verdict.title, verdict.outcome, verdict.reason, checks_view(verdict.checks))


def _pass(trace: Trace, index: int, sweep: Pass) -> PassView:
    steps = trace.step_after(index - 1), trace.step_after(index)
    return PassView(index, sweep.name, sweep.title, sweep.description, sweep.kind, *steps)


def _decision(
    made: Decision, step: int = 0, number: int | None = None, gold: Judgement | None = None
) -> DecisionView:
    link = made.pass_index, made.kind, made.mention, made.antecedent
    return DecisionView(*link, checks_view(made.checks), made.probability, step, number, gold)


def _judge(trace: Trace, comparison: Comparison | None) -> Sequence[Judgement | None]:
    if comparison is None:
        return [None] * len(trace.decisions)
    hopper_of, links = trace.result.hopper_of, LinkJudge(comparison)
    statuses = {
        (link.kind, hopper_of[link.parent], hopper_of[link.child]): link.status
        for link in comparison.judge_links()
        if link.parent and link.child and link.status != "missing"
    }

    def judge(decision: Decision) -> Judgement:
        if decision.kind == "coreference":
            return comparison.judge_pair(decision.mention, decision.antecedent)
        ends = (hopper_of[decision.antecedent], hopper_of[decision.mention])
        link = Link(decision.kind, decision.antecedent, decision.mention)
        return links.judge(link, statuses.get((decision.kind, *ends), "outside"))

    return list(map(judge, trace.decisions))


def _gold(parse: Parse, comparison: Comparison, trace: Trace) -> GoldView:
    gold = comparison.gold
    steps: Iterable[int] = range(len(trace.decisions) + 1)
    if len(trace.decisions) * len(trace.start.mentions) > SCORING_BUDGET:
        steps = {trace.step_after(index) for index in range(-1, len(trace.passes))}
    scores: dict[int, dict[DecisionKind, list[ScoreCell]]] = {}
    for step in sorted(steps):
        totals = Comparison(gold, trace.annotation_at(step)).scores()
        kinds = {sweep.kind for sweep in trace.passes if sweep.kind != "coreference"}
        scores[step] = {"coreference": score_cells(totals)}
        scores[step] |= {kind: score_cells(totals, kind) for kind in sorted(kinds)}
    return GoldView(
        text_blocks(parse.text, parse.layout, gold.mentions),
        list(mention_views(parse, gold).values()),
        gold.hoppers,
        _matching_numbers(comparison, trace),
        comparison.twin,
        list(comparison.system.by_id),
        scores,
    )


def _matching_numbers(comparison: Comparison, trace: Trace) -> dict[str, int]:
    """Gold's hoppers take the numbers of the system's that they most resemble."""
    ours = number_hoppers(trace.result)
    borrowed = {twin: ours[id_] for id_, twin in comparison.twin.items() if id_ in ours}
    return number_hoppers(comparison.gold, borrowed, reserved=ours.values())
