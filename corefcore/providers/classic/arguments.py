"""Entity mentions (Lu & Ng, 4.2.1) and the roles they play in events (4.2.2)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from corefcore.core.document import Annotation, Argument, Entity, label_key
from corefcore.language import participants
from corefcore.language.parse import Parse, Sentence, Word, span_of
from corefcore.language.phrases import phrase_structure
from corefcore.providers.classic.tagger import Tagger, as_items
from corefcore.providers.classic.word_features import entity_features
from corefcore.providers.linear import LinearModel
from corefcore.providers.protocols import Source

NO_ROLE = "None"
ENTITY_THRESHOLD = 0.45
_SYNTACTIC_ROLES = {
    "Agent": participants.agents,
    "Patient": participants.patients,
    "Place": participants.places,
    "Time": participants.times,
}


@dataclass(frozen=True, slots=True)
class Candidate:
    """An entity mention."""

    words: tuple[Word, ...]
    head: Word
    type: str


@dataclass(frozen=True)
class RoleClassifier:
    """`roles` lists those seen with each subtype. A role must beat `None` by `margin`."""

    model: LinearModel
    roles: Mapping[str, Sequence[str]]
    margin: float

    def role(self, sentence: Sentence, trigger: Word, subtype: str, candidate: Candidate) -> str:
        scores = self.model.scores(role_features(sentence, trigger, subtype, candidate))
        best = max(self.roles[label_key(subtype)], key=scores.__getitem__)
        return best if scores[best] - scores[NO_ROLE] > self.margin else NO_ROLE


@dataclass(frozen=True)
class Entities:
    tagger: Tagger

    @classmethod
    def load(cls, source: Source) -> Entities:
        return cls(Tagger(source.folder / "entities.crfsuite.gz"))

    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        entities = (
            Entity(span_of(sentence.words[s.first : s.last + 1]), s.label)
            for sentence in parse.sentences
            for s in self.tagger.tag(as_items(entity_features(sentence)), ENTITY_THRESHOLD)
        )
        return replace(annotation, entities=tuple(entities))


@dataclass(frozen=True)
class Arguments:
    classifier: RoleClassifier | None = None

    @classmethod
    def load(cls, source: Source) -> Arguments:
        model = LinearModel.load(source.folder / "roles.npz")
        return cls(RoleClassifier(model, source.entry["roles"], source.entry["margin"]))

    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        nearby, mentions = candidates_by_sentence(parse, annotation), []
        for m in annotation.mentions:
            head, by = parse.head_in(m.span), self.classifier
            found = (
                find_arguments(parse, head, m.subtype, nearby[head.sentence], by) if head else ()
            )
            mentions.append(replace(m, arguments=found))
        return replace(annotation, mentions=tuple(mentions))


def candidates_by_sentence(parse: Parse, annotation: Annotation) -> list[list[Candidate]]:
    found: list[list[Candidate]] = [[] for _ in parse.sentences]
    for entity in annotation.entities:
        if head := parse.head_in(entity.span):
            words = tuple(w for w in parse.words_in(entity.span) if w.sentence == head.sentence)
            found[head.sentence].append(Candidate(words, head, entity.type))
    return found


def argument_candidates(
    sentence: Sentence, trigger: Word, entities: Sequence[Candidate]
) -> list[Candidate]:
    """The sentence's entities, and any subject or object of the trigger that the CRF missed."""
    taken = {trigger, *(word for entity in entities for word in entity.words)}
    heads = participants.agents(sentence, trigger) + participants.patients(sentence, trigger)
    missed = [
        Candidate((head,), head, "PER" if participants.noun_class(head) == "noun.person" else "")
        for head in dict.fromkeys(heads)
        if head not in taken
    ]
    return [entity for entity in entities if entity.head is not trigger] + missed


def find_arguments(
    parse: Parse,
    trigger: Word,
    subtype: str,
    candidates: Sequence[Candidate],
    classifier: RoleClassifier | None,
) -> tuple[Argument, ...]:
    """By the classifier for a subtype it knows; else, and always for times, by syntax."""
    sentence = parse.sentences[trigger.sentence]
    found: list[tuple[str, Sequence[Word], str]] = []
    by_syntax = list(_SYNTACTIC_ROLES)
    if classifier and label_key(subtype) in classifier.roles:
        by_syntax = [] if "Time" in classifier.roles[label_key(subtype)] else ["Time"]
        for candidate in argument_candidates(sentence, trigger, candidates):
            role = classifier.role(sentence, trigger, subtype, candidate)
            if role != NO_ROLE:
                found.append((role, candidate.words, candidate.type))
    types = {candidate.head: candidate.type for candidate in candidates}
    for role in by_syntax:
        for head in _SYNTACTIC_ROLES[role](sentence, trigger):
            if role == "Time" or not participants.is_time(head):
                words = [w for w in sentence.core_phrase(head) if w is not trigger]
                found.append((role, words, types.get(head, "")))
    return tuple(
        Argument(role, span_of(words), span_of(words).text(parse.text), entity_type)
        for role, words, entity_type in found
    )


def role_features(
    sentence: Sentence, trigger: Word, subtype: str, candidate: Candidate
) -> list[str]:
    phrases = phrase_structure(sentence)
    head, subtype = candidate.head, label_key(subtype)
    arcs = sentence.dependency_path(head, trigger)
    path = "".join(arcs)
    features = [
        f"subtype={subtype}",
        f"type={candidate.type}",
        f"head={head.lemma}",
        f"subtype-head={subtype}|{head.lemma}",
        f"subtype-type={subtype}|{candidate.type}",
        f"trigger-pos={trigger.xpos}",
        f"expansion={phrases.expansion(trigger)}",
        f"phrase={phrases.phrase_type(trigger)}",
        f"tree-path={phrases.path(head, trigger)}",
        f"path={path}",
    ]
    for name, index in (
        ("left", candidate.words[0].index - 1),
        ("right", candidate.words[-1].index + 1),
        ("trigger-left", trigger.index - 1),
        ("trigger-right", trigger.index + 1),
    ):
        if 0 <= index < len(sentence.words):
            neighbour = sentence.words[index]
            features += [f"{name}={neighbour.lemma}", f"{name}={neighbour.lemma}|{neighbour.xpos}"]
    # Beyond the paper: a linear model needs the telling conjunctions spelled out.
    marker = sentence.marker(head)
    slot = next((r for r, find in _SYNTACTIC_ROLES.items() if head in find(sentence, trigger)), "")
    distance = min(abs(head.index - trigger.index).bit_length(), 5)
    return [
        *features,
        f"subtype-path={subtype}|{path}",
        f"type-path={candidate.type}|{path}|{marker}",
        f"slot={slot}",
        f"subtype-class={subtype}|{slot}|{participants.noun_class(head) or head.upos}",
        f"subtype-any-slot={subtype}|{slot}",
        f"subtype-slot={subtype}|{slot}|{candidate.type}",
        f"lemma-slot={trigger.lemma}|{slot}",
        f"marker={marker}|{candidate.type}|{min(len(arcs), 4)}",
        f"subtype-marker={subtype}|{marker}|{min(len(arcs), 3)}",
        f"arcs={min(len(arcs), 6)}",
        f"first-arc={arcs[:1]}|{min(len(arcs), 4)}",
        f"distance={distance}|{head.index < trigger.index}",
    ]
