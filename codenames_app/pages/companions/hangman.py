"""Hangman: play a game, get help with one, or compare the strategies."""

from dataclasses import replace
from functools import lru_cache, partial
from html import escape

import streamlit as st

from codenames.companions.hangman import STRATEGIES, Hangman, HangmanAdvice, Position
from codenames.text import counted, percent
from codenames_app.companions import text
from codenames_app.companions.states import HANGMAN, HangmanState, OwnFile, draw, new_seed
from codenames_app.pages.common import literal, showing_errors, tap_buttons
from codenames_app.pages.companions import widgets
from codenames_app.pages.companions.own_files import choose_words, words_in
from codenames_app.pages.companions.sitting import Sitting, sitting_at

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


def render() -> None:
    """Draw the Hangman page."""
    with sitting_at(HANGMAN, lambda seed: HangmanState(seed, tree=seed)) as sitting:
        state = sitting.state
        widgets.start(sitting, "Hangman", "play", "help", "compare")
        body = st.container(key="gg")
        with st.expander("Rules, strategy and word list"):
            sitting.choice("lives", st.slider, "The miss that loses", 1, _MOST_LIVES)
            sitting.choice("strategy", st.selectbox, "Strategy", STRATEGIES)
            choose_words(sitting, "words", "Words")
        with body, showing_errors():
            show = {"play": _play, "help": _help, "compare": _compare}[state.mode]
            show(sitting, _solver(state.words, state.lives))


@lru_cache(maxsize=4)
def _solver(words: OwnFile | None, lives: int) -> Hangman:
    return Hangman(words_in(words), lives=lives)


_suggest = lru_cache(maxsize=64)(Hangman.suggest)
_analyse = lru_cache(maxsize=16)(Hangman.analyse)


def _dealt(state: HangmanState) -> HangmanState:
    """The game in hand, or a new one if the list in use lacks its word."""
    words = _solver(state.words, state.lives).words
    if state.word in words:
        return state
    return replace(state, word=draw(words, state.seed), tried="", seed=new_seed())


def _guess(state: HangmanState, letter: str) -> HangmanState:
    """A stray tap does nothing: one on a tried letter, or after the end."""
    game = _dealt(state)
    if letter in game.tried or Position.of(game.word, game.tried).is_over(game.lives):
        return state
    return replace(game, tried=game.tried + letter)


def _new_game(state: HangmanState) -> HangmanState:
    if state.mode == "play":
        return replace(state, seed=new_seed(), tree=new_seed(), word="", tried="")
    return replace(state, tree=new_seed(), pattern="", missed="", order="")


def _play(sitting: Sitting[HangmanState], solver: Hangman) -> None:
    game = _dealt(sitting.state)
    position = Position.of(game.word, game.tried)
    over = position.is_over(solver.lives)
    st.html(_scene(position, solver.lives))
    keys = "".join(
        f'<button class="gg-key {_key_colour(letter, position)}" '
        f"{'disabled' if over or letter in position.tried else ''}>{escape(letter)}</button>"
        for letter in solver.alphabet
    )
    html = f'<div class="gg-keys">{keys}</div>'
    tap_buttons(
        "hangman-keys",
        html,
        {},
        lambda at, _: sitting.amend(partial(_guess, letter=solver.alphabet[at])),
    )
    if position.won:
        st.success(f"Found with {counted(len(position.missed), 'miss')}.")
    elif over:
        st.info(f"The word was {literal(game.word.upper())}.")
    with st.container(horizontal=True, vertical_alignment="center", key="row-hangman"):
        sitting.restart_button("New game", _new_game)
        if not over:
            sitting.choice("hints", st.toggle, "Hints")
    with st.spinner(widgets.WORKING):
        advice = _suggest(solver, position, game.strategy, 3 if game.hints else 0, game.tree)
    if advice.suggestions:
        widgets.tap_options(sitting, _options(advice), _guess)
        _prospects(advice)
    widgets.show_steps(advice.steps)


def _help(sitting: Sitting[HangmanState], solver: Hangman) -> None:
    state = sitting.state
    with st.container(horizontal=True, key="row-pattern"):
        sitting.choice("pattern", st.text_input, "What shows", placeholder="_a__ or .a..")
        sitting.choice("missed", st.text_input, "Misses", placeholder="e t")
    sitting.restart_button("New game", _new_game)
    if not state.pattern.strip():
        st.caption("Type _ or a dot for each hidden letter, and the letters that were found.")
        st.caption("For a phrase, leave a space between the words.")
        return
    typed = Position.parse(state.pattern, state.missed)
    order = "".join(x for x in dict.fromkeys(state.order + typed.tried) if x in typed.tried)
    if order != state.order:
        sitting.amend(lambda latest: replace(latest, order=order))
    position = Position(typed.pattern, order)
    st.html(_scene(position, solver.lives))
    with st.spinner(widgets.WORKING):
        advice = _suggest(solver, position, state.strategy, 5, state.tree)
    if advice.suggestions:
        widgets.show_options(_options(advice))
        _prospects(advice)
    else:
        st.info("Solved." if position.won else "The game is lost.")
    widgets.show_steps(advice.steps)


def _compare(sitting: Sitting[HangmanState], solver: Hangman) -> None:
    strategy = sitting.state.strategy
    lengths = sorted(set(map(len, solver.words)))
    if (length := sitting.state.compared_length) not in lengths:
        length = lengths[:2][-1]
    sitting.choice("compared_length", st.selectbox, "Letters in the word", lengths, shown=length)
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
