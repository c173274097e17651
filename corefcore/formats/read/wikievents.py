"""WikiEvents JSON Lines: typed triggers, entities and roles; entity chains in a second file."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from corefcore.core.document import (
    Annotation,
    Argument,
    Document,
    Entity,
    Layer,
    Mention,
    Range,
    Span,
)
from corefcore.formats.common.decoding import numbered_lines
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.records import Fields, Offset, checked, parse_json
from corefcore.formats.common.sources import Source
from corefcore.formats.common.tokens import Sentences, span_between
from corefcore.support.errors import CorefcoreError


class _Quote(Struct, kw_only=True):
    start: Offset
    end: Offset
    text: str = ""


class _Entity(_Quote):
    id: str
    entity_type: str = "UNK"


class _Argument(Struct):
    entity_id: str
    role: str


class _Event(Struct):
    id: str
    event_type: str
    trigger: _Quote
    arguments: tuple[_Argument, ...] = ()


class _Token(Struct, array_like=True):
    word: str


class Events(Struct):
    entity_mentions: list[_Entity]
    event_mentions: tuple[_Event, ...] = ()
    relation_mentions: tuple[Any, ...] = ()


class _Article(Struct):
    doc_id: str
    sentences: list[tuple[list[_Token], str]]


class _Chains(Struct):
    doc_key: str
    clusters: tuple[list[str], ...] = ()


def read(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    article = checked(fields, _Article)
    text, sentences = _text(article)
    tokens = [token for sentence in sentences for token in sentence]
    chain_of: dict[str, str] = {}
    if chains := reading.companions.find(source, [source.stem, "coref"], (".jsonlines",)):
        with located(chains.name):
            chain_of = _chains(chains.text).get(article.doc_id, {})
        if not reading.companions.was_given(chains):
            reading.warn_once(f"took the entity chains from {chains.name}")
    annotation = annotation_of(checked(fields, Events), text, tokens, chain_of, reading)
    reading.add(Document(article.doc_id, text, annotation, tokens=sentences))


def annotation_of(
    events: Events, text: str, tokens: list[Range], chain_of: dict[str, str], reading: Reading
) -> Annotation:
    draft = reading.draft()
    reading.left_out("the fields", ["relation_mentions"] if events.relation_mentions else [])

    def quote(part: _Quote, owner: str) -> tuple[Span, str]:
        with located(owner):
            return span_between(tokens, part.start, part.end), part.text

    entities = {}
    for entity in events.entity_mentions:
        span, words = quote(entity, entity.id)
        entities[entity.id] = (span, words, entity.entity_type)
        draft.entity(Entity(span, entity.entity_type, chain_of.get(entity.id, "")), words)
    for event in events.event_mentions:
        if unknown := [a.entity_id for a in event.arguments if a.entity_id not in entities]:
            raise CorefcoreError(f"{event.id} names {unknown[0]}, which is no entity")
        arguments = tuple(Argument(a.role, *entities[a.entity_id]) for a in event.arguments)
        span, words = quote(event.trigger, event.id)
        draft.mention(Mention(event.id, span, words, event.event_type, "", arguments))
    layers: list[Layer] = ["mentions", "types", "arguments"]
    if any(type_ != "UNK" for _, _, type_ in entities.values()):
        layers.append("entities")
    return draft.finish(text, layers, trust_offsets=True)


def skip_chains(*_: Any) -> None:
    """The documents fetch these for themselves."""


def _text(article: _Article) -> tuple[str, Sentences]:
    """Built from `sentences`, because `text` can lack the separators that the offsets assume."""
    sentences, offset = [], 0
    for number, (tokens, line) in enumerate(article.sentences):
        ranges: list[Range] = []
        end = 0
        for word in (token.word for token in tokens):
            if not word or (start := line.find(word, end)) < 0:
                raise CorefcoreError(f"sentences[{number}]: the token {word!r} is not in its text")
            end = start + len(word)
            ranges.append((offset + start, offset + end))
        sentences.append(tuple(ranges))
        offset += len(line) + 1
    return "\n".join(line for _, line in article.sentences), tuple(filter(None, sentences))


@lru_cache(maxsize=1)
def _chains(text: str) -> dict[str, dict[str, str]]:
    """For each document, the chain of each entity id."""
    documents = {}
    for number, line in numbered_lines(text):
        with located(f"line {number}"):
            record = checked(parse_json(line), _Chains)
        documents[record.doc_key] = {
            id_: f"C{index}" for index, cluster in enumerate(record.clusters, 1) for id_ in cluster
        }
    return documents
