"""A match as one seat sees it: the board, and the move that is due."""

import json
from dataclasses import replace
from functools import partial

import streamlit as st

from codenames.card import Role, Variant
from codenames.errors import IllegalMoveError
from codenames.game import Game, Phase
from codenames.language_hint import likely_language
from codenames.match import PERSON, Match, Seat
from codenames.registry import generators
from codenames.tables import seating
from codenames.tables.links import without_key
from codenames.tables.seating import MATCHES
from codenames.tables.store import Kept
from codenames.tables.unread import unread_cards
from codenames_app.pages import widgets
from codenames_app.pages.common import (
    board_html,
    literal,
    role_name,
    show_board,
    tap_buttons,
    toasting_errors,
)
from codenames_app.pages.languages import switch_label, unread_notice
from codenames_app.pages.play import log
from codenames_app.pages.play.state import INVITING, STARTING, open_screen

# In sudden death a machine waits to be asked for each pick, so that its partner sees them.
_save = partial(seating.save_move, until=Phase.SUDDEN_DEATH)


def show_match(kept: Kept[Match]) -> None:
    """Draw the board beside the turns so far."""
    game = kept.state.game
    left, right = widgets.sides()
    with left:
        widgets.show_status(_headline(kept), *_score(game))
        with st.container():
            _show_turn(kept)
            _offer_language(kept)
        widgets.show_notice(_unread(kept.state))
        if seating.guessing_for(kept):
            _tap_board(kept)
        elif game.is_over and game.variant is Variant.DUET:
            log.show_both_keys(kept)
        else:
            show_board(seating.board_for(kept))
    with right:
        with st.container():
            _ask_move(kept)
        (log.show_review if game.is_over else log.show_log)(kept)
        if seating.guessing_for(kept) and (own_side := seating.key_for(kept)):
            with st.expander("Your side of the key"):
                show_board(own_side)
        with widgets.button_row("match"):
            st.button("New game", width="stretch", on_click=open_screen, args=(STARTING,))
            st.button("Invite", width="stretch", on_click=open_screen, args=(INVITING,))
            # The file holds the key.
            if (game.is_over or seating.is_host(kept)) and st.button("Save game", width="stretch"):
                _offer_file(kept.state)


def _unread(match: Match) -> str | None:
    machines = set(map(match.player, Seat.in_game(match.game.variant))) - {PERSON}
    if match.game.is_over or not machines:
        return None
    # A machine that guesses reads the cards as the generator of its name does.
    view, readers = without_key(match.game.board), machines.intersection(generators.names())
    return unread_notice(view, unread_cards(view, readers), "It cannot tell if a clue fits one.")


def _offer_language(kept: Kept[Match]) -> None:
    game = kept.state.game
    if seating.seats_of(kept) and not game.is_over and (likely := likely_language(game.board)):
        switch = toasting_errors()(partial(seating.switch_language, kept, likely.code))
        st.button(switch_label(likely), type="primary", width="stretch", on_click=switch)


def _show_turn(kept: Kept[Match]) -> None:
    game = kept.state.game
    team = role_name(game.team, game.variant)
    if game.is_over:
        st.html(widgets.panel("", widgets.line(log.ending(kept))))
    elif game.phase is Phase.SUDDEN_DEATH:
        st.html(widgets.panel(team, widgets.line("No more clues, and one wrong card loses.")))
    elif game.phase is Phase.GUESS:
        turn, left = game.history[-1], game.guesses_left
        more = " more" if turn.guesses else ""
        limit = "" if left is None else f" You may pick up to {left}{more}."
        hint = f"Tap a card.{limit}" if seating.guessing_for(kept) else ""
        st.html(widgets.panel(team, widgets.said(turn.clue), widgets.aside(hint)))
    elif kept.state.to_move not in seating.seats_of(kept):
        st.html(widgets.panel(team, widgets.line("Waiting for the clue. It will show here.")))


def _ask_move(kept: Kept[Match]) -> None:
    match, game, held = kept.state, kept.state.game, seating.seats_of(kept)
    if game.phase is Phase.CLUE and match.to_move in held:
        # The form is named for its turn, so one that is sent twice gives one clue.
        name, form = f"clue-{len(game.history)}", st.container()
        with st.expander("Note the cards that you mean"):
            label, own = (
                "They show only in the review, at the end.",
                game.board.remaining(game.team),
            )
            meant = st.pills(
                label, own, selection_mode="multi", format_func=literal, key=f"for-{name}"
            )
        with form, widgets.revealing_errors("clue"):
            if clue := widgets.ask_clue(name, "Give", once=True):
                given = seating.after_clue(kept, clue.word, clue.number)
                seating.check_readable(match, clue.word)
                _save(replace(kept, state=match.meaning(meant)), given)
                st.rerun()
    elif held and (team := seating.machine_may_pick(match)):
        st.button(
            "Let your partner pick",
            key=f"partner-{kept.revision}",
            width="stretch",
            on_click=_let_machine_pick,
            args=(kept, team),
        )


def _tap_board(kept: Kept[Match]) -> None:
    """End turn is one of the board's own buttons, so that it cannot overtake a tap on a card."""
    game, board = kept.state.game, seating.board_for(kept)
    html = board_html(board, (), {}, "button")
    if game.phase is Phase.GUESS:
        disabled = "" if game.history[-1].guesses else " disabled"
        html += f'<button class="cn-action"{disabled}>End turn</button>'
    words = dict(enumerate(card.word for card in board.cards))
    turn = _turn_name(game)
    tap_buttons(turn, html, {}, lambda place, _: _tap(kept.token, turn, words.get(place)))


def _turn_name(game: Game) -> str:
    return f"turn-{len(game.history)}-{game.phase.name}"


def _tap(token: str, turn: str, word: str | None) -> None:
    """Pick the card, or with none end the turn. Quick taps all count, but only in their turn."""
    kept = MATCHES.open(token)
    game = kept.state.game
    side = seating.followed_side(kept)
    if word and not side.card(word).is_open:
        return
    if _turn_name(game) == turn:
        _save(kept, seating.after_guess(kept, word) if word else seating.after_end(kept))
    elif word:
        raise IllegalMoveError(f"That turn had ended, so {word} was not picked.")


def _let_machine_pick(kept: Kept[Match], team: Role) -> None:
    with toasting_errors():
        _save(kept, seating.after_machine_pick(kept.state, team))


def _headline(kept: Kept[Match]) -> str:
    game, seat, held = kept.state.game, kept.state.to_move, seating.seats_of(kept)
    duet = game.variant is Variant.DUET
    if seat is None:
        return widgets.result(game.variant, game.winner)
    if game.phase is Phase.SUDDEN_DEATH:
        return "Sudden death"
    if seat in held:
        action = "Give a clue" if seat.gives_clues else "Your guess"
        return action if duet else f"{action} for {game.team}"
    if duet and held:
        return "Partner’s clue" if seat.gives_clues else "Partner’s guess"
    return f"{game.team.title()}’s {'clue' if seat.gives_clues else 'guess'}"


def _score(game: Game) -> list[str]:
    if game.variant is not Variant.DUET:
        return widgets.team_score(game.board)
    return widgets.duet_score(game.cards_left, game.board)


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
