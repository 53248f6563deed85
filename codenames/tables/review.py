"""A finished match, turn by turn: what was meant, and what the assistant would have said."""

from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from codenames import registry
from codenames.clue import Suggestion, Turn
from codenames.errors import CodenamesError
from codenames.game import Game
from codenames.generators import play_on
from codenames.match import PERSON, Match

# A review costs a clue or two for each turn, and every phone at the table asks for it.
_REVIEWS_KEPT = 32


class ReviewedTurn(NamedTuple):
    turn: Turn
    #: The cards that were meant, unless a person did not say.
    meant: tuple[str, ...]
    advice: Suggestion | None


@lru_cache(_REVIEWS_KEPT)
def review(match: Match) -> tuple[ReviewedTurn, ...]:
    """Every turn of the match. It tells much of the key, so show it only at the end."""
    reviewed = []
    game = match.game
    for turn, before, noted in zip_longest(game.history, game.before_clues(), match.meant):
        giver = match.seats(before.team).spymaster
        advice = _best(registry.DEFAULT_PLAYER, before)
        # A machine gives the same clue again, unless its model has changed since.
        again = advice if giver == registry.DEFAULT_PLAYER else _best(giver, before)
        meant = again.targets if again and again.word == turn.clue.word else noted or ()
        reviewed.append(ReviewedTurn(turn, meant, advice))
    return tuple(reviewed)


def _best(player: str, game: Game) -> Suggestion | None:
    if player == PERSON:
        return None
    try:
        generator = registry.generators.public(player)
        return next(
            iter(play_on(generator, game.board, game.team, top=1, history=game.history)), None
        )
    except CodenamesError:
        # A saved game may name a player that is no longer installed.
        return None
