"""A whole training, from parsed documents to a model folder that appears complete or not at all."""

import gc
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from corefcore.providers.manifest import Manifest
from corefcore.providers.model import BUNDLED, Model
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
        if base := next((name for name, at in BUNDLED.items() if at == start.folder), None):
            draft.mkdir()
            Manifest(base=base).write(draft)
        else:
            shutil.copytree(start.folder, draft)
        outcomes = fit_model(replace(stage, folder=draft))
        if not any(Manifest.read(draft).components.values()):
            reasons = "; ".join(f"{name}: {outcome}" for name, outcome in outcomes.items())
            raise CorefcoreError(f"nothing could be fitted ({reasons})")
        if output.exists():
            output.rmdir()
        draft.rename(output)
    return outcomes
