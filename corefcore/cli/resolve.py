"""`corefcore resolve PATH... -o OUT`."""

import argparse
import hashlib
import json
from array import array
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from corefcore import __version__
from corefcore.analysis.decisions import COLUMNS, Row, decision_rows, join_rows
from corefcore.cli import flags
from corefcore.cli.inputs import say
from corefcore.cli.journal import Journal
from corefcore.cli.outputs import Output
from corefcore.cli.workers import resolver_from, shared_out, with_progress
from corefcore.core.across import memberships, with_memberships
from corefcore.core.document import Document
from corefcore.core.timing import calendars
from corefcore.formats.native import document_to_dict
from corefcore.formats.write.tables import spreadsheet_parts
from corefcore.pipeline.across.engine import Linking
from corefcore.pipeline.across.field import Field
from corefcore.pipeline.across.linker import profiled
from corefcore.pipeline.across.profiles import Profile
from corefcore.pipeline.across.scorer import Scorer
from corefcore.pipeline.resolver import Given, Resolver, given_annotation
from corefcore.support.errors import CorefcoreError
from corefcore.support.spool import Mapped
from corefcore.support.wording import counted


class _Across(NamedTuple):
    day_first: bool | None  # how the collection writes its dates


class Outcome(NamedTuple):
    document: Document | None
    messages: list[str]
    rows: list[Row]
    profiles: Sequence[Profile] = ()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.inputs(parser)
    flags.output(parser)
    flags.output_format(parser)
    parser.add_argument(
        "--decisions", type=Path, metavar="FILE", help="also write each link's evidence, as CSV"
    )
    flags.across(parser, "also join the hoppers of different documents into events")
    flags.given(parser)
    flags.link_threshold(parser)
    flags.jobs(parser)
    parser.add_argument(
        "--cluster", metavar="ADDRESS", help="work on the Dask cluster with this scheduler"
    )
    parser.add_argument(
        "--resume", action="store_true", help="keep what a stopped run over these inputs finished"
    )
    flags.resolver(parser)


def run(options: argparse.Namespace) -> int:
    """Documents and results wait on the disk, so that memory does not grow with their number."""
    if options.cluster and options.jobs > 1:
        raise CorefcoreError("--cluster uses all of its workers; leave out --jobs")
    output = Output(options, options.decisions)
    report = output.load(will_annotate=True)
    documents, all_read = report.documents, not report.failures
    del report
    # A collection is linked again as it grows, and its old documents should then cost little.
    resolver = resolver_from(options, cache=options.across_documents)
    across = _Across(next(calendars(documents)).day_first) if options.across_documents else None
    keys = _keys(documents, resolver, options.given, across)
    with closing(Journal(options.paths)) as journal:
        try:
            _finish(documents, keys, journal, resolver, options, across)
            whole = _write(keys, journal, output, options.decisions, bool(across))
        except (KeyboardInterrupt, CorefcoreError):
            if journal.lasts and (done := sum(key in journal for key in keys)):
                say(f"stopped with {done:,} of {len(keys):,} documents finished; "
                     "--resume goes on from there")  # fmt: skip
            raise
        journal.delete()
    return 0 if whole and all_read else 1


def _keys(
    documents: Sequence[Document], resolver: Resolver, given: Given, across: _Across | None
) -> list[bytes]:
    """Each changes with its document, and with whatever else the result depends on."""
    _, sieves, _, *choices = resolver.settings
    maker = f"{__version__} {resolver.identity} {sieves.to_toml()} {choices} {given} {across}"
    described = (json.dumps([maker, document_to_dict(document)]) for document in documents)
    return [hashlib.sha256(text.encode()).digest() for text in described]


def _finish(
    documents: Sequence[Document],
    keys: list[bytes],
    journal: Journal,
    resolver: Resolver,
    options: argparse.Namespace,
    across: _Across | None,
) -> None:
    left = array("q", (index for index, key in enumerate(keys) if key not in journal))
    found = f"{len(keys) - len(left):,} of {len(keys):,} documents"
    if options.resume:
        say(f"resuming: {found} were finished with these settings")
    elif len(left) < len(keys):
        say(f"warning: starting again, though a stopped run finished {found}; --resume keeps them")
        left = array("q", range(len(keys)))
    results = shared_out(
        resolver,
        partial(_resolve, given=options.given, across=across),
        ((keys[index], documents[index]) for index in left),
        options.cluster or min(options.jobs, len(left)),
        ordered=False,  # so that none has to wait in memory for a long one
    )
    with closing(results):
        for key, outcome in with_progress(results, "Resolving", len(keys), len(keys) - len(left)):
            journal[key] = outcome


def _resolve(
    resolver: Resolver, task: tuple[bytes, Document], given: Given, across: _Across | None
) -> tuple[bytes, Outcome]:
    """A document that cannot be resolved is reported, and does not stop the others."""
    key, document = task
    try:
        given_annotation(document, given)
    except CorefcoreError as error:
        return key, Outcome(None, [f"error: {error}"], [])
    prepared = resolver.prepare(document, given)
    warnings = [f"warning: {document.id}: {notice}" for notice in prepared.notices]
    trace = resolver.run(prepared)
    profiles = profiled(resolver, prepared, trace.result, across.day_first) if across else ()
    resolver.model.release(prepared.parse)
    rows = decision_rows(document.id, trace)
    return key, Outcome(resolver.resolved(prepared, trace), warnings, rows, profiles)


def _write(
    keys: list[bytes], journal: Journal, output: Output, decisions: Path | None, across: bool
) -> bool:
    """False if a document had to be left out."""
    resolved = []
    for key in keys:
        outcome: Outcome = journal[key]
        for message in outcome.messages:
            say(message)
        if outcome.document:
            resolved.append(key)
    rows: Iterable[Row] = (row for key in resolved for row in journal[key].rows)
    documents = Mapped(lambda key: journal[key].document, resolved)
    if across:
        linking = _link(profile for key in resolved for profile in journal[key].profiles)
        rows = chain(rows, join_rows(linking))
        documents = Mapped(partial(with_memberships, memberships(linking.events())), documents)
    tables = {decisions: spreadsheet_parts(rows, COLUMNS)} if decisions else {}
    return output.write(documents, tables) and len(resolved) == len(keys)


def _link(profiles: Iterable[Profile]) -> Linking:
    linking = Linking(Field(profiles, Scorer()))
    shared = sum(len(event.hoppers) > 1 for event in linking.events())
    say(f"found {counted(shared, 'event')} in several documents")
    return linking
