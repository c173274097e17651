"""`corefcore convert PATH... -o OUT --to FORMAT`."""

import argparse

from corefcore.commands.inputs import load_reporting, refuse_overwriting, write_reporting
from corefcore.formats import format_for


def run(options: argparse.Namespace) -> int:
    format_name = format_for(options.output, options.to)
    refuse_overwriting(options.paths, options.output)
    report = load_reporting(options.paths)
    write_reporting(report.documents, options.output, format_name)
    return 1 if report.failures else 0
