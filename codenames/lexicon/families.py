"""Word families: which words are forms of one another, and what compounds are made of.

`data/families/families.txt` has one word a line, sorted, with its links: `teeth =tooth`,
`icy <ice`, `snowman +snow +man`. A word alone on its line (`carpet`) is made of nothing else.
A word with no line is taken apart by spelling rules.
"""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterator
from enum import StrEnum
from functools import cached_property, lru_cache

from codenames.datafiles import data_path
from codenames.lexicon.affixes import INFLECTIONS, LIVING_SUFFIXES, PREFIXES, SHORT_SUFFIXES, stems
from codenames.text import fold, tokens

#: Room for every clue word and the cards of many games.
CACHED_WORDS = 1 << 15
# Nearly any two letters spell some word, so only these may be a part of an unlisted compound.
_TWO_LETTER_PARTS = frozenset({"up", "in", "on", "of", "to", "go", "ox", "st"})
# A word this long at either end of an unlisted word is unlikely to be there by chance.
_TELLING_LENGTH = 4
# No real word is longer, and the search for parts grows with the cube of the length.
_LONGEST_ANALYSED = 60


class Derivation(StrEnum):
    """How a word comes from another. The values mark the links in the file."""

    #: An inflection or another spelling: teeth, theatre.
    FORM = "="
    #: A form that is also a word of its own. "Rose" is a form of "rise", but "rosy" is not.
    HOMOGRAPH = "~"
    #: A derivation: icy, theft.
    ROOT = "<"
    #: A part of a compound.
    PART = "+"
    #: In a pack: the word that is meant when its accents are left out.
    SPELLING = ">"


Derivations = tuple[tuple[Derivation, str], ...]


class Table:
    """The file's lines, searched by bisection so that loading parses nothing."""

    def __init__(self, text: str) -> None:
        self._lines = text.splitlines()

    def _fields(self, word: str) -> list[str] | None:
        index = bisect_left(self._lines, word)
        fields = self._lines[index].split() if index < len(self._lines) else [None]
        return fields[1:] if fields[0] == word else None

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._fields(word) is not None

    def links(self, word: str) -> Derivations | None:
        """The word's links, or None if it has no line."""
        fields = self._fields(word)
        return None if fields is None else tuple((Derivation(x[0]), x[1:]) for x in fields)


def regular_bases(word: str, known: Container[str]) -> Derivations:
    """The known words that this one would be a regular inflection of."""
    return tuple((Derivation.FORM, stem) for stem in stems(word, INFLECTIONS) if stem in known)


def guess_links(word: str, known: Container[str]) -> Derivations:
    """Take apart a word that is not listed. Unsure, it finds too much rather than too little."""
    if len(word) > _LONGEST_ANALYSED:
        return ()
    if bases := regular_bases(word, known):
        return bases

    def is_word(piece: str) -> bool:
        if len(piece) <= 2:
            return piece in _TWO_LETTER_PARTS
        return piece in known or bool(regular_bases(piece, known))

    derived = stems(word, (*LIVING_SUFFIXES, *SHORT_SUFFIXES), PREFIXES)
    found = [(Derivation.ROOT, stem) for stem in derived if is_word(stem)]
    heads = [word[:cut] for cut in range(2, len(word) - 1) if is_word(word[:cut])]
    tails = [word[cut:] for cut in range(2, len(word) - 1) if is_word(word[cut:])]
    middles = [
        (head, word[len(head) : -len(tail)], tail)
        for head in heads
        for tail in tails
        if len(head) + len(tail) <= len(word)
    ]
    parts = [part for head, middle, tail in middles if not middle for part in (head, tail)]
    if not found and not parts:
        parts = [part for split in middles if is_word(split[1]) for part in split]
        parts += [part for part in (*heads[-1:], *tails[:1]) if len(part) >= _TELLING_LENGTH]
        found = [(Derivation.FORM, stem) for stem in stems(word, ("s",))]
    return (*found, *((Derivation.PART, part) for part in dict.fromkeys(parts)))


class Families:
    """English's word families. Every word that it gives is a `key`."""

    #: A phrase is not built on these: JOAN OF ARC forbids "of" itself, but not "thereof".
    linking_words = frozenset(("an", "and", "at", "de", "for", "in", "of", "on", "the", "to"))

    def __init__(self) -> None:
        #: What the spellings of one word share.
        self.key: Callable[[str], str] = fold
        self.base_forms = lru_cache(CACHED_WORDS)(self._base_forms)
        self.roots = lru_cache(CACHED_WORDS)(self._roots)
        self.pieces = lru_cache(CACHED_WORDS)(self._pieces)

    def tokens(self, phrase: str) -> list[str]:
        """The keys of a phrase's words."""
        return tokens(phrase)

    def is_one_word(self, hyphenated: str) -> bool:
        """Whether the language counts this as one word, as French does arc-en-ciel."""
        return False

    def is_listed(self, word: str) -> bool:
        """Whether the word has a line, so that nothing about it is guessed."""
        return self.key(word) in self._table

    def same_family(self, first: str, second: str) -> bool:
        """Whether two words are forms of one another. A compound is not a form of its parts."""
        return not self.roots(first).isdisjoint(self.roots(second))

    def sources(self, word: str) -> list[str]:
        """What the word is directly made from: a compound's parts, or else its first root."""
        links = self._links(self.key(word))
        parts = [other for kind, other in links if kind is Derivation.PART]
        return parts or [other for _, other in links[:1]]

    def _base_forms(self, word: str) -> tuple[str, ...]:
        """The words that this one inflects or respells: "teeth" gives "tooth"."""
        return tuple(self._reach(self.key(word), {Derivation.FORM}))

    def _roots(self, word: str) -> frozenset[str]:
        """The word and all that it is a form of: "teachers" gives "teacher" and "teach" too."""
        key = self.key(word)
        return frozenset((key, *self._reach(key, {Derivation.FORM, Derivation.ROOT})))

    def _pieces(self, word: str) -> tuple[str, ...]:
        """The word, its roots, and the parts of a compound with their roots, the nearest first."""
        key = self.key(word)
        return (key, *self._reach(key, set(Derivation)))

    def _reach(self, word: str, kinds: Container[Derivation]) -> Iterator[str]:
        """The words that these kinds of link lead to, the nearest first."""
        queue, seen = [word], {word}
        for current in queue:
            for kind, target in self._links(current):
                followed = current == word if kind is Derivation.HOMOGRAPH else kind in kinds
                if followed and target not in seen:
                    seen.add(target)
                    queue.append(target)
                    yield target

    def _links(self, word: str) -> Derivations:
        listed = self._table.links(word)
        return self._guess(word) if listed is None else listed

    def _guess(self, word: str) -> Derivations:
        return guess_links(word, self._table)

    @cached_property
    def _table(self) -> Table:
        return Table(data_path("families", "families.txt").read_text("utf-8"))


ENGLISH_FAMILIES = Families()
base_forms, roots = ENGLISH_FAMILIES.base_forms, ENGLISH_FAMILIES.roots
pieces, same_family = ENGLISH_FAMILIES.pieces, ENGLISH_FAMILIES.same_family
