"""Fits one component of a model, if the corpus has labels for it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace

from corefcore.providers.manifest import CLASSIC, ENCODER, Component, Entry
from corefcore.training.classic import arguments, pairs, subevents, triggers
from corefcore.training.encoder import mentions, participants, relations
from corefcore.training.examples import Example
from corefcore.training.stage import Fate, Outcome, Stage, TooLittleData

FITTERS: dict[str, Mapping[Component, Callable[[Stage], Entry]]] = {
    CLASSIC: {
        Component.TRIGGERS: triggers.fit_triggers,
        Component.OPEN_EVENTS: triggers.fit_open_events,
        Component.REALIS: triggers.fit_realis,
        Component.ENTITIES: arguments.fit_entities,
        Component.ARGUMENTS: arguments.fit_arguments,
        Component.PAIRS: pairs.fit_pairs,
        Component.SUBEVENTS: subevents.fit_subevents,
    },
    ENCODER: {
        Component.TRIGGERS: mentions.fit_triggers,
        Component.REALIS: mentions.fit_realis,
        Component.ENTITIES: participants.fit_entities,
        Component.ARGUMENTS: participants.fit_arguments,
        Component.LINKS: relations.fit_links,
        Component.SUBEVENTS: relations.fit_subevents,
    },
}
_HAS_LABELS: Mapping[Component, Callable[[Example], bool]] = {
    Component.TRIGGERS: lambda e: e.is_typed,
    Component.OPEN_EVENTS: lambda e: e.marks_all_events,
    Component.REALIS: lambda e: e.has("realis"),
    Component.ENTITIES: lambda e: e.has("entities") and bool(e.gold.entities),
    Component.ARGUMENTS: lambda e: e.is_typed and e.has("arguments"),
    Component.PAIRS: lambda e: e.has("hoppers"),
    Component.LINKS: lambda e: e.has("hoppers"),
    Component.SUBEVENTS: lambda e: e.has("hoppers", "subevents"),
}


def serves(name: Component, stage: Stage) -> bool:
    """The encoder's triggers include the open events, and the classic pairs the ranker."""
    if name is Component.OPEN_EVENTS:
        return stage.provider(Component.TRIGGERS) == CLASSIC
    return name in FITTERS[stage.provider(name)]


def labelled(
    names: Collection[Component], examples: Iterable[Example], stage: Stage
) -> list[Example]:
    """Those that any of these components can learn from."""
    tests = [_HAS_LABELS[name] for name in names]
    if Component.TRIGGERS in names and not serves(Component.OPEN_EVENTS, stage):
        tests.append(_HAS_LABELS[Component.OPEN_EVENTS])
    return [example for example in examples if any(test(example) for test in tests)]


def fit_component(name: Component, stage: Stage) -> Outcome:
    """Adds the component to the model in the stage's folder, and says what became of it."""
    train, dev = labelled([name], stage.train, stage), labelled([name], stage.dev, stage)
    provider, say = stage.provider(name), stage.say
    if not train:
        if name is not Component.OPEN_EVENTS or not any(e.is_typed for e in stage.train):
            return Outcome(Fate.KEPT, "the corpus has no labels for it")
        stage.record(name, None)
        return Outcome(Fate.LEFT_OUT, "the corpus marks only events of its own subtypes")
    say(f"{name}: fitting on {len(train)} documents")
    own = replace(stage, train=train, dev=dev or train, say=lambda line: say(f"{name}: {line}"))
    try:
        stage.record(name, {"provider": provider} | FITTERS[provider][name](own))
    except TooLittleData as lack:
        return Outcome(Fate.KEPT, str(lack))
    return Outcome(Fate.FITTED, f"{len(train)} documents" + ("" if dev else ", tuned on the same"))
