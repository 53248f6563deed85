"""Tell real compounds (snowman) from words that only happen to split (carpet)."""

from collections import Counter
from collections.abc import Iterator, Mapping

from codenames.lexicon.affixes import LIVING_SUFFIXES, SHORT_SUFFIXES

from .word_facts import WordFacts
from .word_forms import FAIR, LEARNED_SUFFIXES

Split = tuple[str, ...]

# Words that, at the end or the start of another, are nearly always an affix.
NO_TAILS = frozenset(
    (*LIVING_SUFFIXES, *LEARNED_SUFFIXES, *SHORT_SUFFIXES, "ions", "ted", "ton", "hip", "tic")
) - {"man", "land"}
NO_HEADS = frozenset(("con", "pro", "dis", "mis", "non", "per", "for", "com", "in", "inter", "uni"))
# "In" and "on" are left to the phrases (login), as they end so many words (cabin, dragon).
TWO_LETTER_PARTS = frozenset(("up", "ox", "by"))
RAREST_PART = 2.3

# A split's score adds up, for each part, its cosine with the whole and these.
IN_DEFINITION = 0.35
BY_LENGTH = {2: -0.2, 3: -0.1, 4: 0.05}
LONG_PART = 0.15
# For a part that stands in this place in many sure compounds: fire-, -ball.
PRODUCTIVE, PRODUCTIVE_USES = 0.25, 6
# The cosine to assume when the word is too rare for a vector.
UNKNOWN_COSINE = 0.25
# Names split by accident more often: Ireland, Newton.
NAME = -0.25
# WordNet also has the word spaced or hyphenated.
ALSO_A_PHRASE = 0.4
# For a rare word made of familiar ones: see `WordFacts.rarity`.
RARITY, FAMILIAR = 0.45, 3.2
SURE, ACCEPTED = 1.1, 0.68


def find_compounds(bases: Mapping[str, set[str]], facts: WordFacts) -> dict[str, Split]:
    """The parts of each word that is a compound. `bases` gives what else explains each word."""
    scored = [
        (word, split, _meaning_score(word, split, facts))
        for word in bases
        for split in _splits(word, facts)
        if not _cuts_a_base(word, split, bases[word])
    ]
    uses = Counter(
        place for _, split, score in scored if score >= SURE for place in enumerate(split)
    )
    best: dict[str, tuple[float, Split]] = {}
    for word, split, score in scored:
        score += sum(PRODUCTIVE * min(uses[p] / PRODUCTIVE_USES, 1) for p in enumerate(split))
        if all(facts.zipf.get(part, 0) >= FAMILIAR for part in split):
            score += RARITY * facts.rarity(word)
        best[word] = max((score, split), best.get(word, (score, split)))
    return {word: split for word, (score, split) in best.items() if score >= ACCEPTED}


def last_parts(word: str, facts: WordFacts) -> set[str]:
    """The known end of a compound whose start is no word: "berry" for "mulberry"."""
    tails = (word[cut:] for cut in range(3, len(word) - 3))
    return {
        tail
        for tail in tails
        if tail not in NO_TAILS and tail in facts.classes and facts.defined_by(word, tail)
        if facts.similarity(word, tail) >= FAIR
    }


def _cuts_a_base(word: str, split: Split, bases: set[str]) -> bool:
    """Whether the last part is only a base's end and a suffix: bat-ting, thin-king."""
    head, tail = word.removesuffix(split[-1]), split[-1]
    if head[-1] == tail[0] and tail[1:] in ("ing", "er", "ed", "en", "y"):
        return True
    return any(base.startswith(head + tail[0]) for base in bases)


def _splits(word: str, facts: WordFacts) -> Iterator[Split]:
    def is_part(piece: str) -> bool:
        if len(piece) <= 2:
            return piece in TWO_LETTER_PARTS
        listed = piece in facts.ordinary or (piece in facts.names and len(piece) > 3)
        return listed and facts.zipf.get(piece, 0) >= RAREST_PART

    phrase = facts.phrases.get(word)
    if phrase and max(map(len, phrase)) > 2:
        yield tuple(phrase)
    for cut in range(2, len(word) - 1):
        head, tail = word[:cut], word[cut:]
        if head in NO_HEADS or tail in NO_TAILS or not is_part(tail):
            continue
        if is_part(head):
            yield head, tail
        elif len(word) > 9:
            for inner in range(3, cut - 2):
                if is_part(head[:inner]) and is_part(head[inner:]):
                    yield head[:inner], head[inner:], tail


def _meaning_score(word: str, split: Split, facts: WordFacts) -> float:
    score = 0.0
    for part in split:
        score += facts.similarity(word, part) if word in facts.vectors else UNKNOWN_COSINE
        bases = (part, *facts.inflected.get(part, ()))
        if len(part) > 2 and any(facts.defined_by(word, base) for base in bases):
            score += IN_DEFINITION
        score += BY_LENGTH.get(len(part), LONG_PART)
    score *= (2 / len(split)) ** 2
    if word not in facts.ordinary and word in facts.names:
        score += NAME
    if list(split) == facts.phrases.get(word):
        # If no dictionary has the closed spelling, it can only be the phrase: "newyork".
        score += ALSO_A_PHRASE if word in facts.ordinary or word in facts.names else SURE
    return score
