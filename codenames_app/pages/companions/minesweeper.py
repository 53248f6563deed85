"""Minesweeper: play under a heat map, or copy in a game from elsewhere and get help with it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import streamlit as st

from codenames.companions import minesweeper
from codenames.companions.minesweeper import (
    LEVELS,
    Level,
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
from codenames_app.companions.states import MINESWEEPER, MinesweeperState, new_seed
from codenames_app.pages.common import (
    ASSETS,
    show_error,
    showing_errors,
    tap_buttons,
    toasting_errors,
)
from codenames_app.pages.companions import widgets
from codenames_app.pages.companions.minesweeper_board import board_html
from codenames_app.pages.companions.sitting import Sitting, sitting_at

_EXACT, _BASELINE, _ERROR, _OFF = "exact", "independent", "difference", "off"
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


def render() -> None:
    """Draw the Minesweeper page."""
    st.html(ASSETS / "minesweeper.css")
    with sitting_at(MINESWEEPER, _first_state) as sitting, st.container(key="ms"):
        widgets.start(sitting, "Minesweeper", "play", "help")
        # One tiny endgame loads, or compiles, all that a tap can need.
        with st.spinner(widgets.WORKING):
            minesweeper.suggest(minesweeper.solve(Position(["??", "11"], 1)))
        (_play if sitting.state.mode == "play" else _help)(sitting)


def _first_state(seed: int) -> MinesweeperState:
    level = LEVELS.get(st.query_params.get("level", ""), LEVELS["beginner"])
    return MinesweeperState(MinesweeperGame.new(level, seed), _covered(LEVELS["beginner"]))


@lru_cache(maxsize=32)
def _counted(game: MinesweeperGame) -> MinesweeperGame:
    """The first equal game that came from the store, since that has its solution already."""
    return game


def _play(sitting: Sitting[MinesweeperState]) -> None:
    game, heat = _counted(sitting.state.game), sitting.state.heat
    _choose_level(sitting, game.position, "New game", _deal)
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
    _tap_board(sitting, game.position, html, _PLAY_BRUSHES, _tap_game)
    with st.container(horizontal=True, key="row-ms-moves"):
        stuck = game.over or not game.moves or (heat != _OFF and not game.solution.safe)
        sitting.button("Open safe cells", _open_safe, disabled=stuck, width="stretch")
        sitting.button("Make the best move", _best_move, disabled=game.over, width="stretch")
    # Once the mines are shown, no flag is in doubt.
    _explain(sitting, None if game.over else game.solution, advice, game.moves)


def _help(sitting: Sitting[MinesweeperState]) -> None:
    position = sitting.state.copied
    _choose_level(sitting, position, "Clear", _start_copy)
    _loader(sitting)
    st.caption(f"Choose what a cell shows, then tap the cell. Mines in all: {position.mines}.")
    solution = advice = problem = None
    try:
        solution = minesweeper.solve(position)
        advice = minesweeper.suggest(solution)
    except CodenamesError as error:
        problem = error
    layers = _layers(solution, advice, sitting.state.heat) if solution else {}
    html = board_html(position, [*_SYMBOL_BRUSHES][-1], **layers)
    _tap_board(sitting, position, html, _SYMBOL_BRUSHES, _tap_copy)
    if problem:
        show_error(problem)
    _explain(sitting, solution, advice, sitting.state.tapped)


def _tap_board(
    sitting: Sitting[MinesweeperState],
    position: Position,
    html: str,
    brushes: dict[str, str],
    tap: Callable[..., MinesweeperState],
) -> None:
    """The board is named for its size, so that a late tap cannot fall on one of another."""
    tap_buttons(
        f"ms-{sitting.state.mode}-{position.width}x{position.height}",
        html,
        brushes,
        lambda place, brush: sitting.amend(partial(tap, place=place, brush=brush)),
    )


def _loader(sitting: Sitting[MinesweeperState]) -> None:
    with st.expander("Paste or load a board"), st.form("ms-load", border=False):
        typed = st.text_area(
            "Rows: 0 to 8 for open cells, ? for covered ones, F for flags",
            placeholder="01???\n02F??\n01???",
        )
        file = st.file_uploader("Or a text, .xlsx or .mine file", max_upload_size=1)
        mines = st.number_input("Mines in all, unless the file says", 0, value=None)
        if st.form_submit_button("Load", type="primary"):
            with showing_errors():
                position = _load(typed, file.getvalue() if file else None, mines)
                sitting.amend(lambda state: replace(state, copied=position, tapped=()))
                st.rerun()


def _choose_level(
    sitting: Sitting[MinesweeperState],
    position: Position,
    label: str,
    start: Callable[..., MinesweeperState],
) -> None:
    """A choice of level, and a button that starts the same level afresh."""
    key = f"ms-level-{sitting.state.mode}"
    size = (position.width, position.height, position.mines)
    st.session_state[key] = next(
        (
            name
            for name, level in LEVELS.items()
            if (level.width, level.height, level.mines) == size
        ),
        None,
    )

    @toasting_errors()
    def restart() -> None:
        sitting.amend(partial(start, level=LEVELS.get(st.session_state[key])))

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
            width=160,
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
    sitting: Sitting[MinesweeperState],
    solution: Solution | None,
    advice: MinesweeperAdvice | None,
    moves: Sequence[Move],
) -> None:
    heat = sitting.state.heat
    widgets.segments(sitting, "heat", "Heat map", [*_LEGENDS], format_func=str.capitalize)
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
    if moves:
        sitting.choice("every_move", st.toggle, "Show every move")
    if moves and sitting.state.every_move:
        widgets.show_table(text.MOVE_HEADINGS, [text.move_row(move) for move in moves[::-1]])


def _deal(state: MinesweeperState, level: Level | None) -> MinesweeperState:
    return replace(state, game=MinesweeperGame.new(level or state.game.level, new_seed()))


def _tap_game(state: MinesweeperState, place: int, brush: str) -> MinesweeperState:
    """A stray tap does nothing: one on an open cell, on a flag to open it, or after the end."""
    game = _counted(state.game)
    cell = game.position.cell(place)
    if game.over or game.position[cell].isdigit():
        return state
    if brush == "ms-flag":
        return replace(state, game=game.flag(cell))
    return state if game.position[cell] == FLAG else replace(state, game=game.open(cell))


def _open_safe(state: MinesweeperState) -> MinesweeperState:
    return replace(state, game=_counted(state.game).open_safe())


def _best_move(state: MinesweeperState) -> MinesweeperState:
    game = _counted(state.game)
    advice = minesweeper.advise(game)
    return replace(state, game=game.open(advice.cell)) if advice else state


def _covered(size: Level | Position) -> Position:
    return Position([HIDDEN * size.width] * size.height, size.mines)


def _start_copy(state: MinesweeperState, level: Level | None) -> MinesweeperState:
    """An empty board of this level, or of the size in use."""
    return replace(state, copied=_covered(level or state.copied), tapped=())


def _tap_copy(state: MinesweeperState, place: int, brush: str) -> MinesweeperState:
    """A second tap with the same symbol covers the cell again."""
    cell, symbol = state.copied.cell(place), _SYMBOL_BRUSHES[brush]
    symbol = HIDDEN if state.copied[cell] == symbol else symbol
    moves = tuple(move for move in state.tapped if move.cell != cell)
    if symbol.isdigit():
        # A board that is half copied may well contradict itself, and then a move has no bits.
        with suppress(InvalidInputError):
            before = minesweeper.solve(state.copied.showing({cell: HIDDEN}))
            moves += (minesweeper.observe(before, cell, int(symbol)),)
    return replace(state, copied=state.copied.showing({cell: symbol}), tapped=moves)


def _load(typed: str, file: bytes | None, mines: int | None) -> Position:
    if file and typed.strip():
        raise InvalidInputError("There are both rows and a file. Remove one of them.")
    position = minesweeper.parse_position(decode(file) if file else typed, mines, "The board")
    if position.width * position.height > _MOST_CELLS:
        raise InvalidInputError(
            f"This page shows up to {_MOST_CELLS:,} cells. Load a smaller board."
        )
    return position
