"""Whether a text is English enough for the models."""

from corefcore.language import vectors, wordnet
from corefcore.language.parse import Parse

_FUNCTION_WORDS = frozenset(
    {"the", "of", "and", "to", "is", "are", "were", "that", "it", "with", "for", "at", "by", "from"}
    | {"this", "they", "he", "she", "we", "you", "have", "had", "been", "not", "but", "his", "my"}
)
_SAMPLE_WORDS = 2000


def looks_english(parse: Parse) -> bool:
    """English prose has English function words; a headline or a list, dictionary words."""
    words = [word for word in parse.words[:_SAMPLE_WORDS] if word.text[0].isalpha()]
    if not words:
        return True
    if sum(word.text.lower() in _FUNCTION_WORDS for word in words) >= 0.08 * len(words):
        return True
    common = [word for word in words if not word.text[0].isupper() and len(word.text) > 3] or words
    known = sum(_is_english_word(word.lemma) for word in common)
    return known >= 0.6 * len(common)


def _is_english_word(lemma: str) -> bool:
    in_wordnet = any(wordnet.synsets(lemma, pos) for pos in "nva")
    return lemma.isascii() and (in_wordnet or bool(vectors.clusters(lemma)))
