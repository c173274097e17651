"""Sizes well above real use. Input past them is refused before any costly work."""

from corefcore.support.errors import CorefcoreError

MAX_CHARACTERS = 1_000_000
MAX_MARKDOWN, MAX_HTML = 2_000_000, 10_000_000  # characters, not counting embedded files
MAX_MENTIONS = 5_000
MAX_BYTES = 500_000_000
MAX_FILES = 100_000
MAX_ZIP_DEPTH = 3
MAX_XML_DEPTH = 100


def refuse_above(limit: int, count: int, things: str) -> None:
    if count > limit:
        raise CorefcoreError(f"{count:,} {things}, above the limit of {limit:,}; split it up")
