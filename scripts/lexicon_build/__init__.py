"""The steps of `scripts/build_lexicon.py`. Users never need them."""
