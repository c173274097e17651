"""The questions that an adjudicated layer has yet to answer.

They are worked out from the layer as it stands, so an answer that settles others closes them,
and so does any ordinary edit that says the same.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from corefcore.core.document import Annotation, Mention, Span, label_key
from corefcore.workspace import edits
from corefcore.workspace.adjudication.panel import Panel, Votes, argument_key
from corefcore.workspace.corrections import Corrections, hopper_edge, mention_key
from corefcore.workspace.edits import Edit, Several
from corefcore.workspace.edits.base import Outcome, plus, quoted, require
from corefcore.workspace.edits.mentions import with_mentions
from corefcore.workspace.edits.participants import participants
from corefcore.workspace.layers import layer_title

Sources = tuple[tuple[str, Annotation], ...]
Answer = tuple[str, Edit | None]


@dataclass(frozen=True)
class Choice:
    """`sides` are those who gave this answer, by their places among the sources."""

    label: str
    edit: Edit
    sides: tuple[int, ...]


@dataclass(frozen=True)
class Dispute:
    """An open disagreement about `mentions` or `entities`. `choices` are in the sides' order."""

    key: str
    question: str
    choices: tuple[Choice, ...]
    mentions: tuple[str, ...] = ()
    entities: tuple[Span, ...] = ()

    @property
    def majority(self) -> Choice | None:
        voters = sum(len(choice.sides) for choice in self.choices)
        return next((c for c in self.choices if 2 * len(c.sides) > voters), None)


class Adjudication:
    """`text` gives the words of entities, which hold none themselves."""

    def __init__(self, sources: Sources, text: str = "") -> None:
        self.sources, self._text = sources, text
        self._names = [layer_title(name) for name, _ in sources]
        self._panel = Panel([annotation for _, annotation in sources])
        self.agreed = self._panel.agreed

    def count(self) -> int:
        """How many questions are open at the start."""
        return len(self.open_disputes(Corrections(self.agreed())))

    def open_disputes(self, corrections: Corrections) -> list[Dispute]:
        """Mentions, hoppers, links, then entities: each rests on the answers before it."""
        now, settled = corrections.annotation, set(corrections.settled)
        alive = [id_ for id_ in self._panel.order if id_ in now.by_id]
        found = (
            *(dispute for id_ in alive for dispute in self._about_mention(id_, now)),
            *self._about_hoppers(corrections),
            *self._about_links(corrections),
            *self._about_entities(now),
            *(dispute for id_ in alive for dispute in self._about_arguments(id_, now)),
            *self._about_chains(now, settled),
        )
        return [dispute for dispute in found if dispute.key not in settled]

    def _about_mention(self, id_: str, now: Annotation) -> Iterator[Dispute]:
        versions, words, ids = self._panel.versions(id_), quoted(now, id_), (id_,)
        if None in versions:
            question = f"Is {words} a mention of {now.by_id[id_].subtype}?"
            votes: Votes = [version is not None for version in versions]
            answers = ("yes", None), ("no", edits.DeleteMentions(ids))
            yield self._either(f"mention {id_}", question, votes, *answers, mentions=ids)

        def differing(
            topic: str,
            own: list[Mention | None],
            key: Callable[[Mention], object],
            answer: Callable[[Mention], Answer],
        ) -> Iterator[Dispute]:
            first = {key(m): m for m in reversed(own) if m}
            if len(first) > 1:
                answers = [answer(first[key(m)]) if m else None for m in own]
                yield self._ask(
                    f"{topic} {id_}", f"What is the {topic} of {words}?", answers, mentions=ids
                )

        yield from differing(
            "span", versions, lambda m: m.span, lambda m: (f"“{m.text}”", _TakeSpan(m))
        )
        yield from differing(
            "subtype",
            self._panel.versions(id_, "types"),
            lambda m: label_key(m.subtype),
            lambda m: (m.subtype, edits.SetSubtype(ids, m.subtype, mixed=True)),
        )
        yield from differing(
            "realis",
            self._panel.versions(id_, "realis"),
            lambda m: label_key(m.realis),
            lambda m: (m.realis or "none", edits.SetRealis(ids, m.realis)),
        )

    def _about_hoppers(self, corrections: Corrections) -> Iterator[Dispute]:
        now, groupings = corrections.annotation, self._panel.hoppers
        hopper = now.hopper_of
        apart = {frozenset((hopper[a], hopper[b])) for a, b in corrections.apart}

        def is_decided(first: str, second: str) -> bool:
            ends = frozenset((hopper[first], hopper[second]))
            return len(ends) == 1 or ends in apart

        for later, (earlier, *others) in groupings.contested(hopper, is_decided):
            votes = groupings.votes(earlier, later)
            mixed = any(
                _is_mixed(s, later) for s, yes in zip(self._panel.sides, votes, strict=True) if yes
            )
            dispute = self._either(
                f"coreference {earlier} {later}",
                f"Are {quoted(now, earlier)} and {quoted(now, later)} the same event?",
                votes,
                ("the same", edits.AcceptLink(later, earlier, mixed)),
                ("different", edits.RejectLink(later, earlier)),
                mentions=(earlier, later),
            )
            if others:
                none = Several(tuple(edits.RejectLink(later, id_) for id_ in (earlier, *others)))
                shortcut = Choice(f"different, and from {quoted(now, *others)} too", none, ())
                dispute = replace(dispute, choices=(*dispute.choices, shortcut))
            yield dispute

    def _about_links(self, corrections: Corrections) -> Iterator[Dispute]:
        now = corrections.annotation
        stated = (*corrections.required_links, *corrections.forbidden_links)
        decided = {hopper_edge(now, link) for link in stated}
        for link, votes in self._panel.links(now.by_id):
            edge = hopper_edge(now, link)
            if not all(votes) and edge not in decided and edge[1] != edge[2]:
                decided.add(edge)
                yield self._either(
                    f"{link.kind} {link.parent} {link.child}",
                    f"Is {quoted(now, link.child)} a {link.kind} of {quoted(now, link.parent)}?",
                    votes,
                    ("yes", edits.AddLink(link)),
                    ("no", edits.RemoveLink(link)),
                    mentions=(link.parent, link.child),
                )

    def _about_entities(self, now: Annotation) -> Iterator[Dispute]:
        sides, present = self._panel.entities_of, participants(now)
        for span in filter(present.__contains__, self._panel.entities):
            votes = [None if own is None else span in own for own in sides]
            key, words = span.pieces, self._words(span)
            if False in votes:
                answers = ("yes", None), ("no", edits.DeleteEntities((span,)))
                yield self._either(
                    f"entity {key}", f"Is {words} an entity?", votes, *answers, entities=(span,)
                )
            types = [own[span].type if own and span in own else None for own in sides]
            if len({label_key(type_) for type_ in types if type_ is not None}) > 1:
                typings = [
                    None if t is None else (t or "none", edits.SetEntity(span, t)) for t in types
                ]
                question = f"What type of entity is {words}?"
                yield self._ask(f"entity type {key}", question, typings, entities=(span,))

    def _about_arguments(self, id_: str, now: Annotation) -> Iterator[Dispute]:
        versions = self._panel.versions(id_, "arguments")
        for argument in now.by_id[id_].arguments:
            key, span = argument_key(argument), argument.span
            votes = [key in map(argument_key, m.arguments) if m else None for m in versions]
            if True in votes and False in votes:
                yield self._either(
                    f"argument {id_} {span.pieces} {key[1]}",
                    f"Is “{argument.text}” the {argument.role} of {quoted(now, id_)}?",
                    votes,
                    ("yes", None),
                    ("no", edits.RemoveArgument(id_, span, argument.role)),
                    mentions=(id_,),
                    entities=(span,),
                )

    def _about_chains(self, now: Annotation, settled: set[str]) -> Iterator[Dispute]:
        chain = {span: entity.chain or span for span, entity in participants(now).items()}

        def key(first: Span, second: Span) -> str:
            return f"chain {first.pieces} {second.pieces}"

        def is_decided(first: Span, second: Span) -> bool:
            return chain[first] == chain[second] or key(first, second) in settled

        for later, (earlier, *others) in self._panel.chains.contested(chain, is_decided):
            dispute = self._either(
                key(earlier, later),
                f"Are {self._words(earlier)} and {self._words(later)} the same entity?",
                self._panel.chains.votes(earlier, later),
                ("the same", edits.ChainEntities((earlier, later))),
                ("different", None),
                entities=(earlier, later),
            )
            if others:
                label = f"different, and from the {len(others)} before it too"
                none = _Settle(
                    tuple(key(span, later) for span in (earlier, *others)),
                    f"{dispute.question} {label}",
                )
                dispute = replace(dispute, choices=(*dispute.choices, Choice(label, none, ())))
            yield dispute

    def _words(self, span: Span) -> str:
        return f"“{span.text(self._text)}”"

    def _either(
        self,
        key: str,
        question: str,
        votes: Votes,
        yes: Answer,
        no: Answer,
        mentions: tuple[str, ...] = (),
        entities: tuple[Span, ...] = (),
    ) -> Dispute:
        """Both answers are offered, even where nobody could give the second."""
        answers = [None if vote is None else yes if vote else no for vote in votes]
        return self._ask(key, question, answers, mentions, entities, also=no)

    def _ask(
        self,
        key: str,
        question: str,
        answers: Sequence[Answer | None],
        mentions: tuple[str, ...] = (),
        entities: tuple[Span, ...] = (),
        also: Answer | None = None,
    ) -> Dispute:
        offered = [a or also for a in answers] if also not in answers else answers
        choices = []
        for words, edit in dict(filter(None, offered)).items():
            sides = tuple(
                side for side, answer in enumerate(answers) if answer and answer[0] == words
            )
            names = ", ".join(self._names[side] for side in sides)
            label = f"{names}: {words}" if names else words
            settle = _Settle((key,), f"{question} {'Sided with ' if names else ''}{label}")
            choices.append(Choice(label, Several((settle, edit)) if edit else settle, sides))
        return Dispute(key, question, tuple(choices), mentions, entities)


@dataclass(frozen=True)
class _Settle:
    keys: tuple[str, ...]
    line: str

    def apply(self, before: Corrections, text: str) -> Outcome:
        return replace(before, settled=plus(before.settled, self.keys)), self.line


@dataclass(frozen=True)
class _TakeSpan:
    """One side's span; and its subtype, if the mention would otherwise repeat another."""

    theirs: Mention

    def apply(self, before: Corrections, text: str) -> Outcome:
        old, theirs = before.annotation, self.theirs
        require(old, [theirs.id])
        new = replace(old.by_id[theirs.id], span=theirs.span, text=theirs.text)
        if any(m.id != new.id and mention_key(m) == mention_key(new) for m in old.mentions):
            new = replace(new, subtype=theirs.subtype)
        return with_mentions(before, [new]), f"Its span is “{new.text}”"


def _is_mixed(side: Annotation, id_: str) -> bool:
    return len({label_key(side.by_id[m].subtype) for m in side.hopper_with(id_)}) > 1
