"""The Lab screen: a draft sieve set, its editor, and what it changes."""
