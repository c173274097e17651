"""A session as the parameters of a URL, and back."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from corefcore.core.document import GENRES
from corefcore.providers.manifest import MANIFEST
from corefcore.ui.runtime import services
from corefcore.ui.runtime.session import Session
from corefcore.workspace import shelf
from corefcore.workspace.samples import SAMPLE_COLLECTION, TWO_FIRES

Value = TypeVar("Value")

MAX_LINKED_MENTIONS = 2
ANNOTATOR = "annotator"
CORRECTED_BY = ", corrected by "
SHARED_NAMES = (
    "doc", "model", "sieves", "events", "given", "types", "genre", "headline", "corrections",
    "pass", "step", "scene", "mention", "collection", "token", ANNOTATOR,
)  # fmt: skip
_EVENTS = {"typed": True, "all": False}
_GIVEN = {"": (False, False), "mentions": (True, False), "hoppers": (True, True)}


def to_query(session: Session) -> dict[str, str]:
    default, settings = services.default_settings(), session.chosen
    headline = session.headlines.get(session.document_id)
    given = settings.gold_mentions, settings.gold_mentions and session.gold_hoppers
    query = {
        "doc": session.document_id,
        "collection": session.collection if session.screen.of_collection else "",
        "model": settings.model_name if settings.insisted else "",
        "sieves": "" if settings.sieves == default.sieves else settings.sieves,
        "events": ""
        if settings.typed_only == default.typed_only
        else _name(_EVENTS, settings.typed_only),
        "given": _name(_GIVEN, given),
        "types": "ignore" if session.ignore_types else "",
        "genre": session.genres.get(session.document_id, ""),
        "headline": "{}-{}".format(*headline) if headline else "",
        "corrections": "" if session.keep_corrections else "off",
        **session.parameters.get(session.screen, {}),
        "pass": session.pass_name,
        "step": "" if session.step is None else str(session.step),
        "scene": str(session.scene or ""),
        "mention": " ".join(session.selection[:MAX_LINKED_MENTIONS]),
    }
    return {name: value for name, value in query.items() if value}


def follow(session: Session, query: Mapping[str, str]) -> list[str]:
    """Go where a link points; what it leaves out is the default. Returns what it got wrong."""
    default, problems = services.default_settings(), []

    def chosen(name: str, options: Mapping[str, Value], otherwise: Value) -> Value:
        asked = query.get(name, "")
        if asked and asked not in options:
            known = ", ".join(filter(None, options))
            problems.append(f"The link's “{name}={asked}” is not known here ({known}). Left out.")
        return options.get(asked, otherwise)

    models, folder = shelf.models(), query.get("model", "")
    with suppress(OSError):
        if folder and folder not in models and Path(folder, MANIFEST).is_file():
            models[folder] = Path(folder)
    gold_mentions, session.gold_hoppers = chosen("given", _GIVEN, _GIVEN[""])
    session.chosen = services.Settings(
        chosen("sieves", {name: name for name in services.sieve_sets()}, default.sieves),
        chosen("model", models, default.model),
        chosen("events", _EVENTS, default.typed_only),
        gold_mentions,
        insisted=folder in models,
    )
    document = query.get("doc", services.launch().first_document)
    session.move_to(document, _number(query.get("step", "")), query.get("mention", "").split())
    session.pass_name, session.scene = query.get("pass", ""), _number(query.get("scene", "")) or 0
    if session.screen.of_collection or "collection" in query:
        session.collection = query.get("collection", "")
        if session.collection and not _is_collection(session.collection):
            problems.append(f"This workspace has no collection “{session.collection}”.")
            session.collection = ""
    session.ignore_types = chosen("types", {"ignore": True}, False)
    session.keep_corrections = chosen("corrections", {"on": True, "off": False}, True)
    session.parameters[session.screen] = {k: v for k, v in query.items() if k not in SHARED_NAMES}
    session.genres.pop(document, None)
    session.headlines.pop(document, None)
    if genre := chosen("genre", {genre: genre for genre in GENRES}, None):
        session.genres[document] = genre
    if ends := re.fullmatch(r"(\d{1,9})-(\d{1,9})", query.get("headline", "")):
        session.headlines[document] = int(ends[1]), int(ends[2])
    return problems


def _is_collection(name: str) -> bool:
    """Errors and Lab also name someone's finished work in one."""
    known = {*services.workspace().collections(), SAMPLE_COLLECTION, TWO_FIRES}
    return any(name == own or name.startswith(own + CORRECTED_BY) for own in known)


def _name(names: Mapping[str, Value], value: Value) -> str:
    return next(name for name, named in names.items() if named == value)


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None
