"""WordNet 3.0, from a table that loads in a fraction of NLTK's time and needs no download."""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache

from corefcore.support.locations import MODELS

TABLE_FILE = MODELS / "words" / "wordnet.tsv.gz"
POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a"}
_PARTICIPANT_CLASSES = ("noun.person", "noun.artifact", "noun.animal", "noun.plant")
_IRREGULAR = {"fled": "flee", "shook": "shake", "slew": "slay"}  # which the lemmatiser misses


@cache
def _lines() -> list[str]:
    """Searched in place, since a dict of them would take a fifth of the app's start to build."""
    return sorted(gzip.decompress(TABLE_FILE.read_bytes()).decode().split("\n"))


@lru_cache(maxsize=65536)
def _column(key: str, column: int) -> tuple[str, ...]:
    lines = _lines()
    own, *columns = lines[bisect_left(lines, f"{key}\t", hi=len(lines) - 1)].split("\t")
    return tuple(columns[column].split()) if own == key else ()


def synsets(lemma: str, pos: str) -> tuple[str, ...]:
    """Names such as `attack.n.01`, commonest sense first. `pos` is n, v or a."""
    return _column(f"{lemma.replace(' ', '_')}/{pos}", 0)


def hypernyms(synset: str) -> tuple[str, ...]:
    return _column(synset, 1)


def word_class(synset: str) -> str:
    """The lexicographer file, such as `noun.event`."""
    return _column(synset, 0)[0]


@lru_cache(maxsize=65536)
def lineage(lemma: str, pos: str) -> tuple[str, ...]:
    """The first sense, its hypernym, that one's hypernym, and so on to the top."""
    chain = list(synsets(lemma, pos)[:1])
    while chain and (parents := hypernyms(chain[-1])) and parents[0] not in chain:
        chain.append(parents[0])
    return tuple(chain)


@lru_cache(maxsize=65536)
def classes(lemma: str, pos: str) -> tuple[str, ...]:
    """The class of each sense, commonest first."""
    return tuple(word_class(synset) for synset in synsets(lemma, pos))


@lru_cache(maxsize=65536)
def derivations(lemma: str) -> frozenset[str]:
    """Words of the same family, less those for people and things: die and death, not bomber."""
    related = {word for pos in "nva" for word in _column(f"{lemma.replace(' ', '_')}/{pos}", 1)}
    return frozenset(
        word
        for word in related
        if synsets(word, "v") or next(iter(classes(word, "n")), "") not in _PARTICIPANT_CLASSES
    )


@lru_cache(maxsize=65536)
def neighbourhood(lemma: str, pos: str) -> frozenset[str]:
    """A word's commonest senses and their hypernyms, with those of the verbs in its family."""
    senses = list(synsets(lemma, pos)[:5])
    senses += [sense for word in sorted(derivations(lemma)) for sense in synsets(word, "v")[:2]]
    return frozenset(senses).union(*map(hypernyms, senses))


@lru_cache(maxsize=65536)
def verb_forms(word: str) -> tuple[str, ...]:
    """The verbs that a word could be a form of, whatever the tagger took it for."""
    endings = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ing", ""), ("ing", "e"),
               ("ed", ""), ("ed", "e"), ("ied", "y"))  # fmt: skip
    stems = [word.removesuffix(end) + add for end, add in endings if word.endswith(end)]
    stems += [stem[:-1] for stem in stems[1:] if len(stem) > 3 and stem[-1] == stem[-2]]
    return tuple(dict.fromkeys(stem for stem in stems if len(stem) > 2 and synsets(stem, "v")))


def checked_lemma(lemma: str, verb: str) -> str:
    """A lemmatiser can make up a word, such as “drow” for “drowned”; WordNet then knows better."""
    lemma = _IRREGULAR.get(verb, lemma)
    return lemma if synsets(lemma, "v") else next(iter(verb_forms(verb)), lemma)


def is_word(word: str) -> bool:
    """Roughly: regular plurals and verb forms count."""
    return bool(verb_forms(word)) or any(synsets(w, pos) for w in (word, word[:-1]) for pos in "na")
