"""What a few corrected documents teach: where the taggers say this of a word, say that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from corefcore.language.parse import Parse, Word
from corefcore.providers.classic.triggers import Trigger, rare_key


@dataclass(frozen=True)
class WordFixes:
    """`subtypes` holds what to give a word instead, by its `fix_key`; none means no event."""

    subtypes: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def apply(self, parse: Parse, triggers: Sequence[Trigger]) -> list[Trigger]:
        if not self.subtypes:
            return list(triggers)
        fixed = {
            word: self.subtypes[key]
            for word, found in single_word_labels(parse.words, triggers).items()
            if (key := fix_key(word, found)) in self.subtypes
        }
        kept = [trigger for trigger in triggers if trigger.words[0] not in fixed]
        kept += [Trigger((word,), subtype) for word, given in fixed.items() for subtype in given]
        return sorted(kept, key=lambda trigger: (trigger.words[0].start, trigger.subtype))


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
