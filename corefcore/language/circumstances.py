"""When and where an event happened, as its sentence says."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator
from itertools import accumulate

from corefcore.core.dates import CLOCK, MONTH, WEEKDAY, YEAR
from corefcore.language.noun_phrases import Phrase, counted, depth, story_start
from corefcore.language.parse import NOMINAL, Sentence, Word
from corefcore.language.participants import noun_class
from corefcore.language.slots import BLAMING, DOING, REPORTING, UNDERGOING, subjects

_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?\b"
_DASH = r" ?[-/.] ?"
_DAYS = rf"{_DAY}(?:(?: ?[-–] ?| and | to ){_DAY})?"
_NAMED = r"(?=(?-i:[A-Z]))"
_MONTH = rf"(?:{_NAMED}|(?<=\bin )){MONTH}(?: \.(?= \d))?"
_PART = r"(?:morning|afternoon|evening|night)"
_UNIT = r"(?:minute|hour|day|week|fortnight|month|year|decade|century)"
_SEASON = r"(?:weekend|season|spring|summer|autumn|fall|winter)"
_AMOUNT = (
    r"(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:a )?few|several)"
)
_PIECES = (
    rf"\d{{4}}{_DASH}\d\d?{_DASH}\d\d?|\d\d?{_DASH}\d\d?{_DASH}(?:\d\d){{1,2}}",
    rf"(?:{_NAMED}{WEEKDAY} (?:, )?)?"
    rf"(?:(?:the )?{_DAYS} (?:of )?{_MONTH}|{_MONTH} (?:the )?{_DAYS})(?: (?:, )?{YEAR})?",
    rf"(?:(?:last|next|this) )?(?:(?=\w+day){WEEKDAY}(?: {_PART})?|{_MONTH})",
    rf"(?:the )?(?:early |late )?(?:1[5-9]|20)\d0 ?'?s|{YEAR}(?: ?[-–] ?{YEAR})?",
    rf"(?:yesterday|today|tomorrow)(?: {_PART})?|tonight|overnight",
    rf"(?:last|next|this|that|(?:this|the) (?:past|last|next|following|previous|same))"
    rf" (?:{_PART}|{_UNIT}|{_SEASON})",
    rf"(?:{_AMOUNT} )?{_UNIT}s? (?:ago|earlier|later)",
    rf"(?:{CLOCK})(?: ?[ap] ?\.? ?m\b(?: ?\.)?)?(?: local time| (?-i:[A-Z]{{1,3}}T|UTC))?",
    rf"the (?:early hours|{_PART}|weekend|summer|winter)|dawn|dusk|noon|midday|midnight",
    r"(?:christmas|new year ?['’]s) (?:day|eve)",
)
_PIECE = (
    r"(?:(?:early|late|earlier|later|about|around|mid ?-?|the (?:end|start|beginning) of) ?)?"
    rf"(?:(?:on|in) )?(?:{'|'.join(_PIECES)})(?![^ ])"
)
_TIME = re.compile(
    r"(?<![^ ])(?:(?:since|until|till|before|after|by|between) )?(?!on |in )"
    rf"{_PIECE}(?: (?:(?:on|at|of|in|to|and|until) )?{_PIECE})*",
    re.I,
)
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


def time_phrases(sentence: Sentence) -> dict[Word, Phrase]:
    """Every date and time of day, by its head. They are found by their words, as parsers err."""
    words, found = sentence.words, {}
    starts = [0, *accumulate(len(word.text) + 1 for word in words)]
    for match in _TIME.finditer(" ".join(word.text for word in words)):
        phrase = words[bisect_left(starts, match.start()) : bisect_left(starts, match.end())]
        head = min(phrase, key=lambda word: (depth(sentence, word), word.upos == "PUNCT"))
        is_told = head.index >= story_start(sentence)
        if is_told and (len(phrase) > 1 or _is_time_alone(sentence, head)):
            found[head] = phrase
    return found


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


def _is_time_alone(sentence: Sentence, word: Word) -> bool:
    """Not “2000 soldiers”, “Theresa May”, “the Sunday Times” or “May I”."""
    parent = sentence.parent(word)
    if word.text.isdigit():
        counts = parent and word.relation == "nummod" and parent.is_plural
        return not (parent and counts and not sentence.children(parent, "det", "nmod:poss"))
    if word.upos in ("AUX", "VERB") or word.relation == "flat":
        return False
    if word.relation == "compound":
        return not (parent and parent.upos == "PROPN")
    is_month = re.fullmatch(MONTH, word.text, re.I)
    return not is_month or sentence.marker(word) not in ("", "by", "to", "with")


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
    if word.upos not in (*NOMINAL, "NUM", "ADJ", "SYM") or not word.relation.startswith(
        _WITHIN_CLAUSE
    ):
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
