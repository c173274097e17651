"""The models that were trained in the app, kept by name in the user's data folder."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from corefcore import formats
from corefcore.core.document import Document
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import safe_file_name
from corefcore.support.locations import PACKAGE, data_folder
from corefcore.support.wording import free_name

BUNDLED_NAME = "bundled"


def models() -> dict[str, Path | None]:
    """By name, the bundled model first."""
    folders = sorted(manifest.parent for manifest in _folder().glob("*/manifest.json"))
    return {BUNDLED_NAME: None, **{folder.name: folder for folder in folders}}


def name_of(model: Path | None) -> str:
    """Empty for a folder that is not on the shelf."""
    return next((name for name, folder in models().items() if folder == model), "")


def train(
    name: str, documents: Sequence[Document], flags: Sequence[str], say: Callable[[str], object]
) -> tuple[Path, dict[str, str]]:
    """The new model's folder, and what became of each component."""
    with tempfile.TemporaryDirectory() as scratch:
        corpus, model = Path(scratch, "corpus.json"), Path(scratch, "model")
        formats.write(documents, corpus)
        outcomes = _run_training([str(corpus), "-o", str(model), *flags], say)
        name = free_name(safe_file_name(name), lambda n: n in models() or (_folder() / n).exists())
        try:
            shutil.copytree(model, _folder() / name)
        except OSError as error:
            shutil.rmtree(_folder() / name, ignore_errors=True)
            raise CorefcoreError(f"{_folder() / name}: cannot be written ({error})") from None
    return _folder() / name, dict(line.split(None, 1) for line in outcomes.splitlines())


def _run_training(arguments: Sequence[str], say: Callable[[str], object]) -> str:
    """In a process of its own, since a long fit would hold up every other visitor."""
    last_line = ""
    # It must find this very corefcore, installed or not, and nothing in the current folder (-P).
    search_path = os.pathsep.join([str(PACKAGE.parent), *filter(None, [os.getenv("PYTHONPATH")])])
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "corefcore", "train", *arguments],
        env=os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONPATH": search_path},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            for line in filter(None, map(str.strip, process.stderr or ())):
                say(last_line := line)
            outcomes, _ = process.communicate()
        finally:
            process.kill()  # `say` raises when the person has left
    if process.returncode:
        raise CorefcoreError(f"Training failed: {last_line.removeprefix('corefcore: ')}")
    return outcomes


def _folder() -> Path:
    return data_folder().resolve() / "models"
