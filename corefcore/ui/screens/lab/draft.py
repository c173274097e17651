"""The sieve set being edited in the Lab. The address holds it, so Back and reload lose nothing."""

import secrets
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
import streamlit as st

from corefcore.analysis.editing import with_its_scorer
from corefcore.pipeline.resolver import check_conditions
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.support.errors import CorefcoreError
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.views.lab import SieveEdit

EDITS, LIST_KEY = "edits", "lab-sieves"
_DRAFTS, _SHOWN = "lab.drafts", "lab.shown"
_MOST_BYTES = 2**20


@dataclass
class Draft:
    """`versions` holds the set after each unsaved edit, so that edits can be undone.

    The list in the browser numbers its edits to the draft with this `id`; `heard` is the last made.
    """

    session: Session
    saved: SieveSet
    versions: list[SieveSet] = field(default_factory=list)
    id: str = field(default_factory=secrets.token_hex)
    heard: int = 0

    @property
    def sieves(self) -> SieveSet:
        return self.versions[-1] if self.versions else self.saved

    @property
    def edited(self) -> bool:
        return self.sieves != self.saved

    @property
    def to_keep(self) -> SieveSet:
        """As it is saved or downloaded."""
        model = self.session.resolver.model
        return with_its_scorer(self.sieves, model) if self.edited else self.sieves

    def edit(self, change: Callable[..., SieveSet], *arguments: Any, **fields: Any) -> None:
        try:
            changed = change(self.sieves, *arguments, **fields)
        except CorefcoreError as error:
            self.session.messages.append(str(error))
        else:
            self.versions += [changed] * (changed != self.sieves)

    def hear(self, edits: Iterable[SieveEdit]) -> None:
        """The browser sends them again with every click, and each is made once."""
        for edit in edits:
            if edit.draft == self.id and edit.number > self.heard:
                self.heard = edit.number
                self.edit(edit.apply)

    def undo(self) -> None:
        del self.versions[-1:]


def use(session: Session, name: str) -> None:
    session.change_settings(sieves=name)


def draft_of(session: Session) -> Draft:
    """Each sieve set has its own draft, so switching between them loses nothing."""
    drafts: dict[str, Draft] = st.session_state.setdefault(_DRAFTS, {})
    saved = session.sieves
    draft = drafts.setdefault(saved.name, Draft(session, saved))
    draft.saved = saved
    return draft


def current_draft(session: Session) -> Draft:
    """Follows the address if a link or Back has changed it, and otherwise writes to it."""
    draft, asked = draft_of(session), session.parameter(EDITS)
    if asked != st.session_state.get(_SHOWN, ""):
        try:
            wanted = _unpacked(asked, draft.saved) if asked else draft.saved
            draft.edit(lambda _: wanted)
        except CorefcoreError as error:
            st.warning(plain(f"The link’s edits are left out: {error}"))
    # Not in a callback, which the next click could cut short.
    sent = st.session_state.get(LIST_KEY, {}).get("edits") or []
    draft.hear(msgspec.convert(sent, list[SieveEdit]))
    st.session_state[_SHOWN] = shown = _packed(draft.sieves, draft.saved) if draft.edited else ""
    session.set_parameter(EDITS, shown)
    return draft


def _packed(sieves: SieveSet, saved: SieveSet) -> str:
    """With the saved set as zlib's dictionary, only the difference takes room."""
    packer = zlib.compressobj(zdict=saved.to_toml().encode())
    return urlsafe_b64encode(packer.compress(sieves.to_toml().encode()) + packer.flush()).decode()


def _unpacked(text: str, saved: SieveSet) -> SieveSet:
    unpacker = zlib.decompressobj(zdict=saved.to_toml().encode())
    try:
        toml = unpacker.decompress(urlsafe_b64decode(text), _MOST_BYTES).decode()
    except (zlib.error, ValueError):
        toml = ""
    if not unpacker.eof:
        raise CorefcoreError(f"they are damaged, or were made to another version of {saved.name}")
    sieves = SieveSet.from_toml(toml, "the link")
    check_conditions(sieves)
    return replace(sieves, name=saved.name)
