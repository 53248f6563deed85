"""WordNet's nouns as a graph of hypernyms. Unlike nltk's reader, it is safe between threads."""

import gzip
import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from codenames.datafiles import data_path
from codenames.lexicon.families import base_forms
from codenames.text import fold
from codenames.versions import check_version

FORMAT_VERSION = 1
# A sense is rare when the corpus has it less than this share as often as the word's commonest.
_COMMON_SHARE = 0.2

#: Synsets by row, each a kind or an instance of the next.
Chain = tuple[int, ...]


@dataclass(frozen=True)
class Synset:
    #: nltk's name for it, such as "musical_instrument.n.01".
    name: str
    parents: tuple[int, ...]
    #: How many synsets lie under it. With none it is never a clue, and the rest is left out.
    breadth: int = 0
    #: Its first one-word lemma, if it has one.
    word: str = ""
    definition: str = ""

    @property
    def label(self) -> str:
        return self.name.rsplit(".", 2)[0].replace("_", " ")


@dataclass(frozen=True)
class Sense:
    synset: int
    common: bool


class WordNet:
    """Synsets are known by their rows. Rows are parsed as they are needed."""

    def __init__(self, folder: Path) -> None:
        about = json.loads((folder / "about.json").read_text("utf-8"))
        check_version(about["version"], FORMAT_VERSION, "WordNet graph")
        self.version: str = about["digest"]
        self._depth: int = about["depth"]
        self._rows = _lines(folder / "synsets.tsv.gz")
        self._senses = dict(line.split("\t") for line in _lines(folder / "senses.tsv.gz"))
        self.synset = cache(self._synset)
        self.ancestors = cache(self._ancestors)

    def senses(self, word: str) -> list[Sense]:
        """The word's senses as a noun, or else its base form's, the commonest first."""
        forms = (fold(form) for form in (word, *base_forms(word)))
        listed = next((self._senses[form] for form in forms if form in self._senses), "")
        pairs = (entry.partition(":") for entry in listed.split())
        counts = {int(row): int(count or 0) for row, _, count in pairs}
        often = max(1, _COMMON_SHARE * max(counts.values(), default=0))
        return [
            Sense(row, order == 0 or count >= often)
            for order, (row, count) in enumerate(counts.items())
        ]

    def distance(self, first: int, second: int) -> int:
        """The fewest steps from one synset up to a shared ancestor and down to the other."""
        ours, theirs = self.ancestors(first), self.ancestors(second)
        return min(len(ours[row]) + len(theirs[row]) - 2 for row in ours.keys() & theirs.keys())

    def similarity(self, first: int, second: int) -> float:
        """Leacock and Chodorow's measure."""
        return -math.log((self.distance(first, second) + 1) / (2 * self._depth))

    def _synset(self, row: int) -> Synset:
        name, parents, *rest = self._rows[row].split("\t")
        above = tuple(map(int, parents.split()))
        return Synset(name, above, int(rest[0]), rest[1], rest[2]) if rest else Synset(name, above)

    def _ancestors(self, row: int) -> dict[int, Chain]:
        """The synset itself and all above it, each with the shortest chain up to it."""
        chains: dict[int, Chain] = {row: (row,)}
        queue: list[Chain] = [(row,)]
        for chain in queue:
            for parent in self.synset(chain[-1]).parents:
                if parent not in chains:
                    chains[parent] = (*chain, parent)
                    queue.append(chains[parent])
        return chains


def _lines(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode().split("\n")


@cache
def load_wordnet() -> WordNet:
    return WordNet(data_path("wordnet"))
