"""Named tests of a mention pair. The function that decides is the one that explains."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar

from corefcore.core.dates import named_parts
from corefcore.core.timing import times_of
from corefcore.language.events import Event, Filler
from corefcore.language.participants import is_time
from corefcore.pipeline.sieves.pairs import Pair, Scorer
from corefcore.providers.classic.known_pairs import pair_key
from corefcore.providers.classic.ranker_features import NEW_EVENT_WORDS
from corefcore.providers.manifest import Component
from corefcore.support.errors import CorefcoreError

Finding = tuple[bool, str]
Test = Callable[[Pair], Finding]
OwnTest = TypeVar("OwnTest", bound=Callable[[Pair], object])
RELIABLE_RATE = 0.4
LEAST_QUOTED = 2  # words besides the trigger
HOPPER_SAMPLE = 8  # the mentions of a large hopper that a hopper-wide test looks at


@dataclass(frozen=True)
class Condition:
    """A `fixed` condition depends on the two mentions alone, so its verdicts can be kept."""

    name: str
    title: str
    description: str
    test: Test
    fixed: bool = False
    scorer: Scorer | None = None

    @property
    def learned(self) -> bool:
        return self.scorer is not None


CONDITIONS: dict[str, Condition] = {}


def register_condition(test: OwnTest) -> OwnTest:
    """Make a function usable in sieves under its own name.

    It takes a `Pair` and returns a verdict, alone or with its evidence in words. Its docstring
    describes the condition in the Lab. docs/sieve-files.md lists what it can read.
    """
    name = test.__name__
    if name in CONDITIONS and CONDITIONS[name].test.__module__ == __name__:
        raise CorefcoreError(f"{name} is a built-in condition; choose another name")

    @wraps(test)
    def explained(pair: Pair) -> Finding:
        match test(pair):
            case None:
                raise CorefcoreError(f"the condition {name} returned None, and not True or False")
            case tuple((verdict, evidence)):
                return bool(verdict), str(evidence)
            case verdict:
                return bool(verdict), "it holds" if verdict else "it does not hold"

    _condition(name.replace("_", " "), fixed=False)(explained)
    return test


def condition_named(name: str) -> Condition:
    if name not in CONDITIONS:
        raise CorefcoreError(f"unknown condition {name!r}; choose from {', '.join(CONDITIONS)}")
    return CONDITIONS[name]


def _condition(
    title: str, fixed: bool = True, scorer: Scorer | None = None
) -> Callable[[Test], Test]:
    def register(test: Test) -> Test:
        name, description = test.__name__, " ".join((test.__doc__ or title).split())
        CONDITIONS[name] = Condition(name, title, description, test, fixed and not scorer, scorer)
        return test

    return register


def _listed(items: frozenset[str]) -> str:
    return f"“{' '.join(sorted(items))}”" if items else "none"


def _match(first: str, second: str, same: bool) -> Finding:
    return same, first if same else f"{first} against {second}"


@_condition("same subtype")
def same_subtype(pair: Pair) -> Finding:
    """Both mentions have the same event subtype. Every sieve requires it."""
    first, second = pair.first, pair.second
    same = first.subtype_key == second.subtype_key
    return _match(first.mention.subtype, second.mention.subtype, same)


@_condition("headline and first sentence")
def headline_and_lead(pair: Pair) -> Finding:
    """One mention is in the headline and the other in the story's first sentence."""
    if not pair.first.in_headline:
        return False, "the earlier mention is not in a headline"
    if not pair.second.in_lead:
        return False, "the later mention is not in the first sentence"
    return True, "the first sentence retells the headline"


@_condition("same sentence text")
def same_sentence_text(pair: Pair) -> Finding:
    """The two mentions stand at the same place in two identical sentences, as in a quote."""
    first, second = pair.first, pair.second
    if first.sentence is second.sentence or first.head.index != second.head.index:
        return False, "not the same word of a repeated sentence"
    same = [w.text for w in first.sentence.words] == [w.text for w in second.sentence.words]
    return same, "the sentence is repeated word for word" if same else "the sentences differ"


@_condition("repeated or quoted")
def repeated_or_quoted(pair: Pair) -> Finding:
    """The later mention repeats the earlier one's sentence, or quotes a part of it."""
    repeated, evidence = same_sentence_text(pair)
    first, second = pair.first, pair.second
    if repeated or not second.parse.layout.in_quote(second.head.start):
        return repeated, evidence
    (before, after), (quoted_before, quoted_after) = map(_around, (first, second))
    enough = len(quoted_before) + len(quoted_after) >= LEAST_QUOTED
    sides = (before, quoted_before), (after, quoted_after)
    # Either may be the shorter: the parser can cut a quote and its original in different places.
    same = all(a == b for own, quoted in sides for a, b in zip(own, quoted, strict=False))
    if enough and same and first.sentence is not second.sentence and (before or after):
        return True, "the quote repeats a part of the sentence word for word"
    return False, "the quote is not from that sentence"


def _around(event: Event) -> tuple[list[str], list[str]]:
    """The words before the trigger and after it, from the nearest outwards."""
    words = [w for w in event.sentence.words if any(map(str.isalnum, w.text))]
    before = [w.text.lower() for w in reversed(words) if w.index < event.head.index]
    return before, [w.text.lower() for w in words if w.index > event.head.index]


@_condition("same trigger")
def same_trigger(pair: Pair) -> Finding:
    """The triggers are the same words."""
    first, second = pair.first.text.lower(), pair.second.text.lower()
    return _match(f"“{first}”", f"“{second}”", first == second)


@_condition("same lemma")
def same_lemma(pair: Pair) -> Finding:
    """The triggers have the same dictionary form."""
    if shared := pair.first.lemmas & pair.second.lemmas:
        return True, f"“{min(shared)}”"
    return False, f"“{pair.first.lemma}” against “{pair.second.lemma}”"


@_condition("same word family")
def same_family(pair: Pair) -> Finding:
    """The triggers are forms or derivations of one word, as “died” and “death” are."""
    first, second = pair.first, pair.second
    if shared := first.stems & second.family or second.stems & first.family:
        return True, f"both belong with “{min(shared)}”"
    return False, f"“{first.lemma}” and “{second.lemma}” are unrelated words"


@_condition("same WordNet synset")
def same_synset(pair: Pair) -> Finding:
    """Some sense of each trigger is in one WordNet synset."""
    first, second = pair.first, pair.second
    if shared := first.synsets & second.synsets:
        return True, f"both can mean {min(shared, key=lambda name: (name[-2:], name))}"
    if not first.lemmas.isdisjoint(second.lemmas):
        return True, f"the same word, “{second.lemma}”"
    return False, f"“{first.lemma}” and “{second.lemma}” share no sense"


@_condition("similar in WordNet")
def similar_triggers(pair: Pair) -> Finding:
    """The triggers, or the hypernyms of their first senses, are in one WordNet synset."""
    passed, evidence = same_synset(pair)
    if not passed and (shared := pair.first.hypernyms & pair.second.hypernyms):
        return True, f"both are kinds of {min(shared)}"
    return passed, evidence if passed else f"{evidence} or hypernym"


@_condition("both nouns")
def both_nouns(pair: Pair) -> Finding:
    """Both triggers are nouns."""
    for event in (pair.first, pair.second):
        if not event.is_noun:
            return False, f"“{event.text}” is not a noun"
    return True, "both triggers are nouns"


@_condition("same modifiers")
def same_modifiers(pair: Pair) -> Finding:
    """The same adjectives, nouns and numbers stand before both triggers, or none do."""
    first, second = pair.first.modifiers, pair.second.modifiers
    return _match(_listed(first), _listed(second), first == second)


@_condition("same chain, if nouns")
def same_chain_if_nouns(pair: Pair) -> Finding:
    """Where both triggers are nouns, the entity resolver put them in one chain."""
    if not both_nouns(pair)[0]:
        return True, "not two nouns, so no chain is needed"
    same = pair.first.chain is pair.second.chain
    return same, f"the entity resolver {'chains the two' if same else 'keeps the two apart'}"


@_condition("shared argument", fixed=False)
def shared_argument(pair: Pair) -> Finding:
    """Some role is filled by the same entity or words, counting inherited arguments."""
    return _shared(pair, lambda filler: True)


@_condition("shared entity argument", fixed=False)
def shared_entity(pair: Pair) -> Finding:
    """Some role has the same filler, and that is no time: the paper's arguments are entities."""
    return _shared(pair, lambda filler: filler.argument.role != "Time" and not is_time(filler.head))


def _shared(pair: Pair, counts: Callable[[Filler], bool]) -> Finding:
    later = [(owner, f) for owner in pair.hopper(pair.second) for f in owner.fillers if counts(f)]
    for owner in pair.hopper(pair.first) if later else ():
        for filler in owner.fillers:
            for other_owner, other in later:
                if _same_filler(filler, other):
                    one = _described(filler, owner, pair.first)
                    two = _described(other, other_owner, pair.second)
                    return True, f"{filler.argument.role}: {one} is {two}"
    return False, "no role has the same filler in both"


def _same_filler(first: Filler, second: Filler) -> bool:
    one, two = first.argument, second.argument
    return one.role == two.role and (
        first.chain is second.chain
        or (first.head.upos != "PRON" and one.text.lower() == two.text.lower())
    )


def _described(filler: Filler, owner: Event, heir: Event) -> str:
    source = f" (inherited from “{owner.text}”, sentence {owner.sentence_index + 1})"
    return f"“{filler.argument.text}”{'' if owner is heir else source}"


@_condition("known pair")
def known_pair(pair: Pair) -> Finding:
    """The two triggers coreferred at least once in the training data."""
    known, key = pair.pairs.known, pair_key(pair.first, pair.second)
    words = f"“{pair.first.lemma}” and “{pair.second.lemma}”"
    if not known.linked[key]:
        return False, f"{words} never coreferred in training"
    return True, f"{words} coreferred {known.linked[key]} of {known.seen[key]} times in training"


@_condition("reliable known pair")
def reliable_pair(pair: Pair) -> Finding:
    """The two triggers coreferred in 40% or more of their meetings in the training data."""
    passed, evidence = known_pair(pair)
    rate = pair.pairs.known.rate(pair_key(pair.first, pair.second))
    if passed and rate < RELIABLE_RATE:
        return False, f"{evidence}: too few to trust"
    return passed, evidence


@_condition("different sentences")
def different_sentences(pair: Pair) -> Finding:
    """The mentions are not in one sentence."""
    first, second = pair.first.sentence_index + 1, pair.second.sentence_index + 1
    if first == second:
        return False, f"both are in sentence {first}"
    return True, f"sentences {first} and {second}"


@_condition("same realis")
def same_realis(pair: Pair) -> Finding:
    """Both are actual, both generic, or both other."""
    first, second = pair.first.mention.realis, pair.second.mention.realis
    return _match(first, second, first == second)


@_condition("no clash", fixed=False)
def no_clash(pair: Pair) -> Finding:
    """Where both hoppers state a count, a date or a named place, they do not disagree."""
    hoppers = pair.hopper(pair.first), pair.hopper(pair.second)
    one, two = ([e for e in hopper if e.calendar and times_of(e.mention)] for hopper in hoppers)
    if one and two and (difference := _other_dates(one, two)):
        return False, f"the dates differ: {difference}"
    for detail in ("numbers", "places") if one and two else ("numbers", "dates", "places"):
        first, second = (frozenset().union(*(getattr(e, detail) for e in h)) for h in hoppers)
        if first and second and first.isdisjoint(second):
            return False, f"the {detail} differ: {_listed(first)} against {_listed(second)}"
    return True, "no counts, dates or places disagree"


def _other_dates(*hoppers: Sequence[Event]) -> str:
    """By their days where both have some, else month against month, and so on."""
    one, two = ([event.period for event in hopper if event.period] for hopper in hoppers)
    if one and two:
        return "" if any(a.overlaps(b) for a in one for b in two) else f"{one[0]} against {two[0]}"
    first, second = ([a.text for e in hopper for a in times_of(e.mention)] for hopper in hoppers)
    ours, theirs = ([named_parts(text) for text in texts] for texts in (first, second))
    for part in ("year", "month", "day", "weekday"):
        left, right = ({own[part] for own in side if part in own} for side in (ours, theirs))
        if left and right and left.isdisjoint(right):
            return f"“{first[0]}” against “{second[0]}”"
    return ""


@_condition("not marked as new")
def not_new(pair: Pair) -> Finding:
    """The later mention is not “another”, “a second” or “an earlier” event, unless both are."""
    first, second = ({e.determiner, *e.modifiers} for e in (pair.first, pair.second))
    if marks := NEW_EVENT_WORDS & (second - first):
        return False, f"“{min(marks)}” marks a different event"
    return True, "nothing marks it as a different event"


@_condition("not a member", fixed=False)
def not_member(pair: Pair) -> Finding:
    """Neither hopper is one instance of the collection of events that the other is."""
    sides = pair.hoppers[pair.first.index], pair.hoppers[pair.second.index]
    for one, other in (sides, sides[::-1]):
        for cue in filter(None, map(pair.pairs.collection_cue.get, one)):
            if cue.parent.index in other:
                return False, f"“{cue.child.text}” is one of the “{cue.parent.text}”"
    return True, "neither is an instance of the other"


def _exceeds(probability: float, threshold: float, what: str = "probability") -> Finding:
    passed = probability > threshold
    side = "above" if passed else "not above"
    return passed, f"{what} {probability:.2f}, {side} the threshold {threshold:.2f}"


def _learned(pair: Pair, scorer: Scorer, name: str) -> Finding:
    threshold = pair.pairs.threshold(scorer, name, pair.threshold)
    passed, said = _exceeds(pair.probability(scorer), threshold)
    evidence = pair.pairs.evidence(scorer, pair.first, pair.second)
    return passed, "; ".join(filter(None, (said, evidence)))


@_condition("mention-pair model", scorer=Component.PAIRS)
def pair_model(pair: Pair) -> Finding:
    """The paper's SVM gives the pair a probability above the threshold."""
    return _learned(pair, Component.PAIRS, "pair_model")


@_condition("model has no objection", scorer=Component.LINKS)
def plausible(pair: Pair) -> Finding:
    """The model's probability clears a low threshold: a veto on a rule's worst links."""
    return _learned(pair, Component.LINKS, "plausible")


@_condition("model finds it likely", scorer=Component.LINKS)
def likely(pair: Pair) -> Finding:
    """The model, which weighs the triggers in their context, is above the threshold."""
    return _learned(pair, Component.LINKS, "likely")


@_condition("hoppers agree", fixed=False)
def hoppers_agree(pair: Pair) -> Finding:
    """The model's mean probability across the two hoppers is not low."""
    first, second = (pair.hopper(event)[:HOPPER_SAMPLE] for event in (pair.first, pair.second))
    across = [(min(a.index, b.index), max(a.index, b.index)) for a in first for b in second]
    across = [(a, b) for a, b in across if a != b]
    pair.pairs.score(Component.LINKS, across)
    mean = sum(pair.pairs.probability(Component.LINKS, a, b) for a, b in across) / len(across)
    threshold = pair.pairs.scorers[Component.LINKS].thresholds["hoppers_agree"]  # not the sieve's
    return _exceeds(mean, threshold, "mean probability across the hoppers")
