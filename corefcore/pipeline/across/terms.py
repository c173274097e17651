"""The words by which hoppers and stories are compared, and how much each one tells."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import log, log1p, sqrt

from corefcore.language import vectors, wordnet
from corefcore.language.events import content_lemmas
from corefcore.language.parse import Parse, Word
from corefcore.language.participants import is_date

Story = Mapping[str, float]

_STORY_TERMS = 200
_OPENING = 300  # words, after which a word counts for half as much
# How much of two stories' likeness rests on each kind of term
SHARES = {"word": 0.3, "name": 0.45, "number": 0.1, "date": 0.15}


@lru_cache(maxsize=65536)
def rarity(term: str) -> float:
    """From 0 to 1. It comes from a fixed word list, so no other document can change it."""
    if term.isdecimal() and len(term) < 3:
        return 0.4
    return max(0.05, log(vectors.rank(term) / 100 + 1) / log(vectors.rank("") / 100 + 1))


def terms_of(words: Iterable[Word]) -> frozenset[str]:
    return content_lemmas([word for word in words if len(word.text) > 1 or word.text.isalnum()])


def names_in(parse: Parse) -> frozenset[str]:
    """Terms that are capitalised inside a sentence and seldom otherwise, or are no English word."""
    capitals, plain = Counter[str](), Counter[str]()
    for sentence in parse.sentences:
        words = [word for word in sentence.words if word.text[0].isalpha() and not is_date(word)]
        is_title = 3 * sum(word.text[0].isupper() for word in words) > 2 * len(words)
        for word in words:
            if word.text[0].islower():
                plain[word.lemma] += 1
            elif word.upos in ("PROPN", "NOUN", "ADJ") and len(word.text) > 1:
                is_telling = word.index > 0 and not is_title
                capitals[word.lemma] += is_telling or not wordnet.is_word(word.lemma)
    return frozenset(term for term, count in capitals.items() if count > plain[term])


def story_of(words: Sequence[Word], names: frozenset[str]) -> Story:
    """A unit vector, in which the opening of the text counts most."""
    weights: dict[str, dict[str, float]] = {kind: {} for kind in SHARES}
    for position, word in enumerate(words):
        for term in terms_of([word]):
            kind = "number" if word.upos == "NUM" else "name" if term in names else "word"
            kind = "date" if is_date(word) else kind
            weights[kind][term] = weights[kind].get(term, 0) + _OPENING / (_OPENING + position)
    story: dict[str, float] = {}
    for kind, counts in weights.items():
        ranked = sorted(((log1p(3 * n) * rarity(t), t) for t, n in counts.items()), reverse=True)
        length = sqrt(sum(weight**2 for weight, _ in ranked[:_STORY_TERMS]) / SHARES[kind])
        story |= {f"{kind} {term}": weight / length for weight, term in ranked[:_STORY_TERMS]}
    return story


def likeness(first: Story, second: Story) -> float:
    return sum(first[term] * second[term] for term in sorted(first.keys() & second.keys()))
