"""How words are compared, and how words and chances are shown."""

import unicodedata
from collections.abc import Sequence

# A sum of probabilities that misses 0 or 1 by less than this is a certainty.
_ROUNDING_ERROR = 1e-9


def fold(word: str) -> str:
    """Reduce a word to the key that its spellings share: "St. Patrick" gives "stpatrick"."""
    if word.isascii() and word.isalnum():
        return word.lower()
    plain = unicodedata.normalize("NFKD", word).casefold()
    return "".join(char for char in plain if char.isalnum()) or word.strip()


def spelling(word: str) -> str:
    """As `fold`, but it keeps the signs that make another word: C, C++ and C# are three."""
    key, text = fold(word), word.strip()
    return key + text[len(text.rstrip("+#")) :] if key != text else key


def card_key(word: str) -> str:
    """As `spelling`, but it keeps accents too: cards with different keys are different cards."""
    if word.isascii():
        return spelling(word)
    text = unicodedata.normalize("NFKD", word).casefold().strip()
    kept = "".join(char for char in text if char.isalnum() or unicodedata.combining(char))
    return kept + text[len(text.rstrip("+#")) :] if kept else word.strip()


def accented_key(word: str) -> str:
    """As `card_key`, with each accent joined to its letter: the key in other languages."""
    if word.isalpha() and unicodedata.is_normalized("NFKC", word):
        return word.casefold()
    return unicodedata.normalize("NFC", card_key(word))


def find_card(word: str, cards: Sequence[str]) -> int | None:
    """Find a card's place. Its accents and signs may be left out if only one card then fits."""
    plain = fold(word)
    places = [place for place, card in enumerate(cards) if fold(card) == plain]
    if len(places) > 1:
        places = [place for place in places if card_key(cards[place]) == card_key(word)]
    return places[0] if places else None


def listed_words(text: str) -> list[str]:
    """Split "giant, ice cream" at its commas."""
    return [word for part in text.split(",") if (word := part.strip())]


def tokens(phrase: str) -> list[str]:
    """Split a phrase into folded words at spaces, hyphens and other marks."""
    plain = unicodedata.normalize("NFKD", phrase).casefold().replace("\u2019", "'")
    plain = "".join(char for char in plain if not unicodedata.combining(char))
    plain = f"{plain} ".replace("'s ", " ").replace("'", "")
    return "".join(char if char.isalnum() else " " for char in plain).split()


def printable(text: str) -> str:
    """Spell out control characters, so that the text cannot drive a terminal."""
    return "".join(
        char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in text
    )


def quoted(value: object, limit: int = 60) -> str:
    """Format a user's value for an error message: in quotes, on one line and short."""
    text = str(value)
    return repr(text if len(text) <= limit else f"{text[:limit]}…")


def counted(count: int, thing: str) -> str:
    """A count with its noun, as in "1 turn" or "3 guesses"."""
    return f"{count:,} {thing}" + ("" if count == 1 else "es" if thing.endswith("s") else "s")


def percent(chance: float | None, decimals: int = 0) -> str:
    """Format a chance as "37%", or None as a dash. Only a certainty is rounded to 0% or 100%."""
    if chance is None:
        return "–"
    step = 10 ** -(2 + decimals)
    if _ROUNDING_ERROR < chance < step:
        return f"<{step:.{decimals}%}"
    if _ROUNDING_ERROR < 1 - chance < step:
        return f">{1 - step:.{decimals}%}"
    return f"{round(100 * chance, decimals):g}%"
