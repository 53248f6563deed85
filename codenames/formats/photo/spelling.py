"""Choose each card's word from its prints, and say which choices are doubtful."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from codenames.association.model import load_model
from codenames.deal import default_deck
from codenames.formats.photo.grid import Layout
from codenames.formats.photo.plane import SIDE
from codenames.formats.photo.text import Print
from codenames.text import fold

# The reader's confidence in a cleanly printed word. Below it, a word that is alone needs a look.
_SURE = 0.95
# So few letters at the picture's edge may spell a word by chance, as SHE does of SHERLOCK.
_FRAGMENT = 4


def spell_cards(layout: Layout) -> tuple[tuple[str | None, ...], tuple[int, ...]]:
    """The word in each place, or None, and the places of the doubtful words."""
    words: list[str | None] = [None] * SIDE**2
    doubtful = set(layout.doubtful)
    places: dict[str, int] = {}
    for place, prints in sorted(layout.cards.items()):
        word, sure = _best_word(prints)
        first = places.setdefault(fold(word), place) if word else place
        # No board has a word twice, and either of the two may be the misreading.
        if first == place:
            words[place] = word
        if first != place or not sure:
            doubtful.add(first)
    return tuple(words), tuple(place for place in sorted(doubtful) if words[place])


def _best_word(prints: Sequence[Print]) -> tuple[str | None, bool]:
    """A card's word from its prints, and whether it is beyond doubt."""
    model = load_model()
    whole = [each for each in prints if not each.cut]
    usable = whole or [each for each in prints if len(each.text) > _FRAGMENT]
    known = [each for each in usable if model.knows(each.text)]
    if not known and not whole:
        return None, False
    best = max(known or whole, key=lambda each: each.score * each.height)
    agreed = Counter(fold(each.text) for each in whole)[fold(best.text)] > 1
    if not known:
        # Two prints that agree are a word that the lexicon lacks, not a misreading.
        return best.text if agreed else _respelled(best), False
    lexicon = model.lexicon
    row = lexicon.row(best.text)
    # The reader may drop the space in "ice cream".
    word = best.text if row is None or " " not in lexicon.words[row] else lexicon.words[row]
    # A phrase that is known only word by word may be two cards' words, or a line of other text.
    plain = row is not None and not best.cut
    return word, agreed or (plain and best.score >= _SURE and len(known) == 1)


def _respelled(misread: Print) -> str:
    """The nearest known word. A clear print gets only one slip.

    Of equals it takes a usual card, and then the longest, since the reader tends to drop letters.
    """
    near = load_model().lexicon.near(misread.text, 30, slips=1 if misread.score >= _SURE else 2)
    deck = set(default_deck())
    return min(
        near,
        key=lambda word: (OSA.distance(word, misread.text), word not in deck, -len(word)),
        default=misread.text,
    )
