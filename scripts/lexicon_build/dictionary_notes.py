"""Typed notes for the long tail: WordNet's categories and synonyms, and phrases."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import Any

from wordfreq import zipf_frequency

from codenames.lexicon.notes import Grade, Relation
from codenames.lexicon.words import Floats
from codenames.text import spelling, tokens

from .sources import Sources
from .typed_notes import NoteLine, Pair

# Further up than this, a category is seldom one that people would name.
_LEVELS = 4
# Nearer to WordNet's root than this lie ENTITY, OBJECT and ARTIFACT.
_SHALLOWEST = 5
# A clue whose line lists this many kinds is a category that everyone names.
_FEWEST_MEMBERS = 8
_FIRST_SENSES = 2
# By the category's salience. One that seldom comes to mind, as EVENTS, must be nearer.
_MEMBER_COSINES = {1: 0.5, 2: 0.4, 3: 0.27}
# A compound rarer than this (Zipf) is a typing slip.
_RAREST_COMPOUND = 1.5


def is_instance(sources: Sources, card: str, category: str) -> bool:
    """Whether the card is one of the category by name: PARIS is no kind of city, but a city."""
    if spelling(card) in sources.names:
        return True
    wordnet = sources.wordnet
    senses = wordnet.synsets(card.replace(" ", "_"), "n")
    named = [sense for sense in senses if sense.instance_hypernyms()]
    kinds = {kind for sense in named for path in sense.hypernym_paths() for kind in path}
    return bool(named) and (named == senses or not kinds.isdisjoint(wordnet.synsets(category)))


def category_pairs(sources: Sources, words: Sequence[str], clues: Container[str]) -> Iterator[Pair]:
    """Only first senses count, of the card and of the clue: no player knows WordNet's others."""
    wordnet = sources.wordnet
    written = {line.head for line in sources.lines if not line.salience}

    def said(synset: Any) -> Iterator[str]:
        names = map(str.lower, synset.lemma_names()[:3])
        return (n for n in names if n in clues and wordnet.synsets(n, synset.pos())[:1] == [synset])

    for word in words:
        lemmas = wordnet.lemmas(word.replace(" ", "_"))
        if not lemmas:
            continue
        sense = max(lemmas, key=lambda lemma: lemma.count()).synset()
        # Where a card has a line of its own, what that leaves out is out of the way.
        grade = Grade.LOOSE if word in written else Grade.SURE
        yield from (Pair(word, name, Relation.SAME, grade, 1) for name in said(sense))
        if sense.pos() != "n":
            continue
        for whole in sense.part_holonyms():
            yield from (Pair(word, name, Relation.PART, grade, 0.7) for name in said(whole))
        level = [sense]
        for step in range(_LEVELS):
            level = [k for each in level for k in each.hypernyms() + each.instance_hypernyms()]
            level = sorted(kind for kind in level if kind.min_depth() >= _SHALLOWEST)
            for name in (name for kind in level for name in said(kind)):
                distant = Grade.LOOSE if step > 1 else grade
                yield Pair(word, name, Relation.KIND, distant, 1 / (1 + step / 2))


def member_pairs(sources: Sources, words: Sequence[str], vectors: Floats) -> Iterator[Pair]:
    """The categories that everyone names, however far up: a KOALA is an ANIMAL, seven steps on.

    A category's own line has already considered the decks' cards. Any other word's first senses
    count, if its vector agrees.
    """
    wordnet, rows = sources.wordnet, {spelling(word): row for row, word in enumerate(words)}
    categories: dict[Any, list[NoteLine]] = defaultdict(list)
    for line in sources.lines:
        members = sum(pair.relation is Relation.KIND for pair in line.pairs)
        if line.salience and members >= _FEWEST_MEMBERS and spelling(line.head) in rows:
            for sense in wordnet.synsets(line.head.replace(" ", "_"), "n")[:_FIRST_SENSES]:
                categories[sense].append(line)
    considered = set(map(spelling, sources.cards))
    for word, vector in zip(words, vectors, strict=True):
        lemmas = [] if spelling(word) in considered else wordnet.lemmas(word.replace(" ", "_"), "n")
        paths = (path for x in lemmas[:_FIRST_SENSES] for path in x.synset().hypernym_paths())
        kinds = dict.fromkeys(kind for path in paths for kind in path[:-1])
        for line in (line for kind in kinds for line in categories.get(kind, ())):
            if vector @ vectors[rows[spelling(line.head)]] >= _MEMBER_COSINES[line.salience]:
                yield Pair(word, line.head, Relation.KIND, Grade.SURE, 0.5)


def phrase_pairs(sources: Sources) -> Iterator[Pair]:
    """Each phrase of senses.txt whose order a dictionary or books show."""
    listed = {" ".join(tokens(name)) for name in sources.wordnet.all_lemma_names()}

    def orders(first: str, second: str) -> Iterator[tuple[float, str]]:
        if (zipf := zipf_frequency(first + second, "en")) >= _RAREST_COMPOUND:
            yield zipf * 10**12, first + second
        count = sources.bigrams.get((first, second), 0)
        if count or f"{first} {second}" in listed:
            yield count + 10**11 * (f"{first} {second}" in listed), f"{first} {second}"

    for card, note in sources.notes.items():
        for partner in note.partners:
            if found := max((*orders(card, partner), *orders(partner, card)), default=None):
                yield Pair(card, partner, Relation.PHRASE, Grade.LOOSE, 0.5, found[1])
                yield Pair(partner, card, Relation.PHRASE, Grade.LOOSE, 0.5, found[1])
