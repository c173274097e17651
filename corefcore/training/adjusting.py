"""What a small corpus can teach a model without replacing its parts: words and pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from corefcore.core.document import UNTYPED, Annotation
from corefcore.pipeline.sieves.config import DEFAULT_PRESET, load_sieves
from corefcore.providers.classic.known_pairs import KnownPairs
from corefcore.providers.classic.word_fixes import fix_key, single_word_labels
from corefcore.providers.manifest import Component, Entry
from corefcore.providers.model import FINDERS, Model
from corefcore.providers.triggers import triggers_of
from corefcore.support.wording import counted
from corefcore.training.classic.pairs import Described
from corefcore.training.examples import Example
from corefcore.training.stage import Stage

Labels = tuple[str, ...]


def adjust_triggers(stage: Stage, examples: Sequence[Example]) -> tuple[Entry, str]:
    """A word fix is kept where gold makes it more often than not. The model's others stay."""
    model = stage.model()
    votes: defaultdict[tuple[str, Labels], Counter[Labels]] = defaultdict(Counter)
    for example in examples:
        for key, found, wanted in _sightings(example, model):
            votes[key, found][wanted] += 1
    earlier = model.part(Component.WORD_FIXES)
    fixes = dict(earlier.instead if earlier else {})
    for (key, found), counts in votes.items():
        ((wanted, count),) = counts.most_common(1)
        fixes.pop(key, None)
        if wanted != found and 2 * count > counts.total():
            fixes[key] = list(wanted)
    return {"words": dict(sorted(fixes.items()))}, counted(len(fixes), "word")


def adjust_pairs(stage: Stage, examples: Sequence[Example]) -> tuple[Entry, str]:
    """Counts to add to the known pairs, which a sieve and the ranker both read."""
    model = stage.model()
    window = load_sieves(DEFAULT_PRESET).window
    documents = (Described(example, stage.events(model, example)) for example in examples)
    known = KnownPairs.count(pair for d in documents for pair in d.pairs(window)).pruned()
    return {"counts": known.to_json()}, counted(known.linked[""], "coreferent pair")


def _sightings(example: Example, model: Model) -> Iterator[tuple[str, Labels, Labels]]:
    """Each annotated word's key, what the taggers say of it, and what gold says."""
    parse = example.parse
    words = [word for sentence in example.sentences for word in sentence.words]
    gold = single_word_labels(words, triggers_of(parse, example.gold))
    triggers = triggers_of(parse, model.annotate(parse, Annotation(), FINDERS[:-1]))
    for word, found in single_word_labels(words, triggers).items():
        if word in gold:
            agreed = found and gold[word] and not example.is_typed  # such gold has no subtypes
            unmarked = found == (UNTYPED,) and not gold[word] and not example.marks_all_events
            yield fix_key(word, found), found, found if agreed or unmarked else gold[word]
