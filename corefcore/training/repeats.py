"""Training repeated over seeds or folds. The models share one folder, a subfolder each."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from corefcore.core.document import Document
from corefcore.providers.manifest import MANIFEST, Manifest, text_digest
from corefcore.support.errors import CorefcoreError
from corefcore.training.corpus import split_off_dev
from corefcore.training.examples import Example, folds


class Repeat(NamedTuple):
    """`name` is empty where there is one repeat only. `held_out` is its fold, if it has one."""

    name: str
    seed: int
    train: Sequence[Example]
    dev: Sequence[Example]
    held_out: Sequence[Example]


def repeats(
    examples: Sequence[Example], dev: Sequence[Example] | None, seeds: range, fold_count: int | None
) -> Iterator[Repeat]:
    """Without `dev`, each seed sets its own tuning documents aside."""
    if fold_count and not 2 <= fold_count <= len(examples):
        raise CorefcoreError(f"--folds must be from 2 to the {len(examples):,} annotated documents")
    parts = folds(examples, fold_count) if fold_count else [(list(examples), [])]
    for number, (rest, held_out) in enumerate(parts, 1):
        for seed in seeds:
            name = [f"fold-{number}"] * bool(fold_count) + [f"seed-{seed}"] * (len(seeds) > 1)
            train, tuning = split_off_dev(rest, seed) if dev is None else (rest, dev)
            yield Repeat("-".join(name), seed, train, tuning, held_out)


def models_in(folder: Path) -> list[Path]:
    """The models of a folder of repeats; none for any other path."""
    if (folder / MANIFEST).exists():
        return []
    return sorted(manifest.parent for manifest in folder.glob(f"*/{MANIFEST}"))


def unseen_by(model: Path, documents: Sequence[Document]) -> list[Document]:
    """Those that this model's own training left out."""
    record = Manifest.read(model).training
    seen = {*record.train, *record.dev} if record else set()
    return [document for document in documents if text_digest(document.text) not in seen]
