"""Bytes to documents and back. `registry` lists the formats; `loading` and `writing` use it."""

from corefcore.formats.common.reading import Choices, Report
from corefcore.formats.comparing import in_same_units, placed_on
from corefcore.formats.loading import load, load_files
from corefcore.formats.writing import (
    WRITABLE,
    export_warnings,
    format_for,
    losses,
    render,
    to_download,
)

__all__ = [
    "WRITABLE",
    "Choices",
    "Report",
    "export_warnings",
    "format_for",
    "in_same_units",
    "load",
    "load_files",
    "losses",
    "placed_on",
    "render",
    "to_download",
]
