"""Read the 25 words of a board from a photo of the cards. It needs the `photo` extra."""

from collections.abc import Sequence
from dataclasses import dataclass

from codenames.association.model import load_model
from codenames.errors import InvalidInputError
from codenames.formats.photo.grid import SIDE, arrange
from codenames.formats.photo.text import Print, find_prints
from codenames.text import fold

# The reader's confidence in a cleanly printed word. Below it, a word that is alone needs a look.
_SURE = 0.95
# With fewer cards than this in a grid, it is not a board.
_FEWEST_CARDS = 8


@dataclass(frozen=True)
class PhotoReading:
    """The words that were read in a photo, and which of them are doubtful."""

    #: The word in each place, in reading order, or None where none could be read.
    words: tuple[str | None, ...]
    #: The places of the words that a person should check.
    doubtful: tuple[int, ...]


def read_photo(data: bytes) -> PhotoReading:
    """Read the board in a JPEG, PNG or WebP picture, turned so that its large words are upright."""
    cells = arrange(find_prints(data))
    if len(cells) < _FEWEST_CARDS:
        raise InvalidInputError(
            "No board could be read in this photo. Take it again from above, in good light, "
            "with all 25 cards in the frame."
        )
    # With a whole row or column missing, nothing says on which side it lay.
    adrift = max(cells) < SIDE * (SIDE - 1) or all(place % SIDE < SIDE - 1 for place in cells)
    words: list[str | None] = [None] * SIDE**2
    doubtful = []
    for place, prints in sorted(cells.items()):
        word, sure = _best_word(prints)
        if fold(word) not in map(fold, filter(None, words)):
            words[place] = word
            doubtful += [place] * (adrift or not sure)
    return PhotoReading(tuple(words), tuple(doubtful))


def _best_word(prints: Sequence[Print]) -> tuple[str, bool]:
    """A card's word from its one or two prints, and whether it is beyond doubt."""
    model = load_model()
    lexicon = model.lexicon
    known = [each for each in prints if model.knows(each.text)]
    best = max(known or prints, key=lambda each: each.score * each.height)
    agreed = sum(fold(each.text) == fold(best.text) for each in prints) > 1
    if not known:
        # Two prints that agree are a word that the lexicon lacks, not a misreading.
        near = [] if agreed or best.score >= _SURE else lexicon.near(best.text, 1)
        return near[0] if near else best.text, False
    row = lexicon.row(best.text)
    # The reader may drop the space in "ice cream".
    word = best.text if row is None or " " not in lexicon.words[row] else lexicon.words[row]
    return word, agreed or (best.score >= _SURE and len(known) == 1)
