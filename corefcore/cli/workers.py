"""Runs the resolver over many documents, in worker processes and with a progress bar."""

import argparse
import gc
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import Any, TypeVar

from tqdm import tqdm

from corefcore.core.document import Document
from corefcore.pipeline.resolver import Given, Prepared, Resolver

T = TypeVar("T")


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
    parses = for_each(resolver, Resolver.parse, documents, jobs, "Reading")
    for document, parse in zip(documents, parses, strict=True):
        yield resolver.prepare(document, given, parse=parse)
        gc.freeze()  # all are kept to the end, so the collector need not walk them again


def for_each(
    resolver: Resolver,
    work: Callable[[Resolver, Document], T],
    documents: Sequence[Document],
    jobs: int,
    label: str,
) -> Iterator[T]:
    """Results in the documents' order. `work` must be importable, to reach other processes."""
    bar = partial(tqdm, total=len(documents), desc=label, unit=" documents", file=sys.stderr,
                  delay=1, mininterval=0.2 if sys.stderr.isatty() else 15)  # fmt: skip
    if min(jobs, len(documents)) <= 1:
        yield from bar(work(resolver, document) for document in documents)
        return
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the workers are the parallelism
    task = partial(_in_worker, work, resolver.settings)
    pool = ProcessPoolExecutor(min(jobs, len(documents)), multiprocessing.get_context("spawn"))
    try:
        yield from bar(pool.map(task, documents))
    finally:
        pool.shutdown(cancel_futures=True)


def _in_worker(
    work: Callable[[Resolver, Document], T], settings: tuple[Any, ...], document: Document
) -> T:
    return work(_worker_resolver(*settings), document)


_worker_resolver = cache(Resolver)
