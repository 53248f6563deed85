"""Guess Who: race the computer, get help with a game, or compare the strategies."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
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
from codenames.text import percent
from codenames_app.companions import text
from codenames_app.pages.common import literal, showing_errors
from codenames_app.pages.companions import widgets
from codenames_app.pages.companions.monsters import monster

_MONSTERS, _RANDOM, _FILE = "Monsters", "Random", "My file"
_SAID = {"gg-yes": "They said yes", "gg-no": "They said no"}
# Games against each character, enough to smooth the random strategy's bars.
_ROUNDS = 30


@dataclass
class _CopiedAnswers:
    """A game that is played elsewhere."""

    cast: Cast
    answers: list[Answer] = field(default_factory=list)


def render() -> None:
    """Draw the Guess Who page."""
    mode = widgets.start("Guess Who", (widgets.PLAY, widgets.HELP, widgets.COMPARE))
    body = st.container(key="gg")
    with st.expander("Cast"):
        cast = _choose_cast()
    with body, showing_errors():
        if mode == widgets.COMPARE:
            return _compare(cast)
        key, playing = f"guess-who-{mode}", mode == widgets.PLAY
        if key not in st.session_state or st.session_state[key].cast is not cast:
            fresh = (
                Duel.deal(cast, widgets.new_seed("guess-who")) if playing else _CopiedAnswers(cast)
            )
            st.session_state[key] = fresh
        (_play if playing else _help)(key)
    return None


_own_cast = lru_cache(maxsize=1)(guess_who.read_cast)
_random_cast = lru_cache(maxsize=32)(guess_who.random_cast)
_parsed_cast = lru_cache(maxsize=32)(guess_who.parse_cast)
_suggest = lru_cache(maxsize=64)(guess_who.suggest)


def _choose_cast() -> Cast:
    kinds = (_MONSTERS, _RANDOM, _FILE)
    kind = st.segmented_control("Characters", kinds, default=_MONSTERS, required=True)
    if kind == _RANDOM:
        return _random_cast(st.number_input("Seed", 0))
    with showing_errors():
        if kind == _FILE and (
            file := widgets.upload("A CSV or .xlsx: name, then attributes", "cast")
        ):
            return _parsed_cast(*file)
    return _own_cast()


def _play(key: str) -> None:
    race: Duel = st.session_state[key]
    mine, theirs = race.candidates

    def ask(question: str, _brush: str) -> None:
        st.session_state[key] = st.session_state[key].ask(question)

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
        st.button("New game", on_click=lambda: st.session_state.pop(key, None))
        hints = not race.is_over and st.toggle("Hints")
    rival = len(theirs) if hints else None
    with st.spinner(widgets.WORKING):
        advice = _suggest(race.cast, race.answers[0], "entropy", theirs=rival, top=None)
    if not race.is_over:
        with questions:
            _questions(advice, hints, {}, ask)
    _show_steps(advice)


def _help(key: str) -> None:
    game: _CopiedAnswers = st.session_state[key]

    def record(question: str, brush: str) -> None:
        game.answers.append(Answer(question, brush == "gg-yes"))

    board, questions = st.container(), st.container()
    with st.container(horizontal=True, vertical_alignment="bottom", key="row-who"):
        st.button("New game", on_click=lambda: st.session_state.pop(key, None))
        st.button("Undo", disabled=not game.answers, on_click=lambda: _undo(game))
        theirs = st.number_input("Opponent has left", 2, value=None, placeholder="No race")
    strategy = st.segmented_control(
        "Strategy", STRATEGIES, default=STRATEGIES[0], required=True, disabled=theirs is not None
    )
    with st.spinner(widgets.WORKING):
        advice = _suggest(game.cast, tuple(game.answers), strategy, theirs=theirs, top=None)
    board.html(_board(game.cast, advice.candidates))
    with questions:
        if advice.suggestions:
            st.caption("The best question is first. Choose their answer, then tap what you asked.")
            _questions(advice, True, _SAID, record)
        else:
            st.success(f"It is {literal(advice.candidates[0])}.")
    if theirs and advice.suggestions:
        mine = len(advice.candidates)
        free = guess_who.odds(mine, theirs)
        st.caption(
            f"Free to ask about any group, you would pick {free.split} of your {mine} and win "
            f"{free.win} of games ({literal(percent(float(free.win), 1))})."
        )
    _show_steps(advice)


def _undo(game: _CopiedAnswers) -> None:
    del game.answers[-1:]


def _questions(
    advice: GuessWhoAdvice, ranked: bool, brushes: dict[str, str], ask: Callable[[str, str], None]
) -> None:
    options = [
        widgets.Option(s.question, f"{_label(s.question)}?", _note(s)) for s in advice.suggestions
    ]
    if not ranked:
        options.sort(key=lambda option: option.move)
    layout = "gg-pairs" if ranked else "gg-pairs gg-plain"
    widgets.tap_options("who-heard" if brushes else "who-ask", options, ask, brushes, layout)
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
