"""A document on INCEpTION's layers, as WebAnno TSV and UIMA CAS files both hold it.

Triggers, subtypes and hoppers lie on its built-in coreference layer, which every project has.
Only a document with more than those needs the three custom layers.
"""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise

from corefcore.core.document import UNTYPED, Annotation, Document, Mention, Span
from corefcore.formats.common.participants import participants
from corefcore.formats.common.sources import Source, stem_of
from corefcore.formats.common.spelling import plain_label
from corefcore.formats.common.tokens import Sentences, joined_around, simple_sentences

DKPRO = "de.tudarmstadt.ukp.dkpro.core.api"
TOKEN = f"{DKPRO}.segmentation.type.Token"
SENTENCE = f"{DKPRO}.segmentation.type.Sentence"
CHAIN = f"{DKPRO}.coref.type.CoreferenceChain"
CHAIN_LINK = f"{DKPRO}.coref.type.CoreferenceLink"
EVENT = "webanno.custom.Event"
ARGUMENT = "webanno.custom.EventArgumentsLink"
ENTITY = "webanno.custom.Entity"
EVENT_LINK = "webanno.custom.EventLink"
_GRAMMAR = re.compile(r".*\.(lexmorph|syntax|segmentation)\..*")


class Layered:
    """`events` are the mentions that also need the custom layer: all of them, or none."""

    def __init__(self, document: Document) -> None:
        self.annotation = annotation = document.annotation or Annotation()
        self.entities = participants(annotation)
        details = any(m.realis or m.note for m in annotation.mentions)
        needed = details or self.entities or annotation.links
        self.events = annotation.in_text_order if needed else ()
        spans = [m.span for m in annotation.mentions] + [entity.span for entity in self.entities]
        self.sentences = _cut(joined_around(simple_sentences(document.text, False), spans), spans)


def chain_label(mention: Mention) -> str:
    return "event" if mention.subtype == UNTYPED else plain_label(mention.subtype)


def event_features(mention: Mention) -> dict[str, str]:
    subtype = "" if mention.subtype == UNTYPED else mention.subtype
    features = {"note": mention.note, "realis": mention.realis, "subtype": subtype}
    return {name: plain_label(value) for name, value in features.items()}


def is_grammar(type_name: str) -> bool:
    return bool(_GRAMMAR.fullmatch(type_name))


def short_name(type_name: str) -> str:
    return type_name.rpartition(".")[2]


def document_id(source: Source) -> str:
    """A project's export has `annotation/DOCUMENT/ANNOTATOR.tsv`, perhaps in a zip of its own."""
    parts = source.path.parts
    folders = [part for part in parts[:-1] if not part.lower().endswith(".zip")]
    if folders[-2:-1] in (["annotation"], ["curation"]) and "." in folders[-1]:
        return stem_of(folders[-1])
    return source.stem


def _cut(sentences: Sentences, spans: list[Span]) -> Sentences:
    """INCEpTION anchors a span on whole tokens."""
    cuts = sorted({edge for span in spans for edge in (span.start, span.end)})
    return tuple(
        tuple(
            part
            for start, end in sentence
            for part in pairwise(
                [start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end]
            )
        )
        for sentence in sentences
    )
