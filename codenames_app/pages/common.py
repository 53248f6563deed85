"""What the pages share: users' text kept as text, errors, and the board."""

import math
import re
import secrets
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from html import escape
from pathlib import Path

import streamlit as st

from codenames.board import Board, View
from codenames.card import Card, Face, Role, Variant
from codenames.datafiles.notes import collecting_notes
from codenames.errors import CodenamesError

ASSETS = Path(__file__).with_name("assets")
#: In the session: whether the address may still have the path of the page that was left.
ARRIVING = "arriving"

# Streamlit finds addresses, :emoji: and arrows after it has undone the backslashes, so an
# invisible joiner breaks those up.
_FOUND_LATE = re.compile(r"(?i):(?=[\w+-]+:|//)|@(?=\w)|www(?=\.)|<(?=[-=])|[>~](?==)|-(?=[->])")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_MOST_COLUMNS = 5
# A bold letter's width in ems, so that each word is set as large as its card allows.
_EMS = {
    **dict.fromkeys("fijlrt'.I íïîł", 0.36),
    **dict.fromkeys("мъДИЙЛНОПЦ", 0.68),
    **dict.fromkeys("mwMWœŒ" + "жфшщыюМФЪ", 0.86),
    **dict.fromkeys("ЖШЩЫЮ", 0.95),
}
_LOWER_EMS, _OTHER_EMS = 0.55, 0.65


def literal(text: object) -> str:
    """Text that shows as typed wherever Streamlit reads Markdown: labels, captions and alerts."""
    return _PUNCTUATION.sub(r"\\\g<0>", _FOUND_LATE.sub("\\g<0>\u2060", str(text)))


def show_error(error: CodenamesError) -> None:
    st.error(literal(error), icon=":material/error:")


@contextmanager
def showing_errors() -> Iterator[None]:
    """Show a `CodenamesError` from the block in its place, and carry on with the page."""
    try:
        with _toasting_notes():
            yield
    except CodenamesError as error:
        show_error(error)


@contextmanager
def toasting_errors() -> Iterator[None]:
    """The same for a callback, which has no place on the page."""
    try:
        with _toasting_notes():
            yield
    except CodenamesError as error:
        st.toast(literal(error), icon=":material/error:")


@contextmanager
def _toasting_notes() -> Iterator[None]:
    """Say what a reader left out of a file, even if the block ends by running the page again."""
    with collecting_notes() as notes:
        try:
            yield
        finally:
            if notes:
                st.toast(literal(" ".join(notes)), icon=":material/info:", duration="long")


def keep_in_address(name: str, *values: str) -> None:
    """Put values in the address, where a reload finds them."""
    if not st.session_state.get(ARRIVING) and st.query_params.get_all(name) != list(values):
        st.query_params[name] = values


def role_name(role: Role, variant: Variant) -> str:
    """What players call a role. It is also the style class that gives its colour and symbol."""
    if role is Role.NEUTRAL:
        return "bystander"
    return "agent" if variant is Variant.DUET and role is not Role.ASSASSIN else role.value


def show_board(
    board: Board | View, *, lit: Collection[str] = (), notes: Mapping[str, str] | None = None
) -> None:
    """A grid that fits a phone. A `Board` shows its key; with a `View` no key is sent at all.

    The cards in `lit` stand out, and `notes` puts a few characters in a card's corner.
    """
    st.html(board_html(board, lit, notes or {}, "div"))


def tap_board(
    board: Board | View,
    key: str,
    on_tap: Callable[[str], object],
    *,
    lit: Collection[str] = (),
    notes: Mapping[str, str] | None = None,
) -> None:
    """The same grid as buttons. `on_tap` gets each tapped word, in order, before the next run."""
    grid = board_html(board, lit, notes or {}, "button")
    tap_buttons(key, grid, {}, lambda place, _: on_tap(board.cards[place].word))


def tap_buttons(
    key: str, html: str, brushes: Mapping[str, str], on_tap: Callable[[int, str], object]
) -> None:
    """Any grid of buttons, as escaped HTML. `on_tap` gets a button's place and the brush.

    A brush is a style class with its label. It is chosen in the browser, so it cannot lag the
    taps. A right click uses the brush that the grid names in `data-other-brush`, and with
    `data-brush-once` a brush lasts one tap. A button's `data-stamp` is sent in place of the brush.
    A double tap is one tap on a card, an action, or a button with `data-single`.
    Under a key that starts with `shifts-`, its second half reaches nothing else on the page either.
    """
    queue_taps(key, html, brushes, lambda place, brush, _: on_tap(place, brush))


def queue_taps(
    key: str,
    html: str,
    brushes: Mapping[str, str],
    on_tap: Callable[[int, str, int], object],
    revision: int = 0,
    first_brush: str = "",
) -> None:
    """The same, where `on_tap` also gets the `revision` that showed when the tap was made."""
    ledger = st.session_state.setdefault(f"{key}-ledger", {"session": secrets.token_hex(4)})

    def new_taps() -> list[tuple[str, int, str, int]]:
        # The browser sends every tap so far, since Streamlit keeps only a widget's last value.
        log = st.session_state[key].get("taps")
        if not log or log["session"] != ledger["session"]:
            return []
        return [(log["id"], *tap) for tap in log["taps"][ledger.get(log["id"], 0) :]]

    def apply_taps() -> None:
        for log, place, brush, seen in new_taps():
            with toasting_errors():
                on_tap(place, brush, seen)
            ledger[log] = ledger.get(log, 0) + 1

    tools = "".join(
        f'<button class="cn-brush {name}" value="{name}">{escape(label)}</button>'
        for name, label in brushes.items()
    )
    data = {
        "html": f'<div class="cn-brushes">{tools}</div>{html}',
        "ledger": ledger,
        "revision": revision,
        "brush": first_brush,
    }
    _tappable(key=key, data=data, on_taps_change=apply_taps)
    # The user's next action can cut a callback short, and Streamlit does not call it again.
    if new_taps():
        apply_taps()
        st.rerun()


_tappable = st.components.v2.component(
    "codenames_board", js=(ASSETS / "board.js").read_text("utf-8"), isolate_styles=False
)


def board_html(
    board: Board | View, lit: Collection[str], notes: Mapping[str, str], tag: str
) -> str:
    """The grid, with each card as this kind of element."""
    columns = min(_MOST_COLUMNS, math.ceil(math.sqrt(len(board.cards))))
    cards = "".join(
        _card(card, board.variant, card.word in lit, notes.get(card.word, ""), tag)
        for card in board.cards
    )
    # With the language, a browser can hyphenate a long word, and a screen reader can say it.
    attributes = f'role="group" lang="{board.language}" style="--columns:{columns}"'
    return f'<div class="cn-board" {attributes}>{cards}</div>'


def _card(card: Card | Face, variant: Variant, lit: bool, note: str, tag: str) -> str:
    if isinstance(card, Card):
        role, covered = card.role, card.revealed
        name = role_name(role, variant)
    else:
        covered = card.covered is not None
        name = role_name(card.covered, variant) if card.covered else ""
    flags = {name: name, "covered": covered, "marked": card.marked, "lit": lit}
    states = [state for state, holds in flags.items() if holds]
    ems = max(
        sum(_EMS.get(char, _LOWER_EMS if char.islower() else _OTHER_EMS) for char in part)
        for part in card.word.split()
    )
    label = escape(", ".join(filter(None, [card.word, *states, note])))
    return (
        f'<{tag} class="{" ".join(["cn-card", *states])}" aria-label="{label}" '
        f'style="--ems:{ems:.1f}"><span class="cn-word">{escape(card.word)}</span>'
        f'<span class="cn-note">{escape(note)}</span></{tag}>'
    )
