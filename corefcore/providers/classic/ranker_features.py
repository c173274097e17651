"""The richer view of a mention pair that the `tuned` preset's ranker learns from."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix

import numpy as np

from corefcore.language import vectors, wordnet
from corefcore.language.events import Event, content_lemmas
from corefcore.providers.classic.known_pairs import KnownPairs, head_key, pair_key, subtype_key

NEW_EVENT_WORDS = frozenset(
    {"another", "other", "second", "third", "fourth", "separate", "similar", "previous"}
    | {"earlier", "further", "next", "subsequent", "fresh", "last", "later"}
)
_DEFINITENESS = {"a": 1, "an": 1, "another": 1, "": 2, "'s": 3, "the": 4, "this": 5, "that": 5}
_TAG_ORDER = ("NN", "NNP", "NNS", "PRP", "JJ", "VBG", "VB", "VBN", "VBD", "VBZ", "VBP")
_EVENT_CLASSES = ("noun.event", "noun.act", "noun.phenomenon")
_ABSENT = -1.0


@dataclass(frozen=True, slots=True)
class _Profile:
    """What can be worked out once per event."""

    as_first: dict[str, float]
    as_second: dict[str, float]
    sets: dict[str, frozenset[object]]
    meanings: dict[str, vectors.Vector]
    gist: vectors.Vector
    lineage: frozenset[str]
    sense: str


def only_helps(feature: str) -> bool:
    """Whether more of it may never make a pair less likely; this curbs learning topics by heart."""
    alike = feature.startswith(("same ", "shared ", "common ", "kind of", "likeness"))
    return alike or feature.endswith((" cosine", " rate", " margin"))


class RankerFeatures:
    def __init__(self, events: Sequence[Event], known: KnownPairs) -> None:
        self._known = known
        self._with_lemma: dict[str, list[int]] = defaultdict(list)
        self._rank_in_subtype: list[int] = []
        subtypes: Counter[str] = Counter()
        for event in events:
            self._with_lemma[event.head.lemma].append(event.index)
            self._rank_in_subtype.append(subtypes[event.subtype_key])
            subtypes[event.subtype_key] += 1
        self._subtype_share = {key: count / len(events) for key, count in subtypes.items()}
        self._word_counts = Counter(w.lemma for e in events[:1] for w in e.parse.words)
        self._profiles = [self._profile(event) for event in events]
        self._in_sentence: dict[int, list[int]] = defaultdict(list)
        for event in events:
            self._in_sentence[event.sentence_index].append(event.index)
        self._best: dict[tuple[int, int], float] = {}

    def _best_in(self, event: Event, sentence: int) -> float:
        """The event's likeness to its closest match in a sentence, which a rival must beat."""
        key = event.index, sentence
        if key not in self._best:
            others = (index for index in self._in_sentence[sentence] if index != event.index)
            self._best[key] = max(self._likeness(event.index, other) for other in others)
        return self._best[key]

    def _likeness(self, first: int, second: int) -> float:
        return float(self._profiles[first].gist.dot(self._profiles[second].gist))

    def of(self, first: Event, second: Event) -> dict[str, float]:
        one, two, known = self._profiles[first.index], self._profiles[second.index], self._known
        same_sentence = first.sentence is second.sentence
        key = pair_key(first, second)
        same_lemma = self._with_lemma[second.head.lemma]
        ranks = self._rank_in_subtype
        row = {
            **one.as_first,
            **two.as_second,
            "same text": first.text.lower() == second.text.lower(),
            "same lemma": not first.lemmas.isdisjoint(second.lemmas),
            "same stem": not first.stems.isdisjoint(second.stems),
            "same family": bool(first.stems & second.family or second.stems & first.family),
            "common prefix": len(commonprefix([first.head.lemma, second.head.lemma])),  # noqa: RUF071
            "same synset": len(first.synsets & second.synsets),
            "kind of": one.sense in two.lineage or two.sense in one.lineage,
            "shared lineage": len(one.lineage & two.lineage),
            "pair rate": known.rate(key) if known.linked[key] or known.seen[key] > 2 else _ABSENT,
            "first head rate": known.rate(head_key(first, second)),
            "second head rate": known.rate(head_key(second, first)),
            "subtype rate": known.rate(subtype_key(first)),
            "subtype share": self._subtype_share[first.subtype_key],
            "sentence distance": second.sentence_index - first.sentence_index,
            "mention distance": ranks[second.index] - ranks[first.index],
            "repeats between": bisect_left(same_lemma, second.index)
            - bisect_right(same_lemma, first.index),
            "arcs between": len(first.sentence.dependency_path(first.head, second.head))
            if same_sentence
            else _ABSENT,
            "same number": first.head.is_plural == second.head.is_plural,
            "same tag": first.head.xpos == second.head.xpos,
            "same realis": first.mention.realis == second.mention.realis,
            "same chain": first.chain is second.chain,
        }
        likeness = row["likeness"] = self._likeness(first.index, second.index)
        margins = (
            likeness - self._best_in(first, second.sentence_index),
            likeness - self._best_in(second, first.sentence_index),
        )
        row["worse margin"], row["better margin"] = sorted(margins)
        for name, own in one.sets.items():
            theirs = two.sets[name]
            overlap = len(own & theirs) / math.sqrt(len(own) * len(theirs) or 1)
            row[name] = overlap if own and theirs else _ABSENT
        for name, vector in one.meanings.items():
            row[name] = vector.dot(two.meanings[name])
        return row

    def _profile(self, event: Event) -> _Profile:
        head, words = event.head, event.sentence.words
        lineage = wordnet.lineage(*event.readings[0])
        classes = wordnet.classes(*event.readings[0])
        verb_classes = [c for stem in sorted(event.stems) for c in wordnet.classes(stem, "v")[:1]]
        own: dict[str, float] = {
            "headline": event.in_headline,
            "lead": event.in_lead,
            "sentence": event.sentence_index,
            "rank in subtype": self._rank_in_subtype[event.index],
            "tag": _TAG_ORDER.index(head.xpos) if head.xpos in _TAG_ORDER else _ABSENT,
            "definiteness": _DEFINITENESS.get(event.determiner, 0) if event.is_noun else _ABSENT,
            "marked as new": not NEW_EVENT_WORDS.isdisjoint({event.determiner, *event.modifiers}),
            "modifiers": len(event.modifiers),
            "clause size": len(event.clause),
            "arguments": len(event.fillers),
            "trigger words": len(event.words),
            "depth": sum(1 for _ in event.sentence.ancestors(head)),
            "is subject": head.relation.startswith("nsubj"),
            "is modifier": head.relation in ("compound", "amod"),
            "reports": bool(event.sentence.children(head, "ccomp")),
            "speech": "verb.communication" in verb_classes,
            "event noun": sum(c in _EVENT_CLASSES for c in classes) / max(len(classes), 1),
            "generality": len(lineage),
            "senses": len(classes),
            "rarity": vectors.rank(head.lemma),
            "repeats": len(self._with_lemma[head.lemma]),
            "repeats in text": sum(self._word_counts[word] for word in event.family),
            "actual": event.mention.realis == "Actual",
            "generic": event.mention.realis == "Generic",
            "in lexicon": bool(event.lexicon_subtypes),
        }
        others = [word for word in words if word not in event.words]
        near = [word for word in others if abs(word.index - head.index) <= 4]
        sets: dict[str, frozenset[object]] = {
            "shared trigger words": content_lemmas(event.words),
            "shared family": event.family,
            "shared verb senses": frozenset(
                s for word in event.family for s in wordnet.synsets(word, "v")[:3]
            ),
            "shared senses or kinds": wordnet.neighbourhood(*event.readings[0]),
            "shared left": frozenset(w.lemma for w in near if 0 < head.index - w.index <= 3),
            "shared right": frozenset(w.lemma for w in near if 0 < w.index - head.index <= 3),
            "shared lexicon hint": frozenset(hit.subtype for hit in event.lexicon_hits),
            "shared lexicon subtype": event.lexicon_subtypes,
            "shared modifiers": event.modifiers,
            "shared roles": frozenset((f.argument.role, f.chain) for f in event.fillers),
            "shared participants": frozenset(filler.chain for filler in event.fillers),
            "shared agents": content_lemmas(event.agents),
            "shared patients": content_lemmas(event.patients),
            "shared numbers": event.numbers,
            "shared dates": event.dates,
            "shared places": event.places,
            "shared clause": content_lemmas(event.clause),
            "shared neighbours": content_lemmas(near),
            "shared sentence": content_lemmas(others),
            "shared names": frozenset(word.lemma for word in others if word.upos == "PROPN"),
            "shared figures": content_lemmas([word for word in others if word.upos == "NUM"]),
            "shared governor": content_lemmas([words[head.head]] if head.head >= 0 else []),
        }
        meanings = {
            "trigger cosine": event.vector,
            "family cosine": vectors.mean_vector(sorted(event.family)),
            "words cosine": vectors.mean_vector(sorted(content_lemmas(event.words))),
            "agent cosine": vectors.mean_vector(word.lemma for word in event.agents),
            "patient cosine": vectors.mean_vector(word.lemma for word in event.patients),
            "clause cosine": vectors.mean_vector(sorted(content_lemmas(event.clause))),
            "phrase cosine": vectors.mean_vector(sorted(content_lemmas([*event.words, *near]))),
            "sentence cosine": vectors.mean_vector(sorted(content_lemmas(others))),
        }
        return _Profile(
            {f"first {name}": value for name, value in own.items()},
            {f"second {name}": value for name, value in own.items()},
            sets,
            meanings,
            np.concatenate([event.vector, meanings["words cosine"], meanings["phrase cosine"]]),
            frozenset(lineage),
            lineage[0] if lineage else "",
        )
