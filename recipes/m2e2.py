"""Reads M2E2's sentence records, which only the bundled model's recipe needs."""

import json
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from corefcore.core.document import Annotation, Argument, Document, Entity, Mention, Span


def read_m2e2(path: Path) -> list[Document]:
    """Only sentences with an event: the others were annotated too sparsely to be negatives."""
    records: dict[str, dict[str, Any]] = {}
    with zipfile.ZipFile(path) as archive:
        for name in sorted(archive.namelist()):
            for record in json.loads(archive.read(name)):
                merged = records.setdefault(record["sentence_id"], record)
                marked = [event["trigger"] for event in merged["golden-event-mentions"]]
                fresh = [e for e in record["golden-event-mentions"] if e["trigger"] not in marked]
                merged["golden-event-mentions"] += fresh
    articles = defaultdict(list)
    for id_, record in sorted(records.items()):
        if record["golden-event-mentions"]:
            articles[id_.rpartition("_")[0]].append(record)
    return [_document(id_, sentences) for id_, sentences in articles.items()]


def _document(id_: str, sentences: list[dict[str, Any]]) -> Document:
    text = ""
    tokens, entities = [], []
    mentions: list[Mention] = []
    for record in sentences:
        ranges = []
        for word in record["words"]:
            ranges.append((len(text), len(text) + len(word)))
            text += f"{word} "
        text = f"{text[:-1]}\n"
        tokens.append(tuple(ranges))
        entities += [
            Entity(_span(ranges, entity), entity["entity-type"])
            for entity in record["golden-entity-mentions"]
        ]
        for event in record["golden-event-mentions"]:
            span, subtype = _span(ranges, event["trigger"]), event["event_type"].replace(":", ".")
            arguments = tuple(Argument(a["role"], _span(ranges, a)) for a in event["arguments"])
            mentions.append(Mention(f"E{len(mentions)}", span, "", subtype, "", arguments))
    annotation = Annotation(
        tuple(mentions),
        entities=tuple(entities),
        layers=frozenset({"mentions", "types", "arguments", "entities"}),
    )
    return Document(id_, text, annotation, headline=(0, 0), tokens=tuple(tokens))


def _span(ranges: list[tuple[int, int]], labelled: dict[str, Any]) -> Span:
    return Span.of(ranges[labelled["start"]][0], ranges[labelled["end"] - 1][1])
