"""Fits new heads on the frozen encoder."""
