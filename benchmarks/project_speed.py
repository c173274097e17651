"""Searching a collection of 2,000 documents, and one edit to 1,000 of the hits.

Each document has 40 mentions of the samples. One annotator has started it, and differs from gold
on two mentions and a hopper.
"""

import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.checkouts import COREFCORE
from benchmarks.edit_latency import joined_samples
from corefcore import Resolver, read, write
from corefcore.core.document import Annotation
from corefcore.workspace import DEFAULT_ANNOTATOR, Workspace, bulk
from corefcore.workspace.batches import Change, apply_batch
from corefcore.workspace.corrections import Origin
from corefcore.workspace.edits import Start
from corefcore.workspace.layers import IMPORTED
from corefcore.workspace.search import Query, search

DOCUMENTS, MENTIONS, HITS, FITTED = 2000, 40, 1000, 20
_MINE = (DEFAULT_ANNOTATOR,)
QUERIES = {
    "a word": Query(_MINE, "blaze"),
    "a lemma": Query(_MINE, "buy", any_form=True),
    "a subtype": Query(_MINE, subtype="Transaction.Transfer-Ownership"),
    "disagreement with gold": Query(_MINE, differs_from=IMPORTED),
}


def measure(corpora: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        _fill(path := Path(folder, "workspace.sqlite"))
        with closing(Workspace(path)) as workspace:  # anew, so that nothing is in memory
            figures = {
                f"Search of {DOCUMENTS:,} documents by {name}, median of 3 (s)": median(
                    _seconds(partial(search, workspace, None, query)) for _ in range(3)
                )
                for name, query in QUERIES.items()
            }
            hits = search(workspace, None, QUERIES["a subtype"])[:HITS]
            began = time.perf_counter()
            preview = bulk.preview(workspace, hits, bulk.Retype("Transaction.Transaction"))
            name = f"{preview.hits:,} hits in {len(preview.changes):,} documents"
            figures[f"Preview of retyping {name} (s)"] = time.perf_counter() - began
            apply = partial(preview.apply, workspace, DEFAULT_ANNOTATOR)
            figures[f"Retyping {name} (s)"] = _seconds(apply)
    return figures | {f"`train` on {FITTED} parsed CASIE documents (s)": _fitting_seconds(corpora)}


def _fitting_seconds(corpora: Path) -> float:
    """The whole command, with every layer that CASIE has."""
    documents, resolver = read(corpora / "casie" / "train.zip")[:FITTED], Resolver(cache=True)
    for document in documents:
        resolver.parse(document)
    with tempfile.TemporaryDirectory() as folder:
        write(documents, corpus := Path(folder, "corpus.json"))
        command = [*COREFCORE, "train", str(corpus), "-o", str(Path(folder, "model"))]
        return _seconds(partial(subprocess.run, command, check=True, capture_output=True))


def _fill(path: Path) -> None:
    story = joined_samples(MENTIONS)
    gold = story.annotation or Annotation()
    own = gold.keeping(mention.id for mention in gold.mentions[:-2])
    hoppers = sorted(own.hoppers, key=len)[:-1]
    start = Start(Origin.RESOLVER, replace(own, hoppers=tuple(hoppers)), gold)
    with closing(Workspace(path)) as workspace:
        ids = workspace.add_documents(replace(story, id=str(n)) for n in range(DOCUMENTS)).ids
        changes = (Change(id_, DEFAULT_ANNOTATOR, start) for id_ in ids)
        apply_batch(workspace, DEFAULT_ANNOTATOR, "Started", changes)


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


if __name__ == "__main__":
    for label, value in measure(Path()).items():
        print(f"{label}: {value:.2f}")
