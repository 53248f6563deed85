"""One person in a match with the machine: their seat, and what they may see from it."""

from collections.abc import Sequence

from codenames import registry
from codenames.association.model import load_model
from codenames.board import Board, View
from codenames.card import Role, Variant, split_stand_in
from codenames.errors import InvalidInputError
from codenames.game import Game, Phase
from codenames.match import PERSON, Match, Seats
from codenames.tables.links import without_key
from codenames.tables.store import decode_match
from codenames.text import quoted


def new_match(
    variant: Variant,
    *,
    gives_clues: bool,
    partner: str = "association",
    deck: Sequence[str] | None = None,
) -> Match:
    """Deal a match and play to the person's first move.

    They are blue, and in Duet they both give clues and guess. The deal has no seed, so that
    nobody can deal it again to see the key.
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
    """Open an uploaded saved game, and play on to a person's next move."""
    match = decode_match(data, name)
    # Only guessers that match a generator: a file must not start another one's download.
    players = [PERSON, *registry.generators.public_names()]
    for seats in (match.blue, match.red):
        for player in (seats.spymaster, seats.guesser):
            if player not in players:
                allowed = ", ".join(players)
                raise InvalidInputError(f"{quoted(player)} cannot play here. Use {allowed}.")
    return match.advance()


def persons_board(match: Match) -> Board | View:
    """All that the person may see now: a key only when the clue is theirs, or at the end."""
    game = match.game
    if game.is_over or (game.phase is Phase.CLUE and match.waits_for_person):
        return game.board
    return without_key(game.board)
