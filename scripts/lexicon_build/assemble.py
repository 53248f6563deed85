"""Build the lexicon's own folder: words, vectors, links and traits."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from wordfreq import zipf_frequency

from codenames.lexicon.words import FORMAT_VERSION, unit

from .clue_words import choose_clues
from .links import choose_links
from .note_tables import note_tables
from .projection import project
from .relations import find_relations
from .sources import Sources
from .teachers import teacher_vectors
from .traits import clue_traits
from .vocabulary import choose_words


def build_lexicon(sources: Sources, folder: Path, norms: Sequence[str], seed: int) -> None:
    chosen = choose_words(sources).values()
    clues = choose_clues(sources, chosen)
    words = sorted(chosen, key=lambda word: (word not in clues, -zipf_frequency(word, "en"), word))
    zipf = np.array([zipf_frequency(word, "en") for word in words], dtype=np.float32)
    relations = find_relations(sources, words, norms)
    vectors = project(teacher_vectors(sources, words), relations, zipf, seed)
    link_starts, links = choose_links(sources, words, relations)
    traits = clue_traits(sources, words[: len(clues)], relations)
    # Only a row's direction is used, so each is stretched to fill its bytes.
    stored = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype("i1")
    tables = note_tables(sources, words, len(clues), unit(stored))
    arrays = {
        "vectors": stored,
        "zipf": zipf,
        "link_starts": link_starts,
        "links": links,
        "entries": tables.entries,
        "notes": tables.notes,
        "traits": np.stack(list(traits.values()), axis=1).astype(np.float16),
    }
    folder.mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256()
    for name, lines in (("words", words), ("sayings", tables.sayings)):
        text = "".join(f"{line}\n" for line in lines).encode()
        (folder / f"{name}.txt").write_bytes(text)
        digest.update(text)
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
        digest.update(array.tobytes())
    about = {
        "version": FORMAT_VERSION,
        "digest": digest.hexdigest()[:8],
        "seed": seed,
        "norms": list(norms),
        "clue_count": len(clues),
        "traits": list(traits),
    }
    (folder / "about.json").write_text(json.dumps(about, indent=1) + "\n", "utf-8")
