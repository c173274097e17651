"""What the parent chooser sees of a hopper, and of a possible parent and child."""

from collections.abc import Iterator
from functools import cached_property

from corefcore.language import vectors, wordnet
from corefcore.language.events import (
    MENTIONS_COMPARED,
    Event,
    Node,
    closest_mentions,
    content_lemmas,
)
from corefcore.language.participants import is_time

LEADING_DIMENSIONS = 40  # of a word vector, which hold its broadest meaning


class Profile(Node):
    """A hopper, with what is worked out once for it."""

    @cached_property
    def traits(self) -> list[str]:
        found = {trait for event in self.events[:MENTIONS_COMPARED] for trait in _traits(event)}
        found.add(f"size={min(len(self.events), 4)}")
        found.add(f"starts={min(self.first.sentence_index.bit_length(), 4)}")
        return sorted(found)

    @cached_property
    def words(self) -> frozenset[str]:
        return content_lemmas([word for event in self.events for word in event.clause])

    @cached_property
    def topic(self) -> vectors.Vector:
        """What the sentences that mention it are about."""
        words = [word for event in self.events[:MENTIONS_COMPARED] for word in event.sentence.words]
        return vectors.mean_vector(sorted(content_lemmas(words)))

    @cached_property
    def names(self) -> frozenset[str]:
        sentences = (event.sentence for event in self.events[:MENTIONS_COMPARED])
        return frozenset(w.lemma for s in sentences for w in s.words if w.upos == "PROPN")

    @cached_property
    def figures(self) -> dict[str, float]:
        first, events = self.first, self.events
        return {
            "size": len(events),
            "nouns": sum(event.is_noun for event in events) / len(events),
            "plural": any(event.head.is_plural for event in events),
            "definite": any(event.determiner in ("the", "this", "'s") for event in events),
            "first sentence": first.sentence_index,
            "reach": events[-1].sentence_index - first.sentence_index,
            "actual": sum(event.mention.realis == "Actual" for event in events) / len(events),
            "past": sum(event.head.xpos in ("VBD", "VBN") for event in events) / len(events),
            "reports": any(event.sentence.children(event.head, "ccomp") for event in events),
            "in lexicon": any(event.lexicon_subtypes for event in events),
            "dated": any(event.dates for event in events),
        }


def relation_traits(parent: Profile, child: Profile) -> list[str]:
    above, below = closest_mentions(parent, child)
    gap, order = _gap(above, below), below.index - above.index
    found = [
        f"gap={_signed_size(gap)}",
        f"gap={_signed_size(gap)}|{above.is_noun}",
        f"order={_signed_size(order)}",
        f"first-order={_signed_size(child.first.index - parent.first.index)}",
        f"tags={above.head.xpos}|{below.head.xpos}|{gap == 0}",
        f"subtypes={sorted(above.lexicon_subtypes)}|{sorted(below.lexicon_subtypes)}",
        f"lemmas={above.head.lemma}|{below.head.lemma}",
        f"cosine={round(5 * float(above.vector.dot(below.vector)))}",
        f"shared-words={min(len(parent.words & child.words), 3)}|{gap == 0}",
        f"topic={round(6 * float(parent.topic.dot(child.topic)))}|{gap == 0}",
        f"names={bool(child.names)}|{min(len(parent.names & child.names), 2)}|{gap == 0}",
        f"size={min(len(parent.events), 4)}|{_signed_size(gap)}",
        f"same-stem={bool(above.stems & below.family)}|{above.head.is_plural}",
        f"dates={bool(above.dates)}|{bool(below.dates)}|{bool(above.dates & below.dates)}",
    ]
    if above.sentence is below.sentence:
        sentence = above.sentence
        arcs = sentence.dependency_path(below.head, above.head)
        markers = f"{sentence.marker(above.head)}|{sentence.marker(below.head)}"
        found += [f"arcs={min(len(arcs), 5)}", f"markers={markers}|{min(len(arcs), 3)}"]
        found += [f"path={''.join(arcs[:4])}", f"path={''.join(arcs[:3])}|{markers}"]
        found += [f"through={arc}" for arc in arcs]
        found.append(f"path={''.join(arcs[:2])}|{below.head.xpos}")
    return found


def relation_figures(parent: Profile, child: Profile) -> dict[str, float]:
    above, below = closest_mentions(parent, child)
    together = above.sentence is below.sentence
    return {
        **{f"parent {name}": value for name, value in parent.figures.items()},
        **{f"child {name}": value for name, value in child.figures.items()},
        "sentence gap": _gap(above, below),
        "mention gap": below.index - above.index,
        "first mention gap": child.first.index - parent.first.index,
        "arcs": len(above.sentence.dependency_path(below.head, above.head)) if together else 20,
        "cosine": above.vector.dot(below.vector),
        "topic cosine": parent.topic.dot(child.topic),
        "shared names": len(parent.names & child.names),
        "shared words": len(parent.words & child.words),
    }


def _gap(parent: Event, child: Event) -> int:
    return child.sentence_index - parent.sentence_index


def _signed_size(number: int) -> int:
    return min(abs(number).bit_length(), 5) * (1 if number > 0 else -1)


def _traits(event: Event) -> Iterator[str]:
    head, sentence = event.head, event.sentence
    yield from (f"lemma={head.lemma}", f"tag={head.xpos}", f"arc={head.relation}|{event.is_noun}")
    yield from (f"marker={sentence.marker(head)}|{event.is_noun}", f"det={event.determiner}")
    yield f"realis={event.mention.realis}"
    yield from (f"lexicon={subtype}" for subtype in event.lexicon_subtypes)
    yield from (f"class={name}" for name in wordnet.classes(*event.readings[0])[:2])
    yield from (f"kind={synset}" for synset in wordnet.lineage(*event.readings[0]))
    yield from (f"cluster{n}={cluster}" for n, cluster in enumerate(vectors.clusters(head.lemma)))
    leanings = enumerate(event.vector[:LEADING_DIMENSIONS].tolist())
    yield from (f"dimension{n}={value > 0}" for n, value in leanings if abs(value) > 0.1)
    for child in sentence.children(head):
        yield f"child={child.relation}"
        if child.relation.startswith(("aux", "advmod", "amod")) or is_time(child):
            yield f"with={child.text.lower()}"
    if governor := sentence.parent(head):
        yield f"under={governor.lemma}"
    tenses = {word.xpos for word in sentence.words} & {"VBD", "VBZ", "VBP", "MD", "``"}
    yield f"sentence={'+'.join(sorted(tenses))}"
