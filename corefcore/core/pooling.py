"""A hopper's arguments taken together, and the names that pronouns stand for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from corefcore.core.document import Annotation, Argument, Entity, Mention, Span
from corefcore.support.wording import one_line

_PRONOUNS = frozenset(
    {"i", "me", "my", "myself", "we", "us", "our", "ourselves", "you", "your", "yourself"}
    | {"he", "him", "his", "himself", "she", "her", "herself", "it", "its", "itself"}
    | {"they", "them", "their", "themselves", "who", "whom", "whose", "which", "that"}
)
_ARTICLES = frozenset({"a", "an", "the"})


class Participant(NamedTuple):
    """One filler of a role. `chain` is its entity chain, if it has one."""

    name: str
    chain: str
    argument: Argument


class Cast:
    """Who is who in one annotation, by its entity chains."""

    def __init__(self, annotation: Annotation, text: str) -> None:
        self._text = text
        self._chain_at = {entity.span: entity.chain for entity in annotation.entities}
        self._named: dict[str, list[Entity]] = defaultdict(list)
        for entity in sorted(annotation.entities, key=lambda entity: entity.span):
            if entity.chain and not _is_pronoun(self._words(entity.span)):
                self._named[entity.chain].append(entity)

    def shown(self, argument: Argument) -> str:
        """Its words, and after a pronoun the name of its chain: “He (a man)”."""
        words, name = self._own(argument), self.name(argument)
        return words if name == words else f"{words} ({name})"

    def name(self, argument: Argument) -> str:
        """Its words; for a pronoun, its chain's first proper name, or else first phrase."""
        words = self._own(argument)
        mates = self._named.get(self._chain_at.get(argument.span, ""))
        if not mates or not _is_pronoun(words):
            return words
        names = [self._words(entity.span) for entity in mates]
        proper = (name for name in names if " " in name and name.split()[-1].istitle())
        return next(proper, names[0])

    def pooled(self, mentions: Iterable[Mention]) -> dict[str, list[Participant]]:
        """By role. What several mentions name is listed once, by its fullest words."""
        return merged(
            [
                Participant(self.name(a), self._chain_at.get(a.span, ""), a)
                for a in mention.arguments
            ]
            for mention in mentions
        )

    def _own(self, argument: Argument) -> str:
        return one_line(argument.text) or self._words(argument.span)

    def _words(self, span: Span) -> str:
        return one_line(span.text(self._text)) or "?"


def merged(accounts: Iterable[Iterable[Participant]]) -> dict[str, list[Participant]]:
    """By role. Two in one account are two participants, however alike their words."""
    roles: dict[str, list[Participant]] = defaultdict(list)
    for account in accounts:
        earlier = {role: len(known) for role, known in roles.items()}
        for new in account:
            known, count = roles[new.argument.role], earlier.get(new.argument.role, 0)
            if (place := next((n for n in range(count) if _same(known[n], new)), None)) is None:
                known.append(new)
            elif _fullness(new) > _fullness(known[place]):
                known[place] = new
    return dict(roles)


def _is_pronoun(words: str) -> bool:
    return words.lower() in _PRONOUNS and words not in ("US", "WHO", "IT")


def _content(participant: Participant) -> frozenset[str]:
    return frozenset(participant.name.casefold().split()) - _ARTICLES


def _same(first: Participant, second: Participant) -> bool:
    one, two = _content(first), _content(second)
    return one <= two or two <= one or (bool(first.chain) and first.chain == second.chain)


def _fullness(participant: Participant) -> tuple[bool, int]:
    return not _is_pronoun(participant.name), len(_content(participant))
