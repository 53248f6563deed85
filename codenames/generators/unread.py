"""Playing on with cards that a spymaster cannot read, or reads only word by word."""

from collections.abc import Iterator, Sequence

import numpy as np

from codenames.board import Board
from codenames.card import Card, Face, Role
from codenames.clue import Suggestion
from codenames.forecast import forecast
from codenames.language import load_language


def unknown_warning(cards: Sequence[Card | Face]) -> str:
    """Name the cards that cannot be read. It tells no role, so anyone may see it."""
    return (
        f"Unknown to the machine: {_named(cards)}. It aims at no such card, and cannot tell "
        "whether a clue fits one."
    )


def reading_notes(
    unread: Sequence[Card], guessed: Sequence[Card], in_parts: Sequence[Card]
) -> tuple[str, ...]:
    """What a spymaster is told of the cards that were not read, or not as wholes."""
    notes = []
    if unread:
        notes.append(f"{unknown_warning(unread)} Respell it, or add a stand-in: hagrid=giant.")
    notes += [f"A guess: {card.word.upper()} is read as {card.stand_in}." for card in guessed]
    if assassins := [card for card in (*unread, *guessed) if card.role is Role.ASSASSIN]:
        notes.append(f"Check the clue yourself against the assassin: {_named(assassins)}.")
    if in_parts:
        notes.append(f"Read word by word, not as a whole: {_named(in_parts)}.")
    return tuple(notes)


def warning_clues(board: Board, team: Role) -> Iterator[Suggestion]:
    """Clues for 0, for a team with no card to aim at: they rule out the worst of the others."""
    lexicon = load_language(board.language).lexicon
    others = [c for c in board.open_cards if c.role is not team and lexicon.resolve(c.meaning)]
    worst = min(
        others, key=lambda c: (c.role is not Role.ASSASSIN, c.role is Role.NEUTRAL), default=None
    )
    rows = np.arange(lexicon.clue_count)
    reason = "None of our cards can be read."
    if worst and (vector := lexicon.vector(worst.meaning)) is not None:
        rows = np.argsort(-(lexicon.clue_vectors @ vector))
        reason += f" Rules out {worst.word.upper()}."
    for row in rows:
        word = lexicon.words[row]
        yield forecast(board, team, word, 0).suggestion(word, 0, (), reason)


def _named(cards: Sequence[Card | Face]) -> str:
    return ", ".join(card.word.upper() for card in cards)
