"""Choose the familiar subset of the lexicon that clues come from."""

from collections import Counter
from collections.abc import Iterable

from wordfreq import zipf_frequency

from codenames.lexicon.offensive import is_offensive
from codenames.text import fold

from .sources import Sources
from .word_lists import read_lists

# A word needs less frequency (Zipf) the more evidence there is that it comes to people's minds.
RAREST_NOTED_TWICE = 2.2
RAREST_NOTED = 2.7
RAREST_DRAWN = 3.0
RAREST_UNPROMPTED = 4.0
# How many cues of the norms must draw a word for that to count as evidence.
CUES = 3
# An inflection (animals, running) needs this many, or a note: people mostly say the base form.
CUES_FOR_INFLECTION = 25


def choose_clues(sources: Sources, words: Iterable[str]) -> set[str]:
    """Those of the words that a person would say as a clue."""
    from spacy.lang.en.stop_words import STOP_WORDS

    lists = read_lists("clues")
    refused = STOP_WORDS | set(lists["never"])
    wanted = set(lists["always"])
    cards = {card.lower() for card in sources.cards if fold(card) == card.lower()}
    drawn = Counter(r for table in sources.norms.values() for rs in table.values() for r in rs)
    noted = Counter(word for note in sources.notes.values() for word in note.words)
    # The typed notes are many, so one mention there is no evidence. A name's own line is a second.
    typed = Counter(p.clue for line in sources.lines if not line.salience for p in line.pairs)
    noted.update(
        {word: (count + 2 * (word in sources.names)) // 2 for word, count in typed.items()}
    )
    cards |= {line.head for line in sources.lines if line.salience}
    listed = sources.scowl("words", 50)
    names = sources.scowl("upper", 50)

    def is_familiar(word: str) -> bool:
        zipf = zipf_frequency(word, "en")
        if word in cards or noted[word]:
            return word in cards or zipf >= (
                RAREST_NOTED_TWICE if noted[word] > 1 else RAREST_NOTED
            )
        if word not in listed:
            return word in names and drawn[word] >= CUES and zipf >= RAREST_DRAWN
        if _is_inflection(sources, word):
            return drawn[word] >= CUES_FOR_INFLECTION
        return zipf >= (RAREST_DRAWN if drawn[word] >= CUES else RAREST_UNPROMPTED)

    return {
        word
        for word in words
        if word.isascii() and word.isalpha() and not is_offensive(word)
        if word in wanted or (len(word) > 2 and word not in refused and is_familiar(word))
    }


def _is_inflection(sources: Sources, word: str) -> bool:
    """Whether it is only a form of another word, or an adverb made from one."""
    wordnet = sources.wordnet
    own = {lemma.synset().pos() for lemma in wordnet.lemmas(word)}
    if own <= {"r"}:
        return True
    return word.endswith(("ed", "ing")) and wordnet.morphy(word, "v") not in (None, word)
