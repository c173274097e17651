"""Plumbing that knows nothing of events: errors, progress, files, caches and versions."""
