"""A Codenames spymaster. What is named here is the public interface."""

from codenames.board import Board, View
from codenames.card import Role
from codenames.clue import UNLIMITED, Clue, Link, Suggestion, Turn
from codenames.errors import CodenamesError
from codenames.game import Game
from codenames.generators import ClueRequest, Generator
from codenames.guessers import Guesser, GuessRequest, RankedCard, Weights
from codenames.legality import Verdict, check_clue
from codenames.registry import load_generator, load_guesser
from codenames.version import __version__

__all__ = [
    "UNLIMITED",
    "Board",
    "Clue",
    "ClueRequest",
    "CodenamesError",
    "Game",
    "Generator",
    "GuessRequest",
    "Guesser",
    "Link",
    "RankedCard",
    "Role",
    "Suggestion",
    "Turn",
    "Verdict",
    "View",
    "Weights",
    "__version__",
    "check_clue",
    "load_generator",
    "load_guesser",
]
