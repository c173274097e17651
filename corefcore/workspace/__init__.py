"""The SQLite store: documents, edits, undo and agreement."""

from corefcore.workspace.documents import ImportReport
from corefcore.workspace.store import DEFAULT_ANNOTATOR, Workspace, default_path

__all__ = ["DEFAULT_ANNOTATOR", "ImportReport", "Workspace", "default_path"]
