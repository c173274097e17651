"""What the parse says of a mention pair that the encoder tends to miss.

Each sign gives a line of evidence where it applies, and else nothing.
"""

from collections.abc import Callable, Sequence
from itertools import product

from corefcore.core.document import UNTYPED
from corefcore.language.events import Event, content_lemmas
from corefcore.language.parse import Word
from corefcore.support.wording import some_of


def signs(first: Event, second: Event) -> dict[str, str]:
    return {name: sign(first, second) for name, sign in _SIGNS.items()}


def _conjoined(first: Event, second: Event) -> str:
    joined = first.sentence is second.sentence and second.head.head == first.head.index
    return "one is listed after the other" * (joined and second.head.relation == "conj")


def _refers_back(_: Event, second: Event) -> str:
    definite = second.is_noun and second.determiner in ("the", "this", "that", "'s")
    refers = definite and second.mention.subtype != UNTYPED and not second.head.is_plural
    return f"“{second.text}” is definite, so it refers back" * refers


def _introduces(_: Event, second: Event) -> str:
    is_new = second.is_noun and second.determiner == "a" and not second.in_lead
    return f"“{second.text}” is indefinite, as a new event is" * is_new


def _shared_words(first: Event, second: Event) -> str:
    shared = content_lemmas(first.clause) & content_lemmas(second.clause)
    words = dict.fromkeys(f"“{word.text}”" for word in second.clause if word.lemma in shared)
    apart = first.sentence is not second.sentence
    return f"both speak of {some_of(list(words))}" if words and apart else ""


def _unlike(first: Event, second: Event, one: Sequence[Word], two: Sequence[Word]) -> str:
    """The two participants, where both are spelled out and have no word in common."""
    phrases = [
        [part for w in words if w.upos != "PRON" for part in (w, *event.sentence.core_phrase(w))]
        for event, words in ((first, one), (second, two))
    ]
    own, other = map(content_lemmas, phrases)
    if own and other and own.isdisjoint(other):
        return f"one concerns “{phrases[0][0].text}” and the other “{phrases[1][0].text}”"
    return ""


def _other_names(first: Event, second: Event) -> str:
    for sides in ((first.agents, second.agents), (first.patients, second.patients)):
        one, two = ([word for word in side if word.upos == "PROPN"] for side in sides)
        if said := _unlike(first, second, one, two):
            return said
    return ""


def _one_more(first: Event, second: Event) -> str:
    """As in “arrested the owner” and “also arrested his foreman”."""
    adverbs = {word.lemma for word in second.sentence.children(second.head, "advmod")}
    goes_on = adverbs & {"also", "then", "again", "later"} and not first.is_noun
    return _unlike(first, second, first.patients, second.patients) if goes_on else ""


def _same_participant(first: Event, second: Event) -> str:
    for one, two in product(first.fillers, second.fillers):
        role = one.argument.role
        same = one.chain is two.chain and one.head is not two.head
        if same and role == two.argument.role and role not in ("Time", "Place"):
            return f"both have the {role} “{one.argument.text}”"
    return ""


def _unrelated_verbs(first: Event, second: Event) -> str:
    """With no subtype in common either, as “wrecked” and “collapsed”."""
    if first.is_noun or second.is_noun or first.in_headline or first.mention.subtype != UNTYPED:
        return ""
    related = first.family & second.stems or first.synsets & second.synsets
    return "" if related else "the verbs are unrelated"


def _other_realis(first: Event, second: Event) -> str:
    one, two = first.mention.realis, second.mention.realis
    return f"one is {one} and the other {two}" * (one != two)


_SIGNS: dict[str, Callable[[Event, Event], str]] = {
    "conjoined": _conjoined,
    "one sentence": lambda a, b: "they are in one sentence" * (a.sentence is b.sentence),
    "refers back": _refers_back,
    "introduces": _introduces,
    "same sense": lambda a, b: "the words can mean the same" * bool(a.synsets & b.synsets),
    "same modifier": lambda a, b: "they share a modifier" * bool(a.modifiers & b.modifiers),
    "shared words": _shared_words,
    "same participant": _same_participant,
    "unrelated verbs": _unrelated_verbs,
    "other names": _other_names,
    "one more": _one_more,
    "other realis": _other_realis,
    "own date": lambda a, b: (
        "the later one has a date of its own"
        * (bool(b.dates) and not b.in_lead and a.dates.isdisjoint(b.dates))
    ),
}
