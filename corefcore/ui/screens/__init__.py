"""A package for each screen. None imports another."""
