"""Events across documents: accuracy on ECB+ test, and how the cost grows with a collection."""

import multiprocessing
import pickle
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import psutil

from corefcore import Document, read
from corefcore.core.across import CrossEvent, Place, annotations_of
from corefcore.pipeline.across.engine import Linking
from corefcore.pipeline.across.field import Field
from corefcore.pipeline.across.linker import Linker
from corefcore.pipeline.across.profiles import Profile
from corefcore.pipeline.across.scorer import Scorer
from corefcore.pipeline.resolver import Given, Resolver
from corefcore.scoring import Rules
from corefcore.scoring.across import Pool
from corefcore.scoring.collection import paired

SMALL, TIMES = 201, 10


def measure(corpora: Path, split: str = "test") -> dict[str, float]:
    with warnings.catch_warnings(action="ignore"):
        gold = read(corpora / "ecbplus" / f"{split}.zip")
    return accuracy(gold) | speed(gold[:SMALL])


def accuracy(gold: Sequence[Document]) -> dict[str, float]:
    resolver = Resolver(cache=True)
    linker = Linker(Resolver(sieves=replace(resolver.sieves, hierarchy=False), cache=True))
    keyed = [
        replace(d, annotation=own.keeping(m.id for m in own.mentions if own.covers(m.span)))
        for d in gold
        if (own := d.annotation)
    ]

    def conll(
        system: Sequence[Document], events: Iterable[CrossEvent], singletons: bool = True
    ) -> float:
        pool = Pool(paired(gold, system, Rules(singletons=singletons)))
        return pool.scores(pool.scored(events, annotations_of(system))).conll

    given, linking = linker.link(keyed, "mentions")
    field, pool = linking.field, Pool(paired(gold, gold))
    story = {p.document: field.stories.story(n) for n, p in enumerate(field.profiles)}
    lemmas = {
        Place(d.id, event.mention.id): event.head.lemma
        for d in keyed
        for event in linker.resolver.prepare(d, "mentions").pairs.events
    }

    def same_lemma(within: Callable[[str], Hashable]) -> float:
        groups = defaultdict(list)
        for place, lemma in lemmas.items():
            groups[lemma, within(place.document)].append(place)
        return pool.scores(list(groups.values())).conll

    figures = {
        "Mentions in the key": sum(map(len, pool.gold)),
        "Events in the key": len(pool.gold),
        "CoNLL F1, the key's mentions given": conll(given, linking.events()),
        "The same, without singletons": conll(given, linking.events(), singletons=False),
        "The same, with singletons, before the learned sieve": conll(
            given, linking.events(len(linking.sieves) - 1)
        ),
        "Same lemma": same_lemma(lambda _: None),
        "Same lemma, within the resolver's stories": same_lemma(story.get),
    }
    starts: dict[str, Given] = {"every marked mention given": "mentions", "from raw text": None}
    for title, start in starts.items():
        system, linking = linker.link(gold, start)
        figures[f"CoNLL F1, {title}"] = conll(system, linking.events())
    figures["From raw text, without singletons"] = conll(system, linking.events(), singletons=False)
    return figures


def speed(documents: Sequence[Document]) -> dict[str, float]:
    """From raw text, with parses and vectors cached.

    The large collection has ten times as many stories of the same size: copies that share no
    story terms. Its figures are for comparing and joining; the rest is done for each document.
    """
    resolver = Resolver(cache=True)
    for document in documents:
        resolver.prepare(document)
    linker, began = Linker(Resolver(cache=True)), time.process_time()
    linker.link(documents[:-1], None)
    before, middle = linker.scorer.comparisons, time.process_time()
    _, linking = linker.link(documents, None)
    ended = time.process_time()
    (time_, memory), (more_time, more_memory) = (
        _cost(linking.field.profiles, n) for n in (1, TIMES)
    )
    return {
        f"Seconds to resolve and link {len(documents) - 1} parsed documents": middle - began,
        "Of those, to compare and join": time_,
        "Seconds to link again, with one more": ended - middle,
        "Pairs of documents compared at first": before,
        "Pairs compared for the one more": linker.scorer.comparisons - before,
        f"Time for {TIMES} times as many documents, as a multiple": more_time / time_,
        f"Memory for {TIMES} times as many, as a multiple": more_memory / memory,
    }


def _cost(profiles: Sequence[Profile], copies: int) -> tuple[float, int]:
    """In a new process, whose growth is then this work's."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_link_copied, pickle.dumps(profiles), copies).result()


def _link_copied(stored: bytes, copies: int) -> tuple[float, int]:
    memory, scorer = psutil.Process().memory_info, Scorer()
    before = memory().rss
    copied = [_copied(p, copy) for copy in range(copies) for p in pickle.loads(stored)]
    began = time.process_time()
    linking = Linking(Field(copied, scorer))
    cost = time.process_time() - began, memory().rss - before
    del linking
    return cost


def _copied(profile: Profile, copy: int) -> Profile:
    id_ = f"{profile.document} {copy}"
    return replace(
        profile,
        document=id_,
        tellings=tuple(replace(t, place=Place(id_, t.place.mention)) for t in profile.tellings),
        story={f"{term} {copy}": weight for term, weight in profile.story.items()},
        traits=profile.traits + copy * 1e-5,  # so that no copy's scores serve for another
    )
