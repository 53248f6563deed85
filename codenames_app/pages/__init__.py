"""The Streamlit pages. Each has a `render`, which `main` calls when the page is opened."""
