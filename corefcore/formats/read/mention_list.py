"""ECB+ as a JSON list of mentions, as cross-document systems read and write it.

The list has no text. That comes from the corpus's XML, whose own annotation is then not read.
"""

import re
from collections import defaultdict

from msgspec import Struct

from corefcore.core.document import Document, Entity, Layer, Membership, Mention, Span
from corefcore.formats.common.decoding import shown
from corefcore.formats.common.draft import Draft
from corefcore.formats.common.elements import parse_xml
from corefcore.formats.common.json_files import records_in
from corefcore.formats.common.offsets import TOKEN_OFFSETS
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.records import Offset, checked
from corefcore.formats.common.sources import Source
from corefcore.formats.common.tokens import span_of
from corefcore.formats.read.cat import CatText
from corefcore.support.errors import CorefcoreError

_ENTITY_TYPE = re.compile(r"HUM|NON|LOC|TIM|PER|ORG|GPE|FAC|DAT|MISC")
_LONGEST_SENTENCE = 1000


class _Listed(Struct):
    """Either `tokens_number` counts within the sentence, or `tokens_ids` are the XML's `t_id`s."""

    doc_id: str
    sent_id: Offset | None = None
    tokens_number: tuple[Offset, ...] = ()
    tokens_ids: tuple[Offset, ...] = ()
    tokens_str: str = ""
    tokens: str | list[str] = ""
    coref_chain: str | int | None = None
    cluster_id: str | int | None = None
    cluster_desc: str | None = None
    mention_type: str = ""
    event: bool = True

    @property
    def chain(self) -> str:
        name = self.cluster_id if self.coref_chain is None else self.coref_chain
        return "" if name in (None, "-") else str(name)

    @property
    def words(self) -> str:
        return self.tokens_str or (self.tokens if isinstance(self.tokens, str) else "")

    @property
    def is_event(self) -> bool:
        return self.event and not _ENTITY_TYPE.match(self.mention_type.upper())


def read(source: Source, reading: Reading) -> None:
    documents = defaultdict(list)
    for place, _, value in records_in(source, reading):
        with located(place or "the record"):
            listed = checked(value, _Listed)
            if not listed.tokens_ids and (listed.sent_id is None or not listed.tokens_number):
                raise CorefcoreError("a mention needs tokens_ids, or sent_id and tokens_number")
        documents[re.sub(r"(?i)(\.xml)+$", "", listed.doc_id)].append(listed)
    for id_, mentions in documents.items():
        with reading.attempt(f"document {id_}"):
            xml = reading.companions.find(
                source, [id_], (".xml", ".xml.xml"), far=True, annotated=True
            )
            if xml is None:
                reading.warn_once(
                    "read without text, so it can be scored only against another list; "
                    "put the corpus's XML files in the same folder or zip"
                )
            reading.add(
                _with_text(id_, mentions, xml, reading) if xml else _bare(id_, mentions, reading)
            )


def _with_text(id_: str, mentions: list[_Listed], xml: Source, reading: Reading) -> Document:
    with located(xml.name):
        cat = CatText(parse_xml(xml.text))
    by_number = {
        (token.get("sentence", "").strip(), token.get("number", "").strip()): index
        for index, token in enumerate(cat.tokens)
    }
    spans, sentences = [], set()
    for mention in mentions:
        found = [cat.position.get(str(t_id)) for t_id in mention.tokens_ids] or [
            by_number.get((str(mention.sent_id), str(number))) for number in mention.tokens_number
        ]
        indexes = [index for index in found if index is not None]
        if len(indexes) < len(found):
            raise CorefcoreError(f"the tokens of {shown(mention.words)} are not in {xml.name}")
        spans.append(span_of(cat.words.tokens, indexes))
        sentences.add(cat.sentence_at(indexes[0]))
    draft = reading.draft()
    layers = _fill(draft, mentions, spans)
    annotation = draft.finish(cat.words.text, layers, cat.ranges_of(sentences), trust_offsets=True)
    return Document(id_, cat.words.text, annotation, tokens=cat.words.sentences)


def _bare(id_: str, mentions: list[_Listed], reading: Reading) -> Document:
    spans = []
    for m in mentions:
        start = (m.sent_id or 0) * _LONGEST_SENTENCE
        numbers = m.tokens_ids or [start + number for number in m.tokens_number]
        spans.append(Span(tuple((number, number + 1) for number in numbers)))
    draft = reading.draft()
    annotation = draft.finish(None, _fill(draft, mentions, spans))
    return Document(id_, "", annotation, metadata=dict(TOKEN_OFFSETS))


def _fill(draft: Draft, mentions: list[_Listed], spans: list[Span]) -> list[Layer]:
    hoppers, events = defaultdict(list), dict[str, Membership]()
    for number, (mention, span) in enumerate(zip(mentions, spans, strict=True), 1):
        if mention.is_event:
            draft.mention(Mention(id_ := f"E{number}", span, mention.words))
            hoppers[mention.chain or id_].append(id_)
            if chain := mention.chain:
                events.setdefault(chain, Membership(id_, chain, mention.cluster_desc or ""))
        else:
            draft.entity(Entity(span, mention.mention_type, mention.chain), mention.words)
    for hopper in hoppers.values():
        draft.corefer(hopper)
    draft.across = list(events.values()) if hoppers else None
    layers: list[Layer] = ["mentions", "hoppers"] if hoppers else []
    return layers if len(draft.mentions) == len(mentions) else [*layers, "entities"]
