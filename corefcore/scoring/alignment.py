"""Several annotations of one text, with one id for a mention that they share."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from corefcore.core.document import Annotation, Mention, label_key
from corefcore.scoring.mentions import overlaps
from corefcore.support.wording import free_name

# From the strictest: mentions left over by one test may still be paired by the next.
_SAME_MENTION: tuple[Callable[[Mention, Mention], bool], ...] = (
    lambda a, b: a.span == b.span and label_key(a.subtype) == label_key(b.subtype),
    lambda a, b: a.span == b.span,
    lambda a, b: label_key(a.subtype) == label_key(b.subtype),
    lambda a, b: True,
)


def counterparts(known: Sequence[Mention], other: Annotation) -> dict[str, Mention]:
    """For mentions of `other`, by id, the known one that overlaps it best. None is used twice."""
    candidates, mentions = defaultdict(list), other.in_text_order
    for overlap in sorted(overlaps(known, mentions), key=lambda overlap: overlap.gold):
        candidates[overlap.system].append(known[overlap.gold])
    found: dict[str, Mention] = {}
    taken: set[str] = set()
    for same in _SAME_MENTION:
        for index, mention in enumerate(mentions):
            free = (c for c in candidates[index] if c.id not in taken and same(c, mention))
            if mention.id not in found and (twin := next(free, None)):
                found[mention.id] = twin
                taken.add(twin.id)
    return found


def aligned(annotations: Sequence[Annotation]) -> list[Annotation]:
    """The first keeps its ids."""
    result, known = [annotations[0]], dict(annotations[0].by_id)
    for annotation in annotations[1:]:
        ids = {id_: m.id for id_, m in counterparts(list(known.values()), annotation).items()}
        for mention in annotation.mentions:
            if mention.id not in ids:
                id_ = ids[mention.id] = free_name(f"e{mention.span.start}", known.__contains__)
                known[id_] = replace(mention, id=id_)
        result.append(_renamed(annotation, ids))
    return result


def _renamed(annotation: Annotation, ids: Mapping[str, str]) -> Annotation:
    return replace(
        annotation,
        mentions=tuple(replace(mention, id=ids[mention.id]) for mention in annotation.mentions),
        hoppers=tuple(tuple(ids[id_] for id_ in hopper) for hopper in annotation.hoppers),
        links=tuple(replace(k, parent=ids[k.parent], child=ids[k.child]) for k in annotation.links),
        hopper_names=tuple((ids[id_], name) for id_, name in annotation.hopper_names),
        across=annotation.across
        and tuple(replace(m, mention=ids[m.mention]) for m in annotation.across),
    )
