"""Fits one component of a model, if the corpus has labels for it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from corefcore.core.document import UNTYPED
from corefcore.providers.model import MANIFEST, Entry, read_manifest, write_manifest
from corefcore.training.arguments import fit_arguments, fit_entities
from corefcore.training.examples import Example
from corefcore.training.pairs import fit_pairs
from corefcore.training.stage import Stage, TooLittleData
from corefcore.training.subevents import fit_subevents
from corefcore.training.triggers import fit_open_events, fit_realis, fit_triggers

# How to fit each component, and which documents have the labels for it.
_STAGES: dict[str, tuple[Callable[[Stage], Entry], Callable[[Example], bool]]] = {
    "triggers": (fit_triggers, lambda e: e.is_typed),
    "open_events": (fit_open_events, lambda e: e.marks_all_events),
    "realis": (fit_realis, lambda e: e.has("realis")),
    "entities": (fit_entities, lambda e: e.has("entities") and bool(e.gold.entities)),
    "arguments": (fit_arguments, lambda e: e.is_typed and e.has("arguments")),
    "pairs": (fit_pairs, lambda e: e.has("hoppers")),
    "subevents": (fit_subevents, lambda e: e.has("hoppers", "subevents")),
}


def labelled(name: str, examples: Iterable[Example]) -> list[Example]:
    """Those that a component can learn from."""
    return list(filter(_STAGES[name][1], examples))


def fit_component(name: str, stage: Stage) -> str:
    """Adds the component to the model in the stage's folder, and says what became of it."""
    fit, _ = _STAGES[name]
    train, dev = labelled(name, stage.train), labelled(name, stage.dev)
    components = read_manifest(stage.folder) if (stage.folder / MANIFEST).exists() else {}
    write_manifest(stage.folder, components)
    if not train:
        if name != "open_events" or not _has_own_ontology(stage.train):
            return "kept the bundled one: the corpus has no labels for it"
        write_manifest(stage.folder, components | {name: None})
        return f"left out: the corpus has its own subtypes and no {UNTYPED}"
    say = stage.say
    say(f"{name}: fitting on {len(train)} documents")
    try:
        entry = fit(
            replace(stage, train=train, dev=dev or train, say=lambda s: say(f"{name}: {s}"))
        )
    except TooLittleData as lack:
        return f"kept the bundled one: {lack}"
    write_manifest(stage.folder, read_manifest(stage.folder) | {name: entry})
    return f"fitted on {len(train)} documents" + ("" if dev else ", and tuned on the same")


def _has_own_ontology(examples: Iterable[Example]) -> bool:
    return any(example.is_typed for example in examples)
