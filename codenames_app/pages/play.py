"""A whole game with the machine. The match stays on the server; the address holds its name."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from codenames.card import Variant
from codenames.clue import Turn
from codenames.game import Game, Phase
from codenames.match import PERSON, Match
from codenames.registry import DEFAULT_PLAYER, generators
from codenames.tables import seating
from codenames.tables.store import load_match, save_match
from codenames_app.game_text import ENDINGS
from codenames_app.pages import widgets
from codenames_app.pages.common import (
    keep_in_address,
    role_name,
    show_board,
    showing_errors,
    tap_board,
    toasting_errors,
)
from codenames_app.pages.decks import choose_deck, own_deck

_GAMES = {
    Variant.CLASSIC: "You and a machine partner are blue, against a red team of machines.",
    Variant.SOLO: "You and the machine find blue’s cards in as few turns as you can.",
    Variant.DUET: "You and the machine take turns to give clues. Find 15 agents in 9 turns.",
}
_GUESS, _GIVE = "I guess", "I give the clues"


def render() -> None:
    """Draw the game that the address names, or else the form that starts one."""
    own_deck()
    if name := st.session_state.setdefault("game", st.query_params.get("game")):
        with showing_errors():
            match = load_match(name)
            keep_in_address("game", name)
            _show_match(match, name)
            return
        _leave()
    st.query_params.pop("game", None)
    _show_start()


def _leave(name: str | None = None) -> None:
    st.session_state.update(game=None, left_game=name)


def _begin(match: Match) -> None:
    st.session_state.game = save_match(match)
    st.rerun()


def _show_start() -> None:
    st.subheader("Play with the machine", anchor=False)
    choose = partial(st.segmented_control, required=True, width="stretch")
    variant = Variant.parse(choose("Game", [kind.title() for kind in _GAMES], default="Classic"))
    st.caption(_GAMES[variant])
    part = choose(
        "At first" if variant is Variant.DUET else "Your part", (_GUESS, _GIVE), default=_GUESS
    )
    partner = str(choose("Your partner", generators.public_names(), default=DEFAULT_PLAYER))
    st.caption(generators.about(partner).summary)
    with showing_errors():
        if st.button("Start", type="primary", width="stretch"):
            deck = own_deck()
            _begin(
                seating.new_match(variant, gives_clues=part == _GIVE, partner=partner, deck=deck)
            )
    with st.expander("Open a saved game"), showing_errors():
        if file := st.file_uploader("A game saved from this page", key="saved-game"):
            _begin(seating.open_match(file.getvalue(), file.name))
    with st.expander("Deck"):
        choose_deck()
        st.caption("Cards that the machine does not know are left out.")
    if name := st.session_state.get("left_game"):
        widgets.back_button(partial(st.session_state.update, game=name))


def _show_match(match: Match, name: str) -> None:
    game = match.game
    guessing = game.phase in (Phase.GUESS, Phase.SUDDEN_DEATH)
    left, right = widgets.sides()
    with left:
        widgets.show_status(_headline(game), *_score(game))
        if guessing:
            clues = len(game.history)
            tap_board(seating.persons_board(match), f"turn-{clues}", partial(_guess, name, clues))
        else:
            show_board(seating.persons_board(match))
    with right:
        with st.container():
            _show_move(match, name)
        log = "".join(_logged(game, turn) for turn in reversed(game.history))
        st.html(f'<div class="cn-log">{log}</div>')
        # In Duet, whoever guesses holds the other side of the key.
        mine = game.team.opponent
        if guessing and game.variant is Variant.DUET and match.seats(mine).spymaster == PERSON:
            with st.expander("Your side of the key"):
                show_board(game.board_for(mine))
        with widgets.button_row("match"):
            st.button("New game", width="stretch", on_click=_leave, args=(name,))
            if st.button("Save game", icon=":material/download:", width="stretch"):
                _offer_file(match)


def _show_move(match: Match, name: str) -> None:
    game = match.game
    team = role_name(game.team, game.variant)
    if game.ending:
        turns = f"{len(game.history)} clue{'s were' if len(game.history) != 1 else ' was'} given."
        st.html(widgets.panel("", widgets.line(f"{ENDINGS[game.ending]} {turns}")))
    elif game.phase is Phase.SUDDEN_DEATH:
        st.html(widgets.panel(team, widgets.line("No more clues, and one wrong card loses.")))
    elif game.phase is Phase.CLUE:
        with showing_errors():
            if clue := widgets.ask_clue(f"clue-{len(game.history)}", "Give", once=True):
                _move(name, lambda now: now.give_clue(clue.word, clue.number))
                st.rerun()
    else:
        turn, left = game.history[-1], game.guesses_left
        more = " more" if turn.guesses else ""
        limit = "" if left is None else f" You may pick up to {left}{more}."
        st.html(widgets.panel(team, widgets.said(turn.clue), widgets.aside(f"Tap a card.{limit}")))
        st.button(
            "End turn",
            type="primary",
            width="stretch",
            disabled=not turn.guesses,
            on_click=_end_turn,
            args=(name,),
        )


def _move(name: str, move: Callable[[Game], Game]) -> None:
    """Make the person's move and the machine's replies."""
    match = load_match(name)
    save_match(replace(match, game=move(match.game)).advance(), name)


def _guess(name: str, clues: int, word: str) -> None:
    """A tap that arrives after its turn has ended is no guess at the next clue."""
    _move(name, lambda game: game.guess(word) if len(game.history) == clues else game)


def _end_turn(name: str) -> None:
    with toasting_errors():
        _move(name, Game.end_turn)


def _headline(game: Game) -> str:
    if game.is_over:
        return widgets.result(game.variant, game.winner)
    if game.phase is Phase.SUDDEN_DEATH:
        return "Sudden death"
    action = "Give a clue" if game.phase is Phase.CLUE else "Your guess"
    return action if game.variant is Variant.DUET else f"{action} for {game.team}"


def _score(game: Game) -> list[str]:
    if game.variant is not Variant.DUET:
        return widgets.team_score(game.board)
    return widgets.duet_score(game.cards_left, game.board)


def _logged(game: Game, turn: Turn) -> str:
    team = turn.team or game.team
    given = widgets.chip(str(turn.clue), f"given {role_name(team, game.variant)}")
    picks = (
        widgets.chip(word, role_name(game.dealt_role(word, team), game.variant))
        for word in turn.guesses
    )
    return given + widgets.chips(picks)


@st.dialog("Save game")
def _offer_file(match: Match) -> None:
    if not match.game.is_over:
        st.write("The file holds the key, so don’t read it until the game is over.")
    st.download_button(
        "Download",
        # A function, so that the file exists only once it has been asked for.
        lambda: json.dumps(match.to_dict()),
        file_name="codenames-game.json",
        mime="application/json",
        type="primary",
        width="stretch",
        on_click="ignore",
    )
