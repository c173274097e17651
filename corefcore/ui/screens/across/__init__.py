"""Events across a collection."""
