"""The tags of newswire and forum markup, which offsets count and readers do not."""

import re

TAG = r"</?[a-zA-Z][^<>]*>"


def without_tags(text: str) -> str:
    return re.sub(TAG, " ", text)
