"""Small annotated collections, written as `word:event`."""

from collections import defaultdict

from corefcore import Annotation, Document, Mention, Span
from corefcore.core.across import annotations_of, cross_events, mentions_of
from corefcore.core.document import Membership


def told(id_, marked, across=True):
    """`raid:a` is a mention of the event a; `raid:a2` is one too, in another hopper."""
    text, mentions, hoppers = "", [], defaultdict(list)
    for word, _, hopper in (token.partition(":") for token in marked.split()):
        if hopper:
            span = Span.of(len(text), len(text) + len(word))
            mentions.append(Mention(f"E{len(mentions) + 1}", span, word))
            hoppers[hopper].append(mentions[-1].id)
        text += f"{word} "
    memberships = tuple(Membership(ids[0], name[0]) for name, ids in hoppers.items())
    annotation = Annotation(
        tuple(mentions),
        tuple(map(tuple, hoppers.values())),
        layers=frozenset({"mentions", "hoppers"}),
        across=memberships if across else None,
    )
    return Document(id_, text.strip(), annotation)


def events(documents):
    """Each event's mentions, as `document:word`."""
    annotations = annotations_of(documents)
    return sorted(
        sorted(f"{d}:{annotations[d].by_id[m].text}" for d, m in mentions_of(event, annotations))
        for event in cross_events(annotations)
    )
