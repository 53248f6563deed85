"""Hangman: play a game, get help with one, or compare the strategies."""

from dataclasses import dataclass
from functools import lru_cache
from html import escape

import streamlit as st

from codenames.companions.hangman import LIVES, STRATEGIES, Hangman, HangmanAdvice, Position
from codenames.text import counted, percent
from codenames_app.companions import text
from codenames_app.pages.common import literal, showing_errors, tap_buttons
from codenames_app.pages.companions import widgets

_GALLOWS = "M10 95H60M22 95V6H66V18M22 22L38 6"
_BODY = (
    "M66 18a10 10 0 1 0 .01 0",
    "M66 38V64",
    "M66 44L53 55",
    "M66 44L79 55",
    "M66 64L55 83",
    "M66 64L77 83",
)
_MOST_LIVES = 15


@dataclass
class _HangmanGame:
    solver: Hangman
    seed: int
    tried: str = ""

    @property
    def word(self) -> str:
        return widgets.draw(self.solver.words, self.seed)

    @property
    def position(self) -> Position:
        return Position.of(self.word, self.tried)

    def guess(self, letter: str) -> None:
        self.tried = self.position.guess(letter, self.word, self.solver.lives).tried


def render() -> None:
    """Draw the Hangman page."""
    mode = widgets.start("Hangman", (widgets.PLAY, widgets.HELP, widgets.COMPARE))
    body = st.container(key="gg")
    with st.expander("Rules, strategy and word list"):
        lives = st.slider("The miss that loses", 1, _MOST_LIVES, LIVES)
        strategy = st.selectbox("Strategy", STRATEGIES)
        words = None
        with showing_errors():
            words = widgets.upload_words("Words: a file of your own", "hangman-words")
    with body, showing_errors():
        solver = _solver(words, lives)
        if mode == widgets.COMPARE:
            return _compare(solver, strategy)
        key = f"hangman-{mode}"
        if key not in st.session_state or st.session_state[key].solver.words != solver.words:
            st.session_state[key] = _HangmanGame(solver, widgets.new_seed("hangman"))
        st.session_state[key].solver = solver
        (_play if mode == widgets.PLAY else _help)(st.session_state[key], strategy, key)
    return None


@lru_cache(maxsize=4)
def _solver(words: tuple[str, ...] | None, lives: int) -> Hangman:
    return Hangman(words, lives=lives)


_suggest = lru_cache(maxsize=64)(Hangman.suggest)
_analyse = lru_cache(maxsize=16)(Hangman.analyse)


def _play(game: _HangmanGame, strategy: str, key: str) -> None:
    position, solver = game.position, game.solver
    over = position.is_over(solver.lives)
    st.html(_scene(position, solver.lives))
    keys = "".join(
        f'<button class="gg-key {_key_colour(letter, position)}" '
        f"{'disabled' if over or letter in position.tried else ''}>{escape(letter)}</button>"
        for letter in solver.alphabet
    )
    html = f'<div class="gg-keys">{keys}</div>'
    tap_buttons("hangman-keys", html, {}, lambda at, _: game.guess(solver.alphabet[at]))
    if position.won:
        st.success(f"Found with {counted(len(position.missed), 'miss')}.")
    elif over:
        st.info(f"The word was {literal(game.word.upper())}.")
    with st.container(horizontal=True, vertical_alignment="center", key="row-hangman"):
        st.button("New game", on_click=lambda: st.session_state.pop(key, None))
        hints = not over and st.toggle("Hints")
    with st.spinner(widgets.WORKING):
        advice = _suggest(solver, position, strategy, 3 if hints else 0, game.seed)
    if advice.suggestions:
        widgets.tap_options("hangman-options", _options(advice), lambda x, _: game.guess(x))
        _prospects(advice)
    widgets.show_steps(advice.steps)


def _help(game: _HangmanGame, strategy: str, key: str) -> None:
    with st.container(horizontal=True, key="row-pattern"):
        pattern = st.text_input("What shows", placeholder="_a__ or .a..", key=f"shows-{game.seed}")
        missed = st.text_input("Misses", placeholder="e t", key=f"misses-{game.seed}")
    st.button("New game", on_click=lambda: st.session_state.pop(key, None))
    if not pattern.strip():
        st.caption("Type _ or a dot for each hidden letter, and the letters that were found.")
        st.caption("For a phrase, leave a space between the words.")
        return
    position = Position.parse(pattern, missed)
    # Letters keep the order in which they were typed in, since a letter's bits depend on it.
    game.tried = "".join(
        x for x in dict.fromkeys(game.tried + position.tried) if x in position.tried
    )
    position = Position(position.pattern, game.tried)
    st.html(_scene(position, game.solver.lives))
    with st.spinner(widgets.WORKING):
        advice = _suggest(game.solver, position, strategy, 5, game.seed)
    if advice.suggestions:
        widgets.show_options(_options(advice))
        _prospects(advice)
    else:
        st.info("Solved." if position.won else "The game is lost.")
    widgets.show_steps(advice.steps)


def _compare(solver: Hangman, strategy: str) -> None:
    lengths = sorted(set(map(len, solver.words)))
    length = st.selectbox("Letters in the word", lengths, min(1, len(lengths) - 1))
    with st.spinner(widgets.WORKING):
        results = {name: _analyse(solver, name, length) for name in STRATEGIES}
    rows = [
        (name, percent(r.mean, 1), percent(r.worst, 1), f"{len(r.never):,}")
        for name, r in results.items()
    ]
    widgets.show_table(("Strategy", "Wins", "Worst word", "Never found"), rows)
    st.caption("Exact chances. An opponent who knows your strategy will set its worst word.")
    if never := results[strategy].never:
        st.caption(literal(f"{strategy.title()} never finds {text.some(never, 40)}."))


def _scene(position: Position, lives: int) -> str:
    misses = len(position.missed)
    body = "".join(_BODY[: misses * len(_BODY) // lives])
    lines = f'<path d="{_GALLOWS}" stroke="#98907c"/><path d="{body}" stroke="#d1495b"/>'
    drawing = f'<g fill="none" stroke-width="4" stroke-linecap="round">{lines}</g>'
    count = f"{misses} of {lives} misses"
    words = (
        "".join(f"<span>{escape(mark.strip('_'))}</span>" for mark in word)
        for word in position.words
    )
    letters = "".join(f"<div>{word}</div>" for word in words)
    return (
        f'<div class="gg-scene">{widgets.picture(drawing, "The gallows")}'
        f"<div>{count}<b>{escape(' '.join(position.missed))}</b></div></div>"
        f'<div class="gg-word" aria-label="{escape(position.pattern)}">{letters}</div>'
    )


def _key_colour(letter: str, position: Position) -> str:
    if letter not in position.tried:
        return ""
    return "gg-grey" if letter in position.missed else "gg-green"


def _options(advice: HangmanAdvice) -> list[widgets.Option]:
    return [
        widgets.Option(
            s.letter,
            s.letter.upper(),
            ("" if s.bits is None else f"{s.bits:.2f} bits · ") + f"{percent(s.chance, 1)} to hit",
        )
        for s in advice.suggestions
    ]


def _prospects(advice: HangmanAdvice) -> None:
    if advice.win is not None:
        st.caption(f"Chance to win from here: {literal(percent(advice.win, 1))}.")
    for line in text.hangman_candidates(advice):
        st.caption(literal(line))
    if not (advice.candidates or any(advice.by_word)):
        st.info(text.HANGMAN_FALLBACK)
