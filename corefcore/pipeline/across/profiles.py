"""What is kept of a document in order to compare it with others. It needs no other document."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import starmap
from math import log1p
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from corefcore.core.across import Place
from corefcore.core.dates import Period
from corefcore.core.document import UNTYPED, Annotation, Span, label_key
from corefcore.core.timing import Calendar
from corefcore.language import vectors, wordnet
from corefcore.language.events import Event
from corefcore.language.parse import NOMINAL, Sentence, Word
from corefcore.language.participants import is_date, is_time
from corefcore.pipeline.across.terms import Story, names_in, rarity, story_of, terms_of
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.network import WIDTH, Reading

SECTION = 160  # hoppers; a longer document is compared a section at a time
_NEAR = 4  # words on either side
_COMPANY = 30  # of the events in a sentence, so that a list does not cost its square
_SAYING = frozenset({"say", "tell", "report", "accord", "add", "state", "confirm"})

Halves = NDArray[np.float16]


class Bag(IntEnum):
    """The sets of terms that describe a hopper."""

    LEMMAS, FAMILY, SENSES = range(3)
    AGENTS, PATIENTS, PARTICIPANTS, NAMES, TIMES, PLACES, NUMBERS = range(3, 10)
    CLAUSE, NEAR, GOVERNOR, SENTENCE, SENTENCE_NAMES, SENTENCE_FIGURES, COMPANY = range(10, 17)


_BAGS = tuple(Bag)


@dataclass(frozen=True, slots=True)
class Telling:
    """One hopper, as conditions see it. `participants` has the terms of each, by its words.

    A `guessed` subtype is the model's, and its word has no second one, as “murder” has.
    """

    place: Place
    trigger: str
    subtype: str
    guessed: bool
    lemmas: frozenset[str]
    family: frozenset[str]
    synsets: frozenset[str]
    participants: Mapping[str, frozenset[str]]
    names: frozenset[str]
    places: frozenset[str]
    dates: frozenset[str]
    period: Period | None
    spans: frozenset[Span]


@dataclass(frozen=True, eq=False)
class Profile:
    """A document's hoppers, or a section of them. Each array has a row for each hopper.

    `entries` lists (index into `terms`, bag, hopper). With `settled`, a person or a corpus made
    the hoppers, so no two of them are one event.
    """

    document: str
    tellings: tuple[Telling, ...]
    story: Story
    names: frozenset[str]
    terms: NDArray[np.uint32]
    weights: NDArray[np.float32]
    entries: NDArray[np.int32]
    vectors: Mapping[str, Halves]
    traits: NDArray[np.float32]
    settled: bool = False

    @cached_property
    def masses(self) -> NDArray[np.float32]:
        """The weight of each bag of each hopper."""
        masses = np.zeros((len(Bag), len(self.tellings)), np.float32)
        np.add.at(masses, (self.entries[1], self.entries[2]), self.weights[self.entries[0]])
        return masses

    @cached_property
    def key(self) -> bytes:
        """Of all that the learned model reads."""
        arrays: list[Any] = [self.terms, self.entries, self.traits, *self.vectors.values()]
        return hashlib.blake2b(
            b"".join(array.tobytes() for array in arrays), digest_size=16
        ).digest()


def profiles_of(
    calendar: Calendar,
    annotation: Annotation,
    events: Sequence[Event],
    reading: Reading,
    heads: Heads,
    settled: bool,
    given: bool,
) -> list[Profile]:
    """`given` says that the mentions and their subtypes are not the model's."""
    if not events:
        return []
    by_id, parse = {event.mention.id: event for event in events}, events[0].parse
    hoppers = [[by_id[id_] for id_ in hopper] for hopper in annotation.hoppers]
    describer = _Describer(events, reading, heads, given)
    count = -(-len(hoppers) // SECTION)
    cuts = [len(hoppers) * n // count for n in range(count + 1)]
    starts = [0, *(hoppers[cut][0].sentence.start for cut in cuts[1:-1]), len(parse.text)]
    profiles = []
    for n in range(count):
        own = hoppers[cuts[n] : cuts[n + 1]]
        bags = [describer.bags(hopper) for hopper in own]
        words = [word for word in parse.words if starts[n] <= word.start < starts[n + 1]]
        profiles.append(
            Profile(
                calendar.document.id,
                tuple(describer.telling(calendar, *pair) for pair in zip(own, bags, strict=True)),
                story_of(words, describer.names),
                describer.names,
                *_indexed(bags, terms_of(words)),
                describer.vectors(own, bags),
                np.array(list(map(describer.traits, own)), np.float32),
                settled,
            )
        )
    return profiles


def _indexed(
    bags: Sequence[Sequence[frozenset[str]]], text: frozenset[str]
) -> tuple[Any, Any, Any]:
    """A profile's `terms`, `weights` and `entries`."""
    codes = {term: _code(term) for term in text.union(*(bag for own in bags for bag in own))}
    weights = {code: rarity(term) for term, code in codes.items()}
    index = {code: n for n, code in enumerate(sorted(weights))}
    terms = [index[codes[term]] for own in bags for bag in own for term in bag]
    cells = np.repeat(np.arange(len(bags) * len(Bag)), [len(bag) for own in bags for bag in own])
    entries = np.array([terms, cells % len(Bag), cells // len(Bag)], np.int32)
    return (
        np.array(list(index), np.uint32),
        np.array([weights[code] for code in index], np.float32),
        entries[:, np.lexsort(entries[::-1])],
    )


def _code(term: str) -> int:
    return crc32(term.encode(errors="replace"))


def _sentence_terms(sentence: Sentence) -> tuple[frozenset[str], frozenset[str]]:
    """All of them, and its numbers and dates."""
    figures = (word for word in sentence.words if word.upos == "NUM" or is_date(word))
    return terms_of(sentence.words), terms_of(figures)


class _Describer:
    def __init__(self, events: Sequence[Event], reading: Reading, heads: Heads, given: bool):
        parse, on_span = events[0].parse, Counter(event.mention.span for event in events)
        self._guessed = {e for e in events if not given and on_span[e.mention.span] == 1}
        self.names = names_in(parse)
        self._parse, self._reading, self._heads = parse, reading, heads
        self._repeats = Counter(event.head.lemma for event in events)
        self._company: dict[int, list[Event]] = {}
        for event in events:
            self._company.setdefault(event.sentence_index, []).append(event)
        self._participants = {event: self._participants_of(event) for event in events}
        self._in_sentence = {s: _sentence_terms(s) for s in {event.sentence for event in events}}

    def _phrase(self, *heads: Word) -> frozenset[str]:
        return terms_of(w for h in heads for w in self._parse.sentences[h.sentence].core_phrase(h))

    def _participants_of(self, event: Event) -> dict[Word, frozenset[str]]:
        """Each with the words that introduced it, which name what a pronoun stands for."""
        heads = [word for word in (*event.agents, *event.patients) if not is_time(word)]
        found = {head: self._phrase(head) for head in heads}
        for filler in event.fillers:
            if label_key(filler.argument.role) not in ("time", "place"):
                found[filler.head] = self._phrase(filler.head, filler.chain)
        return found

    def _in_role(self, event: Event, role: str) -> list[Word]:
        fillers = (f for f in event.fillers if label_key(f.argument.role) == role)
        return [word for filler in fillers for word in self._parse.words_in(filler.argument.span)]

    def _bags(self, event: Event) -> dict[Bag, Iterable[str]]:
        sentence, head, participants = event.sentence, event.head, self._participants[event]
        own, (whole, figures) = terms_of(event.words), self._in_sentence[sentence]
        clause = terms_of(event.clause).union(*participants.values())
        parent, company = sentence.parent(head), self._company[event.sentence_index]
        return {
            Bag.LEMMAS: {*event.lemmas, head.lemma},
            Bag.FAMILY: {*event.family, *own},
            Bag.SENSES: set().union(*starmap(wordnet.neighbourhood, event.readings)),
            Bag.AGENTS: (term for word in event.agents for term in participants.get(word, ())),
            Bag.PATIENTS: (term for word in event.patients for term in participants.get(word, ())),
            Bag.PARTICIPANTS: (term for terms in participants.values() for term in terms),
            Bag.NAMES: clause & self.names,
            Bag.TIMES: terms_of([*self._in_role(event, "time"), *filter(is_time, event.clause)]),
            Bag.PLACES: terms_of(self._in_role(event, "place")) | {p.lower() for p in event.places},
            Bag.NUMBERS: terms_of(word for word in event.clause if word.upos == "NUM"),
            Bag.CLAUSE: clause,
            Bag.NEAR: terms_of(sentence.words[max(0, head.index - _NEAR) : head.index + _NEAR + 1])
            - own,
            Bag.GOVERNOR: [parent.lemma] if parent else [],
            Bag.SENTENCE: whole - own,
            Bag.SENTENCE_NAMES: whole & self.names,
            Bag.SENTENCE_FIGURES: figures,
            Bag.COMPANY: [
                s for other in company[:_COMPANY] if other is not event for s in other.stems
            ],
        }

    def bags(self, hopper: Sequence[Event]) -> list[frozenset[str]]:
        each = list(map(self._bags, hopper))
        return [frozenset[str]().union(*[bags[kind] for bags in each]) for kind in _BAGS]

    def telling(
        self, calendar: Calendar, hopper: Sequence[Event], bags: Sequence[frozenset[str]]
    ) -> Telling:
        subtypes = Counter(e.mention.subtype for e in hopper if e.mention.subtype != UNTYPED)
        times = (w for event in hopper for w in (*self._in_role(event, "time"), *event.clause))
        return Telling(
            Place(calendar.document.id, hopper[0].mention.id),
            hopper[0].text,
            max(subtypes, key=subtypes.__getitem__, default=UNTYPED),
            self._guessed.issuperset(hopper),
            frozenset(lemma for event in hopper for lemma in event.lemmas),
            frozenset(word for event in hopper for word in event.family),
            frozenset(synset for event in hopper for synset in event.synsets),
            {
                " ".join(w.text for w in self._parse.sentences[h.sentence].core_phrase(h)): terms
                for event in hopper
                for h, terms in self._participants[event].items()
            },
            bags[Bag.NAMES] | (bags[Bag.PLACES] & self.names),
            bags[Bag.PLACES] & self.names,
            frozenset(word.lemma for word in times if is_date(word)),
            calendar.period(event.mention for event in hopper),
            frozenset(event.mention.span for event in hopper),
        )

    def vectors(
        self, hoppers: Sequence[Sequence[Event]], bags: Sequence[Sequence[frozenset[str]]]
    ) -> dict[str, Halves]:
        events, stretch = [event for hopper in hoppers for event in hopper], self._reading.stretch
        firsts = np.cumsum([0, *map(len, hoppers[:-1])])
        pooled = self._reading.pooled([stretch(event.mention.span) for event in events])
        sentences = [stretch(Span.of(e.sentence.start, e.sentence.end)) for e in events]
        of_mentions = {
            "context": pooled[:, : WIDTH // 2],
            "word": pooled[:, WIDTH // 2 :],
            "alike": self._heads.layer("alike", pooled),
            "sentence": self._reading.pooled(sentences)[:, : WIDTH // 2],
            "lemma": np.array([event.vector for event in events]),
        }
        found = {name: np.add.reduceat(_unit(rows), firsts) for name, rows in of_mentions.items()}
        for kind in (Bag.CLAUSE, Bag.SENTENCE):
            found[f"{kind.name.lower()} words"] = np.array(
                [vectors.mean_vector(sorted(own[kind])) for own in bags]
            )
        return {name: _unit(rows).astype(np.float16) for name, rows in found.items()}

    def traits(self, hopper: Sequence[Event]) -> list[float]:
        first = hopper[0]
        return [
            log1p(first.sentence_index) / 2,
            log1p(len(hopper) - 1),
            log1p(self._repeats[first.head.lemma] - 1),
            sum(event.head.upos in NOMINAL for event in hopper) / len(hopper),
            first.head.upos == "PRON",
            first.head.is_plural,
            any(event.head.relation == "root" for event in hopper),
            any(event.mention.realis == "Actual" for event in hopper),
            first.mention.realis == "Generic",
            first.head.lemma in _SAYING,
            rarity(first.head.lemma),
            len(first.words) > 1,
        ]


def _unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-6))
