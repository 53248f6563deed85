"""What makes a word more or less likely to be said as a clue, whatever the board."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from wordfreq import zipf_frequency

from codenames.lexicon.words import Floats

from .relations import Relations
from .sources import Sources


def clue_traits(sources: Sources, clues: Sequence[str], relations: Relations) -> dict[str, Floats]:
    """Each trait's value for every clue word. The clue words are the lexicon's first rows."""
    wordnet, count = sources.wordnet, len(clues)
    zipf = np.array([zipf_frequency(word, "en") for word in clues])
    norms: sparse.csr_array = sum(relations.norms.values()) / len(relations.norms)
    ordinary = sources.scowl("words", 50)
    parts = np.array([_parts_of_speech(wordnet, word) for word in clues])
    inflected = np.array([not wordnet.lemmas(w) and wordnet.morphy(w) is not None for w in clues])
    plural = inflected & np.array([word.endswith("s") for word in clues])
    salience = {line.head: line.salience for line in sources.lines if line.salience}
    said = Counter(p.clue for line in sources.lines if not line.salience for p in line.pairs)
    traits = {
        "frequency": zipf - 4,
        "frequency squared": (zipf - 4) ** 2,
        "cues that draw it": np.log1p((norms > 0).sum(axis=0)[:count]),
        "strength as a response": np.log1p(10 * norms.sum(axis=0)[:count]),
        "notes that list it": np.log1p((relations.notes > 0).sum(axis=0)[:count]),
        "kinds of it": np.log1p((relations.related > 0).sum(axis=0)[:count]),
        "heads a line": np.array([word in salience for word in clues]),
        "salience": np.array([salience.get(word, 0) for word in clues]),
        "cards that suggest it": np.log1p([said[word] for word in clues]),
        "length": np.log([len(word) for word in clues]),
        "name": np.array([word not in ordinary for word in clues]),
        "plural": plural,
        "other inflection": inflected & ~plural,
        "noun": parts[:, 0],
        "verb": parts[:, 1],
    }
    return {name: np.asarray(values, dtype=np.float32) for name, values in traits.items()}


def _parts_of_speech(wordnet: Any, word: str) -> tuple[float, float]:
    """The shares of its uses as a noun and as a verb. A word that WordNet lacks is a noun."""
    uses = dict.fromkeys("nvasr", 0.0)
    for lemma in wordnet.lemmas(word) or wordnet.lemmas(wordnet.morphy(word) or word):
        uses[lemma.synset().pos()] += lemma.count() + 0.2
    total = sum(uses.values())
    return (uses["n"] / total, uses["v"] / total) if total else (1.0, 0.0)
