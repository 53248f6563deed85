"""Guess Who: race the computer, get help with a game, or compare the strategies."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from html import escape

import altair as alt
import streamlit as st

from codenames.companions import guess_who
from codenames.companions.guess_who import (
    STRATEGIES,
    Answer,
    Cast,
    Duel,
    GuessWhoAdvice,
    QuestionSuggestion,
)
from codenames.tables.saved import load_upload
from codenames.text import percent
from codenames_app.companions import text
from codenames_app.companions.states import GUESS_WHO, GuessWhoState, OwnFile, Race, new_seed
from codenames_app.pages.common import literal, showing_errors
from codenames_app.pages.companions import widgets
from codenames_app.pages.companions.monsters import monster
from codenames_app.pages.companions.own_files import choose_file
from codenames_app.pages.companions.sitting import Sitting, sitting_at

_CHARACTERS = {"monsters": "Monsters", "random": "Random", "file": "My file"}
# Games against each character, enough to smooth the random strategy's bars.
_ROUNDS = 30


def render() -> None:
    """Draw the Guess Who page."""
    with sitting_at(GUESS_WHO, GuessWhoState) as sitting:
        state = sitting.state
        widgets.start(sitting, "Guess Who", "play", "help", "compare")
        body = st.container(key="gg")
        with st.expander("Cast"):
            _choose_cast(sitting)
        with body, showing_errors():
            if state.mode == "compare":
                _compare(_cast(state))
            else:
                (_play if state.mode == "play" else _help)(sitting)


_own_cast = lru_cache(maxsize=1)(guess_who.read_cast)
_random_cast = lru_cache(maxsize=32)(guess_who.random_cast)
_suggest = lru_cache(maxsize=64)(guess_who.suggest)


@lru_cache(maxsize=32)
def _file_cast(own: OwnFile) -> Cast:
    return guess_who.parse_cast(load_upload(own.key), own.name)


def _choose_cast(sitting: Sitting[GuessWhoState]) -> None:
    widgets.segments(
        sitting, "characters", "Characters", [*_CHARACTERS], format_func=_CHARACTERS.get
    )
    if sitting.state.characters == "random":
        sitting.choice("cast_seed", st.number_input, "Seed", 0)
    elif sitting.state.characters == "file":
        choose_file(sitting, "cast", "Cast", guess_who.parse_cast)
        st.caption("A CSV or .xlsx table: each character’s name, then their attributes.")


def _cast(state: GuessWhoState) -> Cast:
    if state.characters == "random":
        return _random_cast(state.cast_seed)
    return _file_cast(state.cast) if state.characters == "file" and state.cast else _own_cast()


def _duel(state: GuessWhoState) -> Duel:
    """The race in hand. Another cast hides it, and only a move drops it."""
    if state.race and state.race.cast == state.cast_name:
        return Duel(_cast(state), state.race.secrets, state.race.answers)
    return Duel.deal(_cast(state), state.seed)


def _heard(state: GuessWhoState) -> tuple[Answer, ...]:
    return state.heard if state.heard_of == state.cast_name else ()


def _ask(state: GuessWhoState, question: str) -> GuessWhoState:
    duel = _duel(state).ask(question)
    race = Race(state.cast_name, duel.secrets, duel.answers, duel.is_over)
    return replace(state, race=race, seed=new_seed())


def _record(state: GuessWhoState, question: str, yes: bool) -> GuessWhoState:
    return replace(state, heard_of=state.cast_name, heard=(*_heard(state), Answer(question, yes)))


def _undo(state: GuessWhoState) -> GuessWhoState:
    return replace(state, heard=state.heard[:-1])


def _new_game(state: GuessWhoState) -> GuessWhoState:
    if state.mode == "play":
        return replace(state, race=None, seed=new_seed())
    return replace(state, heard=(), theirs=None)


def _play(sitting: Sitting[GuessWhoState]) -> None:
    race = _duel(sitting.state)
    mine, theirs = race.candidates
    st.html(
        f'<div class="gg-score"><span>You have <b>{len(mine)}</b> left</span>'
        f"<span>The computer has <b>{len(theirs)}</b></span></div>{_board(race.cast, mine)}"
    )
    if len(mine) == 1:
        st.success(f"It is {literal(mine[0])}. You win.")
    elif len(theirs) == 1:
        st.info(literal(f"The computer found {theirs[0]} first. You were after {race.secrets[0]}."))
    elif race.answers[0]:
        yours, its = (
            f"“{_label(heard[-1].question)}?” {'Yes' if heard[-1].yes else 'No'}."
            for heard in race.answers
        )
        st.caption(literal(f"You: {yours} The computer: {its}"))
    else:
        st.caption("Ask in turn. The first to be left with one candidate wins.")
    questions = st.container()
    with st.container(horizontal=True, vertical_alignment="center", key="row-who"):
        sitting.restart_button("New game", _new_game)
        if not race.is_over:
            sitting.choice("hints", st.toggle, "Hints")
    rival = len(theirs) if sitting.state.hints and not race.is_over else None
    with st.spinner(widgets.WORKING):
        advice = _suggest(race.cast, race.answers[0], "entropy", theirs=rival, top=None)
    if not race.is_over:
        options = _questions(advice)
        if not rival:
            options.sort(key=lambda option: option.move)
        with questions:
            widgets.tap_options(sitting, options, _ask, f"gg-pairs {'' if rival else 'gg-plain'}")
            _say_if_estimated(advice)
    _show_steps(advice)


def _help(sitting: Sitting[GuessWhoState]) -> None:
    state = sitting.state
    cast, heard, theirs = _cast(state), _heard(state), state.theirs
    board, questions = st.container(), st.container()
    with st.container(horizontal=True, vertical_alignment="bottom", key="row-who"):
        sitting.restart_button("New game", _new_game)
        sitting.button("Undo", _undo, disabled=not heard)
    sitting.choice(
        "theirs", st.number_input, "Opponent has left", 2, value=None, placeholder="No race"
    )
    widgets.segments(sitting, "strategy", "Strategy", STRATEGIES, disabled=theirs is not None)
    with st.spinner(widgets.WORKING):
        advice = _suggest(cast, heard, state.strategy, theirs=theirs, top=None)
    board.html(_board(cast, advice.candidates))
    with questions:
        if advice.suggestions:
            st.caption("The best question is first. Ask one, then tap their answer.")
        else:
            st.success(f"It is {literal(advice.candidates[0])}.")
        widgets.tap_answers(sitting, _questions(advice), _record)
        _say_if_estimated(advice)
    if theirs and advice.suggestions:
        mine = len(advice.candidates)
        free = guess_who.odds(mine, theirs)
        st.caption(
            f"Free to ask about any group, you would pick {free.split} of your {mine} and win "
            f"{free.win} of games ({literal(percent(float(free.win), 1))})."
        )
    _show_steps(advice)


def _questions(advice: GuessWhoAdvice) -> list[widgets.Option]:
    return [
        widgets.Option(s.question, f"{_label(s.question)}?", _note(s)) for s in advice.suggestions
    ]


def _say_if_estimated(advice: GuessWhoAdvice) -> None:
    if advice.estimated:
        racing = any(option.win is not None for option in advice.suggestions)
        st.caption(text.RACE_ESTIMATE if racing else text.CAST_ESTIMATE)


def _note(option: QuestionSuggestion) -> str:
    if option.win is not None:
        return f"{option.bits:.2f} bits · wins {percent(option.win, 1)}"
    ahead = f" · {option.mean_questions:.2f} to go" if option.mean_questions else ""
    return f"{option.bits:.2f} bits{ahead}"


def _label(question: str) -> str:
    return question.replace("=", ": ")


def _show_steps(advice: GuessWhoAdvice) -> None:
    widgets.show_steps([replace(step, move=_label(step.move)) for step in advice.steps])


def _board(cast: Cast, candidates: tuple[str, ...]) -> str:
    drawn, cards = cast is _own_cast(), ""
    for name in cast.names:
        attributes = cast.attributes(name)
        about = ", ".join(map(_label, attributes))
        face = widgets.picture(monster(attributes), about) if drawn else f"<i>{escape(about)}</i>"
        classes = "gg-face" if name in candidates else "gg-face gg-out"
        cards += f'<div class="{classes}" title="{escape(about)}">{face}<b>{escape(name)}</b></div>'
    return f'<div class="gg-cast{" gg-drawn" if drawn else ""}">{cards}</div>'


@lru_cache(maxsize=8)
def _counts(cast: Cast, strategy: str) -> Counter[int]:
    rounds = range(_ROUNDS if strategy == "random" else 1)
    return sum((guess_who.question_counts(cast, strategy, seed) for seed in rounds), Counter())


def _compare(cast: Cast) -> None:
    st.caption(f"Finding one of {len(cast.names)} takes {cast.bits:.2f} bits.")
    with st.spinner(widgets.WORKING):
        counts = {strategy: _counts(cast, strategy) for strategy in STRATEGIES}
        if not guess_who.is_searchable(cast):
            st.info(text.CAST_ESTIMATE)
    shares = [
        {"Strategy": name, "Questions": questions, "Games": games / played.total()}
        for name, played in counts.items()
        for questions, games in played.items()
    ]
    chart = alt.Chart({"values": shares}).mark_bar()
    st.altair_chart(
        chart.encode(
            alt.X("Questions:O", axis=alt.Axis(labelAngle=0)),
            alt.Y("Games:Q", axis=alt.Axis(format="%")),
            alt.XOffset("Strategy:N", sort=STRATEGIES),
            alt.Color("Strategy:N", sort=STRATEGIES, legend=alt.Legend(orient="top", title=None)),
        )
    )
    rows = [(name, f"{text.mean(games):.2f}", str(max(games))) for name, games in counts.items()]
    widgets.show_table(("Strategy", "Mean questions", "Most"), rows)
