"""The workbench: `streamlit run app.py`."""

from corefcore.ui.navigation import run_current_page

run_current_page()
