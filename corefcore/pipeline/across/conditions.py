"""Named tests of two hoppers in two documents. The function that decides also explains."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta

from corefcore.core.dates import Period
from corefcore.language.participants import MONTHS, WEEKDAYS
from corefcore.pipeline.across.field import Grouping
from corefcore.pipeline.across.profiles import Profile, Telling
from corefcore.support.wording import counted, some_of

Finding = tuple[bool, str]
PLAUSIBLE = 0.5
_SLACK = timedelta(1)  # a night, or a time zone


@dataclass(frozen=True)
class Pair:
    """Two hoppers by number, the events as they stand, and the sieve's least probability."""

    one: int
    other: int
    grouping: Grouping
    threshold: float

    @property
    def tellings(self) -> tuple[Telling, Telling]:
        return self.grouping.field.tellings[self.one], self.grouping.field.tellings[self.other]

    @property
    def profiles(self) -> tuple[Profile, Profile]:
        return self.grouping.field.profile(self.one), self.grouping.field.profile(self.other)


@dataclass(frozen=True)
class Condition:
    title: str
    test: Callable[[Pair], Finding]


CONDITIONS: dict[str, Condition] = {}


def _condition(title: str) -> Callable[[Callable[[Pair], Finding]], Condition]:
    return lambda test: CONDITIONS.setdefault(test.__name__, Condition(title, test))


def _quoted(words: Iterable[str]) -> str:
    return some_of([f"“{word}”" for word in sorted(words)])


def _named(terms: Iterable[str]) -> str:
    return some_of([term.title() for term in sorted(terms)])


@_condition("compatible subtypes")
def compatible_subtypes(pair: Pair) -> Finding:
    """The two events share a subtype, or one has none, or the model typed one word in two ways."""
    ours, theirs = (pair.grouping.of(n).subtypes for n in (pair.one, pair.other))
    if shared := sorted(ours.keys() & theirs.keys()):
        return True, ours[shared[0]]
    if not ours or not theirs:
        return True, "one has no subtype" if ours or theirs else "neither has a subtype"
    (first, second), subtypes = pair.tellings, (min(ours.values()), min(theirs.values()))
    if first.guessed and second.guessed and (lemmas := first.lemmas & second.lemmas):
        return True, f"the model took “{min(lemmas)}” for both {' and '.join(subtypes)}"
    return False, " against ".join(subtypes)


@_condition("like triggers")
def like_triggers(pair: Pair) -> Finding:
    """The same lemma, words of one family, or WordNet synonyms."""
    first, second = pair.tellings
    words = f"“{first.trigger}” and “{second.trigger}”"
    if shared := first.lemmas & second.lemmas:
        return True, f"both are {_quoted(shared)}"
    if first.family & second.family:
        return True, f"{words} are of one word family"
    if shared := first.synsets & second.synsets:
        return True, f"{words} share the sense {min(shared)}"
    return False, f"{words} are not alike"


@_condition("shared participant")
def shared_participant(pair: Pair) -> Finding:
    """One's participant has all the words of the other's, or the two share a name."""
    first, second = pair.tellings
    names = pair.profiles[0].names & pair.profiles[1].names
    for words, ours in first.participants.items():
        for other, theirs in second.participants.items():
            if ours and theirs and (ours <= theirs or theirs <= ours or ours & theirs & names):
                return True, " and ".join(dict.fromkeys([f"“{words}”", f"“{other}”"]))
    ours_, theirs_ = (_quoted(t.participants) or "none" for t in pair.tellings)
    return False, f"{ours_} against {theirs_}"


@_condition("compatible times")
def compatible_times(pair: Pair) -> Finding:
    """Where both events have dates, some lie within a day of each other."""
    ours, theirs = (sorted(pair.grouping.of(n).periods) for n in (pair.one, pair.other))
    if not ours or not theirs:
        return True, "only one has a date" if ours or theirs else "neither has a date"
    close = next(((a, b) for a in ours for b in theirs if _are_close(a, b)), None)
    if close is None:
        return False, f"{ours[0]} against {theirs[0]}"
    return True, " and ".join(dict.fromkeys(map(str, close)))


def _are_close(first: Period, second: Period) -> bool:
    return max(first.first - second.last, second.first - first.last) <= _SLACK


@_condition("compatible places")
def compatible_places(pair: Pair) -> Finding:
    """Where both name a place, one's is named somewhere in the other's document."""
    ours, theirs = (telling.places for telling in pair.tellings)
    if not ours or not theirs:
        return True, "only one names a place" if ours or theirs else "neither names a place"
    known = ours & theirs or (ours & pair.profiles[1].names) | (theirs & pair.profiles[0].names)
    if known:
        return True, f"both documents name {_named(known)}"
    return False, f"{_named(ours)} against {_named(theirs)}"


@_condition("same time or place")
def same_time_or_place(pair: Pair) -> Finding:
    """Both hoppers name one place, one weekday or month, or overlapping dates."""
    first, second = pair.tellings
    if first.period and second.period and first.period.overlaps(second.period):
        return True, str(max(first.period, second.period))
    shared = (first.places & second.places) | (first.dates & second.dates & (WEEKDAYS | MONTHS))
    return bool(shared), _named(shared) or "they name no time or place in common"


@_condition("similar stories")
def similar_stories(pair: Pair) -> Finding:
    """The two documents fall into one story by their names, dates, numbers and other words."""
    field = pair.grouping.field
    homes = field.home[pair.one], field.home[pair.other]
    is_one, alike = field.stories.is_one(*homes), field.resemblance(*homes)
    return is_one, alike if is_one else f"two stories, {alike}"


@_condition("not told apart")
def not_told_apart(pair: Pair) -> Finding:
    """The documents tell one story; or else the two hoppers have a name in common."""
    is_one, evidence = similar_stories.test(pair)
    if is_one:
        return True, f"one story, {evidence}"
    first, second = pair.tellings
    if shared := first.names & second.names:
        return True, f"two stories, but both hoppers name {_named(shared)}"
    ours, theirs = (_named(telling.names) or "no name" for telling in pair.tellings)
    return False, f"two stories, and {ours} against {theirs}"


@_condition("plausible")
def plausible(pair: Pair) -> Finding:
    """The learned model finds the two hoppers more likely one event than not."""
    chance = pair.grouping.field.chances[pair.one].get(pair.other, 0)
    return chance >= PLAUSIBLE, _against("learned probability", chance, PLAUSIBLE)


@_condition("events agree")
def events_agree(pair: Pair) -> Finding:
    """The mean learned probability, over all the hoppers of the two events, is high enough.

    The more pairs it rests on, the lower it may be.
    """
    support = pair.grouping.support(pair.one, pair.other)
    what = f"over {counted(support.pairs, 'pair')}, mean learned probability"
    least = pair.threshold / support.allowance
    return support.mean >= least, _against(what, support.mean, least)


def _against(what: str, value: float, least: float) -> str:
    return f"{what} {value:.2f}, {'at least' if value >= least else 'under'} {least:.2f}"
