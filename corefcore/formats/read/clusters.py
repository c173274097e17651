"""jsonlines clusters, as e2e-coref, its descendants and DyGIE++ write them.

Offsets count tokens through the whole document, and include the last.
"""

from collections import defaultdict
from itertools import chain, groupby
from typing import Any, TypeVar

from corefcore.core.document import Argument, Document, Entity, Layer, Mention, Span
from corefcore.formats.common.draft import Draft, layers_in_use
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.records import Fields, Offset, checked
from corefcore.formats.common.sources import Source
from corefcore.formats.common.tokens import TokenText
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted

T = TypeVar("T")
_Clusters = list[list[tuple[Offset, Offset]]]
_DYGIE = ("events", "predicted_events", "event_clusters", "predicted_event_clusters")
_UNREAD = ("relations", "predicted_relations")


class _Record:
    def __init__(self, fields: Fields, reading: Reading) -> None:
        self.fields, self.reading = fields, reading
        self.word_of: list[int] | None = None
        if "subtoken_map" in fields:
            self.words = self._from_subtokens()
        elif "sentences" in fields:
            self.words = TokenText(checked(fields["sentences"], list[list[str]], "sentences"))
        else:
            name = "tokens" if "tokens" in fields else "document"
            self.words = TokenText([checked(fields[name], list[str], name)])

    def layer(self, name: str, kind: type[T]) -> T | None:
        """A system's output holds its input too. The prediction wins, unless the user says."""
        predicted, chosen = f"predicted_{name}", self.reading.choices.coreference or ()
        if predicted in self.fields and self.fields.get(name) and "clusters" in name:
            wins = "clusters" not in chosen
            self.reading.report.link_types |= {"predicted_clusters": wins, "clusters": not wins}
            if not chosen:
                self.reading.report.ambiguous = True
                self.reading.warn_once(
                    f"read {predicted} and left out {name}; --coreference clusters reads those"
                )
        elif predicted in self.fields and self.fields.get(name) and not chosen:
            self.reading.warn_once(f"read {predicted} and left out {name}")
        if predicted in self.fields and ("clusters" not in chosen or name not in self.fields):
            name = predicted
        value = self.fields.get(name)
        return None if value is None else checked(value, kind, name)

    def span(self, first: int, last: int) -> Span:
        if self.word_of is not None:
            if max(first, last) >= len(self.word_of):
                raise CorefcoreError(f"subtoken {max(first, last)} is past the last one")
            first, last = self.word_of[first], self.word_of[last]
        return self.words.through(first, last)

    def _from_subtokens(self) -> TokenText:
        """BERT-era files count word pieces, in segments that are no sentences."""
        pieces = list(chain(*checked(self.fields.get("sentences"), list[list[str]], "sentences")))
        numbers = checked(self.fields["subtoken_map"], list[Offset], "subtoken_map")
        ends = checked(
            self.fields.get("sentence_map") or [0] * len(pieces), list[int], "sentence_map"
        )
        if not len(pieces) == len(numbers) == len(ends):
            raise CorefcoreError("subtoken_map and sentence_map need an item for each subtoken")
        words: dict[int, list[str]] = defaultdict(list)
        sentence_of: dict[int, int] = {}
        for piece, number, sentence in zip(pieces, numbers, ends, strict=True):
            if piece not in ("[CLS]", "[SEP]", "<s>", "</s>"):
                words[number].append(piece.removeprefix("##") if words[number] else piece)
                sentence_of.setdefault(number, sentence)
        position = {number: index for index, number in enumerate(words)}
        self.word_of = [position.get(number, 0) for number in numbers]
        return TokenText(
            ["".join(words[number]).lstrip("Ġ▁") for number in group]
            for _, group in groupby(words, sentence_of.__getitem__)
        )


def read(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    record, draft = _Record(fields, reading), reading.draft()
    names = [n for n in _UNREAD if isinstance(fields.get(n), list) and any(fields[n])]
    reading.left_out("the fields", names)
    layers: set[Layer] | None = {"mentions", "hoppers"}
    if any(name in fields for name in _DYGIE):
        layers = _add_dygie(record, draft)
    elif (clusters := record.layer("clusters", _Clusters)) is not None:
        _add_hoppers(clusters, record, draft)
        reading.left_out(
            "the fields", [name for name in ("ner", "predicted_ner") if fields.get(name)]
        )
    else:
        layers = None
    words = record.words
    annotation = None if layers is None else draft.finish(words.text, layers)
    id_ = str(fields.get("doc_key") or fields.get("doc_id") or fields.get("id") or default_id)
    reading.add(Document(id_, words.text, annotation, tokens=words.sentences), pool=source.name)


def _add_hoppers(clusters: _Clusters, record: _Record, draft: Draft) -> None:
    unused = {mention.span: id_ for id_, mention in reversed(draft.mentions.items())}
    seen: set[Span] = set()
    for cluster in clusters:
        ids = []
        for span in (record.span(*ends) for ends in cluster):
            if span not in seen:
                seen.add(span)
                ids.append(unused.get(span, f"E{len(draft.mentions) + 1}"))
                if span not in unused:
                    draft.mention(Mention(ids[-1], span))
        draft.corefer(ids)
    if repeats := sum(map(len, clusters)) - len(seen):
        draft.warn(f"dropped {counted(repeats, 'repeated mention')}, as the reference scorer does")


def _add_dygie(record: _Record, draft: Draft) -> set[Layer]:
    """Here `clusters` are of entities, and `event_clusters` are the hoppers."""
    chains = record.layer("clusters", _Clusters) or []
    chain_of = {record.span(*ends): f"C{n}" for n, ends_ in enumerate(chains, 1) for ends in ends_}
    named = [_labelled(item, record) for item in chain(*record.layer("ner", list[list[Any]]) or ())]
    type_of = dict(reversed(named))
    entities = [Entity(span, type_, chain_of.get(span, "")) for span, type_ in named]
    entities += [Entity(span, "", name) for span, name in chain_of.items() if span not in type_of]
    for entity in entities:
        draft.entity(entity)
    for event in chain(*record.layer("events", list[list[list[Any]]]) or ()):
        if not event:
            raise CorefcoreError("an event has no trigger")
        (span, subtype), *parts = (_labelled(item, record) for item in event)
        arguments = tuple(Argument(role, to, "", type_of.get(to, "")) for to, role in parts)
        draft.mention(Mention(f"E{len(draft.mentions) + 1}", span, "", subtype, "", arguments))
    hoppers = record.layer("event_clusters", _Clusters)
    _add_hoppers(hoppers or [], record, draft)
    layers = set(layers_in_use(draft.mentions.values(), (), entities))
    return layers - {"hoppers"} if hoppers is None else layers


def _labelled(item: object, record: _Record) -> tuple[Span, str]:
    """A prediction has its scores after the label."""
    with located(f"the item {str(item)[:40]}"):
        match item:
            case [int(first), str(label), *_]:
                return record.span(first, first), label
            case [int(first), int(last), str(label), *_]:
                return record.span(first, last), label
        raise CorefcoreError("should be one or two token numbers and a label")
