"""`corefcore resolve PATH... -o OUT`."""

import argparse
import sys
from functools import partial
from pathlib import Path

from corefcore.analysis.decisions import Row, decision_rows, decisions_csv
from corefcore.cli import flags
from corefcore.cli.outputs import Output
from corefcore.cli.workers import for_each, resolver_from
from corefcore.core.document import Document
from corefcore.pipeline.resolver import Given, Resolver, given_annotation
from corefcore.support.errors import CorefcoreError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.inputs(parser)
    flags.output(parser)
    flags.output_format(parser, required=False)
    parser.add_argument(
        "--decisions", type=Path, metavar="FILE", help="also write each link's evidence, as CSV"
    )
    flags.given(parser)
    flags.link_threshold(parser)
    flags.jobs(parser)
    flags.resolver(parser)


def run(options: argparse.Namespace) -> int:
    output = Output(options, options.decisions)
    report = output.load(will_annotate=True)
    resolver = resolver_from(options, cache=False)
    work = partial(_resolve, given=options.given)
    outcomes = list(for_each(resolver, work, report.documents, options.jobs, "Resolving"))
    for _, messages, _ in outcomes:
        for message in messages:
            print(message, file=sys.stderr)
    resolved = [document for document, _, _ in outcomes if document]
    rows = (row for *_, own in outcomes for row in own)
    tables = {options.decisions: decisions_csv(rows)} if options.decisions else {}
    whole = output.write(resolved, tables) and len(resolved) == len(outcomes)
    return 0 if whole and not report.failures else 1


def _resolve(
    resolver: Resolver, document: Document, given: Given
) -> tuple[Document | None, list[str], list[Row]]:
    """A document that cannot be resolved is reported, and does not stop the others."""
    try:
        given_annotation(document, given)
    except CorefcoreError as error:
        return None, [f"error: {error}"], []
    prepared = resolver.prepare(document, given)
    warnings = [f"warning: {document.id}: {notice}" for notice in prepared.notices]
    trace = resolver.run(prepared)
    return resolver.resolved(prepared, trace), warnings, decision_rows(document.id, trace)
