"""`corefcore convert PATH... -o OUT [--to FORMAT]`."""

import argparse

from corefcore.cli import flags
from corefcore.cli.inputs import say
from corefcore.cli.outputs import Output
from corefcore.formats import format_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.inputs(parser)
    flags.output(parser)
    flags.output_format(parser)
    flags.across(parser, "make conll and csv-events hold the cross-document events")


def run(options: argparse.Namespace) -> int:
    output = Output(options)
    report = output.load()
    is_table = format_for(options.output, options.to).startswith("csv")
    if is_table and not any(document.annotation for document in report.documents):
        say("warning: the table is empty, as no document is annotated; `resolve` finds events")
    return 0 if output.write(report.documents) and not report.failures else 1
