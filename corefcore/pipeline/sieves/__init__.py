"""Conditions, presets, pair models, the engine and its trace."""
