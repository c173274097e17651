"""One annotation's hierarchy as plain data: hoppers, links, sentences and gold's verdicts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from uuid import uuid4

from corefcore.core.document import LINK_KINDS, Annotation, Hopper, Link, LinkKind, Mention
from corefcore.core.forest import hopper_edges
from corefcore.language.parse import Parse
from corefcore.pipeline.trace import Trace
from corefcore.scoring import Comparison, JudgedLink
from corefcore.views.glossary import GLOSSARY
from corefcore.views.hoppers import number_hoppers
from corefcore.views.run import checks_view, mention_view, sentence_number
from corefcore.views.scores import score_cells
from corefcore.views.text import Json, Piece, excerpt
from corefcore.workspace.corrections import mention_key

_GOLD = "gold:"  # starts the id of a mention that only gold has


def hierarchy_view(
    parse: Parse, annotation: Annotation, gold: Annotation | None, trace: Trace | None
) -> Json:
    """What hierarchy.js draws. A link that `trace` also has carries its evidence."""
    comparison = None if gold is None else Comparison(gold, annotation)
    judged = () if comparison is None else comparison.judge_links()
    shown = annotation if comparison is None else _with_ghosts(annotation, comparison.gold, judged)
    node = {id_: hopper[0] for hopper in shown.hoppers for id_ in hopper}
    evidence = {} if trace is None else _evidence(parse, trace, shown, node)
    found = _judged_links(judged) if comparison else _plain_links(annotation)
    links = {
        (kind, node[parent], node[child]): status
        for kind, parent, child, status in sorted(found, key=lambda link: link[3] == "missing")
    }
    numbers = number_hoppers(annotation)
    return {
        "id": uuid4().hex,
        "hoppers": [_hopper(parse, shown, h, numbers.get(h[0])) for h in shown.hoppers],
        "links": [
            asdict(Link(*link)) | {"status": status, "evidence": evidence.get(link)}
            for link, status in links.items()
        ],
        "sentences": _sentences(parse, shown),
        "scores": None if comparison is None else _scores(comparison),
        "glossary": GLOSSARY,
    }


def _plain_links(annotation: Annotation) -> Iterator[tuple[LinkKind, str, str, str | None]]:
    for kind in LINK_KINDS:
        for parent, child in sorted(hopper_edges(annotation, kind)):
            yield kind, annotation.hoppers[parent][0], annotation.hoppers[child][0], None


def _judged_links(judged: Sequence[JudgedLink]) -> Iterator[tuple[LinkKind, str, str, str | None]]:
    for link in judged:
        parent = link.parent or f"{_GOLD}{link.gold_parent}"
        yield link.kind, parent, link.child or f"{_GOLD}{link.gold_child}", link.status


def _with_ghosts(
    annotation: Annotation, gold: Annotation, judged: Sequence[JudgedLink]
) -> Annotation:
    """Add the gold hoppers that a missing link needs and that no hopper here matches."""
    ends = [(k.parent, k.gold_parent) for k in judged] + [(k.child, k.gold_child) for k in judged]
    ghosts = sorted({gold.hoppers[gold.hopper_of[g]] for ours, g in ends if g and not ours})
    mentions = [replace(gold.by_id[id_], id=_GOLD + id_) for ghost in ghosts for id_ in ghost]
    return replace(
        annotation,
        mentions=(*annotation.mentions, *mentions),
        hoppers=(*annotation.hoppers, *(tuple(_GOLD + id_ for id_ in g) for g in ghosts)),
    )


def _evidence(
    parse: Parse, trace: Trace, shown: Annotation, node: Mapping[str, str]
) -> dict[tuple[str, str | None, str | None], Json]:
    nodes = {mention_key(m): node[m.id] for m in shown.mentions if not m.id.startswith(_GOLD)}
    node_of = {mention.id: nodes.get(mention_key(mention)) for mention in trace.start.mentions}
    return {
        (decision.kind, node_of[decision.antecedent], node_of[decision.mention]): {
            "pass": trace.passes[decision.pass_index].title,
            "description": trace.passes[decision.pass_index].description,
            "checks": checks_view(decision.checks),
            "sentences": [
                sentence_number(parse, trace.start.by_id[id_])
                for id_ in (decision.mention, decision.antecedent)
            ],
        }
        for decision in trace.decisions
        if decision.kind != "coreference"
    }


def _hopper(parse: Parse, shown: Annotation, hopper: Hopper, number: int | None) -> Json:
    return {
        "id": hopper[0],
        "number": number,
        "ghost": hopper[0].startswith(_GOLD),
        "mentions": [mention_view(parse, shown.by_id[id_]) for id_ in hopper],
    }


def _sentences(parse: Parse, shown: Annotation) -> dict[int, list[Piece]]:
    inside: defaultdict[int, list[Mention]] = defaultdict(list)
    for mention in shown.mentions if parse.sentences else ():
        inside[sentence_number(parse, mention)].append(mention)
    return {
        number: excerpt(parse.text, parse.layout, (sentence.start, sentence.end), mentions)
        for number, mentions in inside.items()
        for sentence in [parse.sentences[number - 1]]
    }


def _scores(comparison: Comparison) -> Json:
    scores = comparison.scores()
    average, *_, detection = score_cells(scores)
    return {"full": [detection, average]} | {k: score_cells(scores, k) for k in LINK_KINDS}
