"""Choose the words and phrases that can be cards."""

import re
from collections import Counter
from collections.abc import Iterator

from wordfreq import top_n_list, zipf_frequency

from codenames.text import spelling, tokens

from .sources import Sources

SINGLE_WORDS = 46_000
PHRASES = 5_000
# Any token this frequent is kept, since people use brands and names that no dictionary lists.
ALWAYS_KEPT = 22_000
# A regular inflection rarer than this is read through its base form, so it needs no vector.
RAREST_INFLECTION = 2.9
# A word that one note mentions and that is rarer than this may be a slip.
RAREST_NOTED = 1.8
# A dictionary's word is kept if it is this common, or whatever its frequency if it is a thing.
RAREST_PLAIN = 1.7
THINGS = {f"noun.{kind}" for kind in ("animal", "artifact", "body", "food", "object", "plant")}


def choose_words(sources: Sources) -> dict[str, str]:
    """Each entry's folded key and its spelling."""
    chosen = {spelling(word): word for word in _single_words(sources)}
    for phrase in _phrases(sources)[:PHRASES]:
        chosen.setdefault(spelling(phrase), phrase)
    for word in _homely_words(sources):
        chosen.setdefault(word, word)
    for card in (*sources.cards, *sources.notes):
        chosen[spelling(card)] = " ".join(tokens(card))
    for line in sources.lines:
        chosen.setdefault(spelling(line.head), _entry(line.head))
    mentions = Counter(w for line in sources.lines for p in line.pairs for w in (p.card, p.clue))
    for word, count in sorted(mentions.items()):
        if count > 1 or (word.isalpha() and zipf_frequency(word, "en") >= RAREST_NOTED):
            chosen.setdefault(spelling(word), _entry(word))
    for word in sorted({word for note in sources.notes.values() for word in note.words}):
        if word.isalpha() and zipf_frequency(word, "en") >= RAREST_NOTED:
            chosen.setdefault(word, word)
    return chosen


def _entry(phrase: str) -> str:
    return " ".join(spelling(part) for part in re.split(r"[\s/-]+", phrase) if tokens(part))


def _homely_words(sources: Sources) -> Iterator[str]:
    """PIGPEN and INCHWORM are seldom written, but a desk dictionary has them."""
    wordnet = sources.wordnet
    lemmas, everyday = set(wordnet.all_lemma_names()), sources.scowl("words", 50)
    for word in sorted(sources.scowl("words", 60) & lemmas):
        if wordnet.synsets(word)[0].lexname() in THINGS or (
            word in everyday and zipf_frequency(word, "en") >= RAREST_PLAIN
        ):
            yield word


def _single_words(sources: Sources) -> Iterator[str]:
    wordnet = sources.wordnet
    lemmas = set(wordnet.all_lemma_names())
    listed = sources.scowl("words", 60) | sources.scowl("upper", 50)
    in_norms = {word for table in sources.norms.values() for word in table}
    count = 0
    for rank, word in enumerate(top_n_list("en", 150_000)):
        if not (word.isascii() and word.isalpha()) or count == SINGLE_WORDS:
            continue
        if rank < ALWAYS_KEPT or word in in_norms or word in lemmas:
            keep = True
        else:
            inflected = wordnet.morphy(word) is not None
            keep = word in listed and (
                not inflected or zipf_frequency(word, "en") >= RAREST_INFLECTION
            )
        if keep:
            count += 1
            yield word


def _phrases(sources: Sources) -> list[str]:
    """WordNet's noun phrases, the likeliest to be known first."""
    scores: dict[str, float] = {}
    for synset in sources.wordnet.all_synsets("n"):
        for position, lemma in enumerate(synset.lemmas()):
            parts = tokens(lemma.name())
            if not 2 <= len(parts) <= 3 or not all(len(p) > 1 and p.isalpha() for p in parts):
                continue
            if parts[0] in ("genus", "family", "order", "class"):
                continue
            rarest = min(zipf_frequency(part, "en") for part in parts)
            score = min(rarest, 4.2) + 0.8 * min(lemma.count(), 2)
            score += 1.2 * (tuple(parts) in sources.bigrams) + 0.3 * (position == 0)
            score += 0.8 * bool(synset.instance_hypernyms()) - 0.5 * (len(parts) == 3)
            score += 0.4 * zipf_frequency("".join(parts), "en")
            score += 0.4 * (synset.lexname() in ("noun.food", "noun.artifact", "noun.animal"))
            phrase = " ".join(parts)
            scores[phrase] = max(score, scores.get(phrase, 0.0))
    return sorted(scores, key=lambda phrase: (-scores[phrase], phrase))
