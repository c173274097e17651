"""The workbench: `streamlit run app.py`."""
