"""Choose each card's word from its prints, and say which choices are doubtful."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from codenames.formats.photo.grid import Layout
from codenames.formats.photo.plane import SIDE
from codenames.formats.photo.text import Print
from codenames.language import ENGLISH, Language
from codenames.text import fold

# The reader's confidence in a cleanly printed word. Below it, a word that is alone needs a look.
_SURE = 0.95
# So few letters at the picture's edge may spell a word by chance, as SHE does of SHERLOCK.
_FRAGMENT = 4


def spell_cards(
    layout: Layout, language: Language
) -> tuple[tuple[str | None, ...], tuple[int, ...]]:
    """The word in each place, or None, and the places of the doubtful words."""
    words: list[str | None] = [None] * SIDE**2
    doubtful = set(layout.doubtful)
    places: dict[str, int] = {}
    for place, prints in sorted(layout.cards.items()):
        word, sure = _best_word(prints, language)
        first = places.setdefault(language.families.key(word), place) if word else place
        # No board has a word twice, and either of the two may be the misreading.
        if first == place:
            words[place] = word
        if first != place or not sure:
            doubtful.add(first)
    return tuple(words), tuple(place for place in sorted(doubtful) if words[place])


def _best_word(prints: Sequence[Print], language: Language) -> tuple[str | None, bool]:
    """A card's word from its prints, and whether it is beyond doubt."""
    lexicon, key = language.lexicon, language.families.key
    whole = [each for each in prints if not each.cut]
    usable = whole or [each for each in prints if len(each.text) > _FRAGMENT]
    known = [each for each in usable if lexicon.resolve(each.text)]
    if not known and not whole:
        return None, False
    listed = [each for each in known if lexicon.row(each.text) is not None]
    # Elsewhere a misreading often passes for a compound or an inflection.
    likeliest = known if language.code == ENGLISH else listed or known
    best = max(likeliest or whole, key=lambda each: each.score * each.height)
    agreed = Counter(key(each.text) for each in whole)[key(best.text)] > 1
    row = lexicon.row(best.text)
    twins = [] if language.code == ENGLISH else _with_other_accents(best.text, language)
    if row is None and twins:
        return twins[0], False
    if not known:
        # Two prints that agree are a word that the lexicon lacks, not a misreading.
        return best.text if agreed else _respelled(best, language), False
    if row is None:
        # A phrase that is known only word by word may be two cards' words, or a line of other text.
        return best.text, agreed
    # The reader may drop the space in "ice cream", and a print has no capitals of its own.
    entry = lexicon.words[row]
    word = entry if " " in entry or language.code != ENGLISH else best.text
    clear = not best.cut and best.score >= _SURE and len(known) == 1
    # An accent is easily lost from both prints, or taken for another, as ő is for ö.
    return word, (agreed or clear) and not twins


def _with_other_accents(text: str, language: Language) -> list[str]:
    """The words that differ from this one only in their accents, as schön does from schon."""
    key, near = language.families.key, language.lexicon.near(text, 30)
    return [word for word in near if fold(word) == fold(text) and key(word) != key(text)]


def _respelled(misread: Print, language: Language) -> str:
    """The nearest known word. A clear print gets only one slip.

    Of equals it takes a usual card, and then the longest, since the reader tends to drop letters.
    """
    near = language.lexicon.near(misread.text, 30, slips=1 if misread.score >= _SURE else 2)
    deck = set(language.deck)
    return min(
        near,
        key=lambda word: (OSA.distance(word.lower(), misread.text), word not in deck, -len(word)),
        default=misread.text,
    )
