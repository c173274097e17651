"""Stored annotation read in brief: ten times as fast as whole, for work on a whole collection."""

from __future__ import annotations

from collections.abc import Container, Sequence

from msgspec import Struct

from corefcore.core.document import UNTYPED, Range
from corefcore.workspace.layers import IMPORTED
from corefcore.workspace.store import Workspace

Pieces = tuple[Range, ...]


class BriefSpan(Struct, gc=False):
    pieces: Pieces


class BriefArgument(Struct, gc=False):
    role: str
    span: BriefSpan


class BriefMention(Struct, gc=False):
    id: str
    span: BriefSpan
    text: str = ""
    subtype: str = UNTYPED
    realis: str = ""
    arguments: tuple[BriefArgument, ...] = ()
    note: str = ""

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(argument.role for argument in self.arguments)


class BriefLink(Struct, gc=False):
    kind: str
    parent: str
    child: str


class Brief(Struct, gc=False):
    mentions: tuple[BriefMention, ...] = ()
    hoppers: tuple[tuple[str, ...], ...] = ()
    links: tuple[BriefLink, ...] = ()
    layers: tuple[str, ...] = ()
    coverage: Pieces | None = None


class _Gold(Struct, gc=False):
    annotation: Brief | None = None


class _Text(Struct, gc=False):
    text: str


def briefs_in(
    workspace: Workspace, layer: str, collection: str | None, only: Container[str] | None = None
) -> dict[str, Brief]:
    """By document id, for the documents that have this layer."""

    def decoded(id_: str, content: str) -> Brief | None:
        if layer == IMPORTED:
            return workspace.decode(content, _Gold, f"document {id_!r}").annotation
        return workspace.decode(content, Brief, f"{layer}'s version of {id_!r}")

    stored = (
        workspace.contents(collection)
        if layer == IMPORTED
        else workspace.snapshots(layer, collection)
    )
    wanted = (id_ for id_ in stored if only is None or id_ in only)
    return {id_: brief for id_ in wanted if (brief := decoded(id_, stored[id_])) is not None}


def texts_in(workspace: Workspace, collection: str | None) -> dict[str, str]:
    contents = workspace.contents(collection).items()
    return {id_: workspace.decode(c, _Text, f"document {id_!r}").text for id_, c in contents}


def touches(pieces: Pieces, stretches: Sequence[Range]) -> bool:
    start, end = pieces[0][0], pieces[-1][1]
    for left, right in stretches:  # noqa: SIM110 - three times as fast as `any`, for every mention
        if left < end and start < right:
            return True
    return False
