"""Bytes to documents and back. A format's module is imported only when a file needs it."""

from corefcore.formats.loading import load, load_files, read
from corefcore.formats.offsets import in_same_units
from corefcore.formats.reading import Report
from corefcore.formats.writing import WRITABLE, format_for, losses, render, to_download, write

__all__ = [
    "WRITABLE",
    "Report",
    "format_for",
    "in_same_units",
    "load",
    "load_files",
    "losses",
    "read",
    "render",
    "to_download",
    "write",
]
