"""The models that were trained in the app, kept by name in the user's data folder."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corefcore.core.document import Document
from corefcore.providers.manifest import BUNDLED, CLASSIC, DEFAULT_MODEL, ENCODER, MANIFEST, Lineage
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import safe_file_name
from corefcore.support.locations import data_folder
from corefcore.support.progress import each_document
from corefcore.support.wording import free_name
from corefcore.workspace.setup import Setup

if TYPE_CHECKING:
    from corefcore.pipeline.resolver import Resolver
    from corefcore.training.trainer import Outcomes

_GOOD_FOR = {
    ENCODER: "the most accurate (default)",
    "broad": "more words count as events",
    CLASSIC: "the paper's CRF and SVM",
}


def models() -> dict[str, Path | None]:
    """By name: the bundled ones, with None for the default, then the user's."""
    own = {path.parent.name: path.parent for path in sorted(_folder().glob(f"*/{MANIFEST}"))}
    bundled = {
        f"bundled {name}" if name in own else name: None if name == DEFAULT_MODEL else folder
        for name, folder in BUNDLED.items()
    }
    return bundled | own


def model_for(setup: Setup, otherwise: Path | None) -> Path | None:
    """The model that a collection has learned, if it has one and this machine holds it."""
    return models().get(setup.model, otherwise) if setup.model else otherwise


def title_of(name: str) -> str:
    """A bundled model's name, with what sets it apart."""
    is_own = (_folder() / name / MANIFEST).exists() if name in _GOOD_FOR else True
    return name if is_own else f"{name}: {_GOOD_FOR[name]}"


def name_of(model: Path | None) -> str:
    """Empty for a folder that is not on the shelf."""
    return next((name for name, folder in models().items() if folder == model), "")


def has_seen(name: str, document: Document, current: Lineage | None) -> bool:
    """Whether the model of this name, the `current` one or one on the shelf, learned from it."""
    if current and name == current.name:
        return current.has_seen(document)
    try:
        return name in (known := models()) and Lineage(known[name]).has_seen(document)
    except CorefcoreError:  # a damaged model that is not in use must not stop the work
        return False


def train(
    name: str, documents: Sequence[Document], resolver: Resolver, say: Callable[[str], object]
) -> tuple[Path, Outcomes]:
    """The new model's folder, and what became of each component. It starts from the resolver's.

    The work has a process of its own, since a long fit would hold up every other visitor.
    """
    from joblib.externals.loky.backend import get_context

    name = free_name(safe_file_name(name), lambda n: n in models() or (_folder() / n).exists())
    context = get_context("loky")  # unlike multiprocessing, it does not run the page again
    news, reporter = context.Pipe(duplex=False)
    _folder().mkdir(0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=_folder()) as scratch, news:
        draft = Path(scratch, name)
        process = context.Process(
            target=_train, args=(documents, resolver.settings, draft, reporter)
        )
        process.start()
        reporter.close()
        try:
            while isinstance(message := news.recv(), str):
                say(message)
        except EOFError:
            message = CorefcoreError("Training stopped unexpectedly, perhaps for lack of memory.")
        finally:
            process.terminate()  # `say` raises when the person has left
            process.join()
        if isinstance(message, CorefcoreError):
            raise message
        return draft.rename(_folder() / name), message


def _train(
    documents: Sequence[Document], settings: tuple[Any, ...], folder: Path, reporter: Connection
) -> None:
    from corefcore.pipeline.resolver import Resolver
    from corefcore.training.corpus import examples_of, split_off_dev
    from corefcore.training.job import train_model
    from corefcore.training.stage import Stage

    try:
        resolver = Resolver(*settings)
        announced = each_document(documents, "Reading", lambda _, line: reporter.send(line))
        examples = examples_of("These documents", ((d, resolver.parse(d)) for d in announced))
        stage = Stage(*split_off_dev(examples, 0), folder, 0, reporter.send)
        reporter.send(train_model(stage, resolver.model))
    except (CorefcoreError, OSError) as error:
        reporter.send(CorefcoreError(f"Training failed: {error}"))


def _folder() -> Path:
    return data_folder().resolve() / "models"
