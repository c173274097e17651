"""A workbench for event coreference."""

__version__ = "0.1.0"
