"""A language's dictionary forms and their inflections, from wordfreq and simplemma."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import log10
from typing import Self

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from wordfreq import get_frequency_dict

#: The frequency given to a word that is too rare for wordfreq's list.
RARE_ZIPF = 2.5
_FEWEST_WORDS, _MOST_WORDS = 15_000, 20_000


@dataclass(frozen=True)
class Vocabulary:
    #: Each dictionary form as it is written, the commonest first, with its forms' summed frequency.
    zipf: dict[str, float]
    #: Every casefolded form, with the dictionary forms that it may belong to.
    lemmas: dict[str, tuple[str, ...]]
    #: The casefolded forms that are in use, the commonest first.
    used_forms: list[str]
    #: Likewise those that the dictionary lacks, which are mostly names and loans.
    strays: list[str]

    @classmethod
    def of(cls, code: str, *, capital_nouns: bool) -> Self:
        """The commonest words. A short list is filled up with the dictionary's shortest."""
        lemmas: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for form, lemma in DefaultDictionaryFactory().get_dictionary(code).items():
            if form.replace("-", "").isalpha() and lemma not in lemmas[form.casefold()]:
                lemmas[form.casefold()] += (lemma,)
        spellings = {lemma for each in lemmas.values() for lemma in each if not lemma.isupper()}
        # Of Essen and essen, or Kot and kot, the one that a card would be comes last, and stays.
        written = {word.casefold(): word for word in sorted(spellings, reverse=capital_nouns)}
        frequencies = get_frequency_dict(code)
        counts: Counter[str] = Counter()
        for form, frequency in frequencies.items():
            owners = [form] if form in written else [x.casefold() for x in lemmas.get(form, ())]
            for owner in owners:
                if owner in written and len(owner) > 1:
                    counts[owner] += round(frequency * 1e9 / len(owners))
        zipf = {written[key]: log10(count) for key, count in counts.most_common(_MOST_WORDS)}
        rest = (
            w for key, w in written.items() if key not in counts and w.isalpha() and w.islower()
        )
        shortest = sorted(rest, key=lambda word: (len(word) < 3, len(word)))
        zipf |= dict.fromkeys(shortest[: max(_FEWEST_WORDS - len(zipf), 0)], RARE_ZIPF)
        strays = [x for x in frequencies if x not in lemmas and x.isalpha() and len(x) > 3]
        return cls(zipf, dict(lemmas), [form for form in frequencies if form in lemmas], strays)
