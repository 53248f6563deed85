"""Choose a codebook by name, or by the clue."""

from collections.abc import Sequence
from pathlib import Path

from codenames.board import Board, View
from codenames.clue import Number
from codenames.codebook.book import Codebook
from codenames.codebook.dictionary import Dictionary
from codenames.codebook.key_cards import KeyCards
from codenames.codebook.syllables import Syllables
from codenames.codebook.words import VERSION
from codenames.errors import InvalidInputError
from codenames.signature import signature
from codenames.text import fold, quoted

CODEBOOKS = (Syllables.name, Dictionary.name, KeyCards.name)


def open_codebooks(name: str | None, key_cards: str | Path | None) -> list[Codebook]:
    """The named codebook and any that it falls back on. With no name, all three."""
    if name is not None and name not in CODEBOOKS:
        raise InvalidInputError(f"There is no codebook {quoted(name)}. Use {', '.join(CODEBOOKS)}.")
    if name is None:
        return [Syllables(), Dictionary(), KeyCards(key_cards)]
    if name == KeyCards.name:
        return [KeyCards(key_cards), Dictionary()]
    if key_cards is not None:
        raise InvalidInputError(f"The {name} codebook has no key cards. Use key-cards with them.")
    return [Syllables() if name == Syllables.name else Dictionary()]


def codebook_signature(name: str | None, books: Sequence[Codebook]) -> str:
    deck = next((book.digest for book in books if isinstance(book, KeyCards)), None)
    return signature("codebook", codebook=name or "any", key_cards=deck, codes=VERSION)


def require_positions(table: Board | View) -> None:
    if not table.has_positions:
        raise InvalidInputError(
            "This board was read from lists of roles, so its cards have no positions for a code "
            "to name. Give it as a grid, or one card a row in the order of the table."
        )


def decode(
    books: Sequence[Codebook], view: View, clue: str, number: Number | None = None
) -> tuple[str, tuple[str, ...]]:
    """The name of the codebook that the clue is from, and the cards that it names."""
    require_positions(view)
    if not view.visible:
        raise InvalidInputError("Every card is covered, so there is nothing to decode.")
    word = fold(clue)
    for book in books:
        if book.holds(word):
            return book.name, book.decode(view, word, number if isinstance(number, int) else None)
    names = " or ".join(book.name for book in books)
    raise InvalidInputError(
        f"{quoted(clue)} is not a word of the {names} codebook. Check its spelling."
    )
