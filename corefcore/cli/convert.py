"""`corefcore convert PATH... -o OUT [--to FORMAT]`."""

import argparse

from corefcore.cli import flags
from corefcore.cli.outputs import Output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.inputs(parser)
    flags.output(parser)
    flags.output_format(parser)
    flags.across(parser, "make conll and csv-events hold the cross-document events")


def run(options: argparse.Namespace) -> int:
    output = Output(options)
    report = output.load()
    return 0 if output.write(report.documents) and not report.failures else 1
