"""Getting a board in: its words from some source, and then its key."""

from collections import Counter
from functools import partial

import streamlit as st

from codenames.card import MAX_WORD_LENGTH, Role, Variant
from codenames.datafiles.reading import decode
from codenames.deal import deal
from codenames.lexicon import load_lexicon
from codenames.tables.draft import Draft
from codenames_app.pages.assistant.photos import ask_board_photo, ask_key_photo
from codenames_app.pages.assistant.state import Session
from codenames_app.pages.common import literal, paint_board, role_name, showing_errors
from codenames_app.pages.decks import choose_deck, own_deck
from codenames_app.pages.widgets import back_button, button_row, show_status, sides

_REWORD = "word"
_KEY_HINT = "Hold the key card as the table sees it. Choose a colour, then tap its cards."
# More fields than this would bury the board. The next appear as these are fixed.
_FIXES_AT_ONCE = 3


def show_sources(session: Session) -> None:
    """Offer the ways to get a new board: paste, photo, file or deal."""
    st.subheader("New board", anchor=False)
    sources = {"Paste": _paste, "Photo": ask_board_photo, "File": _file, "Deal": _deal}
    for tab, source in zip(st.tabs(list(sources)), sources.values(), strict=True):
        with tab, showing_errors():
            if draft := source():
                session.put(draft.settled())
                st.rerun()
    back_button(partial(session.choose_source, False))


def _paste() -> Draft | None:
    with st.form("paste", border=False):
        text = st.text_area(
            "The words, row by row, with or without the key",
            height=170,
            placeholder="dragon, green, new york, australia, pie\nseal, wake, robin, pool, france",
        )
        sent = st.form_submit_button("Use these words", type="primary", width="stretch")
    return Draft.from_text(text) if sent else None


def _file() -> Draft | None:
    file = st.file_uploader("A board as text, CSV or JSON", key="board-file")
    return Draft.from_text(decode(file.getvalue(), file.name)) if file else None


def _deal() -> Draft | None:
    with button_row("deal"):
        chosen = [
            variant
            for variant in (Variant.CLASSIC, Variant.DUET)
            if st.button(f"Deal {variant.title()}", type="primary", width="stretch")
        ]
    choose_deck()
    return Draft(deal(own_deck(), variant=chosen[0])) if chosen else None


def show_draft(session: Session, draft: Draft) -> None:
    """Draw a draft, with the brushes for its key and the fields that fix its words."""
    board, unknown = draft.board, draft.unknown()
    doubts = sorted({*unknown, *draft.unsure})
    left, right = sides()
    with left:
        show_status("Check the words and tap in the key")
        flagged = dict.fromkeys((board.words[place] for place in doubts), "check")
        flagged |= {board.words[place]: "colour?" for place in draft.unsure_roles}
        brushes = _brushes(draft)
        labels = {name: label for name, (_, label) in brushes.items()}

        def tap(word: str, brush: str) -> None:
            if brush == _REWORD:
                session.rewording = board.words.index(word)
            elif brush in brushes:
                session.change(Draft.paint, word, brushes[brush][0])

        paint_board(board, "key", {**labels, _REWORD: "Word"}, tap, lit=flagged, notes=flagged)
        _draft_buttons(session)
    with right:
        chosen = [] if session.rewording is None else [session.rewording]
        for place in list(dict.fromkeys(chosen + doubts))[:_FIXES_AT_ONCE]:
            _fix_word(session, draft, place, place in unknown)
        ask_key_photo(session, draft)
        with button_row("variant"):
            for variant in Variant:
                st.button(
                    variant.title(),
                    icon=":material/check:" if variant is board.variant else None,
                    width="stretch",
                    on_click=session.change,
                    args=(Draft.with_variant, variant),
                )
        st.caption(literal((board.teams and board.key_warning()) or _KEY_HINT))


def _brushes(draft: Draft) -> dict[str, tuple[Role, str]]:
    """Each brush's role, and its label with the running count."""
    board = draft.board
    counts = Counter(card.role for card in board.cards)
    duet = board.variant is Variant.DUET
    teams = (board.teams or (Role.BLUE,)) if duet else (Role.BLUE, Role.RED)
    names = {role: role_name(role, board.variant) for role in (*teams, Role.ASSASSIN, Role.NEUTRAL)}
    return {name: (role, f"{name.title()} {counts[role]}") for role, name in names.items()}


def _draft_buttons(session: Session) -> None:
    button = partial(st.button, width="stretch")
    with button_row("draft"):
        if session.earlier:
            button("Cancel", on_click=session.put, args=(session.earlier,))
        else:
            button("New board", on_click=session.choose_source)
        button(
            "Rotate key",
            icon=":material/rotate_right:",
            on_click=session.change,
            args=(Draft.rotate_key,),
        )
        button("Get clues", type="primary", on_click=session.change, args=(Draft.start,))


def _fix_word(session: Session, draft: Draft, place: int, unknown: bool) -> None:
    card, blank = draft.board.cards[place], draft.is_blank(place)
    typed = "" if blank else "=".join(filter(None, (card.word, card.stand_in)))
    if blank:
        label = f"Card {place + 1} could not be read. Type its word."
    elif unknown:
        label = (
            f"{card.meaning} is not in the lexicon. Respell it, "
            "or add a word to read it as, like hagrid=giant."
        )
    else:
        label = f"Is card {place + 1} right?"
    with st.form(f"fix-{place}-{draft.board.words[place].encode().hex()}"):
        with button_row(f"fix-{place}"):
            text = st.text_input(literal(label), typed, max_chars=2 * MAX_WORD_LENGTH)
            chosen = [text] if st.form_submit_button("OK", type="primary", width=64) else []
        if unknown and not blank and (near := load_lexicon().near(card.meaning)):
            with button_row(f"near-{place}"):
                chosen += [word for word in near if st.form_submit_button(word, width="stretch")]
        if chosen:
            with showing_errors():
                session.put(draft.reword(place, chosen[0]))
                st.rerun()
