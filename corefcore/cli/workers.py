"""Runs the resolver over many documents, through joblib and with a progress bar."""

import argparse
import gc
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pickle import PicklingError
from typing import Any, TypeVar

from tqdm import tqdm

from corefcore.core.document import Document
from corefcore.language.parse import Parse
from corefcore.pipeline.resolver import Given, Prepared, Resolver
from corefcore.pipeline.sieves import conditions
from corefcore.support.errors import CorefcoreError
from corefcore.support.memo import Memo

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[Resolver, Item], Result]

_COUNT = "{n:,} of {total:,} documents, {remaining} left"
_BAR, _LINE = "{l_bar}{bar}| " + _COUNT, "{desc}: " + _COUNT + "\n"


def resolver_from(options: argparse.Namespace, cache: bool = True) -> Resolver:
    return Resolver(
        options.model,
        getattr(options, "sieves", "tuned"),
        options.syntax,
        options.genre,
        getattr(options, "typed_only", False),
        cache,
        options.given_arguments,
        getattr(options, "link_threshold", None),
    )


def prepare_all(
    resolver: Resolver, documents: Sequence[Document], given: Given, jobs: int
) -> Iterator[Prepared]:
    """Workers leave the encoder's vectors and the mentions in the cache, for this process."""
    work = Resolver.parse if given or jobs == 1 else _parse_and_extract
    parses = for_each(resolver, work, documents, jobs, "Reading")
    for document, parse in zip(documents, parses, strict=True):
        yield resolver.prepare(document, given, parse=parse)
        gc.freeze()  # all are kept to the end, so the collector need not walk them again


def _parse_and_extract(resolver: Resolver, document: Document) -> Parse:
    return resolver.prepare(document).parse


def for_each(
    resolver: Resolver, work: Work[Item, Result], items: Sequence[Item], jobs: int, label: str
) -> Iterator[Result]:
    """Results in the items' order."""
    results = shared_out(resolver, work, items, min(jobs, len(items)))
    return with_progress(results, label, len(items))


def with_progress(
    results: Iterable[Result], label: str, total: int, done: int = 0
) -> Iterator[Result]:
    """A log file gets a line now and then, where a terminal gets a moving bar."""
    interval, layout = (0.2, _BAR) if sys.stderr.isatty() else (15, _LINE)
    yield from tqdm(
        results, label, total, file=sys.stderr, initial=done, delay=1, mininterval=interval,
        maxinterval=60, smoothing=0.05, bar_format=layout,
    )  # fmt: skip


def shared_out(
    resolver: Resolver,
    work: Work[Item, Result],
    items: Iterable[Item],
    workers: int | str,
    ordered: bool = True,
) -> Generator[Result, None, None]:
    """`workers` is a number of processes, or a Dask scheduler's address.

    Items are taken only as they are needed, and on any thread.
    """
    if isinstance(workers, int) and workers <= 1:
        yield from (work(resolver, item) for item in items)
        return
    from joblib import Parallel, delayed

    from corefcore.cli.cluster import on_cluster

    task = delayed(partial(_Recipe.of(resolver).run, work))
    with _on_processes(workers) if isinstance(workers, int) else on_cluster(workers):
        parallel = Parallel(return_as="generator" if ordered else "generator_unordered")
        warnings.filterwarnings("ignore", module="joblib")  # of tasks that an interruption cancels
        with _interrupts_held():
            results = parallel(map(task, items))
        with closing(results):
            try:
                yield from results
            except PicklingError:
                raise CorefcoreError(
                    "a registered condition uses something that cannot be sent to another "
                    "process, such as an open file; run with --jobs 1"
                ) from None


@dataclass(frozen=True)
class _Recipe:
    """What another process needs to make the same resolver."""

    settings: tuple[Any, ...]
    identity: str
    registered: dict[str, conditions.Condition]

    @classmethod
    def of(cls, resolver: Resolver) -> "_Recipe":
        used = (
            conditions.condition_named(name)
            for sieve in resolver.sieves.sieves
            for name in (*sieve.conditions, *sieve.forum_conditions)
        )
        registered = {c.name: c for c in used if c.test.__module__ != conditions.__name__}
        return cls(resolver.settings, resolver.identity, registered)

    def run(self, work: Work[Item, Result], item: Item) -> Result:
        conditions.CONDITIONS.update(self.registered)
        resolver = _resolvers.get((self.settings, self.identity), partial(Resolver, *self.settings))
        if resolver.identity != self.identity:
            raise CorefcoreError("a worker has another version of corefcore, or other models")
        return work(resolver, item)


_resolvers: Memo[Resolver] = Memo(1)


@contextmanager
def _on_processes(count: int) -> Iterator[None]:
    from joblib import parallel_config

    starting = {"initializer": _follow, "initargs": (os.getpid(),)}
    try:
        with parallel_config("loky", n_jobs=count, inner_max_num_threads=1, **starting):
            yield
    except BrokenExecutor:
        raise CorefcoreError(
            "a worker process died, perhaps for lack of memory; try fewer --jobs"
        ) from None


def _follow(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it even if that is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # on Windows a process's parent never changes
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Processes started meanwhile inherit this, so Ctrl-C cannot catch one half imported."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it would let interrupts through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
