"""Which documents are worth comparing, and which of them tell one story."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush, nlargest
from math import hypot, log

from corefcore.core.partition import Partition
from corefcore.pipeline.across.profiles import Profile
from corefcore.pipeline.across.terms import Story, likeness

NEIGHBOURS = 14  # the documents that each one asks to be compared with
LEAST_LIKENESS = 0.12
# Documents are grouped while their mean likeness exceeds each of these, in turn.
LEVELS = (0.28, 0.22, 0.16)
_KEY_TERMS, _HOLDERS = 30, 60  # bound the search, so that its cost per document is fixed
_SMALL = 30  # documents; fewer say little of which terms are common

Couple = tuple[int, int]


@dataclass(frozen=True)
class Stories:
    """`compared` has the likeness of pairs of profiles; `groups`, their groups at each level."""

    compared: Mapping[Couple, float]
    groups: Sequence[Sequence[int]]

    def closeness(self, first: int, second: int) -> int:
        """The number of levels at which two profiles are grouped."""
        return sum(level[first] == level[second] for level in self.groups)

    def story(self, profile: int) -> int:
        return self.groups[1][profile]

    def is_one(self, first: int, second: int) -> bool:
        return self.story(first) == self.story(second)


def stories_of(profiles: Sequence[Profile]) -> Stories:
    compared = _neighbours(profiles)
    return Stories(compared, _grouped(_reweighted([p.story for p in profiles]), compared))


def _neighbours(profiles: Sequence[Profile]) -> dict[Couple, float]:
    keys = [nlargest(_KEY_TERMS, p.story.items(), key=lambda item: item[::-1]) for p in profiles]
    holders = defaultdict(list)
    for number, terms in enumerate(keys):
        for term, weight in terms:
            holders[term].append((weight, number))
    chief = {term: nlargest(_HOLDERS, own) for term, own in holders.items()}
    compared = {}
    for number, (profile, terms) in enumerate(zip(profiles, keys, strict=True)):
        rough = Counter[int]()
        for term, weight in terms:
            for theirs, other in chief[term]:
                if profiles[other].document != profile.document:
                    rough[other] += round(1e6 * weight * theirs)
        likely = rough.most_common(2 * NEIGHBOURS)
        exact = ((likeness(profile.story, profiles[other].story), other) for other, _ in likely)
        for value, other in nlargest(NEIGHBOURS, exact):
            if value >= LEAST_LIKENESS:
                compared[min(number, other), max(number, other)] = value
    return dict(sorted(compared.items()))


def _reweighted(stories: Sequence[Story]) -> list[Story]:
    """In a large collection, a term counts less if many stories have it, or only one."""
    size, holders = len(stories), Counter(term for story in stories for term in story)
    worth = {
        term: log((size + _SMALL) / count) * (1 if count > 1 else _SMALL / (_SMALL + size))
        for term, count in holders.items()
    }
    weighted = [{term: own * worth[term] for term, own in story.items()} for story in stories]
    lengths = [hypot(*story.values()) or 1 for story in weighted]
    return [{t: w / n for t, w in own.items()} for own, n in zip(weighted, lengths, strict=True)]


def _grouped(stories: Sequence[Story], compared: Iterable[Couple]) -> list[list[int]]:
    """Average linkage. The mean likeness of two groups is that of their summed vectors."""
    groups, sums = Partition[int](), [Counter(story) for story in stories]
    waiting = [(-likeness(stories[a], stories[b]), a, b, 1, 1) for a, b in compared]
    heapify(waiting)
    levels, queued = [], set()
    for level in LEVELS:
        while waiting and -waiting[0][0] > level:
            _, one, other, *sizes = heappop(waiting)
            first, second = sorted((groups.group(one), groups.group(other)), key=lambda g: g[0])
            state = (first[0], second[0], len(first), len(second))
            if first is second:
                continue
            if state == (one, other, *sizes):
                groups.join(one, other)
                kept, gone = (one, other) if groups.leader(one) == one else (other, one)
                sums[kept].update(sums[gone])
            elif state not in queued:
                queued.add(state)
                mean = likeness(sums[first[0]], sums[second[0]]) / len(first) / len(second)
                heappush(waiting, (-mean, *state))
        levels.append([groups.group(number)[0] for number in range(len(stories))])
    return levels
