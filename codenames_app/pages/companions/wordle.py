"""Wordle: play a game, or copy one in and get help with it."""

from dataclasses import replace
from functools import lru_cache, partial
from html import escape

import streamlit as st

from codenames.companions.wordle import (
    LENGTHS,
    STRATEGIES,
    TURNS,
    Row,
    Wordle,
    WordleAdvice,
    is_over,
)
from codenames.companions.wordlists import MAX_BYTES
from codenames.datafiles.fetch import downloads
from codenames.datafiles.reading import read_text
from codenames.errors import CodenamesError, InvalidInputError
from codenames.text import counted, percent
from codenames_app.companions import text
from codenames_app.companions.states import WORDLE, OwnFile, WordleState, draw, new_seed
from codenames_app.pages.common import literal, show_error, showing_errors, tap_buttons
from codenames_app.pages.companions import widgets
from codenames_app.pages.companions.own_files import choose_words, keep_file, words_in
from codenames_app.pages.companions.sitting import Sitting, sitting_at

_COLOURS = {"B": "grey", "Y": "yellow", "G": "green"}
_NEXT_COLOUR = dict(zip("BYG", "YGB", strict=True))
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def render() -> None:
    """Draw the Wordle page."""
    with sitting_at(WORDLE, WordleState) as sitting:
        state = sitting.state
        widgets.start(sitting, "Wordle", "play", "help")
        body = st.container(key="gg")
        with st.expander("Rules, strategy and word lists"):
            _settings(sitting)
        with body, showing_errors():
            rows, playing = _rows(state), state.mode == "play"
            over = playing and is_over(rows)
            _board(sitting)
            if not over:
                _entry(sitting)
            with st.container(horizontal=True, vertical_alignment="center", key="row-wordle"):
                sitting.restart_button("New game", _new_game)
                if not playing:
                    sitting.button("Undo", _undo, disabled=not rows)
                elif not over:
                    sitting.choice("hints", st.toggle, "Hints")
            _advise(sitting, hints=not playing or (state.hints and not over))


def _settings(sitting: Sitting[WordleState]) -> None:
    widgets.segments(sitting, "length", "Letters", LENGTHS)
    widgets.segments(sitting, "strategy", "Strategy", STRATEGIES)
    sitting.choice("hard", st.toggle, "Hard mode")
    _word_list(sitting, "answers", "Answers")
    _word_list(sitting, "allowed", "Allowed guesses")
    if _may_weigh(sitting.state):
        sitting.choice("weighted", st.toggle, "Common words are likelier")


def _word_list(sitting: Sitting[WordleState], field: str, label: str) -> None:
    paths = {
        item.name: item.path for item in downloads() if f"{field}-" in item.name and item.is_fetched
    }
    if paths and not getattr(sitting.state, field):
        with showing_errors():
            if name := st.selectbox(label, paths, None, placeholder="Ours, or a file"):
                keep_file(sitting, field, name, read_text(paths[name], MAX_BYTES))
    choose_words(sitting, field, label)


def _may_weigh(state: WordleState) -> bool:
    return bool(state.answers or state.allowed) and state.strategy == "entropy"


def _solver(state: WordleState) -> Wordle:
    weighted = state.weighted and _may_weigh(state)
    return _shared_solver(state.answers, state.allowed, state.length, state.hard, weighted)


@lru_cache(maxsize=8)
def _shared_solver(
    answers: OwnFile | None, allowed: OwnFile | None, length: int, hard: bool, weighted: bool
) -> Wordle:
    return Wordle(words_in(answers), words_in(allowed), length=length, hard=hard, weighted=weighted)


_suggest = lru_cache(maxsize=64)(Wordle.suggest)


def _rows(state: WordleState) -> tuple[Row, ...]:
    """This mode's rows. Settings that they do not fit hide them, and only a move drops them."""
    if state.mode == "play":
        return state.rows if state.answer in _solver(state).allowed else ()
    return tuple(row for row in state.copied if len(row.word) == state.length)


def _enter(state: WordleState, typed: str) -> WordleState:
    """Add a guess, which in a copied game may come with its colours. One sent twice counts once."""
    solver, rows = _solver(state), _rows(state)
    if state.mode == "play":
        if not rows:
            state = replace(state, answer=draw(solver.answers, state.seed), seed=new_seed())
        row = solver.guess(typed, state.answer, rows)
        return state if row in rows[-1:] else replace(state, rows=(*rows, row))
    new, bare = tuple(solver.copy(typed, rows)), typed.strip().isalpha()
    if rows[-len(new) :] == new or (bare and rows and rows[-1].word == new[0].word):
        return state
    return replace(state, copied=rows + new, colouring=bare)


def _recolour(state: WordleState, tile: int) -> WordleState:
    rows, (index, place) = list(_rows(state)), divmod(tile, state.length)
    if index >= len(rows):
        return state
    colours = list(rows[index].feedback)
    colours[place] = _NEXT_COLOUR[colours[place]]
    rows[index] = Row(rows[index].word, "".join(colours))
    return replace(state, copied=tuple(rows), colouring=state.colouring and index < len(rows) - 1)


def _undo(state: WordleState) -> WordleState:
    return replace(state, copied=state.copied[:-1], colouring=False)


def _new_game(state: WordleState) -> WordleState:
    if state.mode == "play":
        return replace(state, seed=new_seed(), answer="", rows=())
    return replace(state, copied=(), colouring=False)


def _board(sitting: Sitting[WordleState]) -> None:
    state = sitting.state
    rows, playing = _rows(state), state.mode == "play"
    tag = "div" if playing else "button"
    lines = [
        "".join(
            f'<{tag} class="gg-tile gg-{_COLOURS[colour]}" '
            f'aria-label="{escape(letter)}, {_COLOURS[colour]}">{escape(letter)}</{tag}>'
            for letter, colour in zip(row.word, row.feedback, strict=True)
        )
        for row in rows
    ]
    lines += ['<div class="gg-tile"></div>' * state.length] * (
        (TURNS if playing else 1) - len(rows)
    )
    grid = "".join(f'<div class="gg-row">{line}</div>' for line in lines)
    if not playing:
        tap_buttons(
            f"wordle-tiles-{state.length}",
            f'<div class="gg-wordle">{grid}</div>',
            {},
            lambda tile, _: sitting.amend(partial(_recolour, tile=tile)),
        )
        st.caption("Add each guess, then tap its tiles to colour them. Or paste words and squares.")
        return
    st.html(f'<div class="gg-wordle">{grid}</div>{_letters(rows) if rows else ""}')
    if rows and rows[-1].won:
        st.success(f"Found in {counted(len(rows), 'guess')}.")
    elif is_over(rows):
        st.info(f"The word was {literal(state.answer.upper())}.")


def _letters(rows: tuple[Row, ...]) -> str:
    """The best colour that each letter has had."""
    tiles = {tile for row in rows for tile in zip(row.word, row.feedback, strict=True)}
    best = {letter: name for colour, name in _COLOURS.items() for letter, c in tiles if c == colour}
    lines = (
        "".join(f'<span class="gg-{best.get(letter, "new")}">{letter}</span>' for letter in line)
        for line in _KEYBOARD
    )
    return f'<div class="gg-used">{"".join(f"<div>{line}</div>" for line in lines)}</div>'


def _entry(sitting: Sitting[WordleState]) -> None:
    def submit() -> None:
        try:
            if typed := st.session_state["wordle-typed"].strip():
                sitting.amend(partial(_enter, typed=typed))
            st.session_state["wordle-typed"] = ""
        except CodenamesError as error:
            st.session_state["wordle-refusal"] = error

    with (
        st.form("wordle-entry", border=False),
        st.container(horizontal=True, vertical_alignment="bottom", key="row-entry"),
    ):
        st.text_input(
            "Your guess",
            key="wordle-typed",
            placeholder="Your guess",
            label_visibility="collapsed",
            autocomplete="off",
        )
        action = "Guess" if sitting.state.mode == "play" else "Add"
        st.form_submit_button(action, type="primary", on_click=submit)
    if refusal := st.session_state.pop("wordle-refusal", None):
        show_error(refusal)


def _is_colouring(state: WordleState) -> bool:
    return state.mode == "help" and state.colouring and bool(_rows(state))


def _advice(state: WordleState, top: int) -> WordleAdvice | None:
    """The advice, or None while the last row's starting colours are all that is wrong."""
    solver, rows = _solver(state), _rows(state)
    colouring = _is_colouring(state)
    try:
        advice = _suggest(solver, rows, state.strategy, top)
    except InvalidInputError:
        if not colouring:
            raise
        # A fault in the earlier rows is still shown.
        _suggest(solver, rows[:-1], state.strategy, 0)
        return None
    return None if colouring and advice.known else advice


def _advise(sitting: Sitting[WordleState], hints: bool) -> None:
    with st.spinner(widgets.WORKING):
        advice = _advice(sitting.state, 5 if hints else 0)
    if advice is None or (advice.fallback and _is_colouring(sitting.state)):
        word = literal(_rows(sitting.state)[-1].word.upper())
        st.info(f"Tap the tiles of {word} to colour them. As they stand, no listed answer fits.")
    elif advice.known:
        st.info(literal(text.unlisted(advice.known)))
    elif advice.fallback and advice.candidates:
        st.info(text.WORDLE_FALLBACK)
    if advice is None:
        return
    if advice.suggestions:
        options = [
            widgets.Option(
                s.word,
                s.word.upper(),
                f"{s.bits:.2f} bits"
                + (f" · {s.mean_guesses:.2f} to go" if s.mean_guesses else "")
                + (f" · {percent(s.chance, 1)} to win now" if s.chance else ""),
            )
            for s in advice.suggestions
        ]
        widgets.tap_options(sitting, options, _enter)
        widgets.show_candidates(advice.candidates)
    elif hints and not advice.known:
        st.success("Solved.")
    widgets.show_steps(advice.steps)
