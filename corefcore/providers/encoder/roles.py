"""Arguments: syntax settles the obvious ones, and a scorer the rest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from corefcore.core.document import Annotation, Argument, Mention, label_key
from corefcore.core.ontology import rich_ere
from corefcore.core.timing import TIME
from corefcore.language.noun_phrases import names_a_post
from corefcore.language.parse import Parse, Sentence, Word, span_of
from corefcore.language.slots import CORE, Slot
from corefcore.providers.encoder.network import Network
from corefcore.providers.encoder.role_candidates import Candidate, Option, Scene, scenes
from corefcore.providers.encoder.role_frames import PLACE, can_play, has_frame
from corefcore.providers.encoder.role_scorer import NO_ROLE, RoleScorer, pair_vectors, role_features
from corefcore.providers.protocols import Source

SCORER = "role-scorer.npz"
LEAST_TO_VETO = 50  # examples of a subtype's role, before the scorer may overrule syntax
Odds = Mapping[str, float]
Choice = tuple[str, Candidate]


class Question(NamedTuple):
    """Which role, if any, does each option play in this mention?"""

    mention: Mention
    scene: Scene
    trigger: Word
    options: Sequence[Option]

    def features(self) -> list[list[str]]:
        taken = frozenset(option.role for option in self.options if option.role)
        sentence, subtype = self.scene.sentence, self.mention.subtype
        return [role_features(sentence, self.trigger, subtype, o, taken) for o in self.options]


@dataclass(frozen=True)
class EncoderRoles:
    """`roles` counts, for each subtype, the examples of each role that the scorer learned.

    It adds a role whose probability is above `threshold`, and drops one of syntax's below `veto`.
    """

    network: Network
    scorer: RoleScorer
    roles: Mapping[str, Mapping[str, int]]
    threshold: float
    veto: float

    @classmethod
    def load(cls, source: Source) -> EncoderRoles:
        settings = (source.entry[name] for name in ("roles", "threshold", "veto"))
        return cls(Network.of(source), RoleScorer.load(source.folder / SCORER), *settings)

    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        known = Annotation(tuple(map(self._in_own_terms, annotation.mentions)))
        asked = questions(parse, replace(known, entities=annotation.entities))
        found = {q.mention.id: self.arguments(parse, q, self.odds(parse, q)) for q in asked}
        mentions = (replace(m, arguments=found.get(m.id, ())) for m in annotation.mentions)
        return replace(annotation, mentions=tuple(mentions))

    def _in_own_terms(self, mention: Mention) -> Mention:
        """A given mention may have ACE's or KAIROS's name for its subtype."""
        if label_key(mention.subtype) in self.roles:
            return mention
        return replace(mention, subtype=rich_ere().subtype_for(mention.subtype) or mention.subtype)

    def odds(self, parse: Parse, question: Question) -> list[Odds]:
        """For each option, of the roles that were learned for the subtype."""
        known = self.roles.get(label_key(question.mention.subtype))
        if not known or not question.options:
            return [{} for _ in question.options]
        vectors = pair_vectors(self.network.reading(parse), question.trigger, question.options)
        columns = [self.scorer.labels.index(role) for role in (*known, NO_ROLE)]
        table = self.scorer.probabilities(vectors, question.features())[:, columns]
        table /= table.sum(1, keepdims=True) + 1e-12
        return [dict(zip(known, row, strict=False)) for row in table.tolist()]

    def arguments(
        self, parse: Parse, question: Question, odds: Sequence[Odds]
    ) -> tuple[Argument, ...]:
        subtype, scene = question.mention.subtype, question.scene
        scored = list(zip(question.options, odds, strict=True))
        ruled = [(o.role, o.candidate) for o, own in scored if self._stands(subtype, o, own)]
        ruled.sort(key=lambda choice: (choice[1].words[0].index, -len(choice[1].words)))
        kept: list[Choice] = []
        for role, candidate in (*ruled, *self._additions(subtype, scored, ruled)):
            if role in (PLACE, "Origin", "Destination"):
                candidate = replace(candidate, words=scene.located(candidate))
            if not any(_repeats(scene.sentence, (role, candidate), old) for old in kept):
                kept.append((role, candidate))
        kept.sort(key=lambda choice: choice[1].words[0].index)
        return tuple(_written(parse, *choice) for choice in _joined(scene.sentence, kept))

    def _stands(self, subtype: str, option: Option, odds: Odds) -> bool:
        """Whether the role that syntax gives is kept."""
        if not option.role or not odds:
            return bool(option.role)
        if not has_frame(subtype):  # a corpus with subtypes of its own has its own roles
            return odds.get(option.role, float(option.role == TIME)) > self.veto
        is_doubtful = option.slot not in (*CORE, Slot.OWNER) and option.role not in (PLACE, TIME)
        is_known = self.roles[label_key(subtype)].get(option.role, 0) >= LEAST_TO_VETO
        return not (is_doubtful and is_known and sum(odds.values()) < self.veto)

    def _additions(
        self, subtype: str, scored: Sequence[tuple[Option, Odds]], ruled: Sequence[Choice]
    ) -> Iterator[Choice]:
        """Surest first. In Rich ERE, only for a role that syntax left open."""
        roles, taken = {role for role, _ in ruled}, {candidate for _, candidate in ruled}
        likeliest = ((max(own, key=own.__getitem__), own, o.candidate) for o, own in scored if own)
        for role, own, candidate in sorted(likeliest, key=lambda each: -each[1][each[0]]):
            fits = not has_frame(subtype) or (role not in roles and can_play(candidate.kind, role))
            if own[role] > self.threshold and candidate not in taken and fits:
                yield role, candidate


def questions(parse: Parse, annotation: Annotation) -> Iterator[Question]:
    for scene in scenes(parse, annotation):
        for number, trigger in enumerate(scene.triggers):
            yield Question(trigger.mention, scene, trigger.head, list(scene.options(number)))


def _repeats(sentence: Sentence, new: Choice, old: Choice) -> bool:
    """A phrase inside another of its role says nothing more, and nor does its apposition."""
    pairs = ((new[1].top, old[1].top), (old[1].top, new[1].top))
    apposed = any(a.relation == "appos" and sentence.parent(a) is b for a, b in pairs)
    return new[0] == old[0] and (apposed or not set(new[1].words).isdisjoint(old[1].words))


def _joined(sentence: Sentence, found: Sequence[Choice]) -> list[Choice]:
    joined: list[Choice] = []
    for role, new in found:
        if joined and joined[-1][0] == role and _are_one(sentence, joined[-1][1], new):
            first = joined.pop()[1].words[0]
            new = replace(new, words=sentence.words[first.index : new.words[-1].index + 1])
        joined.append((role, new))
    return joined


def _are_one(sentence: Sentence, old: Candidate, new: Candidate) -> bool:
    """“US military”, “23 Somali and Yemeni men”, “founder and chairman Bill Lee”."""
    between = [word.text for word in sentence.words[old.words[-1].index + 1 : new.words[0].index]]
    if between != ["and"]:
        return not between and old.top.relation.startswith(("compound", "amod"))
    if old.top.xpos in ("JJ", "NNP") and new.top.xpos == "NNS":
        return old.words[0].upos == "NUM"
    is_named = new.words[-1].upos == "PROPN" and old.words[-1] is old.top
    return is_named and _is_title(sentence, old) and _is_title(sentence, new)


def _is_title(sentence: Sentence, candidate: Candidate) -> bool:
    top = candidate.top
    is_bare = not top.is_plural and not sentence.children(top, "det", "nmod:poss", "nummod")
    return is_bare and any(map(names_a_post, candidate.words))


def _written(parse: Parse, role: str, candidate: Candidate) -> Argument:
    head = candidate.head if candidate.head in candidate.words else candidate.top
    span = span_of(candidate.words)
    return Argument(role, span, span.text(parse.text), candidate.type, span_of([head]))
