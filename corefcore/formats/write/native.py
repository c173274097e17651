"""corefcore's own JSON, which holds everything in a Document."""

import json
from collections.abc import Sequence

from corefcore.core.document import Document
from corefcore.formats.common.naming import named_documents
from corefcore.formats.native import FORMAT_NAME, VERSIONS, document_to_dict


def render(documents: Sequence[Document]) -> dict[str, str]:
    return {f"{name}.json": dumps([document]) for name, document, _ in named_documents(documents)}


def dumps(documents: Sequence[Document]) -> str:
    content = {
        "format": FORMAT_NAME,
        "version": VERSIONS.current,
        "documents": [document_to_dict(document) for document in documents],
    }
    return _laid_out(content, "") + "\n"


def _laid_out(value: object, indent: str, key: str = "") -> str:
    """One mention, hopper or sentence a line, which people can read and diff."""
    inner = indent + "  "
    if isinstance(value, dict) and key in ("", "documents", "annotation"):
        lines = [f'{inner}"{k}": {_laid_out(v, inner, k)}' for k, v in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], list | dict) and key != "item":
        item_key = key if key == "documents" else "item"
        lines = [inner + _laid_out(item, inner, item_key) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)
