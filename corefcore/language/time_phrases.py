"""A sentence's dates and times of day."""

import re
from bisect import bisect_left
from itertools import accumulate

from corefcore.core.dates import CLOCK, MONTH, WEEKDAY, YEAR
from corefcore.language.noun_phrases import Phrase, depth, story_start
from corefcore.language.parse import Sentence, Word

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
    r"(?<![^ ])(?:(?:since|until|till|before|after|by|between) "
    r"(?!(?:last )?\w+ ['’]s ))?(?!on |in )"  # "after Monday's march" dates the march
    rf"{_PIECE}(?: (?:(?:on|at|of|in|to|and|until) )?{_PIECE})*",
    re.I,
)


def time_phrases(sentence: Sentence) -> dict[Word, Phrase]:
    """Every date and time of day, by its head. They are found by their words, as parsers err."""
    words, found = sentence.words, {}
    starts = [0, *accumulate(len(word.text) + 1 for word in words)]
    for match in _TIME.finditer(" ".join(word.text for word in words)):
        phrase = words[bisect_left(starts, match.start()) : bisect_left(starts, match.end())]
        if not phrase:  # inside one token that holds spaces
            continue
        head = min(phrase, key=lambda word: (depth(sentence, word), word.upos == "PUNCT"))
        is_told = head.index >= story_start(sentence)
        if is_told and (len(phrase) > 1 or _is_time_alone(sentence, head)):
            found[head] = phrase
    return found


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
