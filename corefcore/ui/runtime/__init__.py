"""The running app: what its tabs share, what each has chosen, and the way between screens."""
