"""Place words by two multilingual encoders: those with no gloss wholly, and the others in part."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.lexicon.notes import Relation, all_notes
from codenames.lexicon.pack import INGREDIENT
from codenames.lexicon.words import Floats, Lexicon, unit
from lexicon_build.teachers import hub_vectors

from .vocabulary import Vocabulary

ENCODERS = (
    "sentence-transformers/LaBSE",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
)
# The English words that teach the map, beside the pack's glossed ones.
_ENGLISH_EXAMPLES = 8000
_RIDGE = 1.0
# The map's result is joined by a soft average of this many nearest examples.
_NEAREST, _SOFTNESS = 8, 0.06
# What the map's result counts for, beside a word's glosses.
_MAPPED_WEIGHT = 0.7
# From this cosine, a word that is spelled like an English one is that word.
_COGNATE = 0.3
# A recipe grows by this many words at a time.
_STEP = 4
_CHUNK = 2000


def place(
    english: Lexicon, words: Sequence[str], examples: dict[str, Floats], cache: Path
) -> tuple[Floats, Floats]:
    """A vector for each word, and a better one for each example, which is a glossed word."""
    own = _encoded([*examples, *words], cache)
    inputs = np.vstack(
        [own[: len(examples)], _encoded(english.words[:_ENGLISH_EXAMPLES], cache.with_name("en"))]
    )
    outputs = np.vstack([*examples.values(), english.vectors(range(_ENGLISH_EXAMPLES))])
    gram = inputs.T @ inputs + _RIDGE * np.eye(inputs.shape[1], dtype=np.float32)
    mapping = np.linalg.solve(gram, inputs.T @ outputs)
    wanted = own[len(examples) :]
    nearest, cosines = _nearest(wanted, inputs, _NEAREST)
    shares = np.exp((cosines - 1) / _SOFTNESS)
    vectors = unit(unit(wanted @ mapping) + unit(np.einsum("wn,wnd->wd", shares, outputs[nearest])))
    for index, word in enumerate(words):
        if (row := english.row(word)) is not None:
            same = english.vectors([row])[0]
            vectors[index] += 2 * same * (same @ vectors[index] > _COGNATE)
    mapped = unit(own[: len(examples)] @ mapping)
    return unit(vectors), unit(outputs[: len(examples)] + _MAPPED_WEIGHT * mapped)


def shared_words(english: Lexicon, vocabulary: Vocabulary) -> list[int]:
    """The English entries that the language has too: well-known names, and words spelled alike.

    Only those too rare for the vocabulary are used, and such words are seldom false friends.
    """
    entries, notes = english.array("entries"), all_notes(english)
    # WordNet's names are mostly obscure.
    is_name = (notes["relation"] == Relation.INSTANCE) & (notes["by_card"] > 0)
    rows = [
        row
        for row, (concept, start, count, *_) in enumerate(entries.tolist())
        if concept == row and is_name[start : start + count].any()
    ]
    for form in vocabulary.used_forms:
        is_own = any(lemma.casefold() == form for lemma in vocabulary.lemmas[form])
        if is_own and (row := english.row(form)) is not None and english.words[row] == form:
            rows.append(row)
    return list(dict.fromkeys(rows))


def recipes(
    english: Lexicon, vectors: Floats, seeds: Sequence[Sequence[int]], size: int, steps: int
) -> NDArray[Any]:
    """Each vector as `size` weighted English entries: its seeds, then those that add the most."""
    rows, _ = _nearest(vectors, english.clue_vectors, size - steps * _STEP)
    for own, wanted in zip(rows, seeds, strict=True):
        chosen = [*dict.fromkeys([*wanted, *own.tolist()])]
        own[:] = chosen[: len(own)]
    for step in range(steps + 1):
        parts = english.vectors(rows.ravel()).reshape(*rows.shape, -1)
        gram = parts @ parts.transpose(0, 2, 1) + 0.02 * np.eye(rows.shape[1], dtype=np.float32)
        amounts = np.linalg.solve(gram, parts @ vectors[..., None])
        if step < steps:
            left = vectors - (amounts * parts).sum(axis=1)
            sides = (_nearest(x, english.clue_vectors, _STEP // 2)[0] for x in (left, -left))
            rows = np.hstack([rows, *sides])
    found = np.zeros(rows.shape, dtype=INGREDIENT)
    found["amount"] = np.rint(20 * amounts / np.abs(amounts).max(axis=1, keepdims=True))[..., 0]
    found["row"] = rows * (found["amount"] != 0)
    return found


def _encoded(words: Sequence[str], cache: Path) -> Floats:
    """Measured from the language's own middle, words of different languages line up."""
    each = [unit(hub_vectors(name, "", words, cache)) for name in ENCODERS]
    return unit(np.hstack([unit(vectors - vectors.mean(axis=0)) for vectors in each]))


def _nearest(vectors: Floats, others: Floats, count: int) -> tuple[NDArray[np.intp], Floats]:
    rows, cosines = [], []
    for start in range(0, len(vectors), _CHUNK):
        products = vectors[start : start + _CHUNK] @ others.T
        rows.append(np.argpartition(products, -count)[:, -count:].copy())
        cosines.append(np.take_along_axis(products, rows[-1], axis=1))
    return np.vstack(rows), np.vstack(cosines)
