"""A guesser's view: the cards ranked for a clue. Nothing on this page has the key."""

from dataclasses import dataclass, replace

import streamlit as st

from codenames.board import View
from codenames.card import Role, Variant
from codenames.deal import deal
from codenames.formats import parse_words
from codenames.registry import DEFAULT_PLAYER, guessers
from codenames.tables.links import pack_view, unpack_view, without_key
from codenames.text import percent
from codenames_app.pages.common import (
    keep_in_address,
    literal,
    paint_board,
    role_name,
    showing_errors,
)
from codenames_app.pages.widgets import (
    WORTH_NOTING,
    ask_clue,
    show_chances,
    show_status,
    sides,
)


@dataclass
class _Cards:
    view: View
    #: The assistant's table as it was last copied, if this browser has one.
    copied: View | None = None

    def cover(self, word: str, brush: str) -> None:
        """Cover a card with the brush's colour, or uncover it."""
        cards = tuple(
            replace(card, covered=None if card.covered else Role.parse(brush))
            if card.word == word
            else card
            for card in self.view.cards
        )
        self.view = replace(self.view, cards=cards)


def render() -> None:
    """Draw the cards without their key, ranked for the clue that is typed."""
    cards = _open_cards()
    view = cards.view
    left, right = sides()
    chances: dict[str, float] = {}
    lit: list[str] = []
    with right:
        with showing_errors():
            chances, lit = _read_clue(view)
        with st.expander("Other words"), showing_errors(), st.form("words", border=False):
            text = st.text_area("The words, row by row")
            if st.form_submit_button("Use these words", width="stretch"):
                cards.view = parse_words(text)
                st.rerun()
    with left:
        show_status("Guesser’s view, with no key")
        teams = [Role.BLUE] if view.variant is Variant.DUET else [Role.BLUE, Role.RED]
        names = [role_name(role, view.variant) for role in (*teams, Role.NEUTRAL)]
        notes = {word: percent(p) for word, p in chances.items() if p >= WORTH_NOTING}
        brushes = {name: f"Cover {name}" for name in names}
        paint_board(view, "faces", brushes, cards.cover, lit=lit, notes=notes)


def _open_cards() -> _Cards:
    """The cards of the link, or else those of this browser's assistant, as they change."""
    session = st.session_state.get("assistant")
    table = session and without_key(session.state.board)
    if "cards" not in st.session_state:
        st.session_state.cards = _Cards(_from_address() or table or deal().view(), table)
    cards: _Cards = st.session_state.cards
    if table and table != cards.copied:
        cards.view = cards.copied = table
    keep_in_address("cards", pack_view(cards.view))
    return cards


def _from_address() -> View | None:
    with showing_errors():
        if text := st.query_params.get("cards"):
            return unpack_view(text)
    return None


def _read_clue(view: View) -> tuple[dict[str, float], list[str]]:
    """Each card's chance, and the cards to pick."""
    clue = ask_clue("heard", "Rank")
    if not clue:
        st.caption("Type the clue that you were given.")
        return {}, []
    guesser = guessers.shared(DEFAULT_PLAYER)
    ranking = guesser.rank(view, clue)
    if ranking[0].unknown_clue:
        st.warning(literal(f"{clue.word} is not in the lexicon. Check its spelling."))
        return {}, []
    if unknown := [card.word for card in ranking if card.unknown_card]:
        st.warning(literal(f"Not in the lexicon, so ranked blindly: {', '.join(unknown)}."))
    chances = {card.word: card.probability for card in ranking}
    show_chances(chances)
    return chances, guesser.guess(view, clue, exact=True)
