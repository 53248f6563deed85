"""The form that deals a game and fills its seats, or opens a saved one."""

from functools import partial

import streamlit as st

from codenames.card import Role, Variant
from codenames.game import Game, Phase
from codenames.language import ENGLISH
from codenames.match import PERSON, Match, Seat
from codenames.registry import DEFAULT_PLAYER, generators
from codenames.tables import seating
from codenames.tables.saved import decode_match
from codenames.tables.seating import Holding
from codenames_app.pages import widgets
from codenames_app.pages.common import showing_errors
from codenames_app.pages.decks import choose_deck, own_deck
from codenames_app.pages.languages import choose_language
from codenames_app.pages.play.invitations import seat_name
from codenames_app.pages.play.state import INVITING, PLAYING, TOKEN, open_screen

_GAMES = {
    Variant.CLASSIC: "You and your partner are blue, against red.",
    Variant.SOLO: "You and your partner find blue’s cards in as few turns as you can.",
    Variant.DUET: "You and your partner take turns to give clues. Find 15 agents in 9 turns.",
}
_GUESS, _GIVE = "I guess", "I give the clues"


def show_start(present: Match | None) -> None:
    """Draw the form. The game in progress, if there is one, goes on until another starts."""
    st.subheader("Play with the machine, or with friends", anchor=False)
    if present:
        widgets.back_button(open_screen)
        if not present.game.is_over:
            st.info("A game is in progress, and a new one takes its place. To keep it, save it.")
    choose = partial(st.segmented_control, required=True, width="stretch")
    variant = Variant.parse(choose("Game", [kind.title() for kind in _GAMES], default="Classic"))
    st.caption(_GAMES[variant])
    part = choose(
        "At first" if variant is Variant.DUET else "Your part", (_GUESS, _GIVE), default=_GUESS
    )
    spymaster, guesser, *rivals = seating.places(variant)
    own, partners = (spymaster, guesser) if part == _GIVE else (guesser, spymaster)
    others = {seat_name(held, variant): held for held in (partners, *rivals)}
    invited = st.pills("Seats for friends, on their own phones", others, selection_mode="multi")
    friends = [others[name] for name in invited]
    partner = PERSON
    if partners not in friends:
        names = generators.public_names()
        partner = str(choose("Your partner", names, default=DEFAULT_PLAYER, key="partner"))
        st.caption(generators.about(partner).summary)
    last = present.game.board.language if present else ENGLISH
    language = choose_language("play", last, own_deck())
    with widgets.revealing_errors("start"):
        if st.button("Start", type="primary", width="stretch"):
            people = {seat: PERSON for held in (own, *friends) for seat in held}
            players = dict.fromkeys(partners, partner) | people
            _begin(_dealt(variant, language, players), own, friends)
    with st.expander("Open a saved game"), showing_errors():
        if file := st.file_uploader("A game saved from this page", key="saved-game"):
            match = decode_match(file.getvalue(), file.name)
            _begin(match, match.people, [])
    with st.expander("Deck"):
        choose_deck(language)


def _dealt(variant: Variant, language: str, players: dict[Seat, str]) -> Match:
    """The deal has no seed, so that nobody can deal it again to see the key."""
    game = Game.deal(own_deck(), variant=variant, first=Role.BLUE, language=language)
    return Match.seated(game, players)


def _begin(match: Match, own: Holding, friends: list[Holding]) -> None:
    seating.check_players(match)
    st.session_state[TOKEN] = seating.host(match.advance(Phase.SUDDEN_DEATH), own, friends).token
    open_screen(INVITING if friends else PLAYING)
    st.rerun()
