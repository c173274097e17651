"""Documents whose arguments are model-labelled, each on its head word."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from corefcore.core.document import UNTYPED, Annotation, Argument, Document, Mention, Span
from corefcore.core.ontology import rich_ere
from corefcore.formats.loading import read

LABELS = Path(__file__).parent / "labels"
Labelled = tuple[Document, set[str]]  # with the ids of the mentions whose arguments are labelled


def corpus_documents(corpora: Path, split: str) -> Iterator[Labelled]:
    """A file has a line for each document, with each event's [role, start, end]s."""
    documents = {d.id: d for d in read(corpora / "labelled" / f"{split}.zip")}
    for line in (LABELS / f"{split}.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        document, events = documents[record["document"]], record["events"]
        mentions = (
            replace(m, arguments=tuple(_argument(document.text, *a) for a in events.get(m.id, ())))
            for m in (document.annotation or Annotation()).mentions
        )
        yield replace(document, annotation=Annotation(tuple(mentions))), set(events)


def written_sentences() -> Iterator[Labelled]:
    """A line is a sentence with its `{trigger|Subtype|Role=word|Role=word@2}`s."""
    subtypes = {name.partition(".")[2]: name for name in rich_ere().subtypes}
    for line in (LABELS / "sentences.txt").read_text(encoding="utf-8").splitlines():
        pieces = [piece.split("|") for piece in re.split(r"\{(.*?)\}", line)]
        text, end, mentions = "".join(piece[0] for piece in pieces), 0, []
        for words, *labels in pieces:
            span = Span.of(end, end := end + len(words)) if words else None
            if span and labels:
                arguments = tuple(_named(text, label) for label in labels[1:])
                subtype = subtypes.get(labels[0], UNTYPED)
                mentions.append(Mention(f"E{end}", span, words, subtype, arguments=arguments))
        document = Document("written", text, Annotation(tuple(mentions)), headline=(0, 0))
        yield document, {mention.id for mention in mentions}


def _named(text: str, label: str) -> Argument:
    role, _, name = label.partition("=")
    word, _, nth = name.partition("@")
    start = r"(?<!\w)" if word[0].isalnum() else ""
    found = list(re.finditer(rf"{start}{re.escape(word)}(?!\w)", text))
    return _argument(text, role, *found[int(nth or 1) - 1].span())


def _argument(text: str, role: str, start: int, end: int) -> Argument:
    return Argument(role, Span.of(start, end), text[start:end])
