"""The toolbar's controls: which document, which resolver, which annotator."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from corefcore.core.document import GENRES, Range
from corefcore.language.layout import detect_layout
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import shorten
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.views.glossary import define
from corefcore.workspace import DEFAULT_ANNOTATOR, shelf, team

HEADLINE_CHOICES = 4
NO_HEADLINE: Range = (0, 0)


def document_picker(session: Session) -> None:
    samples = services.samples()
    st.selectbox(
        "Document",
        services.document_ids(),
        format_func=lambda name: f"{name} (sample)" if name in samples else name,
        label_visibility="collapsed",
        width=270,
        **bound("document", session.document_id, session.move_to),
    )


def corrections_switch(session: Session) -> None:
    """Drawn only where this annotator has corrected the document."""
    if session.corrections() is not None:
        st.toggle(
            "With my corrections",
            help="Off, you see the resolver's own work.",
            **bound("corrections", session.keep_corrections, session.use_corrections),
        )


def settings_menu(session: Session, for_document: bool) -> None:
    settings = session.settings
    summary = [plain(shorten(session.sieves.name, 20))]
    summary += ["Rich ERE only"] * settings.typed_only + ["gold mentions"] * settings.gold_mentions
    if settings.model or settings.insisted:
        summary.append(plain(shorten(Path(settings.model_name).name, 20)))

    def setting(name: str, value: object) -> dict[str, Any]:
        return bound(name, value, lambda new: session.change_settings(**{name: new}))

    label = f"Resolver: {' · '.join(summary)}"
    with st.popover(label, icon=":material/tune:", key="shell-settings"):
        _model_control(session)
        st.selectbox(
            "Sieve set",
            list(services.sieve_sets()),
            help="A preset, or a set saved on the Lab screen.",
            **setting("sieves", session.sieves.name),
        )
        st.caption(plain(session.sieves.description), width=360)
        st.toggle(
            "Rich ERE events only",
            help=define("Rich ERE"),
            **setting("typed_only", settings.typed_only),
        )
        st.toggle(
            "Start from gold mentions",
            help="Skip trigger detection where a document has gold, to judge the sieves alone.",
            disabled=not session.may_see_gold(session.collection_in_view),
            **setting("gold_mentions", settings.gold_mentions),
        )
        if for_document:
            _layout_controls(session)


def _layout_controls(session: Session) -> None:
    document = session.document
    original = services.document(document.id)
    detected, layout = detect_layout(original), detect_layout(document)
    detected_genre = services.launch().genre or detected.genre

    def override(overrides: dict[str, Any], value: object, default: object) -> None:
        overrides.pop(document.id, None)
        if value != default:
            overrides[document.id] = value
        session.move_to(document.id)

    st.radio(
        "Genre of this document",
        GENRES,
        format_func=lambda genre: f"{genre} (detected)" if genre == detected_genre else genre,
        horizontal=True,
        disabled=services.launch().genre is not None,
        help=define("genre"),
        **bound(
            f"genre-{document.id}",
            document.genre or detected_genre,
            lambda genre: override(session.genres, genre, detected_genre),
        ),
    )
    found, chosen = detected.headline or NO_HEADLINE, layout.headline or NO_HEADLINE
    choices = dict.fromkeys([found, chosen, NO_HEADLINE, *detected.blocks[:HEADLINE_CHOICES]])

    def describe(stretch: Range) -> str:
        words = shorten(document.text[slice(*stretch)], 40) or "No headline"
        return f"{words} (detected)" if stretch == found else words

    st.selectbox(
        "Headline of this document",
        list(choices),
        format_func=describe,
        **bound(
            f"headline-{document.id}", chosen, lambda new: override(session.headlines, new, found)
        ),
    )


def _model_control(session: Session) -> None:
    known = shelf.models()

    def choose(name: str | None) -> None:
        name = (name or "").strip().strip('"') or shelf.name_of(None)
        model = known[name] if name in known else Path(name).expanduser()
        try:
            services.resolver(replace(session.settings, model=model))
        except CorefcoreError as error:
            session.messages.append(str(error))
        else:
            session.choose_model(model)

    current = session.settings.model_name
    st.selectbox(
        "Model",
        list(dict.fromkeys([*known, current])),
        format_func=shelf.title_of,
        accept_new_options=True,
        help="A bundled model, or one trained on the Documents screen. Or type the path of a "
        "folder that `corefcore train` wrote, on the machine that runs the app.",
        **bound("model", current, choose),
    )
    if own := services.workspace().setup(session.collection_in_view).model:
        missing = "" if own in known else ", which is not on this machine"
        st.caption(plain(f"This collection’s own model is “{own}”{missing}."), width=360)


def annotator_menu(session: Session) -> None:
    def rename(name: str | None) -> None:
        session.annotator = (name or "").strip() or DEFAULT_ANNOTATOR

    label = plain(shorten(session.annotator, 16))
    whole = plain(session.annotator) if len(session.annotator) > 16 else None
    with st.popover(label, icon=":material/person:", help=whole, key="shell-annotator-menu"):
        st.text_input("Annotator", max_chars=60, **bound("annotator", session.annotator, rename))
        others = [n for n in team.people(services.workspace()) if n != session.annotator]
        if others and not session.seal.exercises:  # or a classmate's work is a click away
            st.selectbox(
                "Or continue as",
                others,
                None,
                placeholder="Someone who works here",
                width=260,
                **bound("known-annotator", None, rename),
            )
        st.caption("Each name has its own layer of corrections.", width=260)
