"""The turns so far, and at the end the review and how the game ended."""

from collections.abc import Iterable
from dataclasses import replace

import streamlit as st

from codenames.card import Role, Variant
from codenames.clue import Turn
from codenames.game import Game, GuessMove
from codenames.match import Match, Seat
from codenames.rules import TEAMS
from codenames.tables import seating
from codenames.tables.review import review
from codenames.tables.store import Kept
from codenames.text import counted
from codenames_app.game_text import ENDINGS
from codenames_app.pages import widgets
from codenames_app.pages.common import role_name, show_board


def show_log(kept: Kept[Match]) -> None:
    """Draw each clue beside its picks, the latest first."""
    rows = [_row(kept, turn) for turn in kept.state.game.history] + _late_rows(kept)
    st.html(f'<div class="cn-log">{"".join(reversed(rows))}</div>')


def show_review(kept: Kept[Match]) -> None:
    """Draw each turn in order, with what was meant and what the assistant would have said."""
    rows = []
    for turn, meant, advice in review(kept.state):
        notes = [f"Meant: {', '.join(meant)}."] if meant else []
        if advice and advice.word != turn.clue.word:
            notes.append(f"The assistant would have said {advice}: {', '.join(advice.targets)}.")
        elif advice and not meant:
            notes.append(f"The assistant would have said so too, for {', '.join(advice.targets)}.")
        rows.append(_row(kept, turn) + widgets.aside(" ".join(notes)))
    st.subheader("Turn by turn", anchor=False)
    st.html(f'<div class="cn-log">{"".join(rows + _late_rows(kept))}</div>')


def show_both_keys(kept: Kept[Match]) -> None:
    """Draw the two sides of a finished Duet game's key, this player's first."""
    game, held = kept.state.game, seating.seats_of(kept)
    for team in sorted(TEAMS, key=lambda team: Seat.of(team, gives_clues=True) not in held):
        st.caption(f"The key as {_giver(kept, team)} saw it")
        side = game.board_for(team)
        # An agent that was found on one side is covered as an agent on both.
        dealt = (replace(card, role=game.dealt_role(card.word, team)) for card in side.cards)
        show_board(replace(side, cards=tuple(dealt)))


def ending(kept: Kept[Match]) -> str:
    """Who made the last pick, and why it ended the game."""
    game = kept.state.game
    told = [ENDINGS[game.ending]] if game.ending else []
    if game.moves and isinstance(last := game.moves[-1], GuessMove):
        team = Role(last.key)
        picker = _giver(kept, team.opponent) if game.variant is Variant.DUET else team
        told.insert(0, f"{picker.capitalize()} picked {last.word}.")
    return " ".join([*told, f"The game had {counted(len(game.history), 'clue')}."])


def _giver(kept: Kept[Match], team: Role) -> str:
    """Duet: what to call the player who holds this side of the key."""
    sides = [seat.team for seat in seating.seats_of(kept) if seat.gives_clues]
    if len(sides) != 1:
        return f"the {'first' if team is kept.state.game.first else 'second'} player"
    return "you" if team in sides else "your partner"


def _row(kept: Kept[Match], turn: Turn) -> str:
    game = kept.state.game
    team = turn.team or game.team
    whose = f"by {_giver(kept, team)}" if game.variant is Variant.DUET else ""
    given = widgets.chip(str(turn.clue), f"given {role_name(team, game.variant)}", whose)
    return _with_picks(given, game, team, turn.guesses)


def _late_rows(kept: Kept[Match]) -> list[str]:
    game = kept.state.game
    return [
        _with_picks(
            widgets.chip("Sudden death", "", f"by {_giver(kept, Role(pick.key).opponent)}"),
            game,
            Role(pick.key),
            [pick.word],
        )
        for pick in game.sudden_death_picks
    ]


def _with_picks(lead: str, game: Game, team: Role, words: Iterable[str]) -> str:
    picks = (widgets.chip(w, role_name(game.dealt_role(w, team), game.variant)) for w in words)
    return widgets.chips([lead, *picks])
