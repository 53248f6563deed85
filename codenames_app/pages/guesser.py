"""A guesser's view: the cards ranked for a clue. Nothing on this page has the key."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from codenames.board import View
from codenames.card import Role, Variant
from codenames.deal import deal
from codenames.errors import NoSuchGameError
from codenames.formats import parse_words
from codenames.language_hint import likely_language
from codenames.registry import DEFAULT_PLAYER, guessers
from codenames.tables.links import unpack_view
from codenames.tables.seating import spelling_hint
from codenames.tables.sharing import GUESSER, SPYMASTER, TABLES, VIEWS, toggle_cover, watcher_of
from codenames.tables.unread import unread_cards
from codenames.tables.visit import Visit
from codenames.text import percent
from codenames_app.pages.actions import Action, Grid, show_actions
from codenames_app.pages.common import (
    board_html,
    literal,
    role_name,
    show_board,
    showing_errors,
)
from codenames_app.pages.languages import asked_for, choose_language, switch_label, unread_notice
from codenames_app.pages.live import follow, own_token, remembered
from codenames_app.pages.tabletop import VIEW, opening_board
from codenames_app.pages.widgets import (
    WORTH_NOTING,
    ask_clue,
    show_chances,
    show_notice,
    show_status,
    sides,
    start_at_top,
)


def render() -> None:
    """Draw the cards without their key, ranked for the clue that is typed."""
    with st.container(key="opening"):
        assistants = _assistants_table()
        visit, watching = _open_cards(assistants)
    start_at_top([card.word for card in visit.state.cards])
    left, right = sides()
    chances: dict[str, float] = {}
    lit: list[str] = []
    with right:
        with st.container(), showing_errors():
            chances, lit = _read_clue(visit.state)
        _offer_other_cards(visit, watching, assistants)
    with left:
        show_status("Following the spymaster" if watching else "Guesser’s view, with no key")
        unread = unread_cards(visit.state, [DEFAULT_PLAYER])
        show_notice(unread_notice(visit.state, unread, "Such a card is ranked blindly."))
        notes = {word: percent(p) for word, p in chances.items() if p >= WORTH_NOTING}
        if watching:
            show_board(visit.state, lit=lit, notes=notes)
        else:
            _cover_cards(visit, board_html(visit.state, lit, notes, "button"))
    if token := watching or visit.token:
        follow(TABLES if watching else VIEWS, token, visit.revision)


def _assistants_table() -> str:
    """The keyless token for the table of this tab's assistant, or "" if it has none."""
    with suppress(NoSuchGameError):
        return watcher_of(TABLES.open(remembered(SPYMASTER) or ""))
    return ""


def _open_cards(assistants: str) -> tuple[Visit[View], str]:
    """This tab's cards, and the token of the table that they follow, if they do."""
    opening = opening_board().view()
    visit: Visit[View] = st.session_state.setdefault("guesser", Visit(VIEWS, GUESSER, opening))
    # An earlier release's link holds the cards. Going back to it must not replace those in play.
    if (link := st.query_params.get("cards")) and not (visit.token or st.session_state.get(VIEW)):
        with showing_errors():
            visit.begin(unpack_view(link))
        if not visit.token:
            return visit, ""
    for name in set(st.query_params) - {VIEW}:
        del st.query_params[name]
    if visit.token:
        st.session_state[VIEW] = visit.token
    token = own_token(VIEW, otherwise="")
    if token == "" and assistants:
        # Only now is it known that this tab had no board of its own to come back to.
        st.session_state[VIEW] = assistants
        st.rerun()
    token = token or assistants
    if not visit.token:
        visit.state, visit.revision = opening, 0
    if not token:
        return visit, ""
    with suppress(NoSuchGameError):
        visit.show(VIEWS.open(token))
        return visit, ""
    with showing_errors():
        kept = TABLES.open(token)
        if kept.seat == SPYMASTER:
            st.session_state[VIEW] = watcher_of(kept)
            st.rerun()
        visit.state, visit.revision = kept.state.view(), kept.revision
        return visit, token
    visit.token = ""
    return visit, ""


def _cover_cards(visit: Visit[View], html: str) -> None:
    view = visit.state
    teams = [Role.BLUE] if view.variant is Variant.DUET else [Role.BLUE, Role.RED]
    names = [role_name(role, view.variant) for role in (*teams, Role.NEUTRAL)]

    def cover(word: str, brush: str, seen: int) -> None:
        visit.change(partial(toggle_cover, word=word, role=Role.parse(brush)), seen)

    words = [card.word for card in view.cards]
    actions = []
    if likely := likely_language(view):
        switch = partial(visit.change, lambda now: replace(now, language=likely.code))
        actions.append(Action(switch_label(likely), switch, style="wide"))
    grid = Grid(html, words, {name: f"Cover {name}" for name in names}, cover)
    show_actions("faces", visit, actions, grid)


def _offer_other_cards(visit: Visit[View], watching: str, assistants: str) -> None:
    with st.expander("Other words"):
        language = choose_language("guesser", visit.state.language)
        if language != visit.state.language and not watching:
            with showing_errors():
                # Nobody chose the opening deal's words, so they are dealt again.
                cards = visit.state if visit.token else deal(language=language).view()
                visit.change(lambda _: replace(cards, language=language), visit.revision)
                st.rerun()
        with showing_errors(), st.form("words", border=False):
            text = st.text_area("The words, row by row")
            if st.form_submit_button("Use these words", width="stretch"):
                visit.begin(parse_words(text, language=asked_for(language)))
                st.rerun()
        if watching and st.button("Stop following, and cover cards myself", width="stretch"):
            visit.begin(visit.state)
            st.rerun()
        if assistants not in ("", watching) and st.button("Follow my Assistant", width="stretch"):
            visit.token, st.session_state[VIEW] = "", assistants
            st.rerun()


def _read_clue(view: View) -> tuple[dict[str, float], list[str]]:
    """Each card's chance, and the cards to pick."""
    clue = ask_clue("heard", "Rank")
    if not clue:
        st.caption("Type the clue that you were given.")
        return {}, []
    guesser = guessers.shared(DEFAULT_PLAYER)
    ranking = guesser.rank(view, clue)
    if ranking[0].unknown_clue:
        hint = spelling_hint(clue.word, view.language) or "Check its spelling."
        st.warning(literal(f"The machine cannot read {clue.word}, so it has no favourite. {hint}"))
        return {}, []
    chances = {card.word: card.probability for card in ranking}
    show_chances(chances)
    return chances, guesser.guess(view, clue, exact=True)
