"""Choose the familiar subset of the lexicon that clues come from."""

from collections import Counter
from collections.abc import Iterable

from wordfreq import zipf_frequency

from .sources import Sources


def choose_clues(sources: Sources, words: Iterable[str]) -> set[str]:
    from spacy.lang.en.stop_words import STOP_WORDS

    drawn = Counter(r for table in sources.norms.values() for rs in table.values() for r in rs)
    noted = Counter(word for note in sources.notes.values() for word in note.words)
    listed = sources.scowl("words", 50) | sources.scowl("upper", 50)
    return {
        word
        for word in words
        if word.isalpha()
        and len(word) > 2
        and word not in STOP_WORDS
        and word in listed
        and zipf_frequency(word, "en") >= 2.8
        and (drawn[word] >= 4 or noted[word] >= 1)
    }
