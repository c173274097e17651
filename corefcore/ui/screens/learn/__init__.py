"""The Learn screen's lessons, driven by the real resolver and scorer."""
