"""The mentions and pairs that two annotators both labelled, for a confusion table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from corefcore.core.document import Annotation, Layer, Span, label_key
from corefcore.scoring.agreement import Aspect, side_by_side, versions

NO_MENTION = "(no mention)"
_LINKED = {True: "one event", False: "different events"}


@dataclass(frozen=True)
class Case:
    """Two annotators' labels for one mention, or for one pair; `sides` are their places."""

    spans: tuple[Span, ...]
    sides: tuple[int, int]
    labels: tuple[str, str]


def cases(annotations: Sequence[Annotation | None], aspect: Aspect) -> Iterator[Case]:
    """What a confusion table counts. Of the pairs, only neighbours in someone's hopper count."""
    sides = side_by_side(annotations)
    for a, b in combinations(range(len(sides)), 2):
        both = [sides[a], sides[b]]
        if aspect is Aspect.COREFERENCE:
            yield from (Case(spans, (a, b), labels) for spans, labels in _pairs(*both))
            continue
        layer: Layer = "realis" if aspect is Aspect.REALIS else "mentions"
        if not all(layer in side.layers for side in both):
            continue
        for one, other in versions(both, layer):
            mention = one or other
            if mention is None or not all(side.covers(mention.span) for side in both):
                continue
            if aspect is Aspect.MENTIONS:
                labels = ["mention" if m else NO_MENTION for m in (one, other)]
            elif aspect is Aspect.SUBTYPES:
                labels = [m.subtype if m else NO_MENTION for m in (one, other)]
            elif one and other:
                labels = [one.realis or "(none)", other.realis or "(none)"]
            else:
                continue
            alike = label_key(labels[0]) == label_key(labels[1])
            yield Case((mention.span,), (a, b), (labels[0], labels[0 if alike else 1]))


def _pairs(
    first: Annotation, second: Annotation
) -> Iterator[tuple[tuple[Span, ...], tuple[str, str]]]:
    if "hoppers" not in first.layers & second.layers:
        return
    shared = first.by_id.keys() & second.by_id.keys()
    hoppers = (
        [id_ for id_ in hopper if id_ in shared]
        for side in (first, second)
        for hopper in side.hoppers
    )
    for ids in dict.fromkeys(pair for hopper in hoppers for pair in pairwise(hopper)):
        labels = _LINKED[first.corefer(*ids)], _LINKED[second.corefer(*ids)]
        yield tuple(first.by_id[id_].span for id_ in ids), labels
