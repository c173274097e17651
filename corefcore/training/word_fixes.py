"""Learning word fixes: the corrections that a small corpus makes to a model's triggers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from corefcore.document import UNTYPED
from corefcore.extraction.extractor import Extractor
from corefcore.extraction.triggers import Trigger, find_triggers
from corefcore.extraction.word_fixes import fix_key, single_word_labels
from corefcore.training.examples import Example

Labels = tuple[str, ...]


def fit_word_fixes(examples: Iterable[Example], extractor: Extractor) -> dict[str, list[str]]:
    """A fix is kept where gold makes it more often than not. The extractor's others stay."""
    votes: defaultdict[tuple[str, Labels], Counter[Labels]] = defaultdict(Counter)
    for example in examples:
        for key, found, wanted in _sightings(example, extractor):
            votes[key, found][wanted] += 1
    fixes = {key: list(labels) for key, labels in extractor.fixes.subtypes.items()}
    for (key, found), counts in votes.items():
        ((wanted, count),) = counts.most_common(1)
        fixes.pop(key, None)
        if wanted != found and 2 * count > counts.total():
            fixes[key] = list(wanted)
    return dict(sorted(fixes.items()))


def _sightings(example: Example, extractor: Extractor) -> Iterator[tuple[str, Labels, Labels]]:
    """Each annotated word's key, what the taggers say of it, and what gold says."""
    parse = example.parse
    words = [word for sentence in example.sentences for word in sentence.words]
    marked = [Trigger(tuple(parse.words_in(m.span)), m.subtype) for m in example.gold.mentions]
    gold = single_word_labels(words, marked)
    triggers = find_triggers(parse, extractor.typed, extractor.untyped)
    for word, found in single_word_labels(words, triggers).items():
        if word in gold:
            agreed = found and gold[word] and not example.is_typed  # such gold has no subtypes
            unmarked = found == (UNTYPED,) and not gold[word] and not example.marks_all_events
            yield fix_key(word, found), found, found if agreed or unmarked else gold[word]
