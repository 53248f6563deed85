"""The fitted model: from evidence to a link's strength, and from that to a person's odds."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from itertools import compress
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from codenames.association.evidence import (
    FEATURES,
    FIT_FEATURES,
    NOTE_FEATURES,
    ROUGH_FEATURES,
    Words,
    evidence,
    rough_evidence,
)
from codenames.association.theme import theme_of, tipped
from codenames.association.weights import Curve, Fit, in_order
from codenames.board import Board, View
from codenames.errors import InvalidInputError
from codenames.language import load_language
from codenames.lexicon.notes import NOTE, all_notes, entries, is_category
from codenames.lexicon.words import Floats, Lexicon, load_lexicon

FILE_NAME = "association.json"
CONSTANT = "constant"
# Boards whose scans are kept for their later turns, at 3 MB each, and readings of earlier clues.
_CACHED_BOARDS, _CACHED_READINGS = 8, 256
# Few concepts have notes on more cards than this.
_USUAL_CARDS = 60
_FEWEST_MEMBERS = 5
# A clue this long that is one slip from a known word is read as that word, as a person would.
_SHORTEST_MISSPELLING = 5

Cards = tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    """One clue against some cards. An unknown card has the strength of an unrelated one."""

    strengths: Floats
    #: Each pair's typed note, which may be blank.
    notes: NDArray[Any]
    unknown_cards: tuple[bool, ...]
    #: The clue is not in the lexicon. It may still have been read, as a near spelling.
    unknown_clue: bool


@dataclass(frozen=True)
class Scan:
    """A first look at every clue word. Both arrays are by card and clue."""

    cosines: Floats
    #: An estimate, from `ROUGH_FEATURES`.
    strengths: Floats

    def of_cards(self, wanted: Sequence[bool]) -> "Scan":
        return self if all(wanted) else Scan(self.cosines[wanted], self.strengths[wanted])


@dataclass(frozen=True)
class Model:
    """A lexicon, and the numbers fitted for it by `evaluation.fit.fit_model`."""

    lexicon: Lexicon
    fit: Fit

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        """The model in a folder that `save` or the build scripts wrote."""
        path = Path(folder, FILE_NAME)
        if not path.is_file():
            raise InvalidInputError(
                f"{folder} has no {FILE_NAME}: it is not a built and fitted lexicon."
            )
        return cls(Lexicon(path.parent), Fit.from_json(path.read_text("utf-8")))

    def save(self, folder: str | Path) -> None:
        """Write the lexicon and the fitted numbers into a folder, for `load`."""
        self.lexicon.copy_to(Path(folder))
        Path(folder, FILE_NAME).write_text(self.fit.to_json(), "utf-8")

    def in_language(self, language: str) -> "Model":
        """The same fitted numbers, over that language's lexicon."""
        return self if language == self.lexicon.language else self._translations(language)

    @cached_property
    def _translations(self) -> Callable[[str], "Model"]:
        return cache(lambda language: Model(load_language(language).lexicon, self.fit))

    @cached_property
    def version(self) -> str:
        """A digest of the lexicon and the numbers, for signatures."""
        content = self.lexicon.version + self.fit.to_json()
        return hashlib.sha256(content.encode()).hexdigest()[:8]

    @cached_property
    def weights(self) -> Floats:
        return in_order(self.fit.weights, (*FEATURES, CONSTANT))

    @cached_property
    def rough_weights(self) -> Floats:
        return in_order(self.fit.rough_weights, (*ROUGH_FEATURES, CONSTANT))

    @cached_property
    def familiarity(self) -> list[Floats]:
        """The log-odds of each clue word being chosen, for one card and for several, before its
        fit to them is known."""
        traits, names = (
            self.lexicon.array("traits").astype(np.float32),
            self.lexicon.about["traits"],
        )
        return [traits @ in_order(named, names) for named in self.fit.trait_weights]

    def trait(self, name: str) -> NDArray[Any]:
        """One of the lexicon's traits, for every clue word."""
        return self.lexicon.array("traits")[:, self.lexicon.about["traits"].index(name)]

    @cached_property
    def staleness(self) -> Floats:
        """For each clue word: the log of how many times more cards it fits than most words do."""
        cards = self._count(all_notes(self.lexicon)["concept"])
        excess = np.maximum(cards[self.clue_entries["concept"]] / _USUAL_CARDS, 1)
        return np.asarray(np.log(excess), dtype=np.float32)

    def is_category(self, clue: str) -> bool:
        """Whether the clue's line lists several members, as CITIES does."""
        concept = entries(self.lexicon, np.array(self.lexicon.resolve(clue)))["concept"][0]
        return bool(self._member_counts[concept] >= _FEWEST_MEMBERS)

    @cached_property
    def _member_counts(self) -> NDArray[Any]:
        notes = all_notes(self.lexicon)
        return self._count(notes["concept"][(notes["by_clue"] > 0) & is_category(notes)])

    def _count(self, concepts: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(concepts, minlength=len(self.lexicon.words) + 1)

    @cached_property
    def clue_entries(self) -> NDArray[Any]:
        return entries(self.lexicon, np.arange(self.lexicon.clue_count))

    @cached_property
    def fit_weights(self) -> list[Floats]:
        return [in_order(named, FIT_FEATURES) for named in self.fit.fit_weights]

    @cached_property
    def accuracy(self) -> tuple[tuple[float, ...], ...]:
        return tuple(map(tuple, self.fit.accuracy))

    @property
    def curve(self) -> Curve:
        return self.fit.curve

    @property
    def stop_odds(self) -> float:
        return float(self.odds(np.array(self.fit.stop_strength)))

    def knows(self, word: str) -> bool:
        """Whether the word or phrase can be read, as a card or as a clue."""
        return bool(self.lexicon.resolve(word))

    def odds(self, strengths: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(np.exp(self.curve(strengths)))

    def strengths(self, features: Floats) -> Floats:
        """The strength of each link. Unrelated words come to about 0, the closest to about 1."""
        return np.asarray(features @ self.weights[:-1] + self.weights[-1])

    def rough_evidence(self, cards: Words) -> list[Floats]:
        note_weights = self.weights[[FEATURES.index(name) for name in NOTE_FEATURES]]
        return rough_evidence(cards, self.clue_entries["concept"], note_weights)

    @cached_property
    def words(self) -> Callable[[Cards, Cards], Words]:
        """Known cards ready for comparing, in the senses that a whole board gives them."""
        return lru_cache(4 * _CACHED_BOARDS)(self._words)

    def _words(self, cards: Cards, board: Cards) -> Words:
        words = Words.of(self.lexicon, cards)
        theme = self._themes(board)
        return words if theme is None else tipped(words, theme)

    @cached_property
    def _themes(self) -> Callable[[Cards], Floats | None]:
        return lru_cache(4 * _CACHED_BOARDS)(partial(theme_of, self.lexicon))

    @cached_property
    def scan(self) -> Callable[[Cards], Scan]:
        """Known cards against every clue word."""
        return lru_cache(_CACHED_BOARDS)(self._scan)

    def _scan(self, cards: Cards) -> Scan:
        features = self.rough_evidence(self.words(cards, cards))
        total = np.full_like(features[0], self.rough_weights[-1])
        for weight, feature in zip(self.rough_weights, features, strict=False):
            total += weight * feature
        return Scan(features[0], total)

    def read(self, clue: str, cards: Sequence[str], board: Board | View | None = None) -> Reading:
        """How strongly a clue points at each card. Either may be unknown.

        The whole `board`, covered cards too, sets the theme. By default the cards do.
        """
        around = [card.meaning for card in board.cards] if board else cards
        return self._readings(clue, tuple(cards), tuple(around))

    @cached_property
    def _readings(self) -> Callable[[str, Cards, Cards], Reading]:
        return lru_cache(_CACHED_READINGS)(self._read)

    def _read(self, clue: str, cards: Cards, board: Cards) -> Reading:
        listed = self.lexicon.resolve(clue)
        rows = listed or make_sense_of(self.lexicon, clue)
        known = np.array([self.knows(card) for card in cards])
        strengths, notes = np.zeros(len(cards), dtype=np.float32), np.zeros(len(cards), dtype=NOTE)
        if rows and known.any():
            shown = self.words(tuple(compress(cards, known)), board)
            found = evidence(Words.of_entries(self.lexicon, [rows]), shown)
            strengths[known], notes[known] = self.strengths(found.features)[0], found.notes[0]
        return Reading(strengths, notes, tuple((~known).tolist()), not listed)


def make_sense_of(lexicon: Lexicon, clue: str) -> list[int]:
    """Entries for an unlisted clue: a near spelling ("villian") or two words run together."""
    word = clue.lower()
    if len(word) < _SHORTEST_MISSPELLING:
        return []
    halves = [(lexicon.row(word[:cut]), lexicon.row(word[cut:])) for cut in range(3, len(word) - 2)]
    splits = [
        [first, second] for first, second in halves if first is not None and second is not None
    ]
    readings = splits + [lexicon.resolve(near) for near in lexicon.near(word, slips=1)]
    # Of several readings, the one whose rarest word is commonest. Two words must beat one clearly.
    return max(readings, key=lambda rows: float(lexicon.zipf[rows].min()) - len(rows), default=[])


@cache
def shipped_model() -> Model:
    """The model that comes with the package."""
    lexicon = load_lexicon()
    return Model(lexicon, Fit.from_json((lexicon.folder / FILE_NAME).read_text("utf-8")))


def load_model(source: "Model | str | Path | None" = None) -> Model:
    """The model itself, the one in a folder, or by default the shipped one."""
    if source is None:
        return shipped_model()
    return source if isinstance(source, Model) else Model.load(source)
