"""The Documents screen: import, find and export; the scheme, the team and their agreement."""

import streamlit as st

from corefcore.ui.runtime import services
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.documents.importing import first_import, import_report
from corefcore.ui.screens.documents.tabs import collection_tools, tabs
from corefcore.ui.widgets import shell

session = shell.open_page(Screen.DOCUMENTS)
# A table's hovering toolbar would cover the buttons above it.
st.html("<style>[data-testid=stDataFrame] [data-testid=stElementToolbar] {display: none}</style>")
with shell.toolbar(document=False):
    collection = collection_tools(session)
with st.container():
    import_report()
if services.workspace().collections():
    tabs(session, collection)
else:
    first_import(session)
