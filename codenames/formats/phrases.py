"""Tell the cards apart in a row that has only spaces between them."""

import re
from collections.abc import Callable
from functools import cache

from codenames.board import MAX_CARDS
from codenames.errors import AmbiguousInputError, InvalidInputError
from codenames.formats.entries import unmark
from codenames.formats.known_words import is_known, is_phrase
from codenames.formats.lines import Line
from codenames.text import quoted

# JOAN OF ARC has three words, and STATUE OF LIBERTY ISLAND would have four.
_LONGEST_PHRASE = 4
_TOKEN = re.compile(r'("[^"]+"\S*|\[[^\]]+\]\S*|~~.+?~~|\S+)( ?\([^()]*\)\*?)?')
_FIX = "Put commas between the cards."

Split = tuple[str, ...]


def pieces(line: Line) -> list[str]:
    """What spaces part, keeping together whatever is in quotation marks or brackets."""
    wide = re.split(" {2,}", line.text)
    # A stray double space in a row of single spaces does not make columns.
    if len(wide) > 1 and all(" " not in cell or _is_phrase(cell) for cell in wide):
        return [cell.replace('"', "") for cell in wide]
    return [found[0].replace('"', "") for found in _TOKEN.finditer(line.text)]


def split_row(line: Line, width: int | None = None) -> list[str]:
    """The row's cards, joining known phrases until there are `width` of them."""
    if width == 1:
        return line.cells
    words = pieces(line)
    if len(words) > 2 * MAX_CARDS:
        raise InvalidInputError(f"{line.place} has {len(words):,} words. The limit is {MAX_CARDS}.")
    if width is None:
        return _without_a_width(words, line)
    if len(words) <= width:
        return words
    if len(wide := re.split(" {2,}", line.text)) == width:
        return wide
    splits = _splits(words, width, _is_phrase) or _splits(words, width, _is_one_word)
    if len(splits) == 1:
        return list(splits[0])
    if splits:
        one, other = (next((c for c in a if c not in b), a[0]) for a, b in (splits, splits[::-1]))
        doubt = f"{quoted(one)} or {quoted(other)} could be one card"
    else:
        doubt = "it is not clear which belong together"
    raise AmbiguousInputError(
        f"{line.place} has {len(words)} words for {width} cards, and {doubt}. {_FIX}"
    )


def _without_a_width(words: list[str], line: Line) -> list[str]:
    if len(words) <= _LONGEST_PHRASE and _is_phrase(" ".join(words)):
        return [" ".join(words)]
    for size in range(2, _LONGEST_PHRASE + 1):
        for start in range(len(words) - size + 1):
            if _is_phrase(phrase := " ".join(words[start : start + size])):
                raise AmbiguousInputError(
                    f"{line.place}: {quoted(phrase)} could be one card or {size}. {_FIX}"
                )
    return words


def _splits(words: list[str], width: int, joins: Callable[[str], bool]) -> list[Split]:
    """Up to two ways to make `width` cards of the words."""
    fits = cache(joins)

    @cache
    def ways(start: int, cards: int) -> list[Split]:
        if start == len(words) or not 0 < cards <= len(words) - start:
            return [()] if start == len(words) and not cards else []
        found: list[Split] = []
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            card = " ".join(words[start:end])
            if end == start + 1 or fits(card):
                found += [(card, *rest) for rest in ways(end, cards - 1)]
        return list(dict.fromkeys(found))[:2]

    return ways(0, width)


def _is_phrase(text: str) -> bool:
    return is_phrase(_bare(text))


def _is_one_word(text: str) -> bool:
    return is_known(_bare(text))


def _bare(text: str) -> str:
    return re.sub(r" ?\(.*|:\S+$", "", unmark(text)[0])
