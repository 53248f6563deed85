"""Which words go together according to each source, as sparse matrices over the lexicon."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse
from tqdm import tqdm
from wordfreq import zipf_frequency

from codenames.lexicon.notes import Grade
from codenames.text import spelling, tokens

from .sources import Sources

Pair = tuple[str, str, float]

# Words this common, and these fillers of definitions, say nothing about a meaning.
_GRAMMAR_ZIPF = 5.4
_FILLERS = frozenset({"especially", "etc", "having", "relating", "usually", "various"})
_GRADE_WEIGHTS = {Grade.SURE: 1, Grade.OTHER_SENSE: 0.7, Grade.LOOSE: 0.4, Grade.SIBLING: 0.4}


@dataclass(frozen=True)
class Relations:
    """Each matrix gives the strength, from 0 to 1, of the link from a row's word to a column's."""

    norms: dict[str, sparse.csr_array]
    #: From senses.txt.
    notes: sparse.csr_array
    #: From the typed notes, from the head of a line to its words.
    typed: sparse.csr_array
    #: The two words make a phrase, by senses.txt or WordNet.
    phrases: sparse.csr_array
    #: WordNet's synonyms, opposites, kinds and wholes.
    related: sparse.csr_array
    #: The column's word is in a definition of the row's.
    defined: sparse.csr_array


def note_weight(sense: int, place: int) -> float:
    """A note lists its senses, and each sense's words, strongest first."""
    return 1 / ((1 + 0.35 * sense) * (1 + place / 4))


def find_relations(sources: Sources, words: Sequence[str], norms: Iterable[str]) -> Relations:
    from spacy.lang.en.stop_words import STOP_WORDS

    rows = {spelling(word): row for row, word in enumerate(words)}
    empty = _FILLERS | {w for w in STOP_WORDS if zipf_frequency(w, "en") > _GRAMMAR_ZIPF}

    def matrix(pairs: Iterable[Pair]) -> sparse.csr_array:
        cells: dict[tuple[int, int], float] = {}
        for first, second, strength in pairs:
            cell = rows.get(spelling(first), -1), rows.get(spelling(second), -1)
            if min(cell) >= 0 and cell[0] != cell[1] and second not in empty:
                cells[cell] = max(strength, cells.get(cell, 0))
        values = np.array(list(cells.values()), dtype=np.float32)
        return sparse.csr_array((values, tuple(np.array(list(cells)).T)), shape=(len(words),) * 2)

    senses = [sense for word in tqdm(words, desc="WordNet") for sense in _senses(sources, word)]
    base = cache(lambda word: sources.wordnet.morphy(word) or word)
    return Relations(
        norms={
            name: matrix(
                (cue, response, share)
                for cue, responses in sources.norms[name].items()
                for response, share in responses.items()
            )
            for name in norms
        },
        notes=matrix(
            (card, word, note_weight(index, place))
            for card, note in sources.notes.items()
            for index, sense in enumerate(note.senses)
            for place, word in enumerate(sense)
        ),
        typed=matrix(
            (line.head, p.card if line.salience else p.clue, p.weight * _GRADE_WEIGHTS[p.grade])
            for line in sources.lines
            for p in line.pairs
        ),
        phrases=matrix(pair for pair in _phrases(sources) if pair[0] not in empty),
        related=matrix(
            (word, other, weight * strength)
            for word, lemma, weight in senses
            for other, strength in _related(lemma)
        ),
        defined=matrix(
            (word, base(token), weight)
            for word, lemma, weight in senses
            for token in tokens(lemma.synset().definition())
            if len(token) > 2 and token not in empty
        ),
    )


def _senses(sources: Sources, word: str) -> Iterator[tuple[str, Any, float]]:
    """The word's WordNet lemmas, each weighted by how often it is the sense meant."""
    lemmas = sources.wordnet.lemmas(word.replace(" ", "_"))
    commonest = max((lemma.count() for lemma in lemmas), default=0)
    ranks: Counter[str] = Counter()
    for lemma in lemmas:
        ranks[part := lemma.synset().pos()] += 1
        yield word, lemma, math.sqrt((lemma.count() + 1 / ranks[part]) / (commonest + 1))


def _related(lemma: Any) -> Iterator[tuple[str, float]]:
    synset = lemma.synset()
    yield from ((name, 1.0) for name in synset.lemma_names())
    yield from ((other.name(), 1.0) for other in lemma.antonyms() + lemma.pertainyms())
    kinds = synset.hypernyms() + synset.instance_hypernyms()
    wholes = synset.part_holonyms() + synset.member_holonyms() + synset.substance_holonyms()
    akin = synset.topic_domains() + synset.similar_tos() + synset.attributes()
    for other in kinds + wholes + akin + synset.entailments():
        names = other.lemma_names()[:3]
        yield from ((name, 0.8 / (1 + place / 2)) for place, name in enumerate(names))
    yield from ((wider.lemma_names()[0], 0.4) for kind in kinds for wider in kind.hypernyms())


def _phrases(sources: Sources) -> Iterator[Pair]:
    for card, note in sources.notes.items():
        yield from ((card, word, note_weight(0, place)) for place, word in enumerate(note.partners))
    for name in sources.wordnet.all_lemma_names():
        if len(parts := tokens(name)) == 2:
            # WordNet lists many phrases that few people know; those seen in books count for more.
            yield parts[0], parts[1], 0.3 if tuple(parts) in sources.bigrams else 0.1
