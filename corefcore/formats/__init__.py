"""Bytes to documents and back. A format's module is imported only when a file needs it."""

from corefcore.formats.common.offsets import in_same_units
from corefcore.formats.common.reading import Report
from corefcore.formats.loading import load, load_files
from corefcore.formats.writing import WRITABLE, format_for, losses, render, to_download

__all__ = [
    "WRITABLE",
    "Report",
    "format_for",
    "in_same_units",
    "load",
    "load_files",
    "losses",
    "render",
    "to_download",
]
