"""The models that were trained in the app, kept by name in the user's data folder."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from corefcore import formats
from corefcore.document import Document
from corefcore.errors import CorefcoreError
from corefcore.formats.output import safe_file_name
from corefcore.locations import PACKAGE, data_folder
from corefcore.wording import free_name

BUNDLED_NAME = "bundled"


def models() -> dict[str, Path | None]:
    """By name, the bundled model first."""
    folders = sorted(manifest.parent for manifest in _folder().glob("*/manifest.json"))
    return {BUNDLED_NAME: None, **{folder.name: folder for folder in folders}}


def name_of(model: Path | None) -> str:
    """Empty for a folder that is not on the shelf."""
    return next((name for name, folder in models().items() if folder == model), "")


def train(
    name: str, documents: Sequence[Document], flags: Sequence[str], say: Callable[[str], None]
) -> tuple[Path, str]:
    """The new model's folder, and what became of each component.

    `corefcore train` runs as a process of its own: CRFsuite would hold up every other visitor.
    """
    name = free_name(safe_file_name(name), lambda n: n == BUNDLED_NAME or (_folder() / n).exists())
    output, last_line = _folder() / name, ""
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus.json")
        formats.write(documents, corpus)
        command = [sys.executable, "-m", "corefcore", "train", str(corpus), "-o", str(output)]
        with subprocess.Popen(
            [*command, *flags],
            cwd=PACKAGE.parent,  # finds this very corefcore, installed or not
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        ) as process:
            try:
                for line in filter(None, map(str.strip, process.stderr or ())):
                    say(last_line := line)
                outcomes, _ = process.communicate()
            finally:
                process.kill()  # if the person has left
    if process.returncode:
        raise CorefcoreError(f"Training failed: {last_line.removeprefix('corefcore: ')}")
    return output, outcomes


def _folder() -> Path:
    return data_folder().resolve() / "models"
