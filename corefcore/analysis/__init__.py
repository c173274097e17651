"""Errors and their causes, result tables, and comparisons of runs."""
