"""Find the words that a word inflects, respells or derives from."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Indel, Levenshtein, Prefix

from codenames.lexicon.affixes import (
    INFLECTIONS,
    LIVING_SUFFIXES,
    PREFIXES,
    SHORT_SUFFIXES,
    stems,
)

from .word_facts import WordFacts

# Cosines of centred spaCy vectors. Unrelated common words lie near 0.2 (hammer and ham), and
# a derivation mostly above 0.5 (golden and gold).
LOOSE, FAIR, CLOSE, VERY_CLOSE = 0.2, 0.33, 0.45, 0.56
# The longer a stem, the less often it is there by accident.
BY_STEM_LENGTH = {3: 0.55, 4: 0.42, 5: 0.3}
# What one more piece of evidence is worth as a cosine, such as the base in the word's definition.
EVIDENCE = 0.2
# A word seldom comes from a short one that is this much rarer (Zipf).
RARER_BY = 2.0
# How much less a rare word needs.
RARITY = 0.3

SURE_SUFFIXES = ("less", "ful", "like")
LATIN_ENDINGS = ("e", "y", "a", "o", "us", "um", "is")

LEARNED_SUFFIXES = (
    *("or", "ar", "ee", "eer", "ier", "ster", "ette", "ling", "ry", "ary", "ory", "ity", "ty"),
    *("ion", "ation", "ition", "ive", "ative", "ous", "ious", "ial", "ual", "ical", "ance", "ence"),
    *("ant", "ent", "ate", "ure", "en", "n", "th", "ese", "i", "ine", "oid", "ology", "cy", "ible"),
    *("ing", "ed", "s", "ily", "ally", "man", "land", "aire", "ean"),
)
LEARNED_PREFIXES = (
    *("in", "im", "il", "ir", "en", "em", "be", "a", "bi", "tri", "uni", "inter", "trans", "multi"),
    *("mid", "mono", "poly", "hyper", "pro", "tele", "bio", "geo", "eco", "epi", "e", "i"),
)
# British spellings, and what the American one has in their place.
RESPELLINGS = (
    *(("our", "or"), ("re(s?)$", r"er\1"), ("([iy])s(?=[eai])", r"\1z"), ("ll", "l")),
    *(("[ao]e", "e"), ("ence", "ense"), ("ogue", "og"), ("mme", "m"), ("oul", "ol")),
    ("ellery", "elry"),
)


def inflection_bases(word: str, facts: WordFacts) -> set[str]:
    """The words that this one inflects. "Number" is not "more numb", nor "James" many jams."""
    headword = "n" in facts.classes.get(word, ())
    if listed := facts.inflected.get(word):
        if headword and word.endswith(("er", "est")):
            return {base for base in listed if _agrees(word, base, facts, FAIR)}
        return set(listed)
    found = {stem for stem in stems(word, INFLECTIONS) if stem in facts.zipf}
    found = {stem for stem in found if len(stem) > 2 or word not in facts.classes}
    if word in facts.classes or word not in facts.ordinary:
        return {base for base in found if _agrees(word, base, facts, CLOSE, unknown=True)}
    return found & facts.ordinary or found


def other_spellings(word: str, facts: WordFacts) -> set[str]:
    """The spellings that this one gives way to, so that all of them meet in one."""
    synonyms = facts.synonyms.get(word, set())
    found = set()
    for british, american in RESPELLINGS:
        other = re.sub(british, american, word)
        attested = other in synonyms or {word, other} <= facts.regional
        if attested and other != word and other in facts.zipf:
            found.add(other)
    for other in synonyms:
        if other in facts.zipf and {word, other} & facts.regional and other[0] == word[0]:
            commoner = (facts.zipf[other], other) > (facts.zipf[word], word)
            if commoner and Levenshtein.distance(word, other) <= 1 + (len(word) > 5):
                found.add(other)
    return found


def derivation_roots(word: str, facts: WordFacts) -> set[str]:
    """The words that this one is made from, by WordNet's word or by an affix that fits in sense."""
    return {*_wordnet_roots(word, facts), *_affix_roots(word, facts)}


def lookalike_roots(word: str, facts: WordFacts) -> set[str]:
    """Shorter words that start alike and mean nearly the same: "science" for "scientific"."""
    clipped = {word[:cut] for cut in range(3, len(word) - 1)}
    clipped |= {stem + end for stem in clipped if len(stem) > 3 for end in LATIN_ENDINGS}
    defining = {
        other
        for other in facts.glosses.get(word, ())
        if Prefix.similarity(word, other) >= max(5, len(other) - 2)
    }
    return {
        other
        for other in clipped | defining
        if other in facts.classes and _precedes(other, word)
        if _agrees(word, other, facts, VERY_CLOSE)
    }


def _wordnet_roots(word: str, facts: WordFacts) -> Iterator[str]:
    for other in facts.relatives.get(word, ()):
        if _precedes(other, word) and _share_a_root(word, other):
            main = other in facts.main_relatives.get(word, ())
            if main or _agrees(word, other, facts, LOOSE, unknown=True):
                yield other


def _affix_roots(word: str, facts: WordFacts) -> Iterator[str]:
    needs = dict.fromkeys(stems(word, (), (*PREFIXES, *LEARNED_PREFIXES)), CLOSE)
    for stem in stems(word, (*SHORT_SUFFIXES, *LEARNED_SUFFIXES)):
        needs[stem] = BY_STEM_LENGTH.get(len(stem), LOOSE)
    for stem in stems(word, LIVING_SUFFIXES, ("un", "non", "mis")):
        needs[stem] = FAIR if len(stem) == 3 else LOOSE / 2
    # Two affixes, with no word between them: unsinkable, dishearten.
    for inner in stems(word, (), ("un", "dis", "en", "em")):
        if inner not in facts.classes:
            needs |= dict.fromkeys(stems(inner, ("able", "ed", "en", "ing", "ly")), FAIR)
    needs |= dict.fromkeys(stems(word, SURE_SUFFIXES), -1.0)
    # A dictionary word that WordNet does not define is mostly a plain derivation: "rewash".
    credit = EVIDENCE if word in facts.ordinary and word not in facts.classes else 0
    credit = max(credit, RARITY * facts.rarity(word))
    for stem, needed in needs.items():
        is_word = stem in facts.classes or (stem in facts.ordinary and not stem.endswith("s"))
        if len(stem) < 3 or not is_word:
            continue
        if len(stem) in BY_STEM_LENGTH and facts.zipf[stem] < facts.zipf[word] - RARER_BY:
            continue
        if _agrees(word, stem, facts, needed - credit, unknown=word not in facts.names):
            yield stem


def _agrees(word: str, base: str, facts: WordFacts, needed: float, unknown: bool = False) -> bool:
    """Whether the meanings fit. `unknown` is the answer for a word with no vector."""
    defined = facts.defined_by(word, base)
    if word not in facts.vectors:
        return defined or unknown
    return facts.similarity(word, base) + EVIDENCE * defined >= needed


def _precedes(first: str, second: str) -> bool:
    """Links run from the longer word to the shorter, so that they form no chains of cousins."""
    return (len(first), first) < (len(second), second)


def _share_a_root(word: str, other: str) -> bool:
    """True of spinal and spine or song and sing, but not of dental and tooth."""
    shared = Prefix.similarity(word, other)
    if shared >= min(3, len(other) - 1) or other in word:
        return True
    return shared > 0 and Indel.normalized_similarity(word, other) >= 0.6
