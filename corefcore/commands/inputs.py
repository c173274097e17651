"""Loads a command's inputs, and tells the user what was repaired or refused."""

import sys
from collections.abc import Iterable
from pathlib import Path

from corefcore.errors import CorefcoreError
from corefcore.formats import Report, load

_WARNINGS_SHOWN = 20


def load_reporting(paths: Iterable[Path]) -> Report:
    """Raises if nothing loads. Otherwise the command goes on, and exits 1 if any file failed."""
    paths = list(paths)
    report = load(paths)
    if not report.documents and len(report.failures) == 1:
        raise CorefcoreError(report.failures[0])
    for warning in report.warnings[:_WARNINGS_SHOWN]:
        print(f"warning: {warning}", file=sys.stderr)
    if (hidden := len(report.warnings) - _WARNINGS_SHOWN) > 0:
        print(f"warning: and {hidden} more", file=sys.stderr)
    for failure in report.failures:
        print(f"error: {failure}", file=sys.stderr)
    if not report.documents:
        raise CorefcoreError(f"no documents could be read from {', '.join(map(str, paths))}")
    return report
