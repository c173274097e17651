"""The workbench: `streamlit run app.py`."""

from corefcore.ui.runtime.navigation import run_current_page

run_current_page()
