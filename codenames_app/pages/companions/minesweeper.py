"""Minesweeper: play under a heat map, or copy in a game from elsewhere and get help with it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import streamlit as st

from codenames.companions import minesweeper
from codenames.companions.minesweeper import (
    LEVELS,
    MinesweeperAdvice,
    MinesweeperGame,
    Move,
    Position,
    Solution,
)
from codenames.companions.minesweeper.position import FLAG, HIDDEN
from codenames.datafiles.reading import decode
from codenames.errors import CodenamesError, InvalidInputError
from codenames_app.companions import minesweeper_text as text
from codenames_app.pages.common import ASSETS, show_error, showing_errors, tap_buttons
from codenames_app.pages.companions import widgets
from codenames_app.pages.companions.minesweeper_board import board_html

_EXACT, _BASELINE, _ERROR, _OFF = "Exact", "Independent", "Difference", "Off"
_LEGENDS = {
    _EXACT: "The chance of a mine in percent. ✓ is safe, ✹ a mine, and the best move is ringed.",
    _BASELINE: "The chance of a mine in percent, if cells are taken to be independent.",
    _ERROR: "The independent chance less the exact one, in percentage points.",
    _OFF: "No help: you are on your own.",
}
_PLAY_BRUSHES = {"ms-open": "Open", "ms-flag": "🚩 Flag"}
_SYMBOL_BRUSHES = {f"ms-{at}": symbol for at, symbol in enumerate(f"123456780{HIDDEN}{FLAG}")}
# Every cell is a button, and a browser is slow to draw more.
_MOST_CELLS = 10_000


@dataclass(frozen=True)
class _CopiedPosition:
    """A game that is played elsewhere, and the numbers that were tapped in one by one."""

    position: Position
    moves: tuple[Move, ...] = ()


def render() -> None:
    """Draw the Minesweeper page."""
    st.html(ASSETS / "minesweeper.css")
    with st.container(key="ms"):
        mode = widgets.start("Minesweeper", (widgets.PLAY, widgets.HELP))
        if "ms-ready" not in st.session_state:
            # One tiny endgame loads, or compiles, all that a tap can need.
            with st.spinner(widgets.WORKING):
                minesweeper.suggest(minesweeper.solve(Position(["??", "11"], 1)))
            st.session_state["ms-ready"] = True
        (_play if mode == widgets.PLAY else _help)()


def _play() -> None:
    state = st.session_state
    if "ms-game" not in state:
        _deal(st.query_params.get("level", ""))
    game: MinesweeperGame = state["ms-game"]
    _choose_level("ms-level", game.position, "New game", _deal)
    heat = state.get("ms-heat", _EXACT)
    left = 0 if game.won else game.level.mines - len(game.position.flags)
    headline = "You won! 🎉" if game.won else "That was a mine." if game.lost else "Tap a cell"
    st.html(
        f'<div class="cn-status" role="status"><strong>{headline}</strong>'
        f'<span class="cn-chip">{left} <small>to flag</small></span></div>'
    )
    advice = minesweeper.advise(game)
    layers = _layers(game.solution, advice, heat) if game.moves else {}
    if game.over:
        layers["wrong_flags"] = set(game.position.flags) - set(game.mines)
    exploded = game.moves[-1].cell if game.lost else None
    html = board_html(game.position, "ms-flag", mines=game.mines, exploded=exploded, **layers)
    tap_buttons("ms-play-board", html, _PLAY_BRUSHES, _tap_game)
    with st.container(horizontal=True, key="row-ms-moves"):
        stuck = game.over or not game.moves or (heat != _OFF and not game.solution.safe)
        st.button("Open safe cells", on_click=_open_safe, disabled=stuck, width="stretch")
        st.button("Make the best move", on_click=_best_move, disabled=game.over, width="stretch")
    # Once the mines are shown, no flag is in doubt.
    _explain(None if game.over else game.solution, advice, game.moves)


def _help() -> None:
    state = st.session_state
    if "ms-copy" not in state:
        _start_copy("beginner")
    copy: _CopiedPosition = state["ms-copy"]
    position = copy.position
    _choose_level("ms-copy-level", position, "Clear", _start_copy)
    _loader()
    st.caption(f"Choose what a cell shows, then tap the cell. There are {position.mines} mines.")
    solution = advice = problem = None
    try:
        solution = minesweeper.solve(position)
        advice = minesweeper.suggest(solution)
    except CodenamesError as error:
        problem = error
    layers = _layers(solution, advice, state.get("ms-heat", _EXACT)) if solution else {}
    html = board_html(position, [*_SYMBOL_BRUSHES][-1], **layers)
    tap_buttons("ms-copy-board", html, _SYMBOL_BRUSHES, _tap_copy)
    if problem:
        show_error(problem)
    _explain(solution, advice, copy.moves)


def _loader() -> None:
    with st.expander("Paste or load a board"), st.form("ms-load", border=False):
        typed = st.text_area(
            "Rows: 0 to 8 for open cells, ? for covered ones, F for flags",
            placeholder="01???\n02F??\n01???",
        )
        file = st.file_uploader("Or a text, .xlsx or .mine file", max_upload_size=1)
        mines = st.number_input("Mines in all, unless the file says", 0, value=None)
        if st.form_submit_button("Load", type="primary"):
            with showing_errors():
                st.session_state["ms-copy"] = _CopiedPosition(
                    _load(typed, file.getvalue() if file else None, mines)
                )
                st.rerun()


def _choose_level(key: str, position: Position, label: str, start: Callable[[str], None]) -> None:
    """A choice of level, and a button that starts the same level afresh."""
    size = (position.width, position.height, position.mines)
    st.session_state[key] = next(
        (
            name
            for name, level in LEVELS.items()
            if (level.width, level.height, level.mines) == size
        ),
        None,
    )

    def restart() -> None:
        start(st.session_state[key] or "")

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.selectbox(
            "Level",
            LEVELS,
            key=key,
            format_func=str.capitalize,
            placeholder=f"{position.width} by {position.height}",
            on_change=restart,
            label_visibility="collapsed",
            filter_mode=None,
            width=220,
        )
        st.button(label, on_click=restart, icon=":material/refresh:")


def _layers(solution: Solution, advice: MinesweeperAdvice | None, heat: str) -> dict[str, Any]:
    """What `board_html` lays over the covered cells for this heat map."""
    if heat == _OFF:
        return {}
    if heat == _EXACT:
        best = advice and advice.cell
        return {"risks": solution.probabilities, "best": best, "wrong_flags": solution.wrong_flags}
    beliefs = minesweeper.compare_baseline(solution).probabilities
    return {"risks": beliefs} if heat == _BASELINE else {"errors": beliefs - solution.probabilities}


def _explain(
    solution: Solution | None, advice: MinesweeperAdvice | None, moves: Sequence[Move]
) -> None:
    heat = st.segmented_control("Heat map", _LEGENDS, default=_EXACT, required=True, key="ms-heat")
    st.caption(_LEGENDS[heat])
    if solution and heat != _OFF:
        if not solution.exact:
            st.warning(text.ESTIMATED)
        for line in text.describe_flags(solution):
            st.warning(line, icon=":material/flag:")
        if advice:
            st.markdown(f"**Next:** {text.describe_advice(advice)}")
    if moves:
        st.markdown(f"**Last:** {text.describe_move(moves[-1])}")
    if solution and advice and heat != _OFF:
        unknown = "" if solution.bits is None else f"{solution.bits:.1f} bits are left to find. "
        st.caption(unknown + text.describe_baseline(minesweeper.compare_baseline(solution)))
    if moves and st.toggle("Show every move"):
        rows = [dict(zip(text.MOVE_HEADINGS, text.move_row(move), strict=True)) for move in moves]
        st.dataframe(rows[::-1], hide_index=True)


def _deal(level: str) -> None:
    chosen = LEVELS.get(level, LEVELS["beginner"])
    st.session_state["ms-game"] = MinesweeperGame.new(chosen, widgets.new_seed("ms"))


def _tap_game(place: int, brush: str) -> None:
    """A stray tap does nothing: one on an open cell, on a flag to open it, or after the end."""
    game: MinesweeperGame = st.session_state["ms-game"]
    cell = game.position.cell(place)
    if game.over or game.position[cell].isdigit():
        return
    if brush == "ms-flag":
        st.session_state["ms-game"] = game.flag(cell)
    elif game.position[cell] != FLAG:
        st.session_state["ms-game"] = game.open(cell)


def _open_safe() -> None:
    st.session_state["ms-game"] = st.session_state["ms-game"].open_safe()


def _best_move() -> None:
    game: MinesweeperGame = st.session_state["ms-game"]
    if advice := minesweeper.advise(game):
        st.session_state["ms-game"] = game.open(advice.cell)


def _start_copy(level: str) -> None:
    """An empty board of this level, or of the size in use."""
    size = LEVELS.get(level) or st.session_state["ms-copy"].position
    st.session_state["ms-copy"] = _CopiedPosition(
        Position([HIDDEN * size.width] * size.height, size.mines)
    )


def _tap_copy(place: int, brush: str) -> None:
    """A second tap with the same symbol covers the cell again."""
    copy: _CopiedPosition = st.session_state["ms-copy"]
    cell, symbol = copy.position.cell(place), _SYMBOL_BRUSHES[brush]
    symbol = HIDDEN if copy.position[cell] == symbol else symbol
    moves = tuple(move for move in copy.moves if move.cell != cell)
    if symbol.isdigit():
        # A board that is half copied may well contradict itself, and then a move has no bits.
        with suppress(InvalidInputError):
            before = minesweeper.solve(copy.position.showing({cell: HIDDEN}))
            moves += (minesweeper.observe(before, cell, int(symbol)),)
    st.session_state["ms-copy"] = _CopiedPosition(copy.position.showing({cell: symbol}), moves)


def _load(typed: str, file: bytes | None, mines: int | None) -> Position:
    if file and typed.strip():
        raise InvalidInputError("There are both rows and a file. Remove one of them.")
    position = minesweeper.parse_position(decode(file) if file else typed, mines, "The board")
    if position.width * position.height > _MOST_CELLS:
        raise InvalidInputError(
            f"This page shows up to {_MOST_CELLS:,} cells. Use the command line for more."
        )
    return position
