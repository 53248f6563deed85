"""What each way for a turn to end is worth, by the position that it leaves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from codenames.association.race import Chances
from codenames.board import Board
from codenames.card import Role, Variant
from codenames.rules import HUMAN_PACE

Accuracy = tuple[tuple[float, ...], ...]

# The chance that a recorded human team finds this many cards in a turn. A turn that found none
# counts as one, or a position's worth would depend on itself.
_FOUND = [max(1, cards) for cards, turns in HUMAN_PACE.items() for _ in range(turns)]
_PACE = {cards: _FOUND.count(cards) / len(_FOUND) for cards in _FOUND}
# Where a later turn's miss lands. A spymaster steers clear of the assassin, so it gets little.
_MISS_RIVAL, _MISS_ASSASSIN = 0.42, 0.04
# A lost solo game scores as this many turns more, which makes 25 for one lost early.
_SOLO_LOSS = 22
# In Duet, the chance that the partner's turn covers a card of ours, and that sudden death does.
_PARTNER_HELPS, _SUDDEN_FIND = 0.35, 0.3
# A card is always worth this much of a win, so that play stays sound when the game is decided.
_CARD = 0.02
# Longer games are valued as if they were this long. It bounds the table on a huge board.
_HORIZON = 16


@dataclass(frozen=True)
class Stakes:
    """Worth in cards: finding none and stopping is 0, and a card adds at most 1 on average."""

    #: By cards found, from 0: the worth of ending there unharmed, or on the other team's card.
    unharmed: Chances
    on_rival: Chances
    on_assassin: float
    #: From 0 to 1: how much of the hope of winning rests on a big turn now.
    urgency: float
    #: The game is more likely than not to end before the team's next turn, or is all but sure to.
    last_chance: bool = False
    must_finish: bool = False


def stakes_of(board: Board, team: Role, depth: int, accuracy: Accuracy, dread: float) -> Stakes:
    """`dread` is how much worse than an ordinary loss the assassin feels, as a share of a win."""
    own, rival = len(board.remaining(team)), len(board.remaining(team.opponent))
    excess = max(0, own - max(_HORIZON, depth + 1))
    left = [max(0, own - excess - found) for found in range(depth + 1)]
    if board.variant is Variant.SOLO or not (rival or board.turns_left):
        unharmed = np.array([-_turns_to_finish(cards, accuracy) for cards in left])
        lost = -_SOLO_LOSS * (1 + dread) + min(0, unharmed[0] + _SOLO_LOSS / 3)
        on_rival = np.full(depth + 1, lost) if rival == 1 else unharmed
        return _in_cards(unharmed, on_rival, lost, 0)
    if board.turns_left:
        turns = min(board.turns_left, _HORIZON) - 1
        wins = on_rival = np.array([_duet_waiting(cards, turns, accuracy) for cards in left])
    else:
        rival = int(np.clip(rival - excess, min(rival, 2), 2 * _HORIZON))
        wins = np.array([_waiting(cards, rival, accuracy) for cards in left])
        on_rival = np.array([_waiting(cards, rival - 1, accuracy) for cards in left])
    steady = wins[min(2, depth, max(own - 1, 0))]
    urgency = float(1 - steady / wins[-1]) ** 8 if wins[-1] > 0.05 else 0.0
    cards = _CARD * np.arange(depth + 1)
    stakes = _in_cards(wins + cards, on_rival + cards - _CARD, -dread, urgency)
    # A recorded team finds two cards in most turns, and one in nearly all.
    left_to_play = board.turns_left or rival
    last_chance = left_to_play <= (1 if board.turns_left else 2)
    return replace(stakes, last_chance=last_chance, must_finish=left_to_play == 1)


def _in_cards(unharmed: Chances, on_rival: Chances, lost: float, urgency: float) -> Stakes:
    base = unharmed[0]
    card = np.max((unharmed[1:] - base) / np.arange(1, len(unharmed)))
    return Stakes((unharmed - base) / card, (on_rival - base) / card, (lost - base) / card, urgency)


def _later_turns(own: int, accuracy: Accuracy) -> Iterator[tuple[int, float, list[float]]]:
    """For each number: the chance of finding them all, and of a miss after each count."""
    for number, right in enumerate(accuracy[min(own, len(accuracy)) - 1][:own], 1):
        yield number, right**number, [right**found * (1 - right) for found in range(number)]


@cache
def _waiting(own: int, rival: int, accuracy: Accuracy) -> float:
    """The chance of winning with the other team to move."""
    if not own or rival <= 0:
        return float(not own)
    return sum(p * _moving(own, rival - n, accuracy) for n, p in _PACE.items() if n < rival)


@cache
def _moving(own: int, rival: int, accuracy: Accuracy) -> float:
    def after_miss(left: int) -> float:
        harmless = (1 - _MISS_RIVAL - _MISS_ASSASSIN) * _waiting(left, rival, accuracy)
        return harmless + _MISS_RIVAL * _waiting(left, rival - 1, accuracy)

    return max(
        whole * _waiting(own - number, rival, accuracy)
        + sum(miss * after_miss(own - found) for found, miss in enumerate(misses))
        for number, whole, misses in _later_turns(own, accuracy)
    )


@cache
def _turns_to_finish(own: int, accuracy: Accuracy) -> float:
    if not own:
        return 0.0
    options = []
    for number, whole, misses in _later_turns(own, accuracy):
        turns = 1 + whole * _turns_to_finish(own - number, accuracy)
        turns += sum(misses) * _MISS_ASSASSIN * _SOLO_LOSS
        for found, miss in enumerate(misses[1:], 1):
            turns += miss * (1 - _MISS_ASSASSIN) * _turns_to_finish(own - found, accuracy)
        # A miss at once leaves the same position.
        options.append(turns / (1 - misses[0] * (1 - _MISS_ASSASSIN)))
    return min(options)


@cache
def _duet_waiting(own: int, turns: int, accuracy: Accuracy) -> float:
    """The chance that our agents are all found in time, with the partner to give a clue."""
    if not own or not turns:
        return _SUDDEN_FIND**own
    helped, alone = (_duet_moving(left, turns - 1, accuracy) for left in (own - 1, own))
    return _PARTNER_HELPS * helped + (1 - _PARTNER_HELPS) * alone


@cache
def _duet_moving(own: int, turns: int, accuracy: Accuracy) -> float:
    if not own or not turns:
        return _SUDDEN_FIND**own
    # Three of the cards are assassins.
    survives = 1 - 3 * _MISS_ASSASSIN
    return max(
        whole * _duet_waiting(own - number, turns - 1, accuracy)
        + sum(
            m * survives * _duet_waiting(own - n, turns - 1, accuracy) for n, m in enumerate(misses)
        )
        for number, whole, misses in _later_turns(own, accuracy)
    )
