"""Real words only. There are too few for every set, so a word may name the cards in one stretch.

Stretches are cut from the end of the table, and the earliest is clued first. Of 25 cards, the
first clue names ours among the first 13. Whatever is covered after that, the rest are still among
the last 12 that show, and the second clue names them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice

from codenames.board import Board, View
from codenames.card import Role
from codenames.codebook.book import Code, Codebook, describe, positions_of
from codenames.codebook.ranking import Positions, from_code, sets_up_to, to_code
from codenames.codebook.words import DICTIONARY, word_list
from codenames.errors import InvalidInputError
from codenames.text import quoted

#: The word list is three times as long, so every code has at least three spellings.
MOST_CODES = 16_500
# Stretches of 12 fit in that many codes for up to 37 cards, and stretches of 10 for up to 100.
_WIDE, _WIDE_UP_TO, _NARROW = 12, 37, 10
# How many sets of one size to offer, in case every spelling of the first is ruled out.
_ALTERNATIVES = 20


@dataclass(frozen=True)
class _Block:
    """The codes, from `first`, for each set of up to `most` cards in a stretch of the table."""

    stretch: range
    most: int
    first: int

    @property
    def end(self) -> int:
        return self.first + sets_up_to(self.most, len(self.stretch))

    def code(self, positions: Positions) -> int:
        within = tuple(map(self.stretch.index, positions))
        return self.first + to_code(within, len(self.stretch))

    def positions(self, code: int) -> Positions:
        return tuple(self.stretch[i] for i in from_code(code - self.first, len(self.stretch)))


_Choice = tuple[_Block, Positions]


class Dictionary(Codebook):
    name = "dictionary"

    def encode(
        self, board: Board, team: Role, cards: tuple[str, ...], count: int | None
    ) -> Iterator[Code]:
        visible = board.visible
        blocks = _blocks(len(visible))
        choices = _choices(blocks, positions_of(cards, board), count)
        if not choices:
            raise InvalidInputError(
                f"No real word names {count} of these cards: it can name {blocks[0].most} anywhere "
                f"among {len(visible)}. Ask for fewer, or use the syllables codebook."
            )
        for block, positions in choices:
            yield Code(
                tuple(visible[position] for position in positions),
                word_list(DICTIONARY).spellings(block.code(positions), blocks[-1].end),
                describe(positions, len(visible)),
            )

    def holds(self, word: str) -> bool:
        return word in word_list(DICTIONARY)

    def decode(self, view: View, word: str, count: int | None) -> tuple[str, ...]:
        visible = view.visible
        blocks = _blocks(len(visible))
        code = word_list(DICTIONARY).code(word, blocks[-1].end)
        positions = next(block for block in blocks if code < block.end).positions(code)
        if count and count != len(positions):
            raise InvalidInputError(
                f"With these {len(visible)} words showing, {quoted(word)} is a code for "
                f"{len(positions)} of them, not {count}. Check the words and the number."
            )
        return tuple(visible[position] for position in positions)


@cache
def _blocks(cards: int) -> tuple[_Block, ...]:
    """The whole table, for sets as large as there is room for, and then each stretch."""
    if sets_up_to(cards, cards) <= MOST_CODES:
        return (_Block(range(cards), cards, 0),)
    width = _WIDE if cards <= _WIDE_UP_TO else _NARROW
    # A lone card at the start joins the stretch after it.
    starts = [0, *reversed(range(cards - width, 1, -width))]
    stretches = list(map(range, starts, [*starts[1:], cards]))
    room = MOST_CODES - sum(sets_up_to(len(stretch), len(stretch)) for stretch in stretches)
    most = max(count for count in range(cards) if sets_up_to(count, cards) <= room)
    blocks = [_Block(range(cards), most, 0)]
    for stretch in stretches:
        blocks.append(_Block(stretch, len(stretch), blocks[-1].end))
    return tuple(blocks)


def _choices(blocks: tuple[_Block, ...], ours: Positions, count: int | None) -> list[_Choice]:
    """The sets that have a code: all ours in a block where that fits, and then fewer."""
    complete: list[_Choice] = []
    partial: list[_Choice] = []
    for block in blocks:
        inside = tuple(position for position in ours if position in block.stretch)
        for size in range(min(len(inside), block.most), 0, -1):
            if count in (None, size):
                sets = [(block, s) for s in islice(combinations(inside, size), _ALTERNATIVES)]
                (complete if size == len(inside) else partial).extend(sets)
    return complete + sorted(partial, key=lambda choice: -len(choice[1]))
