"""Wordle: play a game, or copy one in and get help with it."""

from dataclasses import dataclass, field
from functools import lru_cache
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
from codenames.companions.wordlists import read_words
from codenames.datafiles.fetch import downloads
from codenames.errors import CodenamesError, InvalidInputError
from codenames.text import counted, percent
from codenames_app.companions import text
from codenames_app.pages.common import literal, show_error, showing_errors, tap_buttons
from codenames_app.pages.companions import widgets

_COLOURS = {"B": "grey", "Y": "yellow", "G": "green"}
_NEXT_COLOUR = dict(zip("BYG", "YGB", strict=True))
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


@dataclass
class _WordleGame:
    """The rows so far. A game that is played here also has a seed, which picks its answer.

    `colouring` says that the last row of a copied game came without its colours.
    """

    solver: Wordle
    seed: int | None
    rows: list[Row] = field(default_factory=list)
    colouring: bool = False

    @property
    def answer(self) -> str | None:
        return None if self.seed is None else widgets.draw(self.solver.answers, self.seed)

    def enter(self, typed: str) -> None:
        """A guess. In a copied game it may come with its colours."""
        if self.answer:
            self.rows.append(self.solver.guess(typed, self.answer, self.rows))
        else:
            self.rows += self.solver.copy(typed, self.rows)
            self.colouring = typed.strip().isalpha()

    def survives(self, solver: Wordle) -> bool:
        """Whether the rows still mean something under other settings."""
        if self.answer:
            return solver.answers == self.solver.answers
        return solver.length == self.solver.length

    def recolour(self, tile: int, _brush: str) -> None:
        tiles = [(r, place) for r, row in enumerate(self.rows) for place in range(len(row.word))]
        for index, place in tiles[tile : tile + 1]:
            colours = list(self.rows[index].feedback)
            colours[place] = _NEXT_COLOUR[colours[place]]
            self.rows[index] = Row(self.rows[index].word, "".join(colours))
            self.colouring &= index < len(self.rows) - 1


def render() -> None:
    """Draw the Wordle page."""
    mode = widgets.start("Wordle", (widgets.PLAY, widgets.HELP))
    body = st.container(key="gg")
    with st.expander("Rules, strategy and word lists"):
        solver, strategy = _settings()
    key = f"wordle-{mode}"
    game: _WordleGame | None = st.session_state.get(key)
    if game is None or not game.survives(solver):
        game = _WordleGame(solver, widgets.new_seed("wordle") if mode == widgets.PLAY else None)
    st.session_state[key], game.solver = game, solver
    with body:
        _board(game)
        if not (game.answer and is_over(game.rows)):
            _entry(game)
        with st.container(horizontal=True, vertical_alignment="center", key="row-wordle"):
            st.button("New game", on_click=lambda: st.session_state.pop(key, None))
            if not game.answer:
                st.button("Undo", disabled=not game.rows, on_click=lambda: _undo(game))
            hints = not game.answer or (not is_over(game.rows) and st.toggle("Hints"))
        with showing_errors():
            _advise(game, strategy, hints)


def _settings() -> tuple[Wordle, str]:
    length = st.segmented_control("Letters", LENGTHS, default=5, required=True)
    strategy = st.segmented_control("Strategy", STRATEGIES, default=STRATEGIES[0], required=True)
    hard = st.toggle("Hard mode")
    answers, allowed = _word_list("Answers", "answers"), _word_list("Allowed guesses", "allowed")
    own = answers is None and allowed is None
    weighted = not own and strategy == "entropy" and st.toggle("Common words are likelier")
    return _solver(answers, allowed, length, hard, weighted), strategy


def _word_list(label: str, kind: str) -> tuple[str, ...] | None:
    names = [item.name for item in downloads() if f"{kind}-" in item.name and item.is_fetched]
    with showing_errors():
        if names and (name := st.selectbox(label, names, None, placeholder="Ours, or a file")):
            return read_words(name).words
        return widgets.upload_words(f"{label}: a file of your own", f"wordle-{kind}")
    return None


@lru_cache(maxsize=8)
def _solver(
    answers: tuple[str, ...] | None,
    allowed: tuple[str, ...] | None,
    length: int,
    hard: bool,
    weighted: bool,
) -> Wordle:
    return Wordle(answers, allowed, length=length, hard=hard, weighted=weighted)


_suggest = lru_cache(maxsize=64)(Wordle.suggest)


def _undo(game: _WordleGame) -> None:
    del game.rows[-1:]
    game.colouring = False


def _board(game: _WordleGame) -> None:
    length, tag = game.solver.length, "div" if game.answer else "button"
    rows = [
        "".join(
            f'<{tag} class="gg-tile gg-{_COLOURS[colour]}" '
            f'aria-label="{escape(letter)}, {_COLOURS[colour]}">{escape(letter)}</{tag}>'
            for letter, colour in zip(row.word, row.feedback, strict=True)
        )
        for row in game.rows
    ]
    rows += ['<div class="gg-tile"></div>' * length] * ((TURNS if game.answer else 1) - len(rows))
    grid = "".join(f'<div class="gg-row">{row}</div>' for row in rows)
    if not game.answer:
        tap_buttons("wordle-tiles", f'<div class="gg-wordle">{grid}</div>', {}, game.recolour)
        st.caption("Add each guess, then tap its tiles to colour them. Or paste words and squares.")
        return
    st.html(f'<div class="gg-wordle">{grid}</div>{_letters(game.rows) if game.rows else ""}')
    if game.rows and game.rows[-1].won:
        st.success(f"Found in {counted(len(game.rows), 'guess')}.")
    elif is_over(game.rows):
        st.info(f"The word was {literal(game.answer.upper())}.")


def _letters(rows: list[Row]) -> str:
    """The best colour that each letter has had."""
    tiles = {tile for row in rows for tile in zip(row.word, row.feedback, strict=True)}
    best = {letter: name for colour, name in _COLOURS.items() for letter, c in tiles if c == colour}
    lines = (
        "".join(f'<span class="gg-{best.get(letter, "new")}">{letter}</span>' for letter in line)
        for line in _KEYBOARD
    )
    return f'<div class="gg-used">{"".join(f"<div>{line}</div>" for line in lines)}</div>'


def _entry(game: _WordleGame) -> None:
    def submit() -> None:
        try:
            game.enter(st.session_state["wordle-typed"])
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
        st.form_submit_button("Guess" if game.answer else "Add", type="primary", on_click=submit)
    if refusal := st.session_state.pop("wordle-refusal", None):
        show_error(refusal)


def _advice(game: _WordleGame, strategy: str, top: int) -> WordleAdvice | None:
    """The advice, or None while the last row's starting colours are all that is wrong."""
    try:
        advice = _suggest(game.solver, tuple(game.rows), strategy, top)
    except InvalidInputError:
        if not game.colouring:
            raise
        # A fault in the earlier rows is still shown.
        _suggest(game.solver, tuple(game.rows[:-1]), strategy, 0)
        return None
    return None if game.colouring and advice.known else advice


def _advise(game: _WordleGame, strategy: str, hints: bool) -> None:
    with st.spinner(widgets.WORKING):
        advice = _advice(game, strategy, 5 if hints else 0)
    if advice is None:
        st.info(f"Tap the tiles of {literal(game.rows[-1].word.upper())} to colour them.")
        return
    if advice.known:
        st.info(literal(text.unlisted(advice.known)))
    elif advice.fallback and advice.candidates:
        st.info(text.WORDLE_FALLBACK)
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
        widgets.tap_options("wordle-options", options, lambda word, _: game.enter(word))
        widgets.show_candidates(advice.candidates)
    elif hints and not advice.known:
        st.success("Solved.")
    widgets.show_steps(advice.steps)
