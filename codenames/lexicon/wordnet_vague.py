"""The hypernyms that are too abstract to tell a guesser anything."""

from codenames.lexicon.wordnet import Synset

# "Animal" and "plant" have up to 4,500 synsets under them, and anything wider means nothing.
_WIDEST = 4_600
# Narrower than that, yet true of nearly anything or a category only to a lexicographer.
# The list is model-written.
_VAGUE = """
    ability accomplishment act action activity adult agent amount appearance area arrangement
    article assets associate attitude attribute being belief capitalist cause change cognition
    commodity communication component concept condition content covering creation creator device
    domain enterprise entity establishment event evidence extremity facility feature form
    formation goods group happening idea implement indication individual information instance
    institution instrumentality intellectual item kind level location magnitude material matter
    means measure mechanism method metric object organization part peer person phenomenon piece
    place point portion position possession principal process product professional property
    quality quantity region relation representation representative result situation solid standard
    state status structure stuff style substance system thing thinking trait type unit way whole
    work
"""
# These fit half of everyone, and reach cards such as COW and DOG only by way of insults.
_SEXES = "boy female girl male man woman"
_VAGUE_WORDS = frozenset(f"{_VAGUE} {_SEXES}".split())


def is_vague(synset: Synset) -> bool:
    return synset.breadth > _WIDEST or synset.word in _VAGUE_WORDS
