"""One annotation's hierarchy: its text, hoppers and links, with evidence and gold's verdicts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import uuid4

from msgspec import Struct, field

from corefcore.core.document import LINK_KINDS, Annotation, Link, LinkKind
from corefcore.language.parse import Parse
from corefcore.pipeline.trace import Trace
from corefcore.scoring import Comparison, JudgedLink
from corefcore.scoring.comparison import LinkStatus
from corefcore.views.glossary import GLOSSARY
from corefcore.views.hoppers import number_hoppers
from corefcore.views.run import CheckView, MentionView, checks_view, mention_views
from corefcore.views.scores import ScoreCell, score_cells
from corefcore.views.text import Block, text_blocks, uncovered
from corefcore.views.verdicts import LinkJudge
from corefcore.workspace.corrections import hopper_edge, mention_key

_GOLD = "gold:"  # keeps the ids of gold's mentions apart from the annotation's
_Edge = tuple[str, int, int]


class HopperView(Struct):
    """It goes by its first mention. A `ghost` is one that only gold has."""

    id: str
    number: int | None
    name: str
    ghost: bool
    mentions: list[MentionView]


class Evidence(Struct):
    """The pass that found a link, and the two mentions that it looked at."""

    title: str
    description: str
    checks: list[CheckView]
    parent: str
    child: str
    probability: float | None


class LinkView(Struct):
    """A `proposed` link is one that the person has yet to accept."""

    kind: LinkKind
    parent: str
    child: str
    proposed: bool = False
    confidence: float | None = None
    evidence: Evidence | None = None
    status: LinkStatus | None = None
    reason: str = ""


class HierarchyView(Struct):
    """`hidden` are the doubtful links, which are neither drawn nor scored."""

    blocks: list[Block]
    hoppers: list[HopperView]
    links: list[LinkView]
    hidden: list[LinkView]
    scores: dict[str, list[ScoreCell]] | None
    glossary: dict[str, str]
    id: str = field(default_factory=lambda: uuid4().hex)


@dataclass(frozen=True)
class Hierarchy:
    """`accepted` links are a person's word. Others show if their confidence is at least `least`."""

    parse: Parse
    annotation: Annotation
    gold: Annotation | None = None
    trace: Trace | None = None
    accepted: tuple[Link, ...] = ()
    least: int = 0  # per cent


def hierarchy_view(source: Hierarchy) -> HierarchyView:
    parse, whole = source.parse, source.annotation
    links, hidden = _own_links(source)
    shown = replace(whole, links=tuple(Link(k.kind, k.parent, k.child) for k in links.values()))
    scores = None
    if source.gold is not None:
        comparison = Comparison(source.gold, shown)
        judged, judge, totals = comparison.judge_links(), LinkJudge(comparison), comparison.scores()
        shown = _with_ghosts(shown, comparison.gold, judged)
        first = {id_: hopper[0] for hopper in shown.hoppers for id_ in hopper}
        for each in judged:
            parent = first[each.parent or f"{_GOLD}{each.gold_parent}"]
            child = first[each.child or f"{_GOLD}{each.gold_child}"]
            link = links.setdefault((each.kind, parent, child), LinkView(each.kind, parent, child))
            if link.status is None:
                link.status = each.status
                link.reason = judge.judge(Link(each.kind, parent, child), each.status).reason
        scores = {f"{kind.capitalize()}s": score_cells(totals, kind) for kind in LINK_KINDS}
        scores["The hoppers that they join"] = score_cells(totals)
    numbers, mentions = number_hoppers(whole), mention_views(parse, shown)
    names = {whole.hopper_with(id_)[0]: name for id_, name in whole.hopper_names}
    hoppers = [
        HopperView(
            ids[0],
            numbers.get(ids[0]),
            names.get(ids[0], ""),
            ids[0] not in whole.by_id,
            [mentions[id_] for id_ in ids],
        )
        for ids in shown.hoppers
    ]
    marks = {m.id: m.span for m in shown.mentions if m.id not in whole.by_id}
    marks |= uncovered(source.gold, len(parse.text))
    blocks = text_blocks(parse.text, parse.layout, whole.mentions, marks)
    return HierarchyView(blocks, hoppers, list(links.values()), hidden, scores, GLOSSARY)


def _own_links(source: Hierarchy) -> tuple[dict[tuple[str, str, str], LinkView], list[LinkView]]:
    """Those shown, by their kind and their hoppers' first mentions; and those hidden."""
    annotation, shown, hidden = source.annotation, {}, []
    evidence = {} if source.trace is None else _evidence(source.trace, annotation)
    accepted = {hopper_edge(annotation, link) for link in source.accepted}
    for edge, link in {hopper_edge(annotation, link): link for link in annotation.links}.items():
        parent, child = (annotation.hoppers[index][0] for index in edge[1:])
        found, chance = evidence.get(edge), link.confidence
        exact = found.probability if found else None
        if exact is not None and chance in (None, round(exact, 3)):  # or it would be rounded twice
            chance = exact
        proposed = edge not in accepted
        view = LinkView(link.kind, parent, child, proposed, chance if proposed else None, found)
        if view.confidence is not None and round(100 * view.confidence) < source.least:
            hidden.append(view)
        else:
            shown[str(link.kind), parent, child] = view
    return shown, hidden


def _evidence(trace: Trace, annotation: Annotation) -> Mapping[_Edge, Evidence]:
    ids = {mention_key(mention): mention.id for mention in annotation.mentions}
    own = {mention.id: ids.get(mention_key(mention)) for mention in trace.start.mentions}
    found = {}
    for made in trace.decisions:
        parent, child, sweep = (
            own[made.antecedent],
            own[made.mention],
            trace.passes[made.pass_index],
        )
        if made.kind != "coreference" and parent and child:
            found[hopper_edge(annotation, Link(made.kind, parent, child))] = Evidence(
                sweep.title,
                sweep.description,
                checks_view(made.checks),
                parent,
                child,
                made.probability,
            )
    return found


def _with_ghosts(
    annotation: Annotation, gold: Annotation, judged: Sequence[JudgedLink]
) -> Annotation:
    """Add the gold hoppers that a missing link needs and that no hopper here matches."""
    ends = [(k.parent, k.gold_parent) for k in judged] + [(k.child, k.gold_child) for k in judged]
    ghosts = sorted({gold.hopper_with(g) for ours, g in ends if g and not ours})
    mentions = [replace(gold.by_id[id_], id=_GOLD + id_) for ghost in ghosts for id_ in ghost]
    return replace(
        annotation,
        mentions=(*annotation.mentions, *mentions),
        hoppers=(*annotation.hoppers, *(tuple(_GOLD + id_ for id_ in g) for g in ghosts)),
    )
