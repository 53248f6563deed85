"""What the companions' pages share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any
from urllib.parse import quote

import streamlit as st

from codenames.companions.information import Step
from codenames_app.companions import text
from codenames_app.companions.states import Mode
from codenames_app.pages.common import ASSETS, literal
from codenames_app.pages.companions.sitting import Sitting, State

WORKING = "Working it out. The first time after an install takes longer."
_MODES = {"play": "Play", "help": "Help with my game", "compare": "Compare"}


@dataclass(frozen=True)
class Option:
    """A suggested move as it is shown. The first of a list is the best."""

    move: str
    label: str
    note: str


def start(sitting: Sitting[Any], title: str, *modes: Mode) -> None:
    """Draw the top of a page, with its choice of modes."""
    st.html(ASSETS / "guessing.css")
    st.title(title)
    segments(sitting, "mode", "Mode", modes, format_func=_MODES.get, label_visibility="collapsed")


def segments(
    sitting: Sitting[Any], field: str, label: str, options: Sequence[object], **more: Any
) -> None:
    """Draw a row of options, one of which is a field's value."""
    sitting.choice(field, st.segmented_control, label, options, required=True, **more)


def picture(svg: str, description: str) -> str:
    """Return SVG shapes as an image, because Streamlit strips inline SVG from HTML."""
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{svg}</svg>'
    return f'<img src="data:image/svg+xml,{quote(drawing)}" alt="{escape(description)}">'


def show_options(options: Sequence[Option]) -> None:
    """Show the options, without buttons."""
    items = "".join(f'<div class="gg-option">{_option_html(option)}</div>' for option in options)
    st.html(f'<div class="gg-options">{items}</div>')


def tap_options(
    sitting: Sitting[State],
    options: Sequence[Option],
    move: Callable[[State, str], State],
    layout: str = "",
) -> None:
    """Show the options as buttons. `move` gets the state and the tapped option's move."""
    items = "".join(
        f'<button class="gg-option" data-single>{_option_html(option)}</button>'
        for option in options
    )
    sitting.taps(
        f'<div class="gg-options {layout}">{items}</div>',
        lambda state, place: move(state, options[place].move),
    )


def tap_answers(
    sitting: Sitting[State], options: Sequence[Option], move: Callable[[State, str, bool], State]
) -> None:
    """Show questions, each with a Yes and a No. `move` also gets whether Yes was tapped."""
    # What stands beside the buttons is drawn again only if their values change.
    items = "".join(
        f'<div class="gg-option"><div>{_option_html(option)}</div>'
        + "".join(
            f'<button class="gg-{said.lower()}" value="{escape(option.label + option.note)}" '
            f'aria-label="{escape(option.label)} {said}" data-single>{said}</button>'
            for said in ("Yes", "No")
        )
        + "</div>"
        for option in options
    )
    sitting.taps(
        f'<div class="gg-options gg-answers">{items}</div>',
        lambda state, place: move(state, options[place // 2].move, place % 2 == 0),
    )


def _option_html(option: Option) -> str:
    return f"<b>{escape(option.label)}</b><span>{escape(option.note)}</span>"


def show_candidates(names: Sequence[str]) -> None:
    """Show how many candidates are left, and some of them."""
    st.caption(literal(text.candidates(names)))


def show_steps(steps: Sequence[Step]) -> None:
    """Show the bits that each move was expected to give, and those that it gave."""
    if not steps:
        return
    most = max(max(step.expected_bits or 0, step.gained_bits or 0, 1) for step in steps)

    def bar(bits: float | None, kind: str) -> str:
        return (
            f'<td class="{kind}" style="--share:{(bits or 0) / most:.0%}">{text.number(bits)}</td>'
        )

    rows = [
        f"<th>{escape(step.move)} <small>{escape(step.outcome)}</small></th>"
        f"{bar(step.expected_bits, 'gg-expected')}{bar(step.gained_bits, 'gg-gained')}"
        f"<td>{step.left:,}</td>"
        for step in steps
    ]
    _table(("Move", "Bits expected", "Bits gained", "Left"), rows)
    st.caption("Each bit halves the candidates.")


def show_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Show rows of plain text under their headings."""
    _table(headings, ["".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows])


def _table(headings: Sequence[str], rows: Sequence[str]) -> None:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    st.html(f'<table class="gg-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>')
