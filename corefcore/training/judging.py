"""How good a model's components are on held-out documents, each as a percentage."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from corefcore.core.document import UNTYPED, Annotation
from corefcore.pipeline.describing import find_events
from corefcore.pipeline.hierarchy.passes import add_hierarchy
from corefcore.pipeline.sieves.clustering import Clustering
from corefcore.pipeline.sieves.config import DEFAULT_PRESET, SieveSet, load_sieves
from corefcore.pipeline.sieves.engine import run_sieves
from corefcore.pipeline.sieves.pairs import Pairs
from corefcore.pipeline.trace import Trace
from corefcore.providers.manifest import Component
from corefcore.providers.protocols import ParentScorer
from corefcore.scoring import Scores, score_document
from corefcore.training.examples import Example
from corefcore.training.stage import Stage


def trigger_f1(found: Iterable[tuple[Example, Annotation]]) -> float:
    """Events of a kind that a corpus does not mark are no errors there."""
    total = Scores()
    for example, annotation in found:
        kept = (
            m.id for m in annotation.mentions if m.subtype != UNTYPED or example.marks_all_events
        )
        total += score_document(replace(example.gold, links=()), annotation.keeping(kept))
    return total.span_type.f


def coreference_scores(documents: Mapping[Example, Pairs], sieves: SieveSet) -> Scores:
    """Of the sieves alone, on gold mentions."""
    total = Scores()
    for example, pairs in documents.items():
        active = sieves.active(example.parse.layout.genre)
        links, _ = run_sieves(pairs, active, sieves.window, Clustering(pairs.events))
        system = Trace(Annotation(example.gold.mentions), (), tuple(links)).result
        total += score_document(replace(example.gold, links=()), system)
    return total


def subevent_f1(documents: Mapping[Example, Pairs], scorer: ParentScorer | None) -> float:
    """Of the rules and the scorer together, on gold hoppers."""
    total = Scores()
    for example, pairs in documents.items():
        start = Trace(replace(example.gold, links=()), (), ())
        system = add_hierarchy(start, pairs.events, pairs.cues, scorer).result
        total += score_document(example.gold, system)
    return total.subevent.mucp.f


def judge_triggers(stage: Stage, dev: Sequence[Example]) -> float:
    model = stage.model()
    return trigger_f1((example, find_events(model, example.parse).annotation) for example in dev)


def judge_realis(stage: Stage, dev: Sequence[Example]) -> float:
    model = stage.model()
    gold: set[Hashable] = set()
    found: set[Hashable] = set()
    for e in dev:
        bare = Annotation(tuple(replace(m, realis="") for m in e.gold.mentions if m.realis))
        system = model.annotate(e.parse, bare, [Component.REALIS])
        gold |= {(e, m.id, m.realis) for m in e.gold.mentions if m.realis}
        found |= {(e, m.id, m.realis) for m in system.mentions}
    return _f1(gold, found)


def judge_entities(stage: Stage, dev: Sequence[Example]) -> float:
    model = stage.model()
    found = [model.annotate(e.parse, Annotation(), [Component.ENTITIES]) for e in dev]

    def entities(annotations: Iterable[Annotation]) -> set[Hashable]:
        return {
            (e.parse.head_in(entity.span), entity.type)
            for e, annotation in zip(dev, annotations, strict=True)
            for entity in annotation.entities
            if e.gold.covers(entity.span)
        }

    return _f1(entities(e.gold for e in dev), entities(found))


def judge_arguments(stage: Stage, dev: Sequence[Example]) -> float:
    model, parts = stage.model(), [Component.ENTITIES, Component.ARGUMENTS]
    found = [model.annotate(e.parse, Annotation(e.gold.mentions), parts) for e in dev]

    def arguments(annotations: Iterable[Annotation]) -> set[Hashable]:
        return {
            (mention.id, e.parse.head_in(argument.span), argument.role)
            for e, annotation in zip(dev, annotations, strict=True)
            for mention in annotation.mentions
            for argument in mention.arguments
        }

    return _f1(arguments(e.gold for e in dev), arguments(found))


def judge_pairs(stage: Stage, dev: Sequence[Example]) -> float:
    """By the ranker, which is fitted with the known pairs and the SVM."""
    model = stage.model()
    pairs = {e: Pairs(stage.events(model, e), model.pairs, model.pairs.ranker) for e in dev}
    return coreference_scores(pairs, load_sieves(DEFAULT_PRESET)).average


def judge_links(stage: Stage, dev: Sequence[Example]) -> float:
    return coreference_scores(stage.pairs(dev), load_sieves(DEFAULT_PRESET)).average


def judge_subevents(stage: Stage, dev: Sequence[Example]) -> float:
    return subevent_f1(stage.pairs(dev), stage.model().parents)


def _f1(gold: set[Hashable], found: set[Hashable]) -> float:
    return 200 * len(gold & found) / max(len(gold) + len(found), 1)
