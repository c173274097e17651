"""High-precision rules for subevents, from what one sentence says outright."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from corefcore.language import wordnet
from corefcore.language.events import Event
from corefcore.language.parse import Word
from corefcore.pipeline.cues.cue import Cue

_WITHIN = ("during", "as part of")
_HARM = frozenset(
    {"kill", "wound", "injure", "hurt", "die", "destroy", "damage", "shatter", "wreck", "flatten"}
    | {"collapse", "trap", "burn", "maim", "drown", "gut", "topple", "perish", "death", "injury"}
)
_HAPPENINGS = ("noun.act", "noun.event", "noun.phenomenon")


def subevent_cues(events: Sequence[Event]) -> Iterator[Cue]:
    at_word: dict[Word, list[Event]] = defaultdict(list)
    for event in events:
        at_word[event.head].append(event)
    for child in events:
        for rule in (_during, _harm_within, _result_clause, _harm_by):
            for word, name, evidence in rule(child):
                for parent in at_word.get(word, ()):
                    yield Cue(
                        "subevent", parent, child, name, evidence.format(child.text, parent.text)
                    )


Found = Iterator[tuple[Word, str, str]]


def _attached(event: Event, *markers: str) -> Iterator[Word]:
    """Nouns that these prepositions attach to the event, or to a verb it is joined with."""
    sentence, head = event.sentence, event.head
    joined = [head, *sentence.children(head, "conj")] if event.stems & _HARM else [head]
    for verb in joined:
        for noun in sentence.children(verb, "obl", "nmod"):
            if sentence.marker(noun) in markers:
                yield noun


def _during(child: Event) -> Found:
    if not child.sentence.children(child.head, "ccomp"):
        for word in _attached(child, *_WITHIN):
            yield word, "during", "“{}” happens during the “{}”"


def _harm_within(child: Event) -> Found:
    if child.stems & _HARM:
        for word in _attached(child, "in"):
            if any(name in _HAPPENINGS for name in wordnet.classes(word.lemma, "n")):
                yield word, "harm within", "“{}” in the “{}”"


def _result_clause(child: Event) -> Found:
    sentence, word = child.sentence, child.head
    if child.stems & _HARM and word.xpos == "VBG":
        while word.relation == "conj" and sentence.words[word.head].xpos == "VBG":
            word = sentence.words[word.head]
        if word.relation == "advcl" and word.head < word.index and not sentence.marker(word):
            # The parser often hangs such a clause on the nearest noun, or its participle.
            verbs = (w for w in sentence.ancestors(word) if w.upos == "VERB")
            for verb in sorted(verbs, key=lambda verb: verb.relation == "acl")[:1]:
                yield verb, "result clause", "“{}” tells the result of “{}”"


def _harm_by(child: Event) -> Found:
    if child.stems & _HARM and not child.is_noun:
        for word in child.agents:
            yield word, "harm done", "“{}” is what the “{}” did"
