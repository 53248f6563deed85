"""The photo steps of board entry: the cards, and then the key card."""

from dataclasses import replace

import streamlit as st

from codenames.board import STANDARD_SIZE, Board
from codenames.card import Variant
from codenames.errors import InvalidInputError, UnavailableError
from codenames.formats.photo import KeyReading, read_key_photo, read_photo
from codenames.formats.photo.picture import require_extra
from codenames.tables.draft import Draft
from codenames_app.pages.assistant.state import Session
from codenames_app.pages.common import ASSETS, literal, showing_errors
from codenames_app.pages.live import is_local

_TYPES = ("jpg", "jpeg", "png", "webp", "heic", "heif")
_camera_button = st.components.v2.component(
    "codenames_camera", js=(ASSETS / "camera.js").read_text("utf-8"), isolate_styles=False
)


def ask_board_photo(language: str | None) -> Draft | None:
    """Offer to read the cards in a photo, or the cards and key in a spymaster's screenshot."""
    data = _ask_picture("cards", "A photo of all 25 cards, or a spymaster’s screenshot")
    if data is None:
        return None
    with st.spinner("Reading the cards"):
        reading = read_photo(data, language)
    if not any(reading.words):
        raise InvalidInputError("This is a key card. Photograph the 25 word cards first.")
    draft = Draft.from_photo(reading.words, reading.doubtful).with_language(reading.language)
    return _with_key(draft, reading.key) if reading.key else draft


def ask_key_photo(session: Session, draft: Draft) -> None:
    """Offer to read a draft's key from a photo of the key card."""
    if len(draft.board.cards) != STANDARD_SIZE:
        return
    with showing_errors():
        # Each photo gets a new field, or it would be read again over the corrections.
        taken = st.session_state.get("key-photos", 0)
        data = _ask_picture(f"key-card-{taken}", "A photo of the key card, the table’s way up")
        if data is not None:
            with st.spinner("Reading the key"):
                key = read_key_photo(data)
            session.change(Draft, lambda now: _with_key(now, key), session.visit.revision)
            st.session_state["key-photos"] = taken + 1
            st.rerun()


def _ask_picture(name: str, label: str) -> bytes | None:
    """A field for a picture and, on a phone, a button that opens the camera for it."""
    try:
        require_extra()
    except UnavailableError as error:
        if not is_local():
            st.caption("Photos cannot be read here. Whoever runs the app can add that.")
            return None
        # In a block of code, the command can be copied exactly.
        reason, _, command = str(error).partition(": ")
        st.caption(literal(reason))
        if command:
            st.code(command, language=None, wrap_lines=True)
        return None
    with st.container(key=f"picture-{name}", gap="xxsmall"):
        file = st.file_uploader(label, type=_TYPES, key=f"file-{name}")
        _camera_button(key=f"camera-{name}")
    return file.getvalue() if file else None


def _with_key(draft: Draft, key: KeyReading) -> Draft:
    cards = tuple(
        replace(card, role=role, marked=False)
        for card, role in zip(draft.board.cards, key.roles, strict=True)
    )
    # A solo game uses a classic key card.
    same_game = (key.variant is Variant.DUET) == (draft.board.variant is Variant.DUET)
    other_game = Board(cards, key.variant, language=draft.board.language)
    board = replace(draft.board, cards=cards) if same_game else other_game
    return replace(draft, board=board, unsure_roles=key.doubtful)
