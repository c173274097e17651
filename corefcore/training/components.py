"""Fits one component of a model, if the corpus has labels for it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from corefcore.providers.manifest import CLASSIC, Component, Entry
from corefcore.training.arguments import fit_arguments, fit_entities
from corefcore.training.examples import Example
from corefcore.training.pairs import fit_pairs
from corefcore.training.stage import Fate, Outcome, Stage, TooLittleData
from corefcore.training.subevents import fit_subevents
from corefcore.training.triggers import fit_open_events, fit_realis, fit_triggers

FITTERS: dict[str, Mapping[Component, Callable[[Stage], Entry]]] = {
    CLASSIC: {
        Component.TRIGGERS: fit_triggers,
        Component.OPEN_EVENTS: fit_open_events,
        Component.REALIS: fit_realis,
        Component.ENTITIES: fit_entities,
        Component.ARGUMENTS: fit_arguments,
        Component.PAIRS: fit_pairs,
        Component.SUBEVENTS: fit_subevents,
    },
}
_HAS_LABELS: Mapping[Component, Callable[[Example], bool]] = {
    Component.TRIGGERS: lambda e: e.is_typed,
    Component.OPEN_EVENTS: lambda e: e.marks_all_events,
    Component.REALIS: lambda e: e.has("realis"),
    Component.ENTITIES: lambda e: e.has("entities") and bool(e.gold.entities),
    Component.ARGUMENTS: lambda e: e.is_typed and e.has("arguments"),
    Component.PAIRS: lambda e: e.has("hoppers"),
    Component.SUBEVENTS: lambda e: e.has("hoppers", "subevents"),
}


def labelled(names: Iterable[Component], examples: Iterable[Example]) -> list[Example]:
    """Those that any of these components can learn from."""
    return [e for e in examples if any(_HAS_LABELS[name](e) for name in names)]


def fit_component(name: Component, provider: str, stage: Stage) -> Outcome:
    """Adds the component to the model in the stage's folder, and says what became of it."""
    train, dev, say = labelled([name], stage.train), labelled([name], stage.dev), stage.say
    if not train:
        if name is not Component.OPEN_EVENTS or not any(e.is_typed for e in stage.train):
            return Outcome(Fate.KEPT, "the corpus has no labels for it")
        stage.record(name, None)
        return Outcome(Fate.LEFT_OUT, "the corpus marks only events of its own subtypes")
    say(f"{name}: fitting on {len(train)} documents")
    own = replace(stage, train=train, dev=dev or train, say=lambda line: say(f"{name}: {line}"))
    try:
        stage.record(name, {"provider": provider, **FITTERS[provider][name](own)})
    except TooLittleData as lack:
        return Outcome(Fate.KEPT, str(lack))
    return Outcome(Fate.FITTED, f"{len(train)} documents" + ("" if dev else ", tuned on the same"))
