"""`corefcore convert PATH... -o OUT --to FORMAT`."""

import argparse

from corefcore.cli import flags
from corefcore.cli.inputs import load_reporting, refuse_overwriting, write_reporting
from corefcore.formats import format_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.inputs(parser)
    flags.output(parser)
    flags.output_format(parser)


def run(options: argparse.Namespace) -> int:
    format_name = format_for(options.output, options.to)
    refuse_overwriting(options.paths, options.output)
    report = load_reporting(options.paths)
    write_reporting(report.documents, options.output, format_name)
    return 1 if report.failures else 0
