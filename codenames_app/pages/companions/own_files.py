"""A player's own word lists and casts, which are kept with their game."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import streamlit as st

from codenames.companions.wordlists import MAX_BYTES, WordList, parse_words
from codenames.datafiles.reading import decode
from codenames.errors import InvalidInputError
from codenames.tables.saved import load_upload, save_upload
from codenames_app.companions import text
from codenames_app.companions.states import OwnFile
from codenames_app.pages.common import literal, showing_errors
from codenames_app.pages.companions.sitting import Sitting


def choose_file(
    sitting: Sitting[Any], field: str, label: str, check: Callable[[str, str], object]
) -> None:
    """Offer to take a file into a field, or to remove it. `check` gets its text and name."""
    if own := getattr(sitting.state, field):
        sitting.restart_button(
            literal(f"{label}: remove {own.name}"),
            lambda state: replace(state, **{field: None}),
            icon=":material/close:",
            key=f"remove-{field}",
        )
    elif file := st.file_uploader(
        f"{label}: a file of your own", max_upload_size=MAX_BYTES // 10**6, key=f"file-{field}"
    ):
        with showing_errors():
            if file.size > MAX_BYTES:
                raise InvalidInputError(
                    f"{file.name} is larger than the limit of {MAX_BYTES:,} bytes."
                )
            check(content := decode(file.getvalue(), file.name), file.name)
            keep_file(sitting, field, file.name, content)


def keep_file(sitting: Sitting[Any], field: str, name: str, content: str) -> None:
    """Put a file into a field, and draw the page again."""
    own = OwnFile(name, save_upload(content))
    sitting.amend(lambda state: replace(state, **{field: own}))
    st.rerun()


def choose_words(sitting: Sitting[Any], field: str, label: str) -> None:
    """The same as `choose_file` for a word list, and say what it leaves out."""
    choose_file(sitting, field, label, parse_words)
    with showing_errors():
        if (own := getattr(sitting.state, field)) and (words := _word_list(own)).skipped:
            st.caption(literal(text.skipped(words)))


def words_in(own: OwnFile | None) -> tuple[str, ...] | None:
    """Return the words of a list, if there is one."""
    return _word_list(own).words if own else None


@lru_cache(maxsize=4)
def _word_list(own: OwnFile) -> WordList:
    return parse_words(load_upload(own.key), own.name)
