"""The Lab's list of sieves as the data that lab/sieves.js draws, and the edits that it sends."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from corefcore.analysis import editing
from corefcore.analysis.table4 import SieveLinks
from corefcore.pipeline.sieves.conditions import CONDITIONS
from corefcore.pipeline.sieves.config import Linking, Sieve, SieveSet
from corefcore.pipeline.sieves.engine import ALWAYS
from corefcore.views.glossary import GLOSSARY


class ConditionView(Struct):
    title: str
    description: str


class SieveRow(Struct):
    """Only a sieve with a learned condition has thresholds."""

    name: str
    title: str
    enabled: bool
    conditions: tuple[str, ...]
    forum_conditions: tuple[str, ...]
    linking: Linking
    threshold: float | None
    models_threshold: float | None


class SieveRecord(Struct):
    links: int
    precision: float | None


class SieveList(Struct):
    """`heard` is the number of the last edit that was made to the `draft`.

    `always` is the condition that goes without saying, and `records` are of the sieves that ran.
    """

    draft: str
    heard: int
    rows: list[SieveRow]
    records: dict[str, SieveRecord]
    conditions: dict[str, ConditionView]
    always: str
    glossary: dict[str, str]


class SieveFields(Struct):
    """None leaves a field as it is."""

    enabled: bool | None = None
    conditions: tuple[str, ...] | None = None
    forum_conditions: tuple[str, ...] | None = None
    linking: Linking | None = None
    threshold: Annotated[float, Meta(ge=0, le=1)] | None = None


class SieveEdit(Struct):
    """Moves a sieve by some `places`, changes its `fields`, or removes it."""

    draft: str
    number: int
    sieve: str
    places: int = 0
    fields: SieveFields | None = None
    remove: bool = False

    def apply(self, sieves: SieveSet) -> SieveSet:
        if self.remove:
            return editing.removed(sieves, self.sieve)
        if self.fields is None:
            return editing.moved(sieves, self.sieve, self.places)
        given: dict[str, Any] = structs.asdict(self.fields)
        changes = {name: value for name, value in given.items() if value is not None}
        return editing.changed(sieves, self.sieve, **changes)


def sieve_list(
    draft: str,
    heard: int,
    sieves: SieveSet,
    made: Iterable[SieveLinks],
    threshold_of: Callable[[str], float],
) -> SieveList:
    """`threshold_of` gives the model's own for a learned condition."""
    return SieveList(
        draft,
        heard,
        [_row(sieve, threshold_of) for sieve in sieves.sieves],
        {own.sieve.name: SieveRecord(own.links, own.precision) for own in made},
        {name: ConditionView(c.title, c.description) for name, c in CONDITIONS.items()},
        ALWAYS,
        {term: GLOSSARY[term] for term in ("threshold", "antecedent")},
    )


def _row(sieve: Sieve, threshold_of: Callable[[str], float]) -> SieveRow:
    learned = [
        name for name in (*sieve.conditions, *sieve.forum_conditions) if CONDITIONS[name].learned
    ]
    return SieveRow(
        sieve.name,
        sieve.title or sieve.name,
        sieve.enabled,
        sieve.conditions,
        sieve.forum_conditions,
        sieve.linking,
        sieve.threshold,
        float(threshold_of(learned[0])) if learned else None,
    )
