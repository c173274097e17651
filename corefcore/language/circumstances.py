"""When and where an event happened, as its sentence says."""

from collections.abc import Callable, Collection, Iterator

from corefcore.language.noun_phrases import counted
from corefcore.language.parse import NOMINAL, Sentence, Word
from corefcore.language.participants import noun_class
from corefcore.language.slots import BLAMING, DOING, REPORTING, UNDERGOING, subjects

PLACE_MARKERS = frozenset(
    {"in", "at", "near", "outside", "inside", "off", "across", "throughout", "around", "along"}
    | {"aboard", "within", "on", "outside of", "close to", "next to"}
)
_WITHIN_CLAUSE = ("obj", "obl", "nmod", "nsubj", "appos", "flat", "conj", "compound")
_NOT_AT_ONCE = frozenset(
    {"come", "follow", "prompt", "lead", "raise", "draw", "mark", "remain", "make", "bring", "be"}
    | {"show", "mean", "become", "have", "plan", "plot", "order", "face", "await", "admit"}
)
_HITTING = frozenset(
    {"strike", "hit", "rock", "shake", "jolt", "rattle", "sweep", "batter", "ravage"}
)
_HAPPENING = _HITTING | {"happen", "occur", "erupt", "break", "kill", "centre", "center"}
_BLOWS = frozenset(
    {"attack", "blast", "explosion", "bombing", "shooting", "raid", "strike", "airstrike", "crash"}
    | {"accident", "fire", "blaze", "earthquake", "quake", "flood", "storm", "ambush", "clash"}
    | {"tremor", "temblor", "aftershock", "tsunami", "hurricane", "typhoon", "cyclone", "tornado"}
)
_AT_ANOTHER_TIME = ("later", "then", "earlier", "previously", "subsequently", "since", "now")
_AT_ONCE = frozenset({"begin", "start", "continue", "manage", "try", "leave", "find", "shoot"})


def circumstances(
    sentence: Sentence, head: Word, events: Collection[Word], fits: Callable[[Word], bool]
) -> list[Word]:
    """The words that `fit` in the trigger's clause, else in a clause of the same time and place.

    `events` are the heads of the sentence's triggers, whose own times and places stay theirs.
    """
    for host in (head, *_hosts(sentence, head)):
        if found := _nearest(sentence, host, events, fits):
            return found
    parent = sentence.parent(head)
    if head.upos not in NOMINAL or not parent or parent.lemma in BLAMING | REPORTING:
        return []
    # "Died after a fall on Friday": parsers give the verb what follows the noun.
    later = (word for word in _nearest(sentence, parent, events, fits) if word.index > head.index)
    return [
        word for word in later if not any(map(_parts, sentence.words[head.index + 1 : word.index]))
    ]


def _parts(word: Word) -> bool:
    return word.upos in ("VERB", "AUX", "SCONJ") or word.text == ","


def is_struck(sentence: Sentence, word: Word) -> bool:
    """As Italy is in “a quake struck Italy”."""
    verb = sentence.parent(word)
    if verb is None or word.relation != "obj" or verb.lemma not in _HITTING:
        return False
    return any(
        subject.lemma in _BLOWS
        for subject in subjects(sentence, verb) or [sentence.words[verb.head]]
    )


def _nearest(
    sentence: Sentence, host: Word, events: Collection[Word], fits: Callable[[Word], bool]
) -> list[Word]:
    """Breadth first through the host's noun phrases, on which parsers hang the verb's phrases."""
    level = [child for child in sentence.children(host) if child.relation != "conj"]
    if host.upos in NOMINAL and sentence.children(host, "cop"):
        level = [child for child in level if not child.relation.startswith("nsubj")]
    found = [word for word in level if fits(word)]
    found = [word for word in found if word.relation != "compound"] or found
    while level and not found:
        open_ = (word for word in level if _is_open(sentence, word, events))
        pairs = [(word, child) for word in open_ for child in sentence.children(word)]
        found = [c for word, c in pairs if (word in events or c.index > word.index) and fits(c)]
        found = [word for word in found if sentence.marker(word) not in ("of", "for", "from")]
        level = [child for _, child in pairs]
    return found


def _is_open(sentence: Sentence, word: Word, events: Collection[Word]) -> bool:
    is_noun = word.upos in (*NOMINAL, "NUM", "ADJ", "SYM")
    if not is_noun or not word.relation.startswith(_WITHIN_CLAUSE):
        return word.relation == "advmod"
    if word in events:  # "Monday's blast killed", "killed in a raid on Monday"
        parent = sentence.parent(word)
        causes = word.relation == "nsubj" and parent and parent.lemma not in _NOT_AT_ONCE
        return bool(causes) or sentence.marker(word) in ("in", "during", "at", "under", "by")
    return sentence.marker(word) not in ("after", "before", "since", "about", "accord to", "like")


def _hosts(sentence: Sentence, word: Word) -> Iterator[Word]:
    """The words whose time and place it shares, nearest first."""
    yield from (child for child in sentence.children(word) if _lends(sentence, word, child))
    while (parent := sentence.parent(word)) and _shares(sentence, word, parent):
        yield parent
        yield from (
            c for c in sentence.children(parent, "advcl") if _is_when(sentence, c) and c is not word
        )
        word = parent


def _is_when(sentence: Sentence, word: Word) -> bool:
    return any(child.lemma == "when" for child in sentence.children(word, "advmod", "mark"))


def _lends(sentence: Sentence, word: Word, child: Word) -> bool:
    """“Died when it sank”, “shot and killed”, “the quake that struck”, “pleaded guilty”."""
    if child.relation == "conj":
        return _together(sentence, word, child) and not _is_placed(sentence, word)
    if child.relation.startswith("acl") and word.upos in NOMINAL:
        return child.lemma in _HAPPENING or child.lemma in DOING
    if child.relation == "xcomp":
        return child.upos == "ADJ"
    return child.relation == "advcl" and _is_when(sentence, child)


def _together(sentence: Sentence, first: Word, second: Word) -> bool:
    """Whether two verbs joined by “and” tell of one occasion."""
    helpers = {child.lemma for child in sentence.children(second, "aux", "advmod", "cc")}
    if helpers & {"will", "would", "but", *_AT_ANOTHER_TIME}:
        return False
    if first.xpos == second.xpos == "VBN":  # five were killed and ten were hurt
        return True
    is_toll = {first.lemma, second.lemma} <= {"die", "kill", "injure", "wound", "hurt"}
    return is_toll or not sentence.children(second, "nsubj", "aux")


def _is_placed(sentence: Sentence, verb: Word) -> bool:
    """In “born in Lyon and died in 2000”, each verb has its own, and borrows none."""
    phrases = (c for c in sentence.children(verb, "obl") if sentence.marker(c) in ("", "in", "on"))
    return any(child.upos in ("PROPN", "NUM") for child in phrases)


def _shares(sentence: Sentence, word: Word, parent: Word) -> bool:
    relation, marker = word.relation, sentence.marker(word)
    adverbs = {child.lemma for child in sentence.children(word, "advmod")}
    has_subject = bool(sentence.children(word, "nsubj"))
    if not adverbs.isdisjoint(_AT_ANOTHER_TIME):
        return False
    if relation == "conj":
        return _together(sentence, parent, word) and not _is_placed(sentence, word)
    if word.upos in NOMINAL or relation == "csubj":
        return _noun_shares(sentence, word, parent)
    if relation == "advcl":
        is_bare = not marker and not has_subject
        return is_bare or "when" in adverbs or marker in ("as", "while", "when", "by")
    if relation == "acl" and word.xpos == "VBG" and not marker:  # a slip for the clause above
        return any(child.text == "," for child in sentence.children(word, "punct"))
    if relation == "acl:relcl" and parent.upos in NOMINAL:  # Monday's blast, which killed two
        return parent.lemma in _BLOWS
    return relation == "xcomp" and parent.lemma in _AT_ONCE


def _noun_shares(sentence: Sentence, noun: Word, parent: Word) -> bool:
    relation, marker = noun.relation, sentence.marker(noun)
    if relation == "compound":  # a shooting spree
        return parent.upos == "NOUN" and noun_class(parent) in ("noun.act", "noun.event")
    if parent.lemma == "be" and sentence.children(parent, "expl"):  # there was a fire
        return True
    if parent.lemma in _NOT_AT_ONCE - {"make", "have"} or parent.lemma in REPORTING - {"report"}:
        return False
    if relation in ("obj", "nsubj:pass"):
        # "The raid" may lie far back; "foiled a raid" does not.
        is_known = any(
            c.lemma not in ("a", "another") for c in sentence.children(noun, "det", "nmod:poss")
        )
        is_held = parent.lemma in DOING | UNDERGOING | {"schedule", "slate", "set"}
        return is_held or not (is_known or parent.lemma in BLAMING)
    if relation in ("nsubj", "csubj"):
        is_act = parent.upos == "VERB" and parent.lemma not in _NOT_AT_ONCE
        return is_act and not sentence.children(parent, "ccomp", "xcomp")
    if (parent.lemma, marker) == ("file", "for") or counted(sentence, parent) is noun:
        return True
    is_during = marker in ("in", "during", "at", "by", "amid", "under", "into")
    return relation.startswith(("obl", "nmod")) and is_during and parent.lemma not in BLAMING
