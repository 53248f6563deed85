"""What the pages of the three guessing games share."""

import random
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from urllib.parse import quote

import streamlit as st

from codenames.companions.information import Step
from codenames.companions.wordlists import MAX_BYTES, WordList, parse_words
from codenames.datafiles.reading import decode
from codenames.errors import InvalidInputError
from codenames_app.companions import text
from codenames_app.pages.common import ASSETS, literal, tap_buttons

PLAY, HELP, COMPARE = "Play", "Help with my game", "Compare"
WORKING = "Working it out. The first time after an install takes longer."
# Longer than any seed that we make.
_SEED_DIGITS = 18


@dataclass(frozen=True)
class Option:
    """A suggested move as it is shown. The first of a list is the best."""

    move: str
    label: str
    note: str


def start(title: str, modes: Sequence[str]) -> str:
    """Draw the top of a page, and return the chosen mode."""
    st.html(ASSETS / "guessing.css")
    st.title(title)
    return st.segmented_control(
        "Mode", modes, default=modes[0], required=True, label_visibility="collapsed", key=title
    )


def new_seed(game: str) -> int:
    """Return a new game's seed. The address can fix a session's first, as in `?seed=7`."""
    asked, first = st.query_params.get("seed", "")[:_SEED_DIGITS], f"{game}-dealt"
    fixed = asked.isdecimal() and first not in st.session_state
    st.session_state[first] = True
    return int(asked) if fixed else secrets.randbits(32)


def draw(choices: Sequence[str], seed: int) -> str:
    """Return the secret that `play --seed` deals on the command line."""
    return random.Random(seed).choice(choices)


def upload(label: str, key: str) -> tuple[str, str] | None:
    """Offer to take a file, and return its text and name if one is given."""
    file = st.file_uploader(label, key=key)
    if file is None:
        return None
    if file.size > MAX_BYTES:
        raise InvalidInputError(f"{file.name} is larger than the limit of {MAX_BYTES:,} bytes.")
    return decode(file.getvalue(), file.name), file.name


def upload_words(label: str, key: str) -> tuple[str, ...] | None:
    """Offer to take a word list, and return its words if one is given."""
    if not (file := upload(label, key)):
        return None
    words = _parsed(*file)
    if words.skipped:
        st.caption(literal(text.skipped(words)))
    return words.words


@lru_cache(maxsize=4)
def _parsed(content: str, name: str) -> WordList:
    return parse_words(content, name)


def picture(svg: str, description: str) -> str:
    """Return SVG shapes as an image, because Streamlit strips inline SVG from HTML."""
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{svg}</svg>'
    return f'<img src="data:image/svg+xml,{quote(drawing)}" alt="{escape(description)}">'


def show_options(options: Sequence[Option]) -> None:
    """Show the options, without buttons."""
    st.html(_options_html(options, "div", ""))


def tap_options(
    key: str,
    options: Sequence[Option],
    on_tap: Callable[[str, str], object],
    brushes: Mapping[str, str] | None = None,
    layout: str = "",
) -> None:
    """Show the options as buttons. `on_tap` gets the move and the brush."""
    waiting = list(options)

    def tap(place: int, brush: str) -> None:
        # A move changes the options, so a second tap on the same ones is a slip of the finger.
        if place < len(waiting):
            move = waiting[place].move
            waiting.clear()
            on_tap(move, brush)

    tap_buttons(key, _options_html(options, "button", layout), brushes or {}, tap)


def _options_html(options: Sequence[Option], tag: str, layout: str) -> str:
    items = "".join(
        f'<{tag} class="gg-option"><b>{escape(o.label)}</b><span>{escape(o.note)}</span></{tag}>'
        for o in options
    )
    return f'<div class="gg-options {layout}">{items}</div>'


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
