"""What the Codenames pages draw around the board. Users' words are escaped here."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from codenames.board import Board
from codenames.card import MAX_WORD_LENGTH, Role, Variant
from codenames.clue import UNLIMITED, Clue, Number
from codenames.errors import CodenamesError
from codenames.text import counted, percent
from codenames_app.pages.common import ASSETS, role_name, show_error

#: Cards less likely than this get no figure in their corner.
WORTH_NOTING = 0.05
# A chart leaves out the long tail of cards that nobody would pick.
_BARS = 8
_BAR_COLOURS = {
    "blue": ("●", "#3b77d9"),
    "red": ("◆", "#d64545"),
    "agent": ("●", "#2b9455"),
    "bystander": ("○", "#b3a37e"),
    "assassin": ("✕", "#5c626d"),
    "": ("", "#17998d"),
}
_NUMBERS: tuple[Number, ...] = (*range(1, 10), 0, UNLIMITED)

_reveal = st.components.v2.component(
    "codenames_reveal", js=(ASSETS / "reveal.js").read_text("utf-8"), isolate_styles=False
)
_top = st.components.v2.component("codenames_top", js=(ASSETS / "top.js").read_text("utf-8"))


def sides() -> list[DeltaGenerator]:
    """The board's column and its panel's."""
    return list(st.container(key="sides").columns([6, 5], gap="medium"))


def button_row(name: str) -> DeltaGenerator:
    """A row that stays a row on a phone, with buttons tall enough for a thumb."""
    return st.container(
        key=f"row-{name}", horizontal=True, wrap=False, gap="xxsmall", vertical_alignment="bottom"
    )


def revealed(name: str, subject: object) -> DeltaGenerator:
    """A container that scrolls into view whenever its subject changes, unless that is None."""
    box = st.container(key=f"revealed-{name}")
    with box:
        _reveal(key=f"reveal-{name}", data=None if subject is None else str(subject))
    return box


@contextmanager
def revealing_errors(name: str) -> Iterator[None]:
    """Show a `CodenamesError` and scroll to it, for a button that may be at the screen's foot."""
    try:
        yield
    except CodenamesError as error:
        with revealed(name, error):
            show_error(error)


def start_at_top(screen: object) -> None:
    """Scroll to the top when the screen changes. Streamlit stays where the last one was left."""
    _top(key="top", data=str(screen))


def back_button(on_click: Callable[[], None]) -> None:
    """Draw the button that leads back to the game."""
    st.button("Back to the game", icon=":material/arrow_back:", type="tertiary", on_click=on_click)


def ask_clue(name: str, action: str, *, once: bool = False) -> Clue | None:
    """A field for a clue and its number. It gives the last one sent, or with `once` a new one."""
    with st.form(name, border=False), button_row(name):
        word = st.text_input("Clue", max_chars=MAX_WORD_LENGTH, autocomplete="off").strip()
        number = st.selectbox("Number", _NUMBERS, index=1, format_func=_digits, width=80)
        sent = st.form_submit_button(action, type="primary", width=84)
    return Clue(word, number) if word and (sent or not once) else None


def _digits(number: Number) -> str:
    return "∞" if number is UNLIMITED else str(number)


def chip(text: str, style: str = "", detail: str = "") -> str:
    """HTML for a small label, with an optional detail in smaller type."""
    small = detail and f" <small>{escape(detail)}</small>"
    return f'<span class="cn-chip {style}">{escape(text)}{small}</span>'


def chips(each: Iterable[str]) -> str:
    """HTML for a row of chips."""
    return f'<div class="cn-chips">{"".join(each)}</div>'


def line(*phrases: str) -> str:
    """HTML for some phrases on one line, or "" for none."""
    spans = "".join(f"<span>{escape(phrase)}</span>" for phrase in phrases)
    return spans and f'<div class="cn-line">{spans}</div>'


def aside(text: str) -> str:
    """HTML for a remark in muted type, or "" for no text."""
    return text and f'<div class="cn-aside">{escape(text)}</div>'


def folded(label: str, text: str) -> str:
    """HTML for a remark that opens under its label, or "" for no text."""
    summary = f'<summary class="cn-aside">{escape(label)}</summary>'
    return text and f"<details>{summary}{aside(text)}</details>"


def said(clue: Clue) -> str:
    """HTML for a clue and its number, in large type."""
    return f'<div class="cn-said">{escape(clue.word)} <span>{_digits(clue.number)}</span></div>'


def panel(style: str, *parts: str) -> str:
    """HTML for a box around parts that are HTML already."""
    return f'<div class="cn-clue {style}">{"".join(parts)}</div>'


def show_status(headline: str, *score: str) -> None:
    """Draw the line above the board: a headline, and the chips of the score."""
    st.html(
        f'<div class="cn-status" role="status"><strong>{escape(headline)}</strong>'
        f"{''.join(score)}</div>"
    )


def show_notice(*warnings: str | None) -> None:
    """Draw warnings in small type, so that a phone has room for them above the board."""
    # One container whatever it holds, so that the board keeps its place and its queue of taps.
    with st.container(key="notice"):
        if text := " ".join(filter(None, warnings)):
            st.html(f'<div class="cn-notice" role="alert">{escape(text)}</div>')


def team_score(board: Board) -> list[str]:
    """A chip for each team's cards left."""
    return [chip(f"{len(board.remaining(team))} left", team) for team in board.teams]


def duet_score(agents_left: int, board: Board) -> list[str]:
    """Chips for a Duet game's agents and turns left."""
    turns = counted(board.turns_left or 0, "turn")
    return [chip(f"{agents_left} left", "agent"), chip(turns)]


def result(variant: Variant, winner: Role | None) -> str:
    """The headline of a finished game."""
    if variant is Variant.CLASSIC and winner:
        return f"{winner.title()} wins"
    return "You win" if winner else "You lose"


def show_chances(chances: Mapping[str, float], board: Board | None = None) -> None:
    """A bar for each of the likeliest cards. With a board, each has its role's colour."""
    import altair as alt

    rows = []
    for word, chance in list(chances.items())[:_BARS]:
        role = role_name(board.card(word).role, board.variant) if board else ""
        symbol, colour = _BAR_COLOURS[role]
        label = f"{word} {symbol}".strip()
        rows.append({"card": label, "chance": chance, "colour": colour, "text": percent(chance)})
    base = alt.Chart({"values": rows}).encode(
        alt.X("chance:Q", title="Chance of being picked first")
        .axis(format="%", tickCount=4)
        .scale(domain=[0, min(1.1, 1.25 * max(chances.values()))], nice=False),
        alt.Y("card:N", title=None, sort=None).axis(labelFontSize=14, labelOverlap=False),
    )
    bars = base.mark_bar(cornerRadiusEnd=4).encode(alt.Color("colour:N", scale=None))
    figures = base.mark_text(align="left", dx=4, color="#868b94").encode(text="text:N")
    st.altair_chart(bars + figures, height=30 * len(rows) + 70)
