"""Settling two layers' disagreements, one by one, into a third layer."""

from __future__ import annotations

from dataclasses import dataclass, replace

from corefcore.core.document import Annotation, Link
from corefcore.support.errors import CorefcoreError
from corefcore.workspace import edits
from corefcore.workspace.agreement import Alignment, Disagreement
from corefcore.workspace.corrections import Corrections
from corefcore.workspace.edits import Edit, Remedy, Several, Start
from corefcore.workspace.edits.base import Outcome, plus, quoted
from corefcore.workspace.layers import annotation_in, layer_title
from corefcore.workspace.store import Workspace

ADJUDICATED = "adjudicated"


@dataclass(frozen=True)
class Dispute:
    """An open disagreement. `choices` side with the first layer and with the second."""

    key: str
    question: str
    mentions: tuple[str, ...]
    choices: tuple[Remedy, ...]


@dataclass(frozen=True)
class _Settle:
    key: str
    line: str

    def apply(self, before: Corrections, text: str) -> Outcome:
        return replace(before, settled=plus(before.settled, [self.key])), self.line


def begin(workspace: Workspace, document_id: str, first: str, second: str) -> Start:
    """The edit that starts an adjudicated layer from these two, as they stand now."""
    sources = []
    for layer in (first, second):
        annotation = annotation_in(workspace, document_id, layer)
        if annotation is None:
            raise CorefcoreError(f"{document_id}: has no layer “{layer_title(layer)}”")
        sources.append((layer, annotation))
    agreed = Alignment(sources[0][1], sources[1][1]).agreed()
    proposals = (workspace.history(document_id, name).corrections.proposal for name, _ in sources)
    return Start("agreement", agreed, next(filter(None, proposals), None), sources=tuple(sources))


def layers_to_settle(workspace: Workspace, document_id: str, annotator: str) -> tuple[str, ...]:
    """The two layers that this annotator was last settling, if this document has both."""
    last = workspace.last_edited(annotator)
    if last is None or document_id not in workspace:
        return ()
    names = tuple(name for name, _ in workspace.history(last, annotator).corrections.sources)
    return names if all(annotation_in(workspace, document_id, name) for name in names) else ()


class Adjudication:
    """The disagreements between the two `sources` that an adjudicated layer began with."""

    def __init__(self, sources: tuple[tuple[str, Annotation], ...]) -> None:
        self.sources = sources
        self.names = [layer_title(name) for name, _ in sources]
        self._alignment = Alignment(sources[0][1], sources[1][1])
        self.disagreements = self._alignment.disagreements()

    def open_disputes(self, corrections: Corrections) -> list[Dispute]:
        """A disagreement about a mention that has been deleted is closed too."""
        current, settled = corrections.annotation, set(corrections.settled)
        return [
            self._dispute(found, current)
            for found in self.disagreements
            if _key(found) not in settled and all(id_ in current.by_id for id_ in found.mentions)
        ]

    def _dispute(self, found: Disagreement, current: Annotation) -> Dispute:
        question, options = self._options(found, current)
        choices = []
        for name, (answer, edit) in zip(
            self.names, options[:: 1 if found.first else -1], strict=True
        ):
            settle = _Settle(_key(found), f"{question} Sided with {name}: {answer}")
            choices.append(
                Remedy(f"{name}: {answer}", Several((settle, edit) if edit else (settle,)))
            )
        return Dispute(_key(found), question, found.mentions, tuple(choices))

    def _options(
        self, found: Disagreement, current: Annotation
    ) -> tuple[str, list[tuple[str, Edit | None]]]:
        """The question, and its answers: first that of the side which has the disputed thing."""
        ids, topic = found.mentions, found.topic
        words = [quoted(current, id_) for id_ in ids]
        if topic == "mention":
            question = f"Is {words[0]} a mention of {current.by_id[ids[0]].subtype}?"
            return question, [("yes", None), ("no", edits.DeleteMentions(ids))]
        if topic == "coreference":
            return f"Are {words[0]} and {words[1]} the same event?", [
                ("the same", edits.AcceptLink(ids[1], ids[0])),
                ("different", edits.RejectLink(ids[1], ids[0])),
            ]
        if topic in ("subevent", "member"):
            link = Link("member" if topic == "member" else "subevent", *ids)
            question = f"Is {words[1]} a {topic} of {words[0]}?"
            return question, [("yes", edits.AddLink(link)), ("no", edits.RemoveLink(link))]
        versions = [side.by_id[ids[0]] for side in (self._alignment.first, self._alignment.second)]
        question = f"What is the {topic} of {words[0]}?"
        if topic == "span":
            return question, [(f"“{m.text}”", edits.SetSpan(m.id, m.span)) for m in versions]
        if topic == "subtype":
            return question, [(m.subtype, edits.SetSubtype(ids, m.subtype, True)) for m in versions]
        return question, [(m.realis or "none", edits.SetRealis(ids, m.realis)) for m in versions]


def _key(found: Disagreement) -> str:
    return " ".join((found.topic, *found.mentions))
