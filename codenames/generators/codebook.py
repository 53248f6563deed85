"""The clue is a code for positions. The rules forbid that: it is a demonstration and a control."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from codenames.clue import Link, LinkKind, Suggestion
from codenames.codebook.books import (
    CODEBOOKS,
    codebook_signature,
    open_codebooks,
    require_positions,
)
from codenames.codebook.key_cards import KeyCards
from codenames.codebook.syllables import Syllables
from codenames.generators import ClueRequest, Generator
from codenames.language import load_language
from codenames.lexicon.offensive import is_offensive, sounds_offensive
from codenames.player import About
from codenames.text import tokens

RULES_NOTE = (
    "The official rules forbid clues about position. This generator is a demonstration, and the "
    "control in a study. To read its clue, run: codenames decode"
)
# Nobody hears a card of one or two letters inside another word.
_SHORTEST_ECHO = 3


class CodebookGenerator(Generator):
    """It reads no card's meaning, so the cards need not be words that any model knows."""

    about = About(
        "A code for the cards' positions. The official rules forbid such clues.",
        {"codebook": CODEBOOKS},
    )
    built_from = frozenset({"codebook"})

    def __init__(self, codebook: str | None = None, key_cards: str | Path | None = None) -> None:
        self._name = codebook or (Syllables.name if key_cards is None else KeyCards.name)
        self._books = open_codebooks(self._name, key_cards)

    @property
    def signature(self) -> str:
        return codebook_signature(self._name, self._books)

    def propose(self, request: ClueRequest) -> Iterator[Suggestion]:
        """The spellings of the best code that has an allowed one."""
        board, number = request.board, request.number
        require_positions(board)
        ours = board.remaining(request.team)
        cards = tuple(word for word in ours if word in (request.targets or ours))
        count = len(cards) if request.targets else number if isinstance(number, int) else None
        offends = sounds_offensive if self._name == Syllables.name else is_offensive
        language = load_language(board.language)
        for code in self._books[0].encode(board, request.team, cards, count or None):
            found = False
            for word in _echoes_last(code.spellings, board.visible):
                suggestion = Suggestion(
                    word,
                    len(code.cards) if number is None else number,
                    code.cards,
                    code.reason,
                    chances=(1.0,) * len(code.cards),
                    expected_cards=float(len(code.cards)),
                    assassin_chance=0.0,
                    notes=(RULES_NOTE,),
                    links=tuple(Link(card, LinkKind.CODE, "its position") for card in code.cards),
                )
                if not (offends(word) or language.is_offensive(word)) and request.accepts(
                    suggestion
                ):
                    found = True
                    yield suggestion
            if found:
                return


def _echoes_last(spellings: Iterable[str], visible: Iterable[str]) -> Iterator[str]:
    """A word that holds a card's letters may be legal, but it starts an argument at the table."""
    parts = [part for card in visible for part in tokens(card) if len(part) >= _SHORTEST_ECHO]
    echoes = []
    for word in spellings:
        if any(part in word or word in part for part in parts):
            echoes.append(word)
        else:
            yield word
    yield from echoes
