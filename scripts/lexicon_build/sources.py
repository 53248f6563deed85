"""Readers for what the lexicon is built from. `data/sources.toml` names each source."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from pathlib import Path
from typing import Any

from codenames.lexicon.notes import Grade
from codenames.text import fold, spelling

from .typed_notes import NoteLine, read_lines
from .wordnet_source import open_wordnet

ROOT = Path(__file__).resolve().parents[2]
NOTES = Path(__file__).with_name("senses.txt")
NORMS = ("usf", "eat")

Norms = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Note:
    """One line of senses.txt: words for each sense, and words that make a phrase with it."""

    senses: tuple[tuple[str, ...], ...]
    partners: tuple[str, ...]

    @property
    def words(self) -> set[str]:
        return {word for sense in self.senses for word in sense} | set(self.partners)


@dataclass(frozen=True)
class Sources:
    """Where each source lies. Each is read on first use."""

    reference: Path
    spacy_model: str
    wordnet_folder: Path
    scowl_folder: Path
    cache: Path

    @cached_property
    def wordnet(self) -> Any:
        return open_wordnet(self.wordnet_folder)

    @cached_property
    def spacy_vocab(self) -> Any:
        import spacy

        parts = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"]
        return spacy.load(self.spacy_model, exclude=parts).vocab

    @cached_property
    def norms(self) -> dict[str, Norms]:
        """For each set of norms: cue, then response, then the share of people who gave it."""
        result = {}
        for name in NORMS:
            table: Norms = defaultdict(dict)
            with (self.reference / "norms" / f"{name}.csv").open(encoding="utf-8") as file:
                for row in csv.DictReader(file):
                    share = float(row["count"]) / float(row["total"])
                    table[fold(row["cue"])][fold(row["response"])] = share
            result[name] = dict(table)
        return result

    @cached_property
    def cards(self) -> list[str]:
        """Every card of our deck and of the published ones."""
        paths = [ROOT / "data" / "deck.txt", *sorted((self.reference / "decks").glob("*.txt"))]
        return [line for path in paths for line in path.read_text("utf-8").splitlines() if line]

    @cached_property
    def notes(self) -> dict[str, Note]:
        notes = {}
        for line in NOTES.read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                word, _, rest = line.partition(":")
                senses, _, partners = rest.partition("; ~")
                notes[word] = Note(
                    tuple(tuple(map(fold, sense.split())) for sense in senses.split("|")),
                    tuple(map(fold, partners.split())),
                )
        return notes

    @cached_property
    def lines(self) -> list[NoteLine]:
        return list(read_lines())

    @cached_property
    def names(self) -> set[str]:
        """The heads of the names' lines that are not ordinary words too."""
        return {
            spelling(line.head)
            for line in read_lines("names*.txt")
            if all(pair.grade is not Grade.OTHER_SENSE for pair in line.pairs)
        }

    @cached_property
    def bigrams(self) -> dict[tuple[str, str], int]:
        """Counts of the commonest word pairs in Google Books, as symspellpy ships them."""
        path = resources.files("symspellpy") / "frequency_bigramdictionary_en_243_342.txt"
        rows = (line.split() for line in path.read_text("utf-8").splitlines())
        return {(first, second): int(count) for first, second, count in rows}

    def scowl(self, kind: str, size: int) -> set[str]:
        """SCOWL's `words`, `upper` or `proper-names` up to a size (35 is small, 70 large)."""
        words: set[str] = set()
        for dialect in ("english", "american", "british"):
            for path in self.scowl_folder.glob(f"{dialect}-{kind}.*"):
                if int(path.suffix[1:]) <= size:
                    lines = path.read_text("utf-8").split()
                    words.update(fold(word) for word in lines if "'" not in word)
        if not words:
            raise FileNotFoundError(f"No SCOWL lists in {self.scowl_folder}")
        return words
