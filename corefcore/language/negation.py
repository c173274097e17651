"""Whether a sentence says outright that something did not happen."""

from corefcore.language.parse import NOMINAL, Sentence, Word

_NEGATIONS = frozenset({"not", "never", "n't"})
_NONE = frozenset({"nobody", "nothing", "none", "neither", "noone"})


def is_denied(sentence: Sentence, word: Word) -> bool:
    """As in “it never sank”, “nobody was killed”, “no arrests” and “they hurt no one”."""
    if word.upos in NOMINAL:
        return _is_none(sentence, word)
    for child in sentence.children(word, "advmod"):
        after = sentence.words[child.index + 1 : child.index + 2]
        if child.lemma in _NEGATIONS and not any(w.lemma in ("only", "just") for w in after):
            until = (sentence.marker(c) == "until" for c in sentence.children(word))
            return not any(until)  # "not found until Monday" was found
    stated = sentence.children(word, "nsubj", "obj")
    parent = sentence.parent(word)
    if parent and word.relation == "conj" and not sentence.children(word, "nsubj", "aux"):
        stated = [*stated, *sentence.children(parent, "nsubj")]
    return any(_is_none(sentence, other) for other in stated)


def _is_none(sentence: Sentence, word: Word) -> bool:
    determiners = (child.lemma for child in sentence.children(word, "det", "cc:preconj"))
    return word.lemma in _NONE or any(lemma in ("no", "neither") for lemma in determiners)
