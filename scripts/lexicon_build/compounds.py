"""Tell real compounds (snowman) from words that only happen to split (carpet)."""

from collections import Counter
from collections.abc import Iterator, Mapping

from codenames.lexicon.affixes import LIVING_SUFFIXES, SHORT_SUFFIXES

from .word_facts import WordFacts
from .word_forms import LEARNED_SUFFIXES

Split = tuple[str, ...]

# Words that, at the end or the start of another, are nearly always an affix.
NO_TAILS = frozenset(
    (*LIVING_SUFFIXES, *LEARNED_SUFFIXES, *SHORT_SUFFIXES, "ions", "ted", "ton", "hip", "tic")
) - {"man", "land"}
NO_HEADS = frozenset(("con", "pro", "dis", "mis", "non", "per", "for", "com", "in", "inter", "uni"))
TWO_LETTER_PARTS = frozenset(("up", "in", "on", "ox", "by"))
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
# Accidents gather among the common words. A rare word that splits was mostly made that way.
RARE, RARE_BELOW = 0.1, 3.0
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
        best[word] = max((score, split), best.get(word, (score, split)))
    return {word: split for word, (score, split) in best.items() if score >= ACCEPTED}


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

    if word in facts.phrases and len(max(facts.phrases[word], key=len)) > 2:
        yield tuple(facts.phrases[word])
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
    elif facts.zipf[word] < RARE_BELOW:
        score += RARE
    return score + ALSO_A_PHRASE * (list(split) == facts.phrases.get(word))
