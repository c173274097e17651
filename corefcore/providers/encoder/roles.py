"""Arguments: syntax proposes, and the role network weighs that with the encoder's vectors."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from corefcore.core.document import UNTYPED, Annotation, Argument, Mention, label_key
from corefcore.core.ontology import rich_ere
from corefcore.core.timing import TIME
from corefcore.language.noun_phrases import names_a_post, tidied
from corefcore.language.parse import Parse, Sentence, span_of
from corefcore.providers.encoder.entities import rows_of
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.network import Network
from corefcore.providers.encoder.role_candidates import Candidate, Question, scenes
from corefcore.providers.encoder.role_frames import PLACE
from corefcore.providers.encoder.role_network import NO_ROLE, Judgement, RoleNetwork
from corefcore.providers.encoder.words import Vectors
from corefcore.providers.protocols import Source

LAYER = "roles"
LEAST_PROBABILITY, SCORE_SCALE = 1e-3, 3  # which bring the scores into the range of the vectors
Odds = Mapping[str, float]
Choice = tuple[str, Candidate]


class Asked(NamedTuple):
    """The question's mention has a subtype that the network knows; `subtype` is its own key."""

    question: Question
    subtype: str
    judgement: Judgement


@dataclass(frozen=True)
class EncoderRoles:
    """A model fitted on a user's corpus has `heads` too, for the `roles` of each of its subtypes.

    Those roles have their `own_threshold`. `like` gives a subtype of the user's own the one of
    Rich ERE that it is most like.
    """

    network: Network
    judge: RoleNetwork
    threshold: float
    roles: Mapping[str, Sequence[str]]
    like: Mapping[str, str]
    own_threshold: float
    heads: Heads | None

    @classmethod
    def load(cls, source: Source) -> EncoderRoles:
        entry = source.entry
        heads = Heads.load(source) if "heads" in entry else None
        fitted = (entry.get("roles", {}), entry.get("like", {}), entry.get("own_threshold", 0))
        return cls(Network.of(source), RoleNetwork.of(source), entry["threshold"], *fitted, heads)

    @property
    def labels(self) -> list[str]:
        """The outputs of `heads`."""
        return sorted({NO_ROLE, *(role for own in self.roles.values() for role in own)})

    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        found = {
            asked.question.mention.id: self.arguments(parse, asked, self.odds(parse, asked))
            for asked in self.ask(parse, annotation)
        }
        mentions = (replace(m, arguments=found.get(m.id, ())) for m in annotation.mentions)
        return replace(annotation, mentions=tuple(mentions))

    def ask(self, parse: Parse, annotation: Annotation) -> Iterator[Asked]:
        known = tuple(map(self._in_own_terms, annotation.mentions))
        reading = self.network.reading(parse)
        for scene in scenes(parse, Annotation(known, entities=annotation.entities)):
            questions = scene.questions()
            judgements = self.judge.judgements(reading, questions)
            for question, judgement in zip(questions, judgements, strict=True):
                subtype = annotation.by_id[question.mention.id].subtype
                yield Asked(question, label_key(subtype), judgement)

    def _in_own_terms(self, mention: Mention) -> Mention:
        """A given mention may have ACE's or KAIROS's name for its subtype, or a user's."""
        like = self.like.get(label_key(mention.subtype), UNTYPED)
        return replace(mention, subtype=rich_ere().subtype_for(mention.subtype) or like)

    def odds(self, parse: Parse, asked: Asked) -> list[Odds]:
        """For each option, of the roles that the subtype has."""
        roles = self.judge.roles[label_key(asked.question.mention.subtype)]
        bundled = _among(asked.judgement.probabilities, self.judge.labels, roles)
        if not self.heads or asked.subtype not in self.roles:
            return bundled
        table = self.heads.probabilities(LAYER, self.inputs(parse, asked))
        own = _among(table, self.labels, self.roles[asked.subtype])
        # Dates need times, which few corpora label.
        return [{TIME: old.get(TIME, 0), **new} for old, new in zip(bundled, own, strict=True)]

    def inputs(self, parse: Parse, asked: Asked) -> Vectors:
        """Of `heads`: the network's score for each label, its vector, the word, the subtype."""
        reading, options = self.network.reading(parse), asked.question.options
        words = reading.vectors[rows_of(reading, [option.candidate.head for option in options])]
        subtype = np.tile([asked.subtype == name for name in sorted(self.roles)], (len(options), 1))
        probabilities, vectors = asked.judgement
        scores = np.log(probabilities + LEAST_PROBABILITY) / SCORE_SCALE
        return np.hstack([scores, vectors, words, 3 * subtype], dtype=np.float32)

    def arguments(self, parse: Parse, asked: Asked, odds: Sequence[Odds]) -> tuple[Argument, ...]:
        question, fitted = asked.question, self.roles.get(asked.subtype, ())
        likeliest = ((max(own, key=own.__getitem__), own) for own in odds)
        choices = [
            (role, _in_role(question, role, option.candidate))
            for option, (role, own) in zip(question.options, likeliest, strict=True)
            if own[role] > (self.own_threshold if role in fitted else self.threshold)
        ]
        choices.sort(key=lambda choice: (choice[1].words[0].index, -len(choice[1].words)))
        sentence, kept = question.scene.sentence, list[Choice]()
        for choice in choices:
            if not any(_repeats(sentence, choice, old) for old in kept):
                kept.append(choice)
        return tuple(_written(parse, *choice) for choice in _joined(sentence, kept))


def _in_role(question: Question, role: str, candidate: Candidate) -> Candidate:
    is_place = role in (PLACE, "Origin", "Destination")
    words = question.scene.located(candidate) if is_place else candidate.words
    if words[0] is question.trigger and words[1:]:  # parsers err on “police fired tear gas”
        words = words[1:]
    return replace(candidate, words=words)


def _among(table: Vectors, labels: Sequence[str], roles: Sequence[str]) -> list[Odds]:
    """The probabilities of these roles, given that no other is possible."""
    table = table[:, [labels.index(role) for role in (*roles, NO_ROLE)]] + 1e-12
    table /= table.sum(1, keepdims=True)
    return [dict(zip(roles, row, strict=False)) for row in table.tolist()]


def _repeats(sentence: Sentence, new: Choice, old: Choice) -> bool:
    """A phrase inside another of its role adds nothing; nor does its apposition, or an echo."""
    pairs = ((new[1].top, old[1].top), (old[1].top, new[1].top))
    apposed = any(a.relation == "appos" and sentence.parent(a) is b for a, b in pairs)
    echoes = [word.text for word in new[1].words] == [word.text for word in old[1].words]
    overlaps = not set(new[1].words).isdisjoint(old[1].words)
    return new[0] == old[0] and (apposed or echoes or overlaps)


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
    span = span_of(tidied(parse.sentences[head.sentence], candidate.words))
    return Argument(role, span, span.text(parse.text), candidate.type, span_of([head]))
