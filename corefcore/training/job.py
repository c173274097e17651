"""A whole training, from parsed documents to a model folder that appears complete or not at all."""

import gc
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from corefcore import __version__
from corefcore.providers.manifest import (
    MANIFEST,
    Lineage,
    Manifest,
    Training,
    bundled_name,
    text_digest,
)
from corefcore.providers.model import Model
from corefcore.support.errors import CorefcoreError
from corefcore.training.stage import Stage
from corefcore.training.trainer import Outcomes, fit_model


def train_model(stage: Stage, start: Model) -> Outcomes:
    """`start` supplies whatever the corpus cannot train."""
    output = stage.folder.resolve()
    stage.say(f"{len(stage.train)} documents to fit on, {len(stage.dev)} to tune on")
    gc.freeze()
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        draft = Path(scratch, "model")
        if base := bundled_name(start.folder):
            draft.mkdir()
            Manifest(base=base).write(draft)
        else:
            shutil.copytree(start.folder, draft)
        outcomes = fit_model(replace(stage, folder=draft))
        manifest = Manifest.read(draft)
        if not any(manifest.components.values()):
            reasons = "; ".join(f"{name}: {outcome}" for name, outcome in outcomes.items())
            raise CorefcoreError(f"nothing could be fitted ({reasons})")
        train, dev = (
            [text_digest(e.parse.text) for e in side] for side in (stage.train, stage.dev)
        )
        if earlier := manifest.training:
            train = sorted({*train, *earlier.train, *earlier.dev})
        manifest.training = Training(__version__, stage.seed, train, dev)
        manifest.write(draft)
        if (output / MANIFEST).exists():
            output.rename(Path(scratch, "replaced"))
        elif output.exists():
            output.rmdir()
        draft.rename(output)
    return outcomes


def terms_of(folder: Path) -> str:
    """What a person who shares the model must know."""
    if not (borrowed := Lineage(folder).borrowed()):
        return "No part rests on the bundled event models."
    return (
        f"These parts rest on the bundled models, which are non-commercial: {', '.join(borrowed)}."
    )
