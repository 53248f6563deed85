"""The lexicon of a language other than English. Its vectors lie in the English one's space."""

import gzip
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.lexicon.arrays import read_arrays
from codenames.lexicon.families import Families
from codenames.lexicon.links import LINK
from codenames.lexicon.notes import ENTRY, NOTE, entries
from codenames.lexicon.words import Floats, Lexicon, Rows, load_lexicon, unit
from codenames.text import accented_key, fold

#: An entry of the English lexicon, and its weight in another language's word.
INGREDIENT = np.dtype([("row", "<u4"), ("amount", "i1")])
_TABLES = {
    "glossed": INGREDIENT,
    "placed": INGREDIENT,
    "links": LINK,
    "notes": NOTE,
    "entries": ENTRY,
}


class PackLexicon(Lexicon):
    """The glossed words come first, and they alone have links and notes."""

    built_from = Lexicon.built_from | {"LaBSE", "paraphrase-multilingual-MiniLM-L12-v2"}
    # A gloss only comes near its word, so a weak link of two glosses may hold in English alone.
    least_cosines = (0.6, 0.6, 0.4, 0.28, 0.28)
    usual_cosine = 0.1

    def __init__(self, folder: Path, language: str, families: Families) -> None:
        self.language, self.families = language, families
        super().__init__(folder)

    def row(self, word: str) -> int | None:
        return self._rows.get(self.families.key(word))

    def is_clue(self, word: str) -> bool:
        return (row := self.row(word)) is not None and row < self.clue_count

    def resolve(self, word: str) -> list[int]:
        """A word that is not listed is also read as its root, or as a compound's two halves, and
        a phrase without its linking words."""
        if rows := super().resolve(word):
            return rows
        words, linking = self.families.tokens(word), self.families.linking_words
        telling = [x for x in words if len(x) > 1 and x not in linking]
        if 0 < len(telling) < len(words):
            return super().resolve(" ".join(telling))
        return [self._rows[x] for x in self.families.sources(word) if x in self._rows]

    def in_parts(self, phrase: str) -> bool:
        """A word that is read as its likely root counts too."""
        guessed = not (self.families.is_listed(phrase) or self.families.base_forms(phrase))
        return len(self.resolve(phrase)) > (0 if guessed else 1)

    def near(self, word: str, limit: int = 3, *, slips: int = 2) -> list[str]:
        """An accent is no slip."""
        return super().near(fold(word), limit, slips=slips)

    @cached_property
    def _lowered(self) -> list[str]:
        return [fold(word) for word in self.words]

    def singular(self, clue: str) -> str:
        rows = np.array(self.resolve(clue))
        return self.words[entries(self, rows)["concept"][0]] if len(rows) == 1 else clue

    def vectors(self, rows: Sequence[int] | Rows) -> Floats:
        rows = np.asarray(rows, dtype=np.intp)
        vectors = self._glossed.take(rows, axis=0, mode="clip")
        for place in np.flatnonzero(rows >= len(self._glossed)):
            vectors[place] = _mixed(self.array("placed")[rows[place] - len(self._glossed)])
        return vectors

    @cached_property
    def _glossed(self) -> Floats:
        return _mixed(self.array("glossed"))

    def _read_words(self) -> str:
        return gzip.decompress((self.folder / "words.txt.gz").read_bytes()).decode()

    def _keys(self, text: str) -> list[str]:
        return [accented_key(word) for word in text.splitlines()]

    def _read_arrays(self) -> dict[str, NDArray[Any]]:
        arrays = read_arrays(self.folder / "arrays.npz")
        for name, kind in _TABLES.items():
            arrays[name] = np.moveaxis(arrays[name], 0, -1).copy().view(kind)[..., 0]
        return arrays


def as_stored(arrays: Mapping[str, NDArray[Any]]) -> dict[str, Any]:
    """A table compresses far better as its records' first bytes, then their second, and so on."""
    tables = {name: arrays[name][..., None].view(np.uint8) for name in _TABLES}
    return {**arrays, **{name: np.moveaxis(x, -1, 0).copy() for name, x in tables.items()}}


def _mixed(recipes: NDArray[Any]) -> Floats:
    """The vector of one recipe, or of each."""
    english, columns = load_lexicon(), np.moveaxis(recipes, -1, 0)
    total = sum(x["amount"][..., None] * english.vectors(x["row"]) for x in columns)
    return unit(np.asarray(total))
