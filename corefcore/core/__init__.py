"""The frozen values that every part exchanges."""
