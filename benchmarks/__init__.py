"""Scripts that measure every figure in docs/results.md."""
