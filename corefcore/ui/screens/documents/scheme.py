"""The Scheme tab: a collection's event types, other labels, layers and guidelines."""

import streamlit as st

from corefcore.core.document import Layer
from corefcore.core.scheme import EventType, Scheme
from corefcore.support.files import safe_file_name
from corefcore.support.wording import counted, one_line, some_of
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.documents.grids import (
    button_column,
    clicked_row,
    filled_columns,
    grid,
)
from corefcore.ui.screens.documents.training import learn_button, model_note
from corefcore.ui.screens.documents.undoing import finish_batch, undo_button
from corefcore.ui.widgets.dialogs import dialog, finish
from corefcore.ui.widgets.layout import control_row
from corefcore.workspace import schemes
from corefcore.workspace.layers import documents_in, ids_in, layer_title, visible_layers
from corefcore.workspace.scheme_files import derived_scheme, read_scheme, rich_ere_scheme, to_toml

LAYER_TITLES: dict[Layer, str] = {
    "types": "Event types",
    "realis": "Realis",
    "hoppers": "Hoppers",
    "subevents": "Subevents",
    "members": "Members",
    "arguments": "Arguments",
    "entities": "Entities",
}
_NO_COLOUR = "#808080"


def scheme_tab(session: Session, collection: str) -> None:
    workspace = services.workspace()
    scheme = workspace.setup(collection).scheme
    layers = visible_layers(workspace, session.annotator, collection)
    stray_types, other_strays = schemes.stray_labels(workspace, collection, layers)
    with control_row():
        if st.button("Edit types…", icon=":material/edit:", type="primary"):
            _type_dialog(session, collection, None)
        if st.button("Merge types…", icon=":material/merge:", disabled=not scheme.types):
            _merge_dialog(session, collection, sorted(stray_types))
        if st.button("Layers and guidelines…", icon=":material/checklist:"):
            _settings_dialog(session, collection)
        if st.button(
            "Replace…", icon=":material/upload:", help="From a file, from the annotation, or empty."
        ):
            _replace_dialog(session, collection, layers)
        name = f"{safe_file_name(scheme.name or collection)}.toml"
        st.download_button(
            "TOML", to_toml(scheme), name, icon=":material/download:", on_click="ignore"
        )
        undo_button(session, scheme_of=collection)
        st.space("stretch")
        learn_button(session, collection)
    in_use = ", ".join(
        title.lower() for layer, title in LAYER_TITLES.items() if layer in scheme.layers
    )
    with control_row():
        st.markdown(
            f"**{plain(scheme.name or collection)}**: {counted(len(scheme.types), 'event type')}. "
            f"In use: {in_use or 'mentions'}."
        )
        model_note(collection)
    warnings = [
        f"{what} in use but not in the scheme: "
        f"{some_of([f'{label} ({count:,})' for label, count in strays.most_common()], 5)}. {remedy}"
        for what, strays, remedy in (
            ("Types", stray_types, "Add them, merge them, or find them with Search › More."),
            ("Roles and realis values", other_strays, "Add them, or find them with Search › More."),
        )
        if strays
    ]
    if warnings:
        st.warning("  \n".join(map(plain, warnings)))
    if scheme.types:
        _table(session, collection, scheme)


def _table(session: Session, collection: str, scheme: Scheme) -> None:
    rows = [
        {
            "open": "Edit",
            "Type": type_.name,
            "Key": type_.key,
            "Description": type_.description,
            "Examples": " · ".join(type_.examples),
            "Roles": ", ".join(type_.roles),
            "Takes the place of": ", ".join(type_.aliases),
        }
        for type_ in scheme.types
    ]
    key = f"edit-type-{hash(scheme.types)}"
    grid(rows, column_order=filled_columns(rows), column_config={"open": button_column(key, 60)})
    if (clicked := clicked_row(key)) is not None:
        _type_dialog(session, collection, clicked)


def _listed(text: str, separator: str = ",") -> tuple[str, ...]:
    return tuple(filter(None, map(one_line, text.split(separator))))


@dialog("Event types", width="medium")
def _type_dialog(session: Session, collection: str, index: int | None) -> None:
    workspace = services.workspace()
    scheme = workspace.setup(collection).scheme
    names = [type_.name for type_ in scheme.types]
    chosen = st.selectbox(
        "Edit",
        names,
        index,
        placeholder="A new type; or choose one to change",
        label_visibility="collapsed",
    )
    old = scheme.type_named(chosen or "") or EventType("")
    with st.form(f"type-{chosen}", border=False):
        left, middle, right = st.columns([5, 1, 1])
        name = left.text_input(
            "Name", old.name, help="A new name reaches everyone's annotation, and can be undone."
        )
        key = middle.text_input(
            "Key", old.key, max_chars=1, help="On Correct, Alt and this key gives the type."
        )
        colour = right.color_picker("Colour", old.colour or _NO_COLOUR)
        description = st.text_input("Description", old.description)
        examples = st.text_area("Examples, one a line", "\n".join(old.examples), height=70)
        roles = st.text_input("Roles, with commas", ", ".join(old.roles))
        unmapped = (
            s for s in session.resolver.model.subtypes if not scheme.type_named(scheme.name_for(s))
        )
        aliases = st.multiselect(
            "Takes the place of",
            list(dict.fromkeys([*old.aliases, *unmapped])),
            old.aliases,
            placeholder="The resolver's subtypes that mean this type",
            accept_new_options=True,
        )
        with st.container(horizontal=True):
            saved = st.form_submit_button("Save", type="primary")
            removed = st.form_submit_button(
                "Remove", disabled=not chosen, help="Its mentions stay, and are flagged."
            )
    if saved:
        colour = "" if colour == _NO_COLOUR else colour
        new = EventType(
            name,
            one_line(description),
            _listed(examples, "\n"),
            key.lower(),
            colour,
            _listed(roles),
            tuple(aliases),
        )
        finish_batch(schemes.save_type(workspace, collection, session.annotator, chosen, new))
    if removed and chosen:
        finish_batch(schemes.remove_type(workspace, collection, session.annotator, chosen))


@dialog("Merge types")
def _merge_dialog(session: Session, collection: str, strays: list[str]) -> None:
    workspace = services.workspace()
    names = [type_.name for type_ in workspace.setup(collection).scheme.types]
    with st.form("merge", border=False):
        label = st.selectbox("Merge", [*strays, *names], None)
        into = st.selectbox("into", names, None)
        st.caption("Everyone's mentions of the first get the second type. It can be undone.")
        if st.form_submit_button("Merge", type="primary") and label and into:
            finish_batch(schemes.merge_type(workspace, collection, session.annotator, label, into))


@dialog("Layers and guidelines", width="medium")
def _settings_dialog(session: Session, collection: str) -> None:
    workspace = services.workspace()
    scheme = workspace.setup(collection).scheme
    with st.form("scheme", border=False):
        name = st.text_input("The scheme's name", scheme.name)
        in_use = [layer for layer in LAYER_TITLES if layer in scheme.layers]
        layers = st.pills(
            "In use",
            LAYER_TITLES,
            selection_mode="multi",
            default=in_use,
            format_func=LAYER_TITLES.__getitem__,
        )
        left, right = st.columns(2)
        realis = left.text_input("Realis values, with commas", ", ".join(scheme.realis))
        entity_types = right.text_input("Entity types, with commas", ", ".join(scheme.entity_types))
        unmapped = st.checkbox(
            "Suggest the resolver's mentions of other types too, flagged", scheme.suggest_unmapped
        )
        guidelines = st.text_area(
            "Guidelines, in Markdown; the key h shows them on Correct",
            scheme.guidelines,
            height=200,
        )
        if not st.form_submit_button("Save", type="primary"):
            return
    with workspace.transaction(write=True):  # someone may have changed the types meanwhile
        types = workspace.setup(collection).scheme.types
        new = Scheme(
            one_line(name),
            types,
            _listed(entity_types),
            _listed(realis),
            frozenset(layers),
            guidelines,
            unmapped,
        )
        schemes.change_scheme(
            workspace, collection, session.annotator, new, "Changed the layers and guidelines"
        )
    finish("Saved the layers and guidelines.")


@dialog("Replace the scheme")
def _replace_dialog(session: Session, collection: str, layers: list[str]) -> None:
    workspace, new = services.workspace(), None
    st.caption("No annotation is lost, and it can be undone.")
    upload = st.file_uploader("A scheme in TOML, or brat's annotation.conf")
    if st.button("Use this file", type="primary", disabled=upload is None) and upload:
        new = read_scheme(upload.name, upload.getvalue())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        layer = st.selectbox("Or take the labels of", layers, format_func=layer_title)
        if st.button("Derive", disabled=layer is None) and layer is not None:
            documents = documents_in(workspace, layer, ids_in(workspace, layer, collection))
            annotations = [d.annotation for d in documents if d.annotation]
            new = derived_scheme(collection, annotations, workspace.setup(collection).own_scheme)
    with st.container(horizontal=True):
        if st.button("Start empty"):
            new = Scheme(collection)
        if st.button("Use Rich ERE"):
            new = rich_ere_scheme()
    if new is not None:
        line = f"Replaced the scheme with one of {counted(len(new.types), 'type')}"
        finish_batch(schemes.change_scheme(workspace, collection, session.annotator, new, line))
