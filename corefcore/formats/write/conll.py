"""CoNLL-2012 columns, all documents in one file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from corefcore.core.document import Annotation, Document
from corefcore.formats.common.tokens import indexes_of, tokenised
from corefcore.support.wording import one_line

_UNUSED_COLUMNS = ("-", "*", "-", "-", "-", "-", "*")


def render(documents: Sequence[Document]) -> dict[str, str]:
    lines = [line for document in documents for line in _lines(document)]
    return {"events.conll": "".join(f"{line}\n" for line in lines)}


def _lines(document: Document) -> Iterator[str]:
    annotation, sentences = document.annotation or Annotation(), tokenised(document)
    tokens = list(chain.from_iterable(sentences))
    closing, opening = defaultdict(list), defaultdict(list)
    for mention in annotation.in_text_order:
        number, indexes = annotation.hopper_of[mention.id], indexes_of(tokens, mention.span)
        if len(indexes) == 1:
            opening[tokens[indexes[0]]].append(f"({number})")
        else:
            opening[tokens[indexes[0]]].insert(0, f"({number}")
            closing[tokens[indexes[-1]]].append(f"{number})")
    name = "_".join(document.id.split()).lstrip("#")
    yield f"#begin document ({one_line(document.id)}); part 000"
    for sentence in sentences:
        for position, token in enumerate(sentence):
            word = "_".join(document.text[slice(*token)].split()) or "_"
            brackets = "|".join(closing[token] + opening[token]) or "-"
            yield "\t".join((name or "_", "0", str(position), word, *_UNUSED_COLUMNS, brackets))
        yield ""
    yield "#end document"
