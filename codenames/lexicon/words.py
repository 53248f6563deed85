"""Look words up in the lexicon."""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.card import Card, Face
from codenames.datafiles import data_path
from codenames.errors import UnknownWordError
from codenames.lexicon.arrays import map_array
from codenames.lexicon.families import ENGLISH_FAMILIES
from codenames.text import listed_words, spelling
from codenames.versions import check_version

FORMAT_VERSION = 2

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]


def unit(vectors: NDArray[Any]) -> Floats:
    """The vector, or each row, at length 1. Zeros stay zeros."""
    floats = vectors.astype(np.float32)
    lengths = np.sqrt(np.einsum("...i,...i->...", floats, floats))
    floats /= np.maximum(lengths, 1e-9)[..., None]
    return floats


class Lexicon:
    """The words that can be cards. The first `clue_count` of them can be clues too."""

    #: Itself and its teachers, by the names that other players built from them would give.
    built_from = frozenset({"lexicon", "spacy", "all-mpnet-base-v2", "e5-base-v2", "wordnet"})
    language = "en"
    families = ENGLISH_FAMILIES
    #: By the `Grade` of its note: below this cosine, a card is never a clue's target.
    least_cosines: tuple[float, ...] = (-1, -1, -1, -1, -1)
    #: The mean cosine of cards that share no theme.
    usual_cosine = 0.03

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.about: dict[str, Any] = json.loads((folder / "about.json").read_text("utf-8"))
        check_version(self.about.get("version"), FORMAT_VERSION, "lexicon")
        text = self._read_words()
        self.words = text.splitlines()
        self.clue_count: int = self.about["clue_count"]
        keys = self._keys(text)
        self._rows = dict(zip(keys, range(len(keys)), strict=True))
        self._arrays = self._read_arrays()
        #: Each word's frequency: log10 of its uses in a billion words.
        self.zipf: Floats = self.array("zipf")

    def _read_words(self) -> str:
        return (self.folder / "words.txt").read_text("utf-8")

    def _keys(self, text: str) -> list[str]:
        return text.replace(" ", "").splitlines()

    def _read_arrays(self) -> dict[str, NDArray[Any]]:
        return {path.stem: map_array(path) for path in self.folder.glob("*.npy")}

    def copy_to(self, folder: Path) -> None:
        if folder.resolve() != self.folder.resolve():
            shutil.copytree(self.folder, folder, dirs_exist_ok=True)

    def has(self, name: str) -> bool:
        return name in self._arrays

    def saying(self, line: int) -> str:
        """What a note says in its own words, such as "Penny Lane"."""
        return self._sayings[line] if line else ""

    @cached_property
    def _sayings(self) -> list[str]:
        return (self.folder / "sayings.txt").read_text("utf-8").split("\n")

    def array(self, name: str) -> NDArray[Any]:
        return self._arrays[name]

    @property
    def version(self) -> str:
        """A digest of the built files, for signatures."""
        return str(self.about["digest"])

    @cached_property
    def clue_words(self) -> list[str]:
        """Familiar, inoffensive single words, the commonest first."""
        return self.words[: self.clue_count]

    @cached_property
    def clue_vectors(self) -> Floats:
        return self.vectors(np.arange(self.clue_count))

    def row(self, word: str) -> int | None:
        """The entry with just this spelling, in any case or spacing."""
        return self._rows.get(spelling(word))

    def is_clue(self, word: str) -> bool:
        row = self.row(word)
        return row is not None and row < self.clue_count and self.words[row] == word.lower()

    def resolve(self, word: str) -> list[int]:
        """The entries to read a word as: its own, its base form's, its words', or none."""
        for form in (word, *_other_forms(word)):
            if (row := self._row_or_base(form)) is not None:
                return [row]
        if len(several := listed_words(word)) > 1:
            each = [self.resolve(one) for one in several]
            return [row for rows in each for row in rows] if all(each) else []
        rows = [self._row_or_base(part) for part in self.families.tokens(word)]
        return [] if None in rows else [row for row in rows if row is not None]

    def in_parts(self, phrase: str) -> bool:
        """Whether the phrase has no entry of its own, and is read by those of its words."""
        return len(self.resolve(phrase)) > 1

    def _row_or_base(self, word: str) -> int | None:
        if (row := self.row(word)) is not None:
            return row
        bases = self.families.base_forms(word)
        return next((self._rows[base] for base in bases if base in self._rows), None)

    def singular(self, clue: str) -> str:
        """A clue as it is said after "a kind of"."""
        return next(iter(self.families.base_forms(clue)), clue) if clue.endswith("s") else clue

    def vectors(self, rows: Sequence[int] | Rows) -> Floats:
        return unit(self.array("vectors")[np.asarray(rows, dtype=np.intp)])

    def vector(self, word: str) -> Floats | None:
        """The unit vector of a word or phrase, or None if it is unknown."""
        rows = self.resolve(word)
        return unit(self.vectors(rows).sum(axis=0)) if rows else None

    def near(self, word: str, limit: int = 3, *, slips: int = 2) -> list[str]:
        """Known words that are spelled nearly the same, the nearest and commonest first."""
        from rapidfuzz import distance, process

        found = process.extract(
            word.lower(), self._lowered, scorer=distance.OSA.distance, score_cutoff=slips, limit=30
        )
        found.sort(key=lambda match: (match[1], -self.zipf[match[2]]))
        return [self.words[match[2]] for match in found[:limit]]

    @cached_property
    def _lowered(self) -> list[str]:
        return "\n".join(self.words).lower().splitlines()

    def require(self, cards: Iterable[Card | Face]) -> None:
        """Refuse cards that cannot be read: any of them may be the assassin."""
        unknown = [card for card in cards if not self.resolve(card.meaning)]
        if unknown:
            raise UnknownWordError({card.word: self.near(card.meaning) for card in unknown})


def _other_forms(title: str) -> Iterator[str]:
    """People write names with or without THE, and with & for AND."""
    plain = title.lower()
    yield from (plain.replace("&", " and "), plain.replace(" and ", " "))
    if " " in plain:
        yield plain.removeprefix("the ") if plain.startswith("the ") else f"the {plain}"


@cache
def load_lexicon() -> Lexicon:
    return Lexicon(data_path("lexicon"))
