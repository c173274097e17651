"""Reads a command's documents, and says what was repaired, left out or refused."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from corefcore.formats import Choices, Report, load
from corefcore.support.errors import CorefcoreError


def load_reporting(
    paths: Sequence[Path],
    options: Namespace,
    *,
    may_be_empty: bool = False,
    distinct_ids: bool = True,
) -> Report:
    """Raises if nothing loads. Otherwise the command goes on, and exits 1 if any file failed."""
    return reported(load(paths, distinct_ids, choices_from(options)), paths, may_be_empty)


def choices_from(options: Namespace) -> Choices:
    events, coreference = (n and tuple(n) for n in (options.events, options.coreference))
    return Choices(options.encoding, events, coreference)


def reported(report: Report, paths: Sequence[Path], may_be_empty: bool = False) -> Report:
    if not report.documents and len(report.failures) == 1:
        raise CorefcoreError(report.failures[0])
    for warning in report.warnings_in_brief():
        say(f"warning: {warning}")
    for failure in report.failures:
        say(f"error: {failure}")
    if not report.documents and (report.failures or not may_be_empty):
        raise CorefcoreError(f"no documents could be read from {', '.join(map(str, paths))}")
    return report


def say(line: str) -> None:
    print(line, file=sys.stderr)
