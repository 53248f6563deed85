"""Spelling and word families in a language other than English.

A pack's table is as the English one, but keeps accents. A line such as `hauser >häuser` says which
word is meant when they are left out.
"""

import gzip
import json
import re
import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from codenames.lexicon.families import CACHED_WORDS, Derivation, Derivations, Families, Table
from codenames.text import accented_key, fold

_SHORTEST_STEM = 3
# Three letters are a part of a compound less often than they are there by chance.
_SHORTEST_PART, _LONGEST_ANALYSED = 4, 60
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Morphology:
    """How a language makes words. It proposes sources, of which only the known ones count."""

    #: Each inflected ending, with the endings of the dictionary forms that it may replace.
    endings: Mapping[str, Sequence[str]]
    #: The `suffixes`, `stem_endings`, `stem_changes`, `prefixes` and `joints` of language.toml.
    rules: Mapping[str, Any]

    def inflected(self, word: str, known: Container[str]) -> list[str]:
        """The words that this one would inflect, by the shortest ending that gives any."""
        return next(filter(None, self.by_each_ending(word, known)), [])

    def by_each_ending(self, word: str, known: Container[str]) -> Iterator[list[str]]:
        """Those words for each length of ending, the shortest first."""
        for cut in range(len(word), _SHORTEST_STEM - 1, -1):
            bases = (word[:cut] + ending for ending in self.endings.get(word[cut:], ()))
            yield [base for base in bases if base in known and base != word]

    def inflected_with_change(self, word: str, known: Container[str]) -> list[str]:
        """The words that would give this one with an ending and a changed stem: víz gives vizet."""
        cuts = range(_SHORTEST_STEM, len(word))
        stems = (word[:cut] for cut in cuts if "" in self.endings.get(word[cut:], ()))
        return [base for stem in stems for base in self._changed(stem)[1:] if base in known]

    def derived(self, word: str, known: Container[str]) -> list[str]:
        """The words that would give this one with an affix, as Haus gives Häuschen."""
        bases = [word.removeprefix(x) for x in self.rules["prefixes"] if word.startswith(x)]
        for whole in (word, *bases):
            stems = (whole.removesuffix(x) for x in self.rules["suffixes"] if whole.endswith(x))
            bases += [base for stem in stems if len(stem) > 1 for base in self._completed(stem)]
        found = (base for base in bases if len(base) >= _SHORTEST_STEM and base != word)
        return [base for base in dict.fromkeys(found) if base in known]

    def splits(self, word: str, known: Container[str], shortest: int) -> Iterator[tuple[str, str]]:
        """The pairs of words that would make this one as a compound, the longest last first."""
        for cut in range(shortest, len(word) - shortest + 1):
            head, tail = word[:cut], word[cut:]
            for last in [tail] if tail in known else self.inflected(tail, known)[:1]:
                stems = [head[: cut - len(j)] for j in self.rules["joints"] if head.endswith(j)]
                firsts = [*stems, *(base for stem in stems for base in self._completed(stem))]
                if first := next((x for x in firsts if len(x) >= shortest and x in known), None):
                    yield first, last

    def _completed(self, stem: str) -> Iterator[str]:
        return (x + ending for x in self._changed(stem) for ending in self.rules["stem_endings"])

    def _changed(self, stem: str) -> list[str]:
        """The stem, and then each change of it."""
        changes = self.rules["stem_changes"]
        return [*dict.fromkeys((stem, *(re.sub(old, new, stem) for old, new in changes)))]


class PackFamilies(Families):
    """Words that differ by an accent are different words."""

    def __init__(self, folder: Path, settings: Mapping[str, Any]) -> None:
        super().__init__()
        self._folder, self._settings = folder, settings
        self.linking_words = frozenset(settings["linking_words"])
        self.key = lru_cache(CACHED_WORDS)(self._key)

    def tokens(self, phrase: str) -> list[str]:
        return [self.key(word) for word in _WORD.findall(unicodedata.normalize("NFC", phrase))]

    def is_one_word(self, hyphenated: str) -> bool:
        return self.is_listed(hyphenated)

    def _key(self, word: str) -> str:
        key = accented_key(word)
        for spelled in (key, fold(key)):
            match self._table.links(spelled):
                case [(Derivation.SPELLING, meant)] if _marks(key) <= _marks(meant):
                    return meant
                case None:
                    continue
            break
        return key

    @cached_property
    def _table(self) -> Table:
        return Table(gzip.decompress((self._folder / "families.txt.gz").read_bytes()).decode())

    @cached_property
    def _morphology(self) -> Morphology:
        endings = json.loads((self._folder / "endings.json").read_text("utf-8"))
        return Morphology(endings, self._settings)

    def _guess(self, word: str) -> Derivations:
        if len(word) > _LONGEST_ANALYSED:
            return ()
        rules, known = self._morphology, _DictionaryForms(self._table)
        if bases := rules.inflected(word, known) + rules.inflected_with_change(word, known):
            return tuple((Derivation.FORM, base) for base in bases)
        if roots := rules.derived(word, known):
            return tuple((Derivation.ROOT, root) for root in roots)
        for shortest in (_SHORTEST_PART, _SHORTEST_STEM):
            if parts := next(rules.splits(word, known, shortest), None):
                return tuple((Derivation.PART, part) for part in parts)
        return ()


@dataclass(frozen=True)
class _DictionaryForms:
    table: Table

    def __contains__(self, word: object) -> bool:
        links = self.table.links(str(word))
        return links is not None and not any(
            kind in (Derivation.FORM, Derivation.SPELLING) for kind, _ in links
        )


def _marks(word: str) -> set[str]:
    return {char for char in unicodedata.normalize("NFKD", word) if not char.isascii()}
