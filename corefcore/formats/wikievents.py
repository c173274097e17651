"""WikiEvents JSON Lines: typed triggers, entities and roles; entity chains in a second file."""

from functools import lru_cache

from corefcore.core.document import Argument, Document, Entity, Layer, Mention, Range, Span
from corefcore.formats.decoding import numbered_lines
from corefcore.formats.reading import Reading, located
from corefcore.formats.records import Record, checked, checked_list, parse_json
from corefcore.formats.sources import Source
from corefcore.formats.tokens import Sentences, span_between
from corefcore.support.errors import CorefcoreError


def read_record(record: Record, default_id: str, source: Source, reading: Reading) -> None:
    id_ = record.get("doc_id", str)
    text, sentences = _text(record)
    tokens = [token for sentence in sentences for token in sentence]
    chain_of: dict[str, str] = {}
    if chains := reading.companions.find(source, [source.stem, "coref"], (".jsonlines",)):
        with located(chains.name):
            chain_of = _chains(chains.text).get(id_, {})

    def quote(part: Record) -> tuple[Span, str]:
        start, end, words = part.get("start", int), part.get("end", int), part.get("text", str, "")
        with located(part.path):
            return span_between(tokens, start, end), words

    draft = reading.draft()
    entities = {}
    for part in record.records("entity_mentions"):
        entity_id, type_ = part.get("id", str), part.get("entity_type", str, "UNK")
        span, words = quote(part)
        entities[entity_id] = (span, words, type_)
        draft.entity(Entity(span, type_, chain_of.get(entity_id, "")), words)
    for event in record.records("event_mentions"):
        arguments = []
        for part in event.records("arguments"):
            if (entity_id := part.get("entity_id", str)) not in entities:
                raise CorefcoreError(f"{part.path} names {entity_id}, which is no entity")
            arguments.append(Argument(part.get("role", str), *entities[entity_id]))
        span, words = quote(event.record("trigger"))
        subtype = event.get("event_type", str)
        draft.mention(Mention(event.get("id", str), span, words, subtype, "", tuple(arguments)))
    layers: list[Layer] = ["mentions", "types", "arguments"]
    if any(type_ != "UNK" for _, _, type_ in entities.values()):
        layers.append("entities")
    reading.add(Document(id_, text, draft.finish(text, layers), tokens=sentences))


def _text(record: Record) -> tuple[str, Sentences]:
    """Built from `sentences`, because `text` can lack the separators that the offsets assume."""
    lines, sentences, offset = [], [], 0
    for number, sentence in enumerate(record.each("sentences", list)):
        place = f"sentences[{number}]"
        if len(sentence) != 2:
            raise CorefcoreError(f"{place} should hold its tokens and its text")
        line = checked(sentence[1], str, f"the text of {place}")
        ranges: list[Range] = []
        end = 0
        for token in checked_list(sentence[0], list, f"the tokens of {place}"):
            word = checked(token[0] if token else None, str, f"each token of {place}")
            if not word or (start := line.find(word, end)) < 0:
                raise CorefcoreError(f"the token {word!r} is not in the text of {place}")
            end = start + len(word)
            ranges.append((offset + start, offset + end))
        lines.append(line)
        sentences.append(tuple(ranges))
        offset += len(line) + 1
    return "\n".join(lines), tuple(filter(None, sentences))


@lru_cache(maxsize=1)
def _chains(text: str) -> dict[str, dict[str, str]]:
    """For each document, the chain of each entity id."""
    documents = {}
    for number, line in numbered_lines(text):
        with located(f"line {number}"):
            record = Record.of(parse_json(line))
            documents[record.get("doc_key", str)] = {
                entity_id: f"C{index}"
                for index, cluster in enumerate(record.each("clusters", list), 1)
                for entity_id in checked_list(cluster, str, "a cluster")
            }
    return documents
