"""What is drawn, as typed values, and the scripts in web/ that draw it. No Streamlit."""
