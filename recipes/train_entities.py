"""Train the default model's entity tagger, on the frozen encoder.

    python -m recipes.train_entities CORPORA

CORPORA is as for `recipes.train_bundled`.
"""

import argparse
from pathlib import Path

from corefcore.providers.manifest import BUNDLED, ENCODER, Component
from corefcore.training.encoder.participants import fit_entities
from recipes.train_bundled import stage_for


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    stage = stage_for(Component.ENTITIES, arguments.parse_args().corpora, BUNDLED[ENCODER])
    # The corpora mark heads, where users want whole phrases.
    entry = {"provider": ENCODER} | fit_entities(stage) | {"phrases": True}
    stage.record(Component.ENTITIES, entry)


if __name__ == "__main__":
    main()
