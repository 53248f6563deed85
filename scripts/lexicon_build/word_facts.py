"""What the sources know about each word's spelling and meaning, for building word families."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from math import log10
from typing import Any

import numpy as np
from wordfreq import get_frequency_dict, top_n_list

from codenames.lexicon.words import Floats, unit
from codenames.text import fold

from .sources import Sources

# Tokens this frequent are listed though no dictionary has them: names, brands and new words.
COMMON_TOKENS = 50_000
# A link from one of a word's first senses needs no other support. "Flower" as one that flows does.
MAIN_SENSES = 2
# Frequencies (Zipf) between which a word passes from common to rare.
COMMON, RARE = 3.6, 2.7

Sets = dict[str, set[str]]


def _sets() -> Sets:
    return defaultdict(set)


@dataclass
class WordFacts:
    #: Every word to analyse, with its frequency (Zipf).
    zipf: dict[str, float]
    #: Lower-case dictionary words, and capitalised ones.
    ordinary: set[str]
    names: set[str]
    #: Spellings that only some dialects use.
    regional: set[str]
    vectors: dict[str, Floats]
    #: WordNet's parts of speech for each headword.
    classes: Sets = field(default_factory=_sets)
    #: The words in a word's definitions, synonyms and hypernyms.
    glosses: Sets = field(default_factory=_sets)
    synonyms: Sets = field(default_factory=_sets)
    #: WordNet's derivations and pertainyms, both ways: all, and those of the word's main senses.
    relatives: Sets = field(default_factory=_sets)
    main_relatives: Sets = field(default_factory=_sets)
    #: The bases of each inflection that a dictionary lists.
    inflected: Sets = field(default_factory=_sets)
    #: The words of each phrase, by its closed spelling.
    phrases: dict[str, list[str]] = field(default_factory=dict)

    def similarity(self, first: str, second: str) -> float:
        """The cosine of the two words' vectors, or 0 if either has none."""
        if first not in self.vectors or second not in self.vectors:
            return 0.0
        return float(self.vectors[first] @ self.vectors[second])

    def rarity(self, word: str) -> float:
        """From 0 for a common word to 1 for a rare one. A name counts half.

        Accidents such as carpet gather among the common words. A rare word that looks made from
        others mostly was, and its vector is too noisy to show it.
        """
        rarity = min(max((COMMON - self.zipf[word]) / (COMMON - RARE), 0.0), 1.0)
        return rarity / 2 if word in self.names and word not in self.ordinary else rarity

    def defined_by(self, word: str, other: str) -> bool:
        """Whether a definition of the word uses the other, or a regular form of it."""
        stem = other.removesuffix("e")
        forms = {other, f"{other}s", f"{stem}ed", f"{stem}ing"} - {word}
        return not self.glosses.get(word, set()).isdisjoint(forms)


def gather_facts(sources: Sources) -> WordFacts:
    frequency = get_frequency_dict("en")
    ordinary = sources.scowl("words", 60)
    names = sources.scowl("upper", 60)
    regional = {
        word
        for pattern in ("american", "british", "variant_[12]", "british_variant_1")
        for path in sources.scowl_folder.glob(f"{pattern}-words.[1-6]?")
        for word in path.read_text("utf-8").split()
    }
    rare = (sources.scowl("words", 70) | set(sources.wordnet.all_lemma_names())) & frequency.keys()
    words = ordinary | names | regional | rare | {*top_n_list("en", COMMON_TOKENS)}
    words |= {fold(card) for card in sources.cards}
    zipf = {
        word: log10(frequency[word]) + 9 if word in frequency else 0.0
        for word in sorted(words)
        if word.isascii() and word.isalpha()
    }
    facts = WordFacts(zipf, ordinary | regional, names, regional, _vectors(sources, list(zipf)))
    _read_wordnet(sources.wordnet, facts)
    _read_inflections(sources, facts)
    for card in sources.cards:
        _add_phrase(card, facts)
    return facts


def _vectors(sources: Sources, words: list[str]) -> dict[str, Floats]:
    vocab = sources.spacy_vocab
    found = {}
    for word in words:
        spelling = next(filter(vocab.has_vector, (word, word.title())), None)
        if spelling:
            found[word] = vocab.get_vector(spelling)
    table = unit(np.array(list(found.values())))
    return dict(zip(found, unit(table - table.mean(axis=0)), strict=True))


def _add_phrase(phrase: str, facts: WordFacts) -> None:
    parts = re.findall("[a-z]+", phrase.lower().replace("'s", ""))
    if len(parts) > 1 and fold(phrase) in facts.zipf:
        facts.phrases[fold(phrase)] = parts


def _read_wordnet(wordnet: Any, facts: WordFacts) -> None:
    for synset in wordnet.all_synsets():
        synonyms = {name.lower() for name in synset.lemma_names()}
        above = [name for parent in synset.hypernyms() for name in parent.lemma_names()]
        gloss = re.findall("[a-z]+", " ".join((synset.definition(), *synonyms, *above)).lower())
        for lemma in synset.lemmas():
            word = lemma.name().lower()
            _add_phrase(word, facts)
            if word not in facts.zipf:
                continue
            facts.classes[word].add(synset.pos().replace("s", "a"))
            facts.glosses[word].update(gloss)
            facts.synonyms[word] |= synonyms - {word}
            linked = (*lemma.derivationally_related_forms(), *lemma.pertainyms())
            names = {other.name().lower() for other in linked} - {word}
            relatives = {name for name in names if name in facts.zipf}
            for other in relatives:
                facts.relatives[word].add(other)
                facts.relatives[other].add(word)
            if relatives and synset in wordnet.synsets(word, synset.pos())[:MAIN_SENSES]:
                facts.main_relatives[word] |= relatives


def _read_inflections(sources: Sources, facts: WordFacts) -> None:
    from lemminflect import getAllLemmas

    for path in sources.wordnet_folder.glob("*.exc"):
        for line in path.read_text("utf-8").splitlines():
            form, *bases = line.split()
            facts.inflected[form].update(bases)
    for word in facts.zipf:
        facts.inflected[word].update(*getAllLemmas(word).values())
        facts.inflected[word] = {
            base for base in facts.inflected[word] if base != word and base in facts.zipf
        }
