"""Rules that find an instance of a collection of events."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial

from corefcore.core.document import UNTYPED, label_key
from corefcore.language import wordnet
from corefcore.language.events import Event, content_lemmas
from corefcore.language.parse import Word
from corefcore.pipeline.cues.cue import Cue

REACH = 6  # sentences between a collection and a member that picks from it
NEARBY = 12  # mentions
_PICKS = frozenset(
    {"first", "second", "third", "fourth", "fifth", "sixth", "last", "latest", "final", "other"}
    | {"another", "one", "recent", "worst", "earliest"}
)
_SERIES = frozenset({"series", "string", "spate", "wave", "run", "number", "round", "rash", "pair"})
_QUANTITIES = frozenset(
    {"several", "twin", "multiple", "separate", "both", "neither", "each", "dozen", "hundred"}
)
_EXAMPLE_MARKERS = ("include", "such as", "like", "among")
_SIMILAR = 0.55  # cosine of two triggers' vectors
_UNTYPED_KEY = label_key(UNTYPED)
_member = partial(Cue, "member")


def member_cues(events: Sequence[Event]) -> list[Cue]:
    """At most one collection for each mention: the one that the strongest rule finds."""
    collections = [event for event in events if event.is_noun and event.head.is_plural]
    cues = []
    for event in events:
        first, last = (
            bisect_left(collections, event.sentence_index + gap, key=lambda e: e.sentence_index)
            for gap in (-REACH, REACH + 1)
        )
        near = [other for other in collections[first:last] if other.head is not event.head]
        near.sort(key=lambda other: (other.index > event.index, abs(other.index - event.index)))
        found = (cue for rule in _RULES for cue in rule(event, near))
        if cue := next(found, None):
            cues.append(cue)
    taken = {cue.child for cue in cues}
    for collection in collections:
        told = [cue for cue in _told_one_by_one(collection, events) if cue.child not in taken]
        cues += told
        taken.update(cue.child for cue in told)
    return cues


def _told_one_by_one(collection: Event, events: Sequence[Event]) -> list[Cue]:
    """There were two sinkings. The Heron sank in May. The Tern capsized in June."""
    if not _is_counted(collection):
        return []
    verbs = [
        event
        for event in events[max(0, collection.index - NEARBY) : collection.index + NEARBY]
        if abs(event.sentence_index - collection.sentence_index) <= 2
        and not (event.is_noun or event.in_headline or event.numbers)
        and event.mention.realis == "Actual"
        and _alike(event, collection)
    ]
    details = {(event.dates, content_lemmas(event.agents + event.patients)) for event in verbs}
    evidence = f"one of {len(verbs)} separate accounts of the counted “{collection.text}”"
    return [_member(collection, v, "told singly", evidence) for v in verbs if len(details) > 1]


def _listed_as_example(event: Event, collections: list[Event]) -> Iterator[Cue]:
    """Several attacks, including a raid; the attacks included a raid."""
    sentence, word = event.sentence, event.head
    while word.relation == "conj":
        word = sentence.words[word.head]
    parent = sentence.parent(word)
    marker = sentence.marker(word)
    if parent and parent.lemma == "include" and word.relation == "obj":
        marker = "include"
    if any(sentence.marker(child) == "among" for child in sentence.children(word)):
        marker = "among"  # among them a theft
    if marker.startswith(_EXAMPLE_MARKERS) and event.is_noun:
        for other in collections:
            before = other.sentence is sentence and other.head.index < word.index
            if before and (other.head is parent or marker != "like") and _compatible(event, other):
                yield _member(other, event, "listed", f"given as an example of “{other.text}”")


def _placed_in_series(event: Event, collections: list[Event]) -> Iterator[Cue]:
    """The raid was the latest in a series of attacks; one of the attacks."""
    for other in collections if not event.head.is_plural else ():
        picker = _picker(other) if other.sentence is event.sentence else None
        if picker is None:
            continue
        sentence = other.sentence
        anchors = [*sentence.children(picker, "nsubj"), *list(sentence.ancestors(picker))[:2]]
        if picker is event.head or (event.head in anchors and _alike(event, other, loosely=True)):
            yield _member(other, event, "series", f"“{picker.text}” among the “{other.text}”")


def _picked_out(event: Event, collections: list[Event]) -> Iterator[Cue]:
    """Three bombings ... the first blast; the attacks ... Monday's attack."""
    if event.head.is_plural or not event.is_noun:
        return
    words = [event.head, *event.sentence.children(event.head, "amod", "det", "nummod")]
    pick = next((word.text for word in words if _picks(word)), None)
    for other in collections:
        if not _alike(event, other) or other.mention.realis == "Generic":
            continue
        if pick:
            yield _member(other, event, "picked", f"“{pick}” picks one of the “{other.text}”")
        elif other.index < event.index and _is_counted(other) and _is_particular(event):
            yield _member(other, event, "instance", f"one of the counted “{other.text}”")


_RULES = (_listed_as_example, _placed_in_series, _picked_out)


def _picks(word: Word) -> bool:
    return word.text.lower() in _PICKS or word.xpos == "JJS"


def _picker(collection: Event) -> Word | None:
    """The word that picks from a collection: "one" of the attacks, the "latest" in a series."""
    sentence, word = collection.sentence, collection.head
    if sentence.marker(word) == "among":
        return word
    while sentence.marker(word) in ("of", "in") and (parent := sentence.parent(word)):
        if _picks(parent) or any(map(_picks, sentence.children(parent, "amod"))):
            return parent
        if parent.lemma == "part" and word is not collection.head:
            return parent
        if parent.lemma not in _SERIES:
            return None
        word = parent
    return None


def _is_counted(collection: Event) -> bool:
    sentence, head = collection.sentence, collection.head
    parent = sentence.parent(head)
    quantified = not _QUANTITIES.isdisjoint({collection.determiner, *collection.modifiers})
    in_series = parent is not None and parent.lemma in _SERIES | _QUANTITIES
    return quantified or in_series or bool(sentence.children(head, "nummod"))


def _is_particular(event: Event) -> bool:
    """It has a place, date or modifier of its own to tell it from its fellows."""
    return bool(event.dates or event.places or event.modifiers or event.determiner in ("a", "'s"))


def _compatible(event: Event, collection: Event) -> bool:
    keys = {event.subtype_key, collection.subtype_key}
    return len(keys - {_UNTYPED_KEY}) <= 1


def _alike(event: Event, collection: Event, loosely: bool = False) -> bool:
    """Whether the event could be of the kind that the collection names."""
    if not _compatible(event, collection):
        return False
    if loosely and (event.is_noun or event.subtype_key == collection.subtype_key):
        return True
    return bool(
        event.subtype_key == collection.subtype_key != _UNTYPED_KEY
        or event.stems & collection.family
        or event.synsets & collection.synsets
        or event.lexicon_subtypes & collection.lexicon_subtypes
        or collection.synsets.intersection(wordnet.lineage(*event.readings[0]))
        or event.vector.dot(collection.vector) > _SIMILAR
    )
