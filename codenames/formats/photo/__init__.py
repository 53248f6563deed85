"""Read a board's words and its key from photos and screenshots. It needs the `photo` extra."""

import unicodedata
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codenames.errors import InvalidInputError
from codenames.formats.photo.colours import KeyReading
from codenames.formats.photo.grid import Layout, arrange
from codenames.formats.photo.key import key_on_card, key_on_screen
from codenames.formats.photo.picture import open_picture
from codenames.formats.photo.plane import SIDE
from codenames.formats.photo.spelling import spell_cards
from codenames.formats.photo.text import Print, find_prints
from codenames.language import ENGLISH, Language, load_language
from codenames.language_hint import likely_language

__all__ = ["KeyReading", "PhotoReading", "read_key_photo", "read_photo"]

# With fewer cards than this in a grid, it is not a board.
_FEWEST_CARDS = 8


@dataclass(frozen=True)
class PhotoReading:
    """What was read in a picture, and which of it is doubtful."""

    #: The word in each place, in reading order, or None where none could be read.
    words: tuple[str | None, ...]
    #: The places of the words that a person should check.
    doubtful: tuple[int, ...]
    #: The key, if the picture is of a spymaster's screen or shows a key card.
    key: KeyReading | None = None
    #: The code of the language that the words were spelled in.
    language: str = ENGLISH


def read_photo(data: bytes, language: str | None = None) -> PhotoReading:
    """Read the board in a JPEG, PNG, WebP or HEIC picture, turned so that its words are upright.

    `language` is by default the one that the words are plainly in, or else English.
    """
    spoken = load_language(language)
    _require_latin(spoken)
    image = open_picture(data)
    if layout := _board(find_prints(image)):
        if language is None:
            clearest = (max(prints, key=lambda p: p.score) for prints in layout.cards.values())
            spoken = likely_language([each.text for each in clearest]) or spoken
        words, doubtful = spell_cards(layout, spoken)
        return PhotoReading(words, doubtful, _key_of(np.asarray(image), layout), spoken.code)
    if key := key_on_card(np.asarray(image)):
        return PhotoReading((None,) * SIDE**2, (), key, spoken.code)
    raise InvalidInputError(
        "No board could be read in this photo. Take it again from above, in good light, "
        "with all 25 cards in the frame. Only Latin letters can be read."
    )


def read_key_photo(data: bytes) -> KeyReading:
    """Read a key card as it lies in the upright picture, or the key on a spymaster's screen."""
    image = open_picture(data)
    if key := key_on_card(np.asarray(image)):
        return key
    if (layout := _board(find_prints(image))) and (key := key_on_screen(np.asarray(image), layout)):
        return key
    raise InvalidInputError(
        "No key card could be read in this photo. Take it again from the front, away from glare, "
        "with all 25 squares in the frame."
    )


def _require_latin(language: Language) -> None:
    """The reader would take other letters for the Latin ones that look like them."""
    script = unicodedata.name(language.deck[0][0]).split()[0]
    if script not in ("LATIN", "DIGIT"):
        raise InvalidInputError(
            f"The photo reader knows no {script.title()} letters, so it cannot read "
            f"{language.name} cards. Type or paste the words. A key card can still be photographed."
        )


def _key_of(picture: NDArray[Any], layout: Layout) -> KeyReading | None:
    """The key in the cards' own colours, or on a key card beside them, turned as they are."""
    left, right = layout.plane.pixels([2j, 4 + 2j])
    quarters = round(np.angle(right - left) / (np.pi / 2))
    upright = np.ascontiguousarray(np.rot90(picture, quarters))
    return key_on_screen(picture, layout) or key_on_card(upright)


def _board(prints: list[Print]) -> Layout | None:
    layout = arrange(prints)
    return layout if layout and layout.worth >= _FEWEST_CARDS else None
