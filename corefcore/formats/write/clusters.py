"""jsonlines clusters for e2e-coref and DyGIE++: a document a line, offsets in tokens."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from corefcore.core.document import Document, Range, Span
from corefcore.formats.common.naming import Files
from corefcore.formats.common.participants import participants
from corefcore.formats.common.tokens import Tokens, indexes_of


def render(documents: Sequence[Document]) -> Files:
    def record(tokens: Tokens) -> dict[str, object]:
        speakers = [["-"] * len(sentence) for sentence in tokens.sentences]
        return {"speakers": speakers, "clusters": _hoppers(tokens, tokens.extents())}

    yield "events.jsonlines", json_lines(_head(t) | record(t) for t in map(Tokens, documents))


def render_dygie(documents: Sequence[Document]) -> Files:
    yield "events.jsonl", json_lines(_head(t) | _dygie(t) for t in map(Tokens, documents))


def json_lines(records: Iterable[dict[str, object]]) -> Iterator[str]:
    return (f"{json.dumps(record)}\n" for record in records)


def _head(tokens: Tokens) -> dict[str, object]:
    words = [list(map(tokens.word, sentence)) for sentence in tokens.sentences]
    return {"doc_key": tokens.document.id, "sentences": words}


def _hoppers(tokens: Tokens, extents: dict[str, Range]) -> list[list[Range]]:
    hoppers = ([extents[i] for i in hopper if i in extents] for hopper in tokens.annotation.hoppers)
    return list(filter(None, hoppers))


def _dygie(tokens: Tokens) -> dict[str, object]:
    """Entities and events are listed by sentence, and a trigger is one token."""
    ends = list(accumulate(map(len, tokens.sentences)))

    def extent(span: Span) -> list[int]:
        indexes = indexes_of(tokens.ranges, span)
        return indexes[:1] + indexes[-1:]

    entities: list[list[object]] = [[] for _ in ends]
    chains = defaultdict(list)
    for entity in participants(tokens.annotation):
        if found := extent(entity.span):
            entities[bisect_right(ends, found[0])].append([*found, entity.type])
            chains[entity.chain].append(found)
    events: list[list[object]] = [[] for _ in ends]
    triggers = tokens.extents(one_word=True)
    for id_, (first, _) in triggers.items():
        mention = tokens.annotation.by_id[id_]
        parts = [[*found, a.role] for a in mention.arguments if (found := extent(a.span))]
        events[bisect_right(ends, first)].append([[first, mention.subtype], *parts])
    return {
        "dataset": "events",
        "ner": entities,
        "events": events,
        "clusters": [members for name, members in chains.items() if name],
        "event_clusters": _hoppers(tokens, triggers),
    }
