"""Train the default model's entity tagger and role scorer, on the frozen encoder.

    python -m recipes.train_roles CORPORA [entities] [arguments] [-o FOLDER]

CORPORA is as for `recipes.train_bundled`.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from corefcore.providers.manifest import BUNDLED, ENCODER, MANIFEST, Component, Entry, Manifest
from corefcore.training.encoder.participants import fit_arguments, fit_entities
from corefcore.training.stage import Stage
from recipes.train_bundled import stage_for

# The corpora mark heads, where users want whole phrases; and a wrong participant costs a user
# more than a missing one.
FITTERS: dict[Component, tuple[Callable[[Stage], Entry], Entry]] = {
    Component.ENTITIES: (fit_entities, {"phrases": True}),
    Component.ARGUMENTS: (fit_arguments, {"threshold": 0.7, "veto": 0.1}),
}


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("components", nargs="*", help=", ".join(FITTERS))
    arguments.add_argument("-o", "--output", type=Path, default=BUNDLED[ENCODER])
    options = arguments.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    if not (options.output / MANIFEST).exists():
        Manifest(base=ENCODER).write(options.output)
    for component, (fit, settings) in FITTERS.items():
        if component in (options.components or FITTERS):
            stage = stage_for(component, options.corpora, options.output)
            stage.record(component, {"provider": ENCODER} | fit(stage) | settings)


if __name__ == "__main__":
    main()
