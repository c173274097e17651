"""CAT XML, as used by ECB+, ECB+/CEO and MEANTIME: tokens, markables and relations."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import groupby
from xml.etree.ElementTree import Element

from corefcore.core.document import (
    Argument,
    Document,
    Entity,
    Layer,
    Membership,
    Mention,
    Range,
    Span,
    label_key,
)
from corefcore.core.partition import Partition
from corefcore.formats.common.decoding import numbered_lines
from corefcore.formats.common.draft import Draft
from corefcore.formats.common.elements import attribute, parse_xml
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.sources import Source
from corefcore.formats.common.tokens import TokenText, span_of
from corefcore.support.errors import CorefcoreError

SENTENCE_LIST = "ECBplus_coreference_sentences"
_EVENTS = ("action", "neg_action", "event")
_INSTANCE = r"[A-Z]{3}\d+"
_NEITHER = ("signal", "c-signal")
_COREFERENCE = ("cross_doc_coref", "intra_doc_coref", "refers_to")


def read(source: Source, reading: Reading) -> None:
    root = parse_xml(source.text)
    id_ = re.sub(r"(?i)(\.xml)+$", "", root.get("doc_name", "").strip()) or source.stem
    cat = _Cat(root)
    draft = reading.draft()
    cat.fill(draft)
    tags = {markable.tag for markable in cat.markables.values()}
    annotated = {cat.sentence_of[m_id] for m_id in draft.mentions}
    layers: list[Layer] = ["mentions", "hoppers"]
    if tags & {"action_gold", "action_silver"}:
        # Silver mentions are all over the text; gold and linked ones show where a person worked.
        # Entities are marked in fewer sentences than that, so they are no layer.
        layers.append("subevents")
        annotated = {
            cat.sentence_of[m_id]
            for m_id in draft.mentions
            if cat.markables[m_id].tag == "action_gold" or cat.groups.leader(m_id)
        }
    elif tags & {"event_mention", "entity_mention"}:
        # MEANTIME is annotated from the top down, the date line included.
        layers += ["entities", "arguments"]
        last = max(map(cat.numbers.index, annotated), default=-1)
        annotated = set(cat.numbers[: last + 1])
    else:
        layers.append("entities")
        if cat.is_story_line:
            layers.remove("hoppers")
        elif re.fullmatch(r"\d+_\d+ecb(plus)?", id_):
            listed = _sentence_list(source, reading)
            annotated = annotated if listed is None else listed.get(id_, set())
    reading.left_out("relations of type", cat.unread())
    annotation = draft.finish(cat.words.text, layers, cat.ranges_of(annotated))
    reading.add(Document(id_, cat.words.text, annotation, tokens=cat.words.sentences))


def _sentence_list(source: Source, reading: Reading) -> dict[str, set[str]] | None:
    found = reading.companions.find(source, [SENTENCE_LIST], (".csv",), far=True)
    if found is None:
        reading.warn_once(
            f"no {SENTENCE_LIST}.csv was found, so every sentence with a trigger counts as "
            "annotated; published scores use only the sentences that it lists"
        )
        return None
    if not reading.companions.was_given(found):
        reading.warn_once(f"only the sentences listed in {found.name} count as annotated")
    return _listed_sentences(reading.text_of(found))


@lru_cache(maxsize=1)
def _listed_sentences(table: str) -> dict[str, set[str]]:
    listed = defaultdict(set)
    for _, line in numbered_lines(table):
        if row := re.match(r"\W*(\d+)\W+(\d+ecb(?:plus)?)\W+(\d+)", line):
            listed[f"{row[1]}_{row[2]}"].add(row[3])
    if not listed:
        raise CorefcoreError(f"{SENTENCE_LIST}.csv has no rows of topic, file and sentence")
    return listed


class CatText:
    """A file's tokens. `position` gives each `t_id` its index, and `numbers` name the sentences."""

    def __init__(self, root: Element) -> None:
        self.tokens = list(root.iter("token"))
        sentences = [(n, list(g)) for n, g in groupby(self.tokens, lambda t: t.get("sentence"))]
        self.numbers = [(number or "").strip() for number, _ in sentences]
        self.words = TokenText([token.text or "" for token in group] for _, group in sentences)
        self.position = {attribute(t, "t_id"): index for index, t in enumerate(self.tokens)}

    def sentence_at(self, index: int) -> str:
        return self.tokens[index].get("sentence", "").strip()

    def ranges_of(self, numbers: set[str]) -> tuple[Range, ...]:
        return tuple(
            (sentence[0][0], sentence[-1][1])
            for number, sentence in zip(self.numbers, self.words.sentences, strict=True)
            if number in numbers
        )


class _Cat(CatText):
    """A markable with tokens is a mention; one without is the instance that mentions refer to."""

    def __init__(self, root: Element) -> None:
        super().__init__(root)
        self.markables: dict[str, Element] = {}
        self.spans: dict[str, Span] = {}
        self.sentence_of: dict[str, str] = {}
        for markable in root.iterfind("markables/*"):
            m_id = attribute(markable, "m_id")
            if self.markables.setdefault(m_id, markable) is not markable:
                raise CorefcoreError(f"the markable id {m_id} is used twice")
            anchors = [attribute(anchor, "t_id") for anchor in markable.iter("token_anchor")]
            if missing := [t_id for t_id in anchors if t_id not in self.position]:
                raise CorefcoreError(f"markable {m_id} names token {missing[0]}, which is missing")
            if indexes := [self.position[t_id] for t_id in anchors]:
                self.spans[m_id] = span_of(self.words.tokens, indexes)
                self.sentence_of[m_id] = self.sentence_at(min(indexes))
        self.relations = root.findall("relations/*")
        self.groups = Partition[str]()
        for relation in self.relations:
            if relation.tag in _COREFERENCE:
                self._join(relation)
        self.entity_types = {
            self.groups.leader(m_id): type_
            for m_id, markable in self.markables.items()
            if (type_ := markable.get("ent_type")) and self.groups.leader(m_id)
        }

    @property
    def is_story_line(self) -> bool:
        """EventStoryLine marks plots on the texts of ECB+, and in most files no coreference."""
        tags = {relation.tag for relation in self.relations}
        has_plot = "plot_link" in tags or any(
            "climaxevent" in m.attrib for m in self.markables.values()
        )
        return has_plot and tags.isdisjoint(_COREFERENCE)

    def unread(self) -> set[str]:
        read = (*_COREFERENCE, "has_participant")
        return {r.tag.upper() for r in self.relations if r.tag not in read and not _is_subevent(r)}

    def _join(self, relation: Element) -> None:
        sources, targets = self._ends(relation, "source"), self._ends(relation, "target")
        # In ECB+/CEO, some targets are unrelated mentions rather than instances.
        instances = [m_id for m_id in targets if m_id not in self.spans]
        if sources:
            self.groups.join(*sources, *instances)

    def _ends(self, relation: Element, side: str) -> list[str]:
        ids = (end.get("m_id", "").strip() for end in relation.iter(side))
        return [m_id for m_id in ids if m_id in self.markables]

    def _is_event(self, m_id: str) -> bool:
        return self.markables[m_id].tag.startswith(_EVENTS)

    def _entity_type(self, m_id: str) -> str:
        tag = self.markables[m_id].tag.upper()
        return self.entity_types.get(self.groups.leader(m_id), tag.removesuffix("_MENTION"))

    def fill(self, draft: Draft) -> None:
        arguments = self._arguments()
        hoppers = defaultdict(list)
        for m_id, span in self.spans.items():
            tag = self.markables[m_id].tag
            if self._is_event(m_id):
                note = "silver" if tag == "action_silver" else ""
                draft.mention(Mention(m_id, span, arguments=tuple(arguments[m_id]), note=note))
                hoppers[self.groups.leader(m_id) or m_id].append(m_id)
            elif tag not in _NEITHER:
                draft.entity(Entity(span, self._entity_type(m_id), self.groups.leader(m_id) or ""))
        for hopper in hoppers.values():
            draft.corefer(hopper)
        draft.across = self._memberships(hoppers)
        for relation in self.relations:
            if _is_subevent(relation):
                ends = [*self._ends(relation, "source")[:1], *self._ends(relation, "target")[:1]]
                linked = [
                    h[0] for end in ends if (h := hoppers.get(self.groups.leader(end) or end))
                ]
                if len(linked) == 2:
                    draft.link("subevent", linked[0], linked[1])
                else:
                    number = relation.get("r_id", "")
                    draft.warn(f"left out subevent link {number}: one end has no mention")

    def _memberships(self, hoppers: dict[str, list[str]]) -> list[Membership] | None:
        """An instance has the same id in every document, as has ECB+'s relation to it."""
        ids = {m_id: markable.get("instance_id") for m_id, markable in self.markables.items()}
        across = [relation for relation in self.relations if relation.tag == "cross_doc_coref"]
        for relation in across:
            for m_id in self._ends(relation, "target"):
                if m_id not in self.spans and re.fullmatch(_INSTANCE, relation.get("note", "")):
                    ids[m_id] = ids[m_id] or relation.get("note")
        if not any(ids.values()):
            return None
        return [
            Membership(hopper[0], id_, self.markables[m_id].get("tag_descriptor", "").strip())
            for m_id, stated in ids.items()
            if (id_ := (stated or "").strip())
            and (hopper := hoppers.get(self.groups.leader(m_id) or m_id))
        ]

    def _arguments(self) -> dict[str, list[Argument]]:
        arguments: dict[str, list[Argument]] = defaultdict(list)
        for relation in self.relations:
            if relation.tag == "has_participant":
                role = relation.get("sem_role") or "Participant"
                for event in self._ends(relation, "source"):
                    arguments[event] += [
                        Argument(role, self.spans[m_id], entity_type=self._entity_type(m_id))
                        for m_id in self._ends(relation, "target")
                        if m_id in self.spans
                    ]
        return arguments


def _is_subevent(relation: Element) -> bool:
    return label_key(relation.get("reltype", "")) == "containssubevent"
