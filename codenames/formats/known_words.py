"""The words by which the parser tells NEW YORK from two cards, and BANK from a row of a key.

The lists are frozen, unlike the lexicon: one more entry could change how a saved board reads. Each
holds folded spellings, and is loaded only for a line that cannot be read without it.
"""

import gzip
from functools import cache

from codenames.datafiles import data_path
from codenames.text import fold


def is_known(text: str) -> bool:
    """Whether this is a listed word or phrase, in any case or spacing."""
    return is_phrase(text) or fold(text) in _listed("words")


def is_phrase(text: str) -> bool:
    """Whether this is written with spaces, as NEW YORK is but FIRE MAN is not."""
    return fold(text) in _listed("phrases")


@cache
def _listed(name: str) -> frozenset[str]:
    packed = data_path("formats", f"{name}.v1.txt.gz").read_bytes()
    return frozenset(gzip.decompress(packed).decode().split())
