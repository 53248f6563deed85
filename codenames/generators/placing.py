"""Guess what an unknown word means, with an encoder mapped into the lexicon. It needs `hub`."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from codenames.card import MAX_WORD_LENGTH
from codenames.datafiles import data_path
from codenames.extras import require
from codenames.language import ENGLISH, require_english
from codenames.lexicon.arrays import read_arrays
from codenames.lexicon.words import Floats, load_lexicon, unit
from codenames.versions import check_version

if TYPE_CHECKING:
    from codenames.guessers.hub import HubGuesser

MAP_VERSION = 1
MAP_FILE = "encoder_map.npz"
# One near word alone is too often only a like spelling.
_WORDS = 3
# Further off, a guess is wrong too often, and keyboard noise lands almost this near to some word.
_LEAST_COSINE = 0.5


def guess_stand_in(word: str, language: str = ENGLISH) -> str | None:
    """Return the clue words nearest to where the encoder puts a word, or None if none is near."""
    require_english(language, "The encoder that guesses at cards", instead="a stand-in")
    vector = _encoder().embedded([word])[0]
    return stand_in_at(vector, _mapping()) if vector.any() else None


def stand_in_at(vector: Floats, mapping: Floats) -> str | None:
    """Do so for an encoder's vector. The last row of `mapping` is its offset."""
    lexicon = load_lexicon()
    cosines = lexicon.clue_vectors @ unit(vector @ mapping[:-1] + mapping[-1])
    if cosines.max() < _LEAST_COSINE:
        return None
    words = [lexicon.words[row] for row in np.argsort(-cosines)[:_WORDS]]
    return ", ".join(words) if len(", ".join(words)) <= MAX_WORD_LENGTH else words[0]


@cache
def _encoder() -> "HubGuesser":
    from codenames.guessers.hub import PACKAGES, HubGuesser

    for package in PACKAGES:
        require(package, "Guessing at an unknown card", extra="hub")
    return HubGuesser()


@cache
def _mapping() -> Floats:
    stored = read_arrays(data_path(MAP_FILE))
    check_version(int(stored["version"]), MAP_VERSION, "encoder map")
    return np.asarray(stored["mapping"], np.float32)
