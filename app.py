"""The pages: `streamlit run app.py`. Streamlit reads its settings from `.streamlit/` beside it."""

from codenames_app.pages.main import main

main()
