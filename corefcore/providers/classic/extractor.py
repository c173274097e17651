"""From a parse to event mentions with realis, arguments and entity chains."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from corefcore.core.document import UNTYPED, Annotation, Entity, Mention
from corefcore.language.chains import Chains
from corefcore.language.parse import Parse, span_of
from corefcore.providers.classic.arguments import (
    Candidate,
    RoleClassifier,
    find_arguments,
    find_entities,
)
from corefcore.providers.classic.realis import realis_of
from corefcore.providers.classic.tagger import Tagger
from corefcore.providers.classic.triggers import OpenTriggers, TypedTriggers, find_triggers
from corefcore.providers.classic.word_fixes import WordFixes
from corefcore.providers.linear import LinearModel


@dataclass(frozen=True)
class Extractor:
    """A model lacks whichever parts it was not trained for."""

    typed: TypedTriggers | None
    untyped: OpenTriggers | None
    realis: LinearModel | None
    entities: Tagger | None
    roles: RoleClassifier | None
    fixes: WordFixes

    def find_mentions(self, parse: Parse, typed_only: bool = False) -> list[Mention]:
        skips_untyped = typed_only and not self.fixes.subtypes  # a fix may give one a subtype
        triggers = find_triggers(parse, self.typed, None if skips_untyped else self.untyped)
        triggers = self.fixes.apply(parse, triggers)
        triggers = [t for t in triggers if not typed_only or t.subtype != UNTYPED]
        spans = [span_of(trigger.words) for trigger in triggers]
        return [
            Mention(f"E{number}", span, span.text(parse.text), trigger.subtype)
            for number, (trigger, span) in enumerate(zip(triggers, spans, strict=True), 1)
        ]

    def describe(self, parse: Parse, annotation: Annotation) -> Annotation:
        """With entities, realis where it is missing, and the model's own arguments."""
        candidates = [
            find_entities(sentence, self.entities) if self.entities else []
            for sentence in parse.sentences
        ]
        found = [candidate for in_sentence in candidates for candidate in in_sentence]
        chains = Chains(parse, {candidate.head: candidate.type for candidate in found})
        return replace(
            annotation,
            mentions=tuple(self._completed(parse, m, candidates) for m in annotation.mentions),
            entities=tuple(
                Entity(span_of(c.words), c.type, f"C{chains.chain(c.head).start}") for c in found
            ),
        )

    def _completed(
        self, parse: Parse, mention: Mention, candidates: Sequence[Sequence[Candidate]]
    ) -> Mention:
        head = parse.head_in(mention.span)
        if head is None:
            return replace(mention, arguments=())
        sentence, in_headline = parse.sentences[head.sentence], parse.layout.in_headline(head.start)
        nearby = candidates[head.sentence]
        return replace(
            mention,
            realis=mention.realis or realis_of(sentence, head, in_headline, self.realis),
            arguments=find_arguments(parse, head, mention.subtype, nearby, self.roles),
        )
