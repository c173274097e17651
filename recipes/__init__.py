"""Scripts that rebuild the bundled models."""
