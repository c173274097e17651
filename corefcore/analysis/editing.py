"""The Lab's changes to a sieve set. Each returns a new set."""

from dataclasses import replace
from typing import Any

from corefcore.analysis.study import Study
from corefcore.analysis.table4 import sieve_links
from corefcore.pipeline.sieves.config import Sieve, SieveSet
from corefcore.providers.manifest import CLASSIC, ENCODER, Component
from corefcore.providers.model import Model
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import free_name, one_line


def changed(sieves: SieveSet, name: str, **fields: Any) -> SieveSet:
    if fields.get("conditions") == ():
        raise CorefcoreError("A sieve needs at least one condition. Switch it off instead.")
    edited = (replace(sieve, **fields) if sieve.name == name else sieve for sieve in sieves.sieves)
    return replace(sieves, sieves=tuple(edited))


def moved(sieves: SieveSet, name: str, places: int) -> SieveSet:
    order = list(sieves.sieves)
    for index, sieve in enumerate(sieves.sieves):
        if sieve.name == name:
            order.insert(max(index + places, 0), order.pop(index))
    return replace(sieves, sieves=tuple(order))


def removed(sieves: SieveSet, name: str) -> SieveSet:
    return replace(sieves, sieves=tuple(sieve for sieve in sieves.sieves if sieve.name != name))


def added(sieves: SieveSet, title: str, conditions: tuple[str, ...]) -> SieveSet:
    """A new last sieve. Its name is its title in lower case, numbered if that is taken."""
    if not conditions:
        raise CorefcoreError("A sieve needs at least one condition.")
    title = one_line(title) or "My sieve"
    taken = {word for sieve in sieves.sieves for word in (sieve.name, sieve.title)}
    title = free_name(title, lambda new: taken & {new, _name(new)}, " ")
    return replace(sieves, sieves=(*sieves.sieves, Sieve(_name(title), conditions, title)))


def _name(title: str) -> str:
    return title.lower().replace(" ", "-")


def with_its_scorer(sieves: SieveSet, model: Model) -> SieveSet:
    """A threshold means something only for the scorer that it was set with, so a set names it."""
    entry = model.origin(Component.LINKS)[1]
    if sieves.scorer or not entry or all(sieve.threshold is None for sieve in sieves.sieves):
        return sieves
    provider = entry["provider"]
    return replace(sieves, scorer=provider) if provider in (CLASSIC, ENCODER) else sieves


def by_precision(sieves: SieveSet, study: Study) -> SieveSet:
    """Most precise first, each measured alone so that the present order plays no part.

    Sieves that make no link go last.
    """

    def precision(sieve: Sieve) -> float:
        (alone,) = sieve_links(study.coreference_run(sieves, [replace(sieve, enabled=True)]))
        return -1 if alone.precision is None else alone.precision

    return replace(sieves, sieves=tuple(sorted(sieves.sieves, key=precision, reverse=True)))
