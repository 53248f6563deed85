"""Board files and decks: text in, boards out, and back."""

from codenames.formats.boards import parse_board, parse_words, read_board, read_sides, read_words
from codenames.formats.decks import parse_deck, read_deck
from codenames.formats.writing import Form, format_board, format_sides

__all__ = [
    "Form",
    "format_board",
    "format_sides",
    "parse_board",
    "parse_deck",
    "parse_words",
    "read_board",
    "read_deck",
    "read_sides",
    "read_words",
]
