"""The hypernyms that are too abstract to tell a guesser anything."""

from codenames.lexicon.wordnet import Synset

# "Animal" and "plant" have up to 4,500 synsets under them, and anything wider means nothing.
_WIDEST = 4_600
# Narrower than that, yet true of nearly anything or a category only to a lexicographer.
_VAGUE_WORDS = frozenset(["entity", "thing"])


def is_vague(synset: Synset) -> bool:
    return synset.breadth > _WIDEST or synset.word in _VAGUE_WORDS
