"""Fitting and tuning a model on any corpus."""
