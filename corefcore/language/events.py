"""An event mention together with what the parse says of it: what conditions look at."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from corefcore.core.dates import Period
from corefcore.core.document import Annotation, Argument, Mention, label_key
from corefcore.core.timing import Calendar
from corefcore.language import participants, vectors, wordnet
from corefcore.language.chains import Chains, modifiers
from corefcore.language.lexicon import Hit, lexicon_hits
from corefcore.language.parse import NOMINAL, Parse, Sentence, Word

MENTIONS_COMPARED = 6  # of each hopper
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "NUM"})
_CLAUSES = ("ccomp", "advcl", "acl", "parataxis", "conj", "appos", "punct")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DIGITS = {word: str(value) for value, word in enumerate(_NUMBER_WORDS, 1)}


@dataclass(frozen=True, slots=True)
class Filler:
    """An argument with its head word and the first word of its entity chain."""

    argument: Argument
    head: Word
    chain: Word
    modifiers: frozenset[str]


@dataclass(frozen=True, eq=False)
class Event:
    """`index` is the mention's place in text order."""

    index: int
    mention: Mention
    parse: Parse
    sentence: Sentence
    words: Sequence[Word]
    head: Word
    chain: Word
    fillers: tuple[Filler, ...]
    calendar: Calendar | None = None

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @cached_property
    def lemma(self) -> str:
        """Of the trigger's content words and particle."""
        kept = (w for w in self.words if w.upos in _CONTENT or w.relation == "compound:prt")
        return " ".join(word.lemma for word in kept) or self.head.lemma

    @cached_property
    def subtype_key(self) -> str:
        return label_key(self.mention.subtype)

    @property
    def sentence_index(self) -> int:
        return self.head.sentence

    @cached_property
    def in_headline(self) -> bool:
        return self.parse.layout.in_headline(self.head.start)

    @property
    def in_lead(self) -> bool:
        return self.sentence_index == self.parse.lead

    @property
    def is_noun(self) -> bool:
        return self.head.upos in NOMINAL

    @cached_property
    def readings(self) -> tuple[tuple[str, str], ...]:
        """Lemma and WordNet part of speech. A headline's word may be a noun or a verb."""
        pos, text = wordnet.POS.get(self.head.upos, "n"), self.head.text.lower()
        found = [(self.lemma if wordnet.synsets(self.lemma, pos) else self.head.lemma, pos)]
        if self.in_headline or pos == "a":
            found += [(verb, "v") for verb in wordnet.verb_forms(text)]
        if self.in_headline:
            found.append((self.head.lemma, "n"))
        return tuple(dict.fromkeys(found))

    @cached_property
    def lemmas(self) -> frozenset[str]:
        """`lemma`, and any other that a headline's word could have."""
        doubtful = self.in_headline and len(self.words) == 1
        return frozenset([self.lemma, *(lemma for lemma, _ in self.readings if doubtful)])

    @cached_property
    def synsets(self) -> frozenset[str]:
        return frozenset(s for reading in self.readings for s in wordnet.synsets(*reading))

    @cached_property
    def hypernyms(self) -> frozenset[str]:
        """Of the first sense."""
        return frozenset(s for reading in self.readings for s in wordnet.lineage(*reading)[1:2])

    @cached_property
    def stems(self) -> frozenset[str]:
        """The head's lemma and the verbs it could be a form of: bombing and bomb."""
        return frozenset([self.head.lemma, *wordnet.verb_forms(self.head.text.lower())])

    @cached_property
    def family(self) -> frozenset[str]:
        """`stems` and their derivations: die and death."""
        return self.stems.union(*map(wordnet.derivations, self.stems))

    @cached_property
    def lexicon_hits(self) -> list[Hit]:
        hits = lexicon_hits(self.sentence, self.in_headline)
        return [
            hit for w in self.words if w.sentence == self.head.sentence for hit in hits[w.index]
        ]

    @cached_property
    def lexicon_subtypes(self) -> frozenset[str]:
        return frozenset(hit.subtype for hit in self.lexicon_hits if hit.strength == "sure")

    @cached_property
    def modifiers(self) -> frozenset[str]:
        return modifiers(self.sentence, self.head)

    @cached_property
    def determiner(self) -> str:
        """Its lemma; `'s` for a possessor."""
        found = self.sentence.children(self.head, "det", "nmod:poss")
        return "" if not found else found[0].lemma if found[0].relation != "nmod:poss" else "'s"

    @cached_property
    def clause(self) -> tuple[Word, ...]:
        """The words that depend on the trigger, short of other clauses."""
        found, waiting = [], [self.head]
        while waiting:
            children = self.sentence.children(waiting.pop())
            children = [child for child in children if not child.relation.startswith(_CLAUSES)]
            found += children
            waiting += children
        found += [w for w in self.agents + self.patients if w not in found]
        return tuple(found)

    @cached_property
    def agents(self) -> list[Word]:
        return participants.agents(self.sentence, self.head)

    @cached_property
    def patients(self) -> list[Word]:
        return participants.patients(self.sentence, self.head)

    @cached_property
    def numbers(self) -> frozenset[str]:
        """How many it affected: "killed three guards"."""
        counts = (
            count
            for patient in self.patients
            for count in (patient, *self.sentence.children(patient, "nummod"))
            if count.upos == "NUM" and not participants.is_date(count)
        )
        return frozenset(_DIGITS.get(count.lemma, count.lemma) for count in counts)

    @cached_property
    def dates(self) -> frozenset[str]:
        return frozenset(word.text for word in self.clause if participants.is_date(word))

    @cached_property
    def period(self) -> Period | None:
        """The days that its Time arguments name."""
        return self.calendar.period([self.mention]) if self.calendar else None

    @cached_property
    def places(self) -> frozenset[str]:
        heads = participants.places(self.sentence, self.head)
        words = (word for head in heads for word in self.sentence.core_phrase(head))
        return frozenset(word.text for word in words if word.upos == "PROPN")

    @cached_property
    def vector(self) -> vectors.Vector:
        return vectors.mean_vector([self.head.lemma, self.head.text.lower()])


@dataclass(frozen=True, eq=False)
class Node:
    """A hopper: its events in text order."""

    events: Sequence[Event]

    @property
    def first(self) -> Event:
        return self.events[0]


def closest_mentions(parent: Node, child: Node) -> tuple[Event, Event]:
    if len(parent.events) == len(child.events) == 1:
        return parent.first, child.first
    pairs = ((p, c) for p in parent.events for c in child.events[:MENTIONS_COMPARED])
    return min(
        pairs,
        key=lambda pair: (
            abs(pair[0].sentence_index - pair[1].sentence_index),
            abs(pair[0].index - pair[1].index),
        ),
    )


def content_lemmas(words: Sequence[Word]) -> frozenset[str]:
    return frozenset(_DIGITS.get(w.lemma, w.lemma) for w in words if w.upos in _CONTENT)


def events_of(
    parse: Parse,
    annotation: Annotation,
    chains: Chains | None = None,
    calendar: Calendar | None = None,
) -> tuple[Event, ...]:
    """Without `chains`, every word is a chain of its own."""
    chain = chains.chain if chains else lambda word: word
    mentions = enumerate(annotation.in_text_order)
    return tuple(_event(n, m, parse, chain, calendar) for n, m in mentions)


def _event(
    index: int,
    mention: Mention,
    parse: Parse,
    chain: Callable[[Word], Word],
    calendar: Calendar | None,
) -> Event:
    head = parse.head_in(mention.span)
    if head is None:  # the mention lies in markup or a web address, which were not parsed
        span, number = mention.span, parse.sentence_at(mention.span.start)
        text = span.text(parse.text).strip() or "_"
        head = Word(number, 0, span.start, span.end, text, text.lower(), "X", "FW", -1, "root")
        return Event(index, mention, parse, Sentence((head,)), (head,), head, head, ())
    fillers = tuple(
        Filler(argument, word, chain(word), modifiers(parse.sentences[word.sentence], word))
        for argument in mention.arguments
        if (word := parse.head_in(argument.head or argument.span))
    )
    sentence, words = parse.sentences[head.sentence], parse.words_in(mention.span)
    return Event(index, mention, parse, sentence, words, head, chain(head), fillers, calendar)
