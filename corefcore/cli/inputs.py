"""Reads and writes a command's documents, and says what was repaired, refused or lost."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from corefcore.core.document import Document
from corefcore.formats import Report, load, losses
from corefcore.formats.writing import write
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted


def load_reporting(
    paths: Iterable[Path], *, may_be_empty: bool = False, distinct_ids: bool = True
) -> Report:
    """Raises if nothing loads. Otherwise the command goes on, and exits 1 if any file failed."""
    paths = list(paths)
    report = load(paths, distinct_ids)
    if not report.documents and len(report.failures) == 1:
        raise CorefcoreError(report.failures[0])
    for warning in report.warnings_in_brief():
        print(f"warning: {warning}", file=sys.stderr)
    for failure in report.failures:
        print(f"error: {failure}", file=sys.stderr)
    if not report.documents and (report.failures or not may_be_empty):
        raise CorefcoreError(f"no documents could be read from {', '.join(map(str, paths))}")
    return report


def refuse_overwriting(inputs: Iterable[Path], output: Path) -> None:
    if output.is_file() and any(path.exists() and path.samefile(output) for path in inputs):
        raise CorefcoreError(f"{output}: is also an input; write to another file")


def write_reporting(documents: Sequence[Document], output: Path, format_name: str) -> None:
    if lost := losses(documents, format_name):
        print(f"warning: {format_name} cannot hold {'; '.join(lost)}", file=sys.stderr)
    write(documents, output, format_name)
    print(f"wrote {counted(len(documents), 'document')} to {output}", file=sys.stderr)
