"""XML, parsed without expanding entities or following deep nesting."""

import io
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from corefcore.formats.common.limits import MAX_XML_DEPTH
from corefcore.support.errors import CorefcoreError


def parse_xml(text: str, verbatim: bool = False) -> Element:
    """The root element. Unless `verbatim`, names are in lower case and tags have no namespace."""
    depth = 0
    try:
        for event, element in iterparse(io.StringIO(text.lstrip()), events=("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MAX_XML_DEPTH:
                raise CorefcoreError(f"the XML is nested more than {MAX_XML_DEPTH} deep")
            if event == "end" and not verbatim:
                element.tag = element.tag.rpartition("}")[2].lower()
                element.attrib = {name.lower(): value for name, value in element.attrib.items()}
    except DefusedXmlException:
        raise CorefcoreError("the XML declares entities, which are never expanded") from None
    except ParseError as error:
        raise CorefcoreError(f"not well-formed XML ({error})") from None
    root: Element = element
    return root


def attribute(element: Element, name: str) -> str:
    value = element.get(name, "").strip()
    if not value:
        raise CorefcoreError(f"a <{element.tag}> has no {name}")
    return value


def child(element: Element, tag: str) -> Element:
    found = element.find(tag)
    if found is None:
        raise CorefcoreError(f"a <{element.tag}> has no <{tag}>")
    return found
