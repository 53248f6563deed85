"""A study's machines, and the boards that it deals."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from codenames import registry
from codenames.board import Board
from codenames.card import Role
from codenames.deal import deal
from codenames.errors import InvalidInputError, UnavailableError
from codenames.extras import extra_command
from codenames.game import Game
from codenames.generators import Generator
from codenames.language import ENGLISH
from codenames.match import PERSON, Match, Seats
from codenames.rules import TEAMS
from codenames.text import quoted
from evaluation.offline.partners import RELATED, SELF_PLAY, relation
from evaluation.signing import signed
from evaluation.study.design import CONTROL, HUMAN, Design, Format

# Real words that have nothing to do with the cards.
_CONTROL = "codebook:codebook=dictionary"
# The default guesser is the first of these that is installed and shares least with the generators.
_GUESSERS = ("hub", "wordnet", "association")
# The first two of those know only English.
_FOREIGN_GUESSERS = ("centroid", "association")
# More than the most boards that a study deals, so that no two seeds share a board.
_SEED_STRIDE = 10_000


def generator(name: str) -> Generator:
    return registry.generators.shared(_CONTROL if name == CONTROL else name)


def signature_of(design: Design, name: str) -> str:
    """A generator's signature in the study's language, which it must be able to play."""
    return signed(generator(name), [design.language])


def with_players(design: Design) -> Design:
    """The design once its generators are known to load, with a guesser if it plays games."""
    if not all(isinstance(name, str | None) for name in (*design.generators, design.guesser)):
        raise InvalidInputError("A study is stored, so name each of its players as module:Class.")
    for name in design.generators:
        if registry.player_name(name).lower() in (HUMAN, CONTROL):
            raise InvalidInputError(f"{quoted(name)} is not a generator. The study adds it itself.")
        signature_of(design, name)
    if design.format is not Format.GAME:
        return replace(design, guesser=None)
    usable, usual = [], _GUESSERS if design.language == ENGLISH else _FOREIGN_GUESSERS
    for guesser in [design.guesser] if design.guesser else usual:
        with suppress(*() if design.guesser else [UnavailableError]):
            registry.guessers.shared(guesser).in_language(design.language)
            relations = [relation(name, guesser) for name in design.generators]
            if SELF_PLAY not in relations:
                usable.append((relations.count(RELATED), guesser))
    if not usable:
        hub = "hub" if design.language == ENGLISH else "hub:model=NAME, for a model of the language"
        raise InvalidInputError(
            "A generator's own guesser would favour it. Choose other generators, or a guesser that "
            f"is independent of them all, such as {hub}. Install it with: {extra_command('hub')}"
        )
    return replace(design, guesser=min(usable, key=lambda pair: pair[0])[1])


def guesser_notes(design: Design) -> list[str]:
    """What a reader must know if the guesser is a different model, but not wholly independent."""
    return [
        f"The guesser {design.guesser} and the generator {name} were built in part from the same "
        "source, which may help that generator's team. The hub guesser shares none."
        for name in design.generators
        if design.guesser and relation(name, design.guesser) == RELATED
    ]


def board_name(number: int) -> str:
    return f"board-{number + 1}"


def dealt(design: Design, number: int, first: Role = Role.BLUE) -> Board:
    seed = design.seed * _SEED_STRIDE + number
    return deal(seed=seed, size=design.cards, first=first, language=design.language)


def play_machines(design: Design, game: Game, machines: Mapping[Role, str]) -> Game:
    """The game once it is over, or needs a clue from a team that has no machine."""
    assert design.guesser is not None
    blue, red = (Seats(machines.get(team, PERSON), design.guesser) for team in TEAMS)
    return Match(game, blue, red).advance().game
