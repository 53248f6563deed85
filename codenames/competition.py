"""Agents for the Codenames AI Competition.

An exception disqualifies an agent there, so a player's failure is logged and a legal move is made.
"""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from string import ascii_lowercase
from typing import Any, TypeVar

from codenames.board import Board, View
from codenames.card import MAX_WORD_LENGTH, Card, Face, Role, Variant, check_word
from codenames.clue import Clue, Turn, parse_number
from codenames.deal import default_deck
from codenames.errors import InvalidInputError
from codenames.generators import MAX_TOP, play_on
from codenames.player import Player
from codenames.registry import DEFAULT_PLAYER, Registry, generators, guessers
from codenames.text import fold

__all__ = ["Codemaster", "Guesser"]

# The competition's rule on clues is stricter than ours, and one of this many nearly always passes.
_FEW_CLUES = 5

_log = logging.getLogger(__name__)
_Kind = TypeVar("_Kind", bound=Player)


class _Agent:
    """The table as the framework tells it. Our own team is always blue, as solo games need."""

    def __init__(self, team: str) -> None:
        self.team = team
        self._words: list[str] = []
        self._last_shown: dict[int, str] = {}
        self._moves: list[Sequence[Any]] = []

    def set_move_history(self, moves: Sequence[Sequence[Any]]) -> None:
        """Take every clue and pick so far."""
        self._moves = list(moves or ())

    def _see(self, words: Sequence[str]) -> None:
        self._words = list(words)
        self._last_shown |= self._showing()

    def _showing(self) -> dict[int, str]:
        return {place: word for place, word in enumerate(self._words) if not self._cover(word)}

    def _cover(self, word: str) -> Role | None:
        covers = ("*red*", "*blue*", "*civilian*", "*assassin*")
        return self._role(word.strip("*")) if str(word).lower() in covers else None

    def _role(self, name: str) -> Role:
        role = Role.parse(name)
        if role in (Role.RED, Role.BLUE):
            return Role.BLUE if role is Role.team(self.team) else Role.RED
        return role

    def _faces(self) -> list[Face]:
        """The cards. One that a board would refuse, such as a duplicate, gets a made-up word."""
        faces: dict[str, Face] = {}
        for place, shown in enumerate(self._words):
            word = str(self._last_shown.get(place, "")).lower()
            spare = (f"zq{number}" for number in range(len(self._words)))
            while not _is_word(word) or fold(word) in faces:
                word = next(spare)
            faces[fold(word)] = Face(word, self._cover(shown))
        return list(faces.values())

    def _turns(self) -> list[Turn]:
        turns: list[Turn] = []
        for move in self._moves:
            match move:
                case [str(seat), word, number] if seat.endswith("_Codemaster"):
                    turns.append(Turn(self._role(seat.partition("_")[0]), _clue(word, number)))
                case [_, word, *_] if turns and _is_word(word):
                    turns[-1] = replace(turns[-1], guesses=(*turns[-1].guesses, word.lower()))
        return turns


class Codemaster(_Agent):
    """A spymaster. `player` is any generator, and it gets those `options` that it takes."""

    def __init__(self, team: str = "Red", player: str = DEFAULT_PLAYER, **options: Any) -> None:
        super().__init__(team)
        self._generator = _load(generators, player, options)
        self._key: list[str] = []

    def set_game_state(self, words: Sequence[str], key: Sequence[str]) -> None:
        """Take the cards as they show, and the key."""
        self._see(words)
        self._key = list(key)

    def get_clue(self) -> tuple[str, int]:
        """Return a word that neither contains a visible card nor is in one, and its number."""
        try:
            for clue in self._suggestions():
                # Another author's guesser may take a clue for 0 to point at the cards to pick.
                if isinstance(clue.number, int) and clue.number and self._allows(clue.word):
                    return clue.word, clue.number
        except Exception:
            _log.exception("The generator failed, so the clue is an arbitrary word.")
        # Cards of one letter can rule out every real word.
        spare = (*default_deck(), *(letter * MAX_WORD_LENGTH for letter in ascii_lowercase))
        return next(filter(self._allows, spare), "pass"), 1

    def _suggestions(self) -> Iterator[Clue]:
        turns = self._turns()
        cards = (
            Card(face.word, self._role(role), face.covered is not None)
            for face, role in zip(self._faces(), self._key, strict=True)
        )
        board = Board(tuple(cards), _variant(turns))
        for top in (_FEW_CLUES, MAX_TOP):
            yield from play_on(self._generator, board, Role.BLUE, top=top, history=turns)

    def _allows(self, word: str) -> bool:
        clue = fold(word)
        cards = filter(None, (fold(str(card)) for card in self._showing().values()))
        return word.isalpha() and not any(card in clue or clue in card for card in cards)


class Guesser(_Agent):
    """A guesser. `player` is any of ours, and it gets those `options` that it takes."""

    def __init__(self, team: str = "Red", player: str = DEFAULT_PLAYER, **options: Any) -> None:
        super().__init__(team)
        self._guesser = _load(guessers, player, options)
        self._clue = _clue("", 1)
        self._places: list[int] = []

    def set_board(self, words: Sequence[str]) -> None:
        """Take the cards as they show."""
        self._see(words)

    def set_clue(self, clue: str, number: int) -> None:
        """Start a turn."""
        self._clue, self._places = _clue(clue, number), []

    def get_answer(self) -> str | None:
        """Return the next card to pick, or None if every card is covered."""
        showing = self._showing()
        if not showing:
            return None
        self._places = [place for place in self._places if place in showing] or self._plan()
        return showing[self._places.pop(0)]

    def keep_guessing(self) -> bool:
        """Say whether there is another pick to make for this clue."""
        return bool(self._places)

    def _plan(self) -> list[int]:
        try:
            faces, turns = self._faces(), self._turns()
            # The history already ends with the clue that is being played.
            earlier = turns[:-1] if turns and turns[-1].clue == self._clue else turns
            view = View(tuple(faces), _variant(earlier))
            picks = self._guesser.guess(view, self._clue, None, earlier, team=Role.BLUE)
            places = {face.word: place for place, face in enumerate(faces) if not face.covered}
            return [places[word] for word in picks] or [min(places.values())]
        except Exception:
            _log.exception("The guesser failed, so the pick is the first card that shows.")
            return [min(self._showing())]


def _load(registry: Registry[_Kind], player: str, options: Mapping[str, Any]) -> _Kind:
    # The framework may hand every agent options that are meant for others, such as its vectors.
    taken = registry.options(player) if isinstance(player, str) else []
    return registry.load(player, **{name: options[name] for name in taken if name in options})


def _variant(turns: Sequence[Turn]) -> Variant:
    """Nobody says which track this is, but a rival would have moved since our last turn."""
    return Variant.SOLO if {turn.team for turn in turns} == {Role.BLUE} else Variant.CLASSIC


def _clue(word: Any, number: object) -> Clue:
    """Another agent's clue, with a meaningless word or a 1 for whatever cannot be read."""
    readable = word.lower() if _is_word(word) else "?"
    with suppress(InvalidInputError):
        return Clue(readable, parse_number(number))
    return Clue(readable, 1)


def _is_word(word: object) -> bool:
    with suppress(InvalidInputError):
        return bool(check_word(check_word(word).lower()))
    return False
