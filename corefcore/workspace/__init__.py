"""The SQLite store: documents, edits, undo and agreement."""
