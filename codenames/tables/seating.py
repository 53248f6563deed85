"""One person in a match with the machine: their seat, and what they may see from it."""

from collections.abc import Sequence

from codenames.association.model import load_model
from codenames.board import Board, View
from codenames.card import Role, Variant, split_stand_in
from codenames.datafiles.reading import decode, parse_json
from codenames.errors import InvalidInputError
from codenames.game import Game, Phase
from codenames.match import PERSON, Match, Seats
from codenames.registry import generator_names
from codenames.tables.links import without_key
from codenames.text import quoted

MAX_SAVED_BYTES = 1_000_000


def new_match(
    variant: Variant,
    *,
    gives_clues: bool,
    partner: str = "association",
    deck: Sequence[str] | None = None,
) -> Match:
    """A match at the person's first move. They are blue; in Duet they both give and guess.

    The deal has no seed, so nothing can deal it again.
    """
    game = Game.deal(deck and known_cards(deck), variant=variant, first=Role.BLUE)
    giving, guessing = Seats(PERSON, partner), Seats(partner, PERSON)
    mine, other = (giving, guessing) if gives_clues else (guessing, giving)
    if variant is Variant.DUET:
        return Match(game, mine, other).advance()
    return Match(game, mine).advance()


def known_cards(deck: Sequence[str]) -> list[str]:
    """The cards of a deck that the machine can play with."""
    model = load_model()
    return [card for card in deck if model.knows(split_stand_in(card)[1] or card)]


def open_match(data: bytes, name: str) -> Match:
    """A saved game, at a person's next move."""
    if len(data) > MAX_SAVED_BYTES:
        raise InvalidInputError(f"{name} is larger than the limit of {MAX_SAVED_BYTES:,} bytes.")
    match = Match.from_dict(parse_json(decode(data, name), name))
    # Only guessers that match a generator: a file must not start another one's download.
    players = [PERSON, *generator_names()]
    for seats in (match.blue, match.red):
        for player in (seats.spymaster, seats.guesser):
            if player not in players:
                allowed = ", ".join(players)
                raise InvalidInputError(f"{quoted(player)} cannot play here. Use {allowed}.")
    return match.advance()


def persons_team(match: Match) -> Role:
    """The team whose key the person holds, or else the one that they guess for."""
    teams = (Role.BLUE, Role.RED)
    giving = [team for team in teams if match.seats(team).spymaster == PERSON]
    guessing = [team for team in teams if match.seats(team).guesser == PERSON]
    return (*giving, *guessing, Role.BLUE)[0]


def persons_board(match: Match) -> Board | View:
    """All that the person may see now: a key only when the clue is theirs, or at the end."""
    game = match.game
    if game.is_over or (game.phase is Phase.CLUE and match.waits_for_person):
        return game.board
    return without_key(game.board)
