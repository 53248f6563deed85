"""Vectors from the pretrained models that the lexicon learns from."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from codenames.lexicon.words import Floats, unit

from .sources import Sources

# Each hub model, with the prefix that it was trained to expect.
HUB_MODELS = {
    "sentence-transformers/all-mpnet-base-v2": "",
    "intfloat/e5-base-v2": "query: ",
}
# The leading directions carry frequency and spelling rather than meaning.
DROPPED_DIRECTIONS = 3
_CHUNK = 4096


def teacher_vectors(sources: Sources, words: Sequence[str]) -> list[Floats]:
    """One cleaned matrix for spaCy and one for each hub model."""
    raw = [spacy_vectors(sources, words)]
    raw += [hub_vectors(name, prefix, words, sources.cache) for name, prefix in HUB_MODELS.items()]
    return [clean(matrix) for matrix in raw]


def clean(matrix: Floats) -> Floats:
    known = np.abs(matrix).sum(axis=1, keepdims=True) > 0
    matrix = unit(matrix)
    matrix = (matrix - matrix[known[:, 0]].mean(axis=0)) * known
    directions = np.linalg.eigh(matrix.T @ matrix)[1][:, -DROPPED_DIRECTIONS:]
    return unit(matrix - matrix @ directions @ directions.T)


def spacy_vectors(sources: Sources, words: Sequence[str]) -> Floats:
    """Half of the capitalised form is added, which brings in the sense as a name."""
    vector = sources.spacy_vocab.get_vector
    rows = [
        sum(unit(vector(part)) + 0.5 * unit(vector(part.title())) for part in word.split())
        for word in tqdm(words, desc="spaCy")
    ]
    return np.array(rows, dtype=np.float32)


def hub_vectors(name: str, prefix: str, words: Sequence[str], cache: Path) -> Floats:
    """Encode the words, keeping each result in the cache: this is the build's slow step."""
    path = cache / f"{name.replace('/', '--')}.npz"
    known: dict[str, Floats] = {}
    if path.exists():
        with np.load(path) as stored:
            known = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    missing = [word for word in words if word not in known]
    if missing:
        from sentence_transformers import SentenceTransformer

        model = SentenceTransformer(name, device="cpu")
        # Batches of one token count need no padding.
        missing.sort(key=lambda word: len(model.tokenizer.tokenize(word)))
        for start in tqdm(range(0, len(missing), _CHUNK), desc=name):
            chunk = missing[start : start + _CHUNK]
            encoded = model.encode([prefix + word for word in chunk], batch_size=256)
            known.update(zip(chunk, np.asarray(encoded, dtype=np.float16), strict=True))
        cache.mkdir(parents=True, exist_ok=True)
        np.savez(path, words=np.array(list(known)), vectors=np.array(list(known.values())))
    return np.array([known[word] for word in words], dtype=np.float32)
