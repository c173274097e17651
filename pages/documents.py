"""The Documents screen: import, find, export, compare and train."""

import streamlit as st

from corefcore.ui.runtime import services
from corefcore.ui.runtime.navigation import COMPARE_VIEW
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.documents.compare import comparison
from corefcore.ui.screens.documents.exporting import backup_button
from corefcore.ui.screens.documents.importing import import_dialog, import_form, import_report
from corefcore.ui.screens.documents.table import collection_picker, document_table
from corefcore.ui.screens.documents.training import training_dialog
from corefcore.ui.widgets import shell

VIEWS = ("Documents", COMPARE_VIEW)

session = shell.open_page(Screen.DOCUMENTS)
# A table's hovering toolbar would cover the buttons above it.
st.html("<style>[data-testid=stDataFrame] [data-testid=stElementToolbar] {display: none}</style>")
listings = services.workspace().listings()
with shell.toolbar(document=False):
    collection = collection_picker(session)
    if st.button("Import…", icon=":material/upload:", disabled=not listings):
        services.expect_new_text()
        import_dialog(session)
    if st.button("Train…", icon=":material/model_training:", disabled=not listings):
        training_dialog(session, collection)
    backup_button()

with st.container():
    import_report()
if not listings:
    st.subheader("Import your documents")
    st.write("The workspace is empty. A sample also joins it when you start to correct one.")
    import_form(session)
else:
    table, agreement = st.tabs(VIEWS, **session.bind("view", session.choice("view", VIEWS)))
    if agreement.open:
        with agreement:
            comparison(session, collection)
    else:
        with table:
            document_table(session, [x for x in listings if collection in (None, x.collection)])
