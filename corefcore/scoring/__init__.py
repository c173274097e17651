"""Alignment, and full and partial coreference metrics."""
