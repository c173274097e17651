"""What a few corrected documents teach: where the taggers say this of a word, say that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from corefcore.core.document import Annotation
from corefcore.language.parse import Parse, Word
from corefcore.providers.classic.triggers import rare_key
from corefcore.providers.triggers import Trigger, mentions_of, triggers_of


@dataclass(frozen=True)
class WordFixes:
    """`instead` holds what to give a word, by its `fix_key`; none means no event."""

    instead: Mapping[str, Sequence[str]]

    @property
    def subtypes(self) -> set[str]:
        return {name for names in self.instead.values() for name in names}

    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        triggers = triggers_of(parse, annotation)
        fixed = {
            word: self.instead[key]
            for word, found in single_word_labels(parse.words, triggers).items()
            if (key := fix_key(word, found)) in self.instead
        }
        kept = [trigger for trigger in triggers if trigger.words[0] not in fixed]
        kept += [Trigger((word,), subtype) for word, given in fixed.items() for subtype in given]
        return mentions_of(parse, kept)


def fix_key(word: Word, found: Sequence[str]) -> str:
    return " ".join((rare_key(word), *found))


def single_word_labels(
    words: Sequence[Word], triggers: Sequence[Trigger]
) -> dict[Word, tuple[str, ...]]:
    """Each word's subtypes, if any. Words of a longer trigger are left out."""
    labels: dict[Word, tuple[str, ...]] = dict.fromkeys(words, ())
    for trigger in sorted(triggers, key=lambda trigger: (len(trigger.words), trigger.subtype)):
        for word in trigger.words:
            if len(trigger.words) > 1:
                labels.pop(word, None)
            elif word in labels:
                labels[word] += (trigger.subtype,)
    return labels
