"""The Documents screen: a tab for each part of running an annotation project."""
