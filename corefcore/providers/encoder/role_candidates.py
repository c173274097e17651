"""The phrases that could be an event's arguments, and the role that syntax gives each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from corefcore.core.document import Annotation, Mention, label_key
from corefcore.core.timing import TIME
from corefcore.language.circumstances import PLACE_MARKERS, circumstances, is_struck
from corefcore.language.noun_phrases import (
    Phrase,
    counted,
    story_start,
    text_at,
    top_of,
    verb_phrase,
    whole_phrase,
    with_conjuncts,
)
from corefcore.language.parse import NOMINAL, Parse, Sentence, Word
from corefcore.language.slots import CORE, Slot, antecedent, slots, speakers
from corefcore.language.time_phrases import time_phrases
from corefcore.language.wordnet import classes
from corefcore.providers.encoder.role_frames import PLACE, Kind, has_frame, kind_of, role_for

REACH = 40  # words on either side of a trigger
_SHARED_ROLES = ("Entity", "Attacker")  # "met with", "clashed with"
_ACTIONS = frozenset({"noun.act", "noun.event", "noun.communication", "noun.process"})
_MILITARY = ("airstrike", "airstrikes", "invasion", "offensive")
_NO_CRIMES = ("suspicion", "charge", "count", "bail", "parole", "behalf")


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """`top` joins the phrase to its clause; `head` says what it is: “dozens” of “people”."""

    words: Phrase
    top: Word
    head: Word
    type: str
    kind: Kind


@dataclass(frozen=True, slots=True, eq=False)
class Option:
    """A candidate for one trigger, with its slot and the role that syntax gives it, if any."""

    candidate: Candidate
    slot: str
    role: str
    elsewhere: frozenset[str]  # its roles in the sentence's other events


class Trigger(NamedTuple):
    mention: Mention
    head: Word
    words: Sequence[Word]


class Question(NamedTuple):
    """Which role, if any, does each option play in this mention?"""

    mention: Mention
    scene: Scene
    trigger: Word
    options: Sequence[Option]


class Scene:
    """One sentence with its triggers, and its entities' words and types by their `top`."""

    def __init__(self, sentence: Sentence, triggers: Sequence[Trigger]) -> None:
        self.sentence, self.triggers = sentence, triggers
        self.entities: dict[Word, tuple[Phrase, str]] = {}
        self.events = {trigger.head for trigger in triggers}
        self.times = time_phrases(sentence)

    @cached_property
    def candidates(self) -> dict[Word, Candidate]:
        """By their `top`."""
        found = {w: Candidate(words, w, w, "", Kind.DURATION) for w, words in self.times.items()}
        taken = {word for phrase in self.times.values() for word in phrase}
        for word in self.sentence.words[story_start(self.sentence) :]:
            if word not in taken and self._is_top(word):
                found[word] = candidate = self._candidate(word)
                taken.add(candidate.head)
        return found

    def _candidate(self, top: Word) -> Candidate:
        if top not in self.entities and _names_a_deed(self.sentence, top):
            return Candidate(verb_phrase(self.sentence, top), top, top, "", Kind.EVENT)
        head = counted(self.sentence, top)
        words, type_ = self.entities.get(top) or (whole_phrase(self.sentence, top), "")
        type_ = self.entities.get(head, (words, type_))[1]
        is_event = head in self.events and head.upos in NOMINAL and not type_
        return Candidate(words, top, head, type_, Kind.EVENT if is_event else kind_of(head, type_))

    def _is_top(self, word: Word) -> bool:
        sentence, is_noun = self.sentence, word.upos in (*NOMINAL, "NUM", "SYM")
        around = {text_at(sentence, word.index + step) for step in (-1, 1)}
        is_age = word.text.isdigit() and around <= {",", "(", ")"}
        if is_age or antecedent(sentence, word) is not word or word.relation in ("flat", "expl"):
            return False
        if word in self.entities:
            return word.upos not in ("ADP", "PUNCT") and not self._is_inside_a_name(word)
        if word.relation.startswith(("compound", "nummod")):
            return is_noun and sentence.parent(word) in self.events
        is_argument = word.relation.startswith(("nsubj", "obj", "iobj"))
        is_argument = is_argument and word.upos in ("ADJ", "DET")
        return is_noun or is_argument or _names_a_deed(sentence, word)

    def _is_inside_a_name(self, word: Word) -> bool:
        """As “Supreme” is in “the Supreme Court”."""
        name = self.sentence.parent(word)
        if name is None or name in self.events or word.relation not in ("compound", "amod"):
            return False
        is_next = name.index == word.index + 1 and name.upos == "PROPN"
        return is_next and self.entities[word][1] == self.entities.get(name, ((), ""))[1]

    @cached_property
    def _grammar(self) -> list[tuple[dict[Word, str], dict[Word, str]]]:
        """For each trigger, the words' slots and their roles."""
        filled = [slots(self.sentence, trigger.head, trigger.words) for trigger in self.triggers]
        return [(own, self._roles(t, own)) for t, own in zip(self.triggers, filled, strict=True)]

    def questions(self) -> list[Question]:
        """One for each trigger that has an option."""
        asked = (
            Question(trigger.mention, self, trigger.head, list(self._options(number)))
            for number, trigger in enumerate(self.triggers)
        )
        return [question for question in asked if question.options]

    def _options(self, number: int) -> Iterator[Option]:
        """Of one of the triggers. Those who only report the event are none."""
        sentence, trigger, (filled, roles) = (
            self.sentence,
            self.triggers[number],
            self._grammar[number],
        )
        head = trigger.head
        times = circumstances(sentence, head, self.events, self.times.__contains__)
        roles = roles | dict.fromkeys(times, TIME)
        if not {"Origin", "Destination"} & set(roles.values()):
            roles |= dict.fromkeys(self._places(trigger, roles), PLACE)
        others = [own for n, (_, own) in enumerate(self._grammar) if n != number]
        barred = {*trigger.words, *(speakers(sentence, head) - filled.keys())}
        for word, candidate in self.candidates.items():
            if word not in barred and abs(word.index - head.index) <= REACH:
                elsewhere = frozenset(own[word] for own in others if word in own)
                yield Option(candidate, filled.get(word, ""), roles.get(word, ""), elsewhere)

    def _roles(self, trigger: Trigger, filled: Mapping[Word, str]) -> dict[Word, str]:
        """What the subject or object is, no other phrase is: “attacked a bus on the bridge”."""
        is_sole = Slot.OBJECT not in filled.values()
        roles = {
            word: _role(trigger, self.candidates[word], slot, is_sole and slot == Slot.SUBJECT)
            for word, slot in filled.items()
            if word in self.candidates and word not in self.times
        }
        core = {role for word, role in roles.items() if filled[word] in CORE} - {*_SHARED_ROLES}
        return {
            word: role
            for word, role in roles.items()
            if role and (filled[word] in (*CORE, "with", "to") or role not in core)
        }

    def _places(self, trigger: Trigger, roles: Mapping[Word, str]) -> list[Word]:
        sentence, head = self.sentence, trigger.head

        def fits(word: Word) -> bool:
            is_term = word.lemma in ("prison", "jail") and "Sentence" in trigger.mention.subtype
            return word not in roles and not is_term and self._says_where(word)

        found = circumstances(sentence, head, self.events, fits)
        where = any(child.lemma == "where" for child in sentence.children(head, "advmod", "mark"))
        if not found and where:  # the town where they met
            before = (word for word in reversed(sentence.words[: head.index]))
            found = [w for w in before if self._is_place(w) and self._precedes_where(w)][:1]
        others = (each for word in found for each in with_conjuncts(sentence, word)[1:])
        return [*found, *filter(self._is_place, others)]

    def _says_where(self, word: Word) -> bool:
        candidate, marker = self.candidates.get(word), self.sentence.marker(word)
        if candidate is None or word in self.events or word in self.times:
            return False
        if word.relation == "compound":  # the Boston bombing
            is_named = word.upos == "PROPN" and self.sentence.parent(word) in self.events
            return is_named and self._is_place(word)
        is_name = candidate.head.upos == "PROPN" and not candidate.type
        if is_struck(self.sentence, word):
            return is_name or self._is_place(word)
        return marker in PLACE_MARKERS and bool(
            candidate.kind & (Kind.PLACE | Kind.VEHICLE)
            or (is_name and marker in ("in", "near", "outside"))
            or (candidate.kind & Kind.GROUP and marker in ("at", "outside", "inside", "near"))
        )

    def _precedes_where(self, word: Word) -> bool:
        last = self.candidates[word].words[-1].index
        return "where" in (text_at(self.sentence, last + step) for step in (1, 2))

    def _is_place(self, word: Word) -> bool:
        return word in self.candidates and bool(self.candidates[word].kind & Kind.PLACE)

    def located(self, place: Candidate) -> Phrase:
        """With the places that it lies in: “a market in Goma, Congo”."""
        sentence, end = self.sentence, place.words[-1].index + 1
        joint = text_at(sentence, end)
        for word, outer in self.candidates.items():
            is_name = joint in ("in", "near") and word.upos == "PROPN" and word not in self.times
            if outer.words[0].index == end + 1 and (is_name or outer.kind & Kind.PLACE):
                hangs = place.top in sentence.ancestors(word) and word.relation != "conj"
                is_region = joint == "," and outer.head.upos == "PROPN" and hangs
                if is_region or joint in ("in", "near", "outside", "off", "at", "on"):
                    return (*place.words, sentence.words[end], *self.located(outer))
        return place.words


def _role(trigger: Trigger, candidate: Candidate, slot: str, is_sole: bool) -> str:
    word, kind, subtype = candidate.head, candidate.kind, trigger.mention.subtype
    is_site = slot in (Slot.MODIFIER, "at") and kind & Kind.PLACE and word.upos != "ADJ"
    is_force = slot == Slot.MODIFIER and (word.text.isupper() or trigger.head.lemma in _MILITARY)
    if is_site and not is_force and not label_key(subtype).startswith(("movement", "personnel")):
        return ""  # the Boston bombing, but the Israeli raid
    is_speaker = word.upos in NOMINAL and candidate.type
    if slot == Slot.MODIFIER and label_key(subtype).startswith("contact") and not is_speaker:
        return ""  # a police statement, but a presidential debate
    if not has_frame(subtype) and not _is_action(trigger.head):
        return ""
    role = role_for(subtype, trigger.head.lemma, slot, kind, is_sole)
    is_empty = role == "Crime" and word.lemma in _NO_CRIMES and len(candidate.words) < 3
    is_self = role in ("Target", "Instrument") and word.text.endswith(("self", "selves"))
    return "" if is_empty or is_self else role


def _names_a_deed(sentence: Sentence, word: Word) -> bool:
    """As a crime is named in “jailed for selling drugs”."""
    return word.xpos == "VBG" and sentence.marker(word) in ("for", "of", "with", "to")


def _is_action(word: Word) -> bool:
    """“The rescue of” has a patient; “the health of” and “a lawless sea” have none."""
    if word.upos in NOMINAL:
        return word.text.endswith("ing") or not _ACTIONS.isdisjoint(classes(word.lemma, "n")[:3])
    return word.upos != "ADJ" or word.relation not in ("amod", "xcomp")


def scenes(parse: Parse, annotation: Annotation) -> list[Scene]:
    """Of the sentences that hold a trigger."""
    triggers = defaultdict(list)
    for mention in annotation.mentions:
        if head := parse.head_in(mention.span):
            own = [word for word in parse.words_in(mention.span) if word.sentence == head.sentence]
            triggers[head.sentence].append(Trigger(mention, head, own))
    found = {number: Scene(parse.sentences[number], own) for number, own in triggers.items()}
    for entity in annotation.entities:
        words = parse.words_in(entity.span)
        if words and words[0].sentence == words[-1].sentence and words[0].sentence in found:
            scene = found[words[0].sentence]
            scene.entities.setdefault(top_of(scene.sentence, words), (tuple(words), entity.type))
    return list(found.values())
