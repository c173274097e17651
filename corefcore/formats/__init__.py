"""Reading and writing documents. A format's module is imported only when a file needs it."""

from corefcore.formats.loading import load, load_files, read
from corefcore.formats.offsets import in_same_units
from corefcore.formats.reading import Report

__all__ = ["Report", "in_same_units", "load", "load_files", "read"]
