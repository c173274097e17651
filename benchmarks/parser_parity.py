"""How far the bundled parser, run by ONNX Runtime, agrees with Stanza on the same weights."""

import sys
from collections.abc import Iterable
from pathlib import Path

from corefcore import Document, read
from corefcore.language.parser import Parser
from corefcore.support.locations import SAMPLES
from recipes.export_syntax import STANZA_MODELS

SPLITS = ("labelled/dev", "hieve/dev", "ecbplus/dev", "casie/dev", "wikievents/dev")
DOCUMENTS_OF_EACH = 10


def measure(corpora: Path) -> dict[str, float]:
    documents = read(*sorted(SAMPLES.glob("*.json")))
    for split in SPLITS:
        documents += read(corpora / f"{split}.zip")[:DOCUMENTS_OF_EACH]
    words, different = differences(documents)
    return {
        f"Words in {len(documents)} documents": words,
        "Words that differ from Stanza's in place, lemma, tag, head or relation": different,
    }


def differences(documents: Iterable[Document]) -> tuple[int, int]:
    """How many words Stanza finds, and how many of them the bundled parser does not give."""
    parsers = Parser(STANZA_MODELS), Parser()
    words = different = 0
    for document in documents:
        theirs, ours = (
            {
                (w.start, w.end, w.index, w.lemma, w.upos, w.xpos, w.head, w.relation)
                for w in parser.parse(document).words
            }
            for parser in parsers
        )
        words, different = words + len(theirs), different + len(theirs - ours)
    return words, different


if __name__ == "__main__":
    print(measure(Path(sys.argv[1])))
