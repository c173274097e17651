"""A participant's whole phrase, and the word in it that says what it is."""

import re
from collections.abc import Sequence
from itertools import pairwise

from corefcore.language import wordnet
from corefcore.language.parse import NOMINAL, Sentence, Word
from corefcore.language.participants import is_time, noun_class

Phrase = tuple[Word, ...]

_BEFORE = ("det", "amod", "compound", "nummod", "nmod", "flat", "advmod", "goeswith")
_AFTER = ("flat", "compound", "nummod", "goeswith")
_LOOSE_ENDS = frozenset({"of", "and", "or", "&", "-", ",", "amid"})
_QUOTES = frozenset({'"', "“", "”", "``", "''"})
_LONGEST_DATELINE = 16  # words
_AMOUNTS = frozenset(
    {"dozen", "hundred", "thousand", "million", "score", "ten", "number", "group", "series", "pair"}
    | {"couple", "handful", "lot", "total", "crowd", "band", "gang", "string", "wave", "majority"}
    | {"some", "many", "most", "several", "all", "both", "none", "few", "each", "half", "one"}
    | {"spate", "bunch", "load", "ton", "tonne", "kg", "kilo", "kilogram"}
)
# In "accused the mayor of fraud", the fraud is the verb's.
TELLING_OF = frozenset(
    {"accuse", "convict", "acquit", "suspect", "clear", "notify", "inform", "warn", "rob", "strip"}
)


def whole_phrase(sentence: Sentence, word: Word) -> Phrase:
    """“At least 12 soldiers”, “the Gulf of Aden”: no preposition before it, no clause after."""
    word = name_head(sentence, word)
    return sentence.words[_first(sentence, word) : _last(sentence, word) + 1]


def tidied(sentence: Sentence, words: Phrase) -> Phrase:
    """With no loose end, and with the other half of a pair of quotation marks that it cuts."""
    first, last = words[0].index, words[-1].index
    while first < last and sentence.words[first].text in _LOOSE_ENDS:
        first += 1
    while first < last and sentence.words[last].text in _LOOSE_ENDS:
        last -= 1
    if sum(word.text in _QUOTES for word in sentence.words[first : last + 1]) % 2:
        if text_at(sentence, last + 1) in _QUOTES:
            last += 1
        elif text_at(sentence, first - 1) in _QUOTES:
            first -= 1
    return sentence.words[first : last + 1]


def verb_phrase(sentence: Sentence, verb: Word) -> Phrase:
    """A verb with its object: “selling stolen cars”."""
    objects = (word for word in sentence.children(verb, "obj") if word.index > verb.index)
    last = max((_last(sentence, word) for word in objects), default=verb.index)
    return sentence.words[verb.index : last + 1]


def top_of(sentence: Sentence, words: Sequence[Word]) -> Word:
    """The word that joins a phrase to its sentence: nearest the root, the last of equals."""
    content = [word for word in words if word.upos not in ("PUNCT", "DET", "ADP", "PART")]
    nearest = min(reversed(content or words), key=lambda word: depth(sentence, word))
    return name_head(sentence, nearest)


def depth(sentence: Sentence, word: Word) -> int:
    return sum(1 for _ in sentence.ancestors(word))


def name_head(sentence: Sentence, word: Word) -> Word:
    """The word from which the rest of its name hangs."""
    while word.relation == "flat" and (parent := sentence.parent(word)):
        word = parent
    return word


def counted(sentence: Sentence, word: Word) -> Word:
    """“People” for the “dozens” of “dozens of people”; any other word is itself."""
    if word.upos == "NUM" or word.lemma in _AMOUNTS or word.lemma[:-1] in _AMOUNTS:
        for child in sentence.children(word, "nmod", "obl"):
            if sentence.marker(child) == "of" and child.upos in NOMINAL:
                return counted(sentence, child)
    return word


def with_amount(sentence: Sentence, word: Word) -> Word:
    """The reverse of `counted`."""
    while (parent := sentence.parent(word)) and counted(sentence, parent) is counted(
        sentence, word
    ):
        word = parent
    return word


def with_conjuncts(sentence: Sentence, word: Word) -> list[Word]:
    """Those that share its place in the clause: no verb, and none with its own preposition."""
    hosts = dict.fromkeys([word, counted(sentence, word)])  # dozens of men and two boys
    conjuncts = (c for host in hosts for c in sentence.children(host, "conj"))
    joined = (c for c in conjuncts if c.upos in (*NOMINAL, "NUM", "ADJ"))
    own = sentence.marker(word)
    plain = (c for c in joined if not sentence.children(c, "nsubj", "cop"))
    others = (c for c in plain if word.upos != "PROPN" or not _only_describes(sentence, c))
    return [word, *(c for c in others if sentence.marker(c) in ("", own))]


def _only_describes(sentence: Sentence, word: Word) -> bool:
    """The “coach” of “Ann Lee, a player and coach”."""
    specified = sentence.children(word, "det", "nmod:poss", "nummod", "flat", "appos")
    return word.xpos == "NN" and noun_class(word) == "noun.person" and not specified


def names_a_post(word: Word) -> bool:
    """“Chairman” or “reporter”, but not “Smith”, whom WordNet knows too."""
    kinds = {"leader.n.01", "professional.n.01", "communicator.n.01", "creator.n.02"}
    senses = wordnet.lineage(word.lemma, "n")
    return bool(senses) and senses[0].startswith(f"{word.lemma}.") and not kinds.isdisjoint(senses)


def story_start(sentence: Sentence) -> int:
    """The index of the first word after a dateline such as “KABUL, May 3 (Reuters) -”."""
    words = sentence.words[:_LONGEST_DATELINE]
    if len(words[0].text) > 2 and words[0].text.isupper():
        for word, after in pairwise(words):
            if re.fullmatch(r"[-–—]+", word.text) and (word.text != "-" or word.end < after.start):
                return after.index
            if word.text.islower():
                break
    return 0


def text_at(sentence: Sentence, index: int) -> str:
    return sentence.words[index].text if 0 <= index < len(sentence.words) else ""


def _start(sentence: Sentence, word: Word) -> int:
    """Where its subtree begins."""
    while (children := sentence.children(word)) and children[0].index < word.index:
        word = children[0]
    return word.index


def _first(sentence: Sentence, word: Word) -> int:
    words = sentence.words
    before = (c for c in sentence.children(word, *_BEFORE) if c.index < word.index)
    modifiers = [c for c in before if c.lemma not in ("also", "then", "not", "where", "when")]
    if word.upos == "SYM":  # "fined the bank $5" is two phrases
        modifiers = [c for c in modifiers if c.relation not in ("compound", "det")]
    first = min((_start(sentence, c) for c in modifiers), default=word.index)
    markers = (c.index for c in sentence.children(word, "case", "cop", "mark"))
    first = max([first, *(index + 1 for index in markers if index < word.index)])
    while first < word.index and words[first].upos in ("PUNCT", "CCONJ"):
        first += 1
    while first and words[first - 1].end == words[first].start:  # parsers break up "32-year-old"
        if not re.fullmatch(r"[\w.]*-?", words[first - 1].text):
            break
        first -= 1
    story = story_start(sentence)
    return max(first, story) if word.index >= story else first


def _last(sentence: Sentence, word: Word) -> int:
    words, last = sentence.words, word.index
    for child in sentence.children(word):
        if child.index > last and not is_time(child) and _follows(sentence, word, child, last):
            last = _last(sentence, child)
    # A name right after a title or a first name is its own, wherever the parser put it.
    is_person = noun_class(word) == "noun.person" or word.upos == "PROPN"
    while is_person and last + 1 < len(words) and words[last].upos in ("NOUN", "PROPN"):
        name = words[last + 1]
        has_own_place = name.relation.startswith(("obj", "obl", "nsubj")) or name.head > last + 4
        if name.upos != "PROPN" or is_time(name) or has_own_place or word.relation == "iobj":
            break
        last += 1
    return last


def _follows(sentence: Sentence, word: Word, child: Word, last: int) -> bool:
    """Whether the child belongs to the phrase that so far ends at `last`."""
    start, marker = _start(sentence, child), sentence.marker(child)
    if child.relation.startswith(_AFTER):
        return start <= last + 2
    names = word.upos == child.upos == "PROPN"
    if child.relation == "appos":
        if text_at(sentence, last + 1) == ",":  # the mayor, Ann Lee
            return word.upos == "NOUN" and child.upos == "PROPN" and start <= last + 2
        return start == last + 1 and sentence.words[start].upos != "PUNCT"
    if start != last + 1 or sentence.words[start].text == ",":
        return False
    if child.relation == "conj":  # the Academy of Arts and Sciences
        return names and sentence.marker(word) == "of" and sentence.words[word.head].upos == "PROPN"
    verb = sentence.parent(word)
    is_the_verbs = (
        verb and word.relation == "obj" and verb.lemma in TELLING_OF and child.upos == "NOUN"
    )
    return child.relation == "nmod" and (
        (marker == "for" and names) or (marker == "of" and not is_the_verbs)
    )
