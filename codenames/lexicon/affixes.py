"""English spelling rules for taking an affix off. They propose stems and know no words."""

import re
from collections.abc import Iterable, Iterator

INFLECTIONS = ("s", "es", "ed", "ing")
#: Affixes that speakers still put on new words, so that a match is seldom an accident.
LIVING_SUFFIXES = (
    *("ness", "less", "ful", "like", "ish", "ly", "hood", "ship", "dom", "wise", "ward", "wards"),
    *("able", "ment", "ism", "ist", "ize", "ise", "ify", "esque", "some", "ress"),
)
#: These also end many words by accident: hammer, party, forest.
SHORT_SUFFIXES = ("er", "est", "y", "ie", "ey", "ess", "ery", "ic", "al", "an", "ian", "age", "let")
PREFIXES = ("un", "re", "non", "pre", "mis", "dis", "de", "anti", "semi", "ex", "co")

# A last consonant after one short vowel doubles, so "caring" cannot come from "car".
_MUST_DOUBLE = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")
_SHORTEST_STEM = 2


def without_suffix(word: str, suffix: str) -> Iterator[str]:
    """The spellings that could give `word` with this suffix: "icy" gives "ice" among others."""
    stem = word.removesuffix(suffix)
    if stem == word or len(stem) < _SHORTEST_STEM or (suffix == "s" and stem.endswith("s")):
        return
    if stem.endswith("i") and suffix != "s":
        yield f"{stem[:-1]}y"
    if suffix == "es":
        if stem.endswith(("s", "x", "z", "ch", "sh", "o")):
            yield stem
    elif suffix == "ress":
        yield from (f"{stem}or", f"{stem}er")
    elif suffix[0] not in "aeiouy":
        yield stem
    else:
        if not _MUST_DOUBLE.fullmatch(stem):
            yield stem
        yield f"{stem}e"
        if stem[-1] == stem[-2] or stem.endswith("ick"):
            yield stem[:-1]


def stems(word: str, suffixes: Iterable[str], prefixes: Iterable[str] = ()) -> Iterator[str]:
    """What is left with any one of these affixes taken off."""
    for suffix in suffixes:
        if word.endswith(suffix):
            yield from without_suffix(word, suffix)
    for prefix in prefixes:
        if word.startswith(prefix) and len(word) - len(prefix) > _SHORTEST_STEM:
            yield word[len(prefix) :]
