"""The steps of `scripts/build_language.py`."""
