"""Keeps the slow imports, which happen on first use and on any thread, out of each other's way."""

import threading

# NLTK imports scipy.stats, which fails if it finds torch half imported by another thread.
IMPORT_LOCK = threading.Lock()
