"""Each annotator's cross-document events."""
