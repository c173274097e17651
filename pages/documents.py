"""The Documents screen: import, find, export and compare."""

import streamlit as st

from corefcore.ui import services, shell
from corefcore.ui.documents.compare import comparison
from corefcore.ui.documents.exporting import backup_button
from corefcore.ui.documents.importing import import_dialog, import_form, import_report
from corefcore.ui.documents.table import document_table

session = shell.open_page("documents")
# A table's hovering toolbar would cover the buttons above it.
st.html("<style>[data-testid=stDataFrame] [data-testid=stElementToolbar] {display: none}</style>")
workspace = services.workspace()
listings = workspace.listings()
with shell.toolbar(document=False):
    collection = st.selectbox(
        "Collection",
        workspace.collections(),
        index=None,
        placeholder="All collections",
        label_visibility="collapsed",
        width=270,
    )
    if st.button("Import…", icon=":material/upload:", disabled=not listings):
        import_dialog()
    backup_button()

with st.container():
    import_report()
if not listings:
    st.subheader("Import your documents")
    st.write("The workspace is empty. A sample also joins it when you start to correct one.")
    import_form()
else:
    table, agreement = st.tabs(["Documents", "Compare layers"], key="view", on_change="rerun")
    if agreement.open:
        with agreement:
            comparison(session, collection)
    else:
        with table:
            document_table(session, [x for x in listings if collection in (None, x.collection)])
