"""corefcore's own JSON, which holds everything in a Document."""

import json
from collections.abc import Iterator, Sequence

from corefcore.core.document import Document
from corefcore.formats.common.naming import Files, named_documents
from corefcore.formats.native import FORMAT_NAME, VERSIONS, document_to_dict


def render(documents: Sequence[Document]) -> Files:
    for name, document, _ in named_documents(documents):
        yield f"{name}.json", _parts([document])


def render_as_one(documents: Sequence[Document]) -> Files:
    yield "documents.json", _parts(documents)


def _parts(documents: Sequence[Document]) -> Iterator[str]:
    yield f'{{\n  "format": "{FORMAT_NAME}",\n  "version": {VERSIONS.current},\n  "documents": ['
    for number, document in enumerate(documents):
        laid_out = _laid_out(document_to_dict(document), "    ")
        yield f"{',' if number else ''}\n    {laid_out}"
    yield "\n  ]\n}\n" if documents else "]\n}\n"


def _laid_out(value: object, indent: str, key: str = "") -> str:
    """One mention, hopper or sentence a line, which people can read and diff."""
    inner = indent + "  "
    if isinstance(value, dict) and key in ("", "annotation"):
        lines = [f'{inner}"{k}": {_laid_out(v, inner, k)}' for k, v in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], list | dict) and key != "item":
        lines = [inner + _laid_out(item, inner, "item") for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)
