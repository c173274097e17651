"""UIMA CAS, as XMI or JSON.

dkpro-cassis reads a CAS only with its type system, which often does not come with the file.
Layers are therefore told by their shape, as INCEpTION builds them.
"""

from dataclasses import dataclass
from typing import Any

from corefcore.core.document import Document, Span
from corefcore.formats.common.decoding import whole_number
from corefcore.formats.common.elements import parse_xml
from corefcore.formats.common.inception import SENTENCE, TOKEN, document_id, is_grammar, short_name
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.records import Fields, as_text, checked
from corefcore.formats.common.sources import Source, stem_of
from corefcore.formats.common.standoff import Marked, Relation, Standing, Standoff, label_among
from corefcore.formats.common.tokens import Utf16
from corefcore.support.errors import CorefcoreError

_XMI_ID = "{http://www.omg.org/XMI}id"
_HOUSEKEEPING = (
    "uima.", "org.dkpro.core.api.xml.", "org.dkpro.core.api.pdf.", TOKEN, SENTENCE,
    "de.tudarmstadt.ukp.dkpro.core.api.metadata.", "de.tudarmstadt.ukp.clarin.webanno.api.",
)  # fmt: skip


@dataclass
class _Structure:
    """Every value is text. A reference is an id, and an array its ids with spaces between."""

    type: str
    features: dict[str, str]


def read(source: Source, reading: Reading) -> None:
    structures = {}
    for element in parse_xml(source.text, verbatim=True):
        namespace, _, name = element.tag.lstrip("{").rpartition("}")
        package = namespace.removeprefix("http:///").removesuffix(".ecore").replace("/", ".")
        features = {key: value for key, value in element.attrib.items() if key != _XMI_ID}
        for item in element:  # the items of an array of strings
            features[item.tag] = f"{features.get(item.tag, '')} {item.text or ''}".strip()
        if id_ := element.get(_XMI_ID):
            structures[id_] = _Structure(f"{package}.{name}", features)
    _add(structures, document_id(source), source, reading)


def read_json(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    def text(value: Any) -> str:
        if isinstance(value, list):
            return " ".join(map(as_text, value))
        return str(value).lower() if isinstance(value, bool) else as_text(value)

    items = fields["%FEATURE_STRUCTURES"]
    if isinstance(items, dict):
        items = [{"%ID": id_, **item} for id_, item in checked(items, dict[str, Fields]).items()]
    structures = {
        as_text(item.get("%ID")): _Structure(
            checked(item.get("%TYPE"), str, f"the %TYPE of {item.get('%ID')}"),
            {
                "elements" if name == "%ELEMENTS" else name.lstrip("@#"): text(value)
                for name, value in item.items()
                if name not in ("%ID", "%TYPE")
            },
        )
        for item in checked(items, list[Fields], "%FEATURE_STRUCTURES")
    }
    id_ = document_id(source) if default_id == source.stem else default_id
    _add(structures, id_, source, reading)


def _add(structures: dict[str, _Structure], id_: str, source: Source, reading: Reading) -> None:
    sofas = {i: s.features for i, s in structures.items() if "sofaString" in s.features}
    if not sofas and not any(s.type == "uima.cas.Sofa" for s in structures.values()):
        raise CorefcoreError("the CAS has no Sofa, which would hold its text")
    sofa = max(sofas, key=lambda i: sofas[i].get("sofaID") == "_InitialView", default="")
    reading.left_out("the views", (f.get("sofaID", i) for i, f in sofas.items() if i != sofa))
    text = sofas[sofa]["sofaString"] if sofas else ""
    standoff, counter = Standoff(reading), Utf16(text)
    for own_id, structure in structures.items():
        if structure.type.endswith(".DocumentMetaData"):
            id_ = stem_of(structure.features.get("documentTitle", "")).strip() or id_
        if structure.features.get("sofa") != sofa or structure.type.startswith(_HOUSEKEEPING):
            continue
        if is_grammar(structure.type):
            standoff.unread.add(
                short_name(
                    structure.type.partition(".type.pos.")[0]
                    if ".pos." in structure.type
                    else structure.type
                )
            )
        else:
            with located(f"{short_name(structure.type)} {own_id}"):
                _take(own_id, structures, standoff, counter)
    reading.add(Document(id_, text, standoff.annotation(text)), pool=str(source.path.parent))


def _take(id_: str, structures: dict[str, _Structure], standoff: Standoff, counter: Utf16) -> None:
    type_, features = structures[id_].type, dict(structures[id_].features)
    layer = short_name(type_)
    del features["sofa"]
    start, end = (whole_number(features.pop(name, "0"), name) for name in ("begin", "end"))
    if "Governor" in features and "Dependent" in features:
        ends = [features.pop("Governor"), features.pop("Dependent")]
        standoff.relations.append(Relation(label_among(features), ends, layer))
        standoff.unread.update(features)
    elif start < end:
        is_link = type_.endswith("Link")
        if is_link and (following := features.pop("next", "0")) != "0" and following in structures:
            standoff.chains[type_, id_] += [id_, following]
        features.pop("referenceRelation", None)
        for name in list(features):
            if (slots := _slots(features[name], structures)) is not None:
                del features[name]
                standoff.relations += [
                    Relation(slot.get("role", ""), [id_, slot["target"]], slot=True)
                    for slot in slots
                    if "target" in slot
                ]
        span = Span.of(counter.offset(start), counter.offset(end))
        standing = Standing.IN_CHAIN if is_link else Standing.NOTHING
        standoff.mark(id_, Marked(span, "", "", layer, standing=standing), features)
    elif not type_.endswith("Chain"):  # whose links know each other
        standoff.unread.add(layer)


def _slots(value: str, structures: dict[str, _Structure]) -> list[dict[str, str]] | None:
    """The role and target of each link that this value lists, if that is what it is."""
    if (array := structures.get(value)) and array.type.endswith(("FSArray", "[]")):
        value = array.features.get("elements", "")
    links = [structures.get(id_) for id_ in value.split()]
    slots = [
        link.features
        for link in links
        if link and link.features.keys() <= {"role", "target"} and link.type != "uima.cas.NULL"
    ]
    return slots if len(slots) == len(links) else None
