"""The hypernym that covers the most of our cards before it reaches anyone else's."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from codenames.card import Card
from codenames.clue import Link, LinkKind, Suggestion
from codenames.generators import ClueRequest, Generator
from codenames.generators.aim import Aim, safe_first
from codenames.generators.centroid import centroid_clues
from codenames.language import require_english
from codenames.lexicon import Lexicon, load_lexicon
from codenames.lexicon.vectors import LEXICON, Metric, load_vectors
from codenames.lexicon.wordnet import Chain, Synset, WordNet, load_wordnet
from codenames.player import About
from codenames.signature import signature
from codenames.text import fold

# WordNet's sense counts are too thin to say alone which senses people know: its corpus never has
# SEAL the animal. So the lexicon has a say. These are how near a card the candidate's word must be
# there, in standard deviations above the average word, for a common sense and for a rare one.
_PLAUSIBLE, _EVIDENT = 2.0, 2.5
# Past these, a word is no better for being nearer or more frequent: everyone gets it.
_OBVIOUS, _FAMILIAR_ZIPF = 6.0, 4.5

# "Animal" and "plant" have up to 4,500 synsets under them, and anything wider means nothing.
_WIDEST = 4_600
# Narrower than that, yet true of nearly anything or a category only to a lexicographer.
# The list is model-written.
_VAGUE = """
    ability accomplishment act action activity adult agent amount appearance area arrangement
    article assets associate attitude attribute being belief capitalist cause change cognition
    commodity communication component concept condition content covering creation creator device
    domain enterprise entity establishment event evidence extremity facility feature form
    formation goods group happening idea implement indication individual information instance
    institution instrumentality intellectual item kind level location magnitude material matter
    means measure mechanism method metric object organization part peer person phenomenon piece
    place point portion position possession principal process product professional property
    quality quantity region relation representation representative result situation solid standard
    state status structure stuff style substance system thing thinking trait type unit way whole
    work
"""
# These fit half of everyone, and reach cards such as COW and DOG only by way of insults.
_SEXES = "boy female girl male man woman"
_VAGUE_WORDS = frozenset(f"{_VAGUE} {_SEXES}".split())

_SHARED_NOTE = "This hypernym also suggests a card to avoid. Check its risks."
_NO_HYPERNYM_NOTE = (
    "WordNet has no safe and familiar hypernym here, so this is the lexicon's nearest word."
)


@dataclass(frozen=True)
class _Link:
    """How a card stands to a candidate."""

    card: Card
    #: Its best Leacock-Chodorow similarity, over the senses that count.
    similarity: float
    #: The way up from the card. It is empty if the candidate is not its ancestor.
    chain: Chain


@dataclass(frozen=True)
class _Cover:
    synset: int
    links: tuple[_Link, ...]
    #: Whether a person could as well take it for a card to avoid.
    shared: bool
    #: How specific and familiar it is.
    merit: float


class WordNetGenerator(Generator):
    about = About("A category that the cards belong to.")
    # It checks its candidates against the lexicon, which was itself built in part from WordNet.
    built_from = Lexicon.built_from

    def __init__(self) -> None:
        self._graph = load_wordnet()

    @property
    def signature(self) -> str:
        return signature("wordnet", graph=self._graph.version, lexicon=load_lexicon().version)

    def in_language(self, language: str) -> Self:
        require_english(language, "The wordnet generator")
        return self

    def can_read(self, word: str) -> bool:
        return bool(load_lexicon().resolve(word))

    def reads_in_parts(self, phrase: str) -> bool:
        return load_lexicon().in_parts(phrase)

    def propose(self, request: ClueRequest) -> Iterator[Suggestion]:
        load_lexicon().require(request.cards)
        return safe_first(self._clues(Aim.of(request)))

    def _clues(self, aim: Aim) -> Iterator[Suggestion]:
        """The hypernyms, and the lexicon's nearest words if each of those draws the assassin."""
        search = _GraphSearch(self._graph, aim)
        covers = [cover for row in search.candidates() if (cover := search.cover(row))]
        covers.sort(key=lambda cover: (cover.shared, -len(cover.links), -cover.merit))
        offered: dict[str, Suggestion] = {}
        for cover in covers:
            word = self._graph.synset(cover.synset).word
            # Left to choose, a clue for fewer cards is better than a shared one.
            if (aim.size or not cover.shared) and word not in offered:
                cards = [link.card for link in cover.links]
                notes = [_SHARED_NOTE] if cover.shared else []
                clue = aim.suggestion(word, cards, self._reason(cover), *notes)
                if aim.request.accepts(clue):
                    offered[word] = clue
                    kind = (LinkKind.CATEGORY, f"a kind of {word.upper()}")
                    yield replace(clue, links=tuple(Link(card, *kind) for card in clue.targets))
        if all(map(aim.draws_the_assassin, offered.values())):
            aim, vectors = replace(aim, size=aim.size or 1), load_vectors(LEXICON)
            yield from centroid_clues(aim, vectors, Metric.COSINE, (_NO_HYPERNYM_NOTE,))

    def _reason(self, cover: _Cover) -> str:
        synset = self._graph.synset(cover.synset)
        paths = []
        for link in cover.links:
            sense, *above = (self._graph.synset(row).label for row in link.chain)
            gloss = "" if fold(sense) == fold(link.card.word) else f" ({sense})"
            paths.append(" → ".join([link.card.word + gloss, *above]))
        return f"{synset.word.capitalize()}: {synset.definition.rstrip('.')}. {'; '.join(paths)}."


class _GraphSearch:
    def __init__(self, graph: WordNet, aim: Aim) -> None:
        self._graph, self._aim, self._lexicon = graph, aim, load_lexicon()
        cards = (*aim.wanted, *aim.shunned)
        self._senses = {card: graph.senses(card.meaning) for card in cards}
        vectors = np.array([self._lexicon.vector(card.meaning) for card in cards])
        cosines = vectors @ self._lexicon.clue_vectors.T
        scores = (cosines - cosines.mean(axis=1)[:, None]) / cosines.std(axis=1)[:, None]
        self._nearness = dict(zip(cards, scores, strict=True))

    def candidates(self) -> Iterator[int]:
        """The wanted cards' hypernyms that a person would say. Each pair's are among them."""
        above = {
            row
            for card in self._aim.wanted
            for sense in self._senses[card]
            for row in self._graph.ancestors(sense.synset)
            if row != sense.synset
        }
        for row in sorted(above):
            synset = self._graph.synset(row)
            if self._lexicon.is_clue(synset.word) and not _is_vague(synset):
                yield row

    def cover(self, candidate: int) -> _Cover | None:
        """Order the cards by similarity to it, and count ours until the first that is not."""
        aim, synset = self._aim, self._graph.synset(candidate)
        row = self._lexicon.row(synset.word)
        near = {card: float(scores[row]) for card, scores in self._nearness.items()}
        ours = [link for card in aim.wanted if (link := self._ours(card, candidate, near[card]))]
        if not ours:
            return None
        theirs = [link for c in aim.shunned if (link := self._theirs(c, candidate, near[c]))]
        # A tie goes to the card that is not ours.
        limit = max((link.similarity for link in theirs), default=-math.inf)
        ours.sort(key=lambda link: (-link.similarity, -near[link.card]))
        counted = tuple(link for link in ours if link.similarity > limit)[: aim.size]
        if len(counted) < (aim.size or 1):
            return None
        weakest = min(near[link.card] for link in counted)
        shared = any(link.chain for link in theirs) or any(
            near[card] > max(weakest, _EVIDENT) for card in aim.shunned
        )
        specific = min(weakest, _OBVIOUS) - math.log10(synset.breadth)
        familiar = min(float(self._lexicon.zipf[row]), _FAMILIAR_ZIPF)
        return _Cover(candidate, counted, shared, specific + familiar)

    def _ours(self, card: Card, candidate: int, near: float) -> _Link | None:
        """One of ours counts only by a sense that lies under the candidate, and that is known."""
        links = (
            self._link(card, sense.synset, candidate)
            for sense in self._senses[card]
            if near >= (_PLAUSIBLE if sense.common else _EVIDENT)
        )
        return max((link for link in links if len(link.chain) > 1), key=_similarity, default=None)

    def _theirs(self, card: Card, candidate: int, near: float) -> _Link | None:
        """Another card stands in the way by any sense that a guesser might think of."""
        links = (
            self._link(card, sense.synset, candidate)
            for sense in self._senses[card]
            if near >= _EVIDENT
            or (
                (sense.common or near >= _PLAUSIBLE)
                and candidate in self._graph.ancestors(sense.synset)
            )
        )
        ordered = sorted(links, key=_similarity, reverse=True)
        chain = next((link.chain for link in ordered if link.chain), ())
        return replace(ordered[0], chain=chain) if ordered else None

    def _link(self, card: Card, sense: int, candidate: int) -> _Link:
        chain = self._graph.ancestors(sense).get(candidate, ())
        return _Link(card, self._graph.similarity(sense, candidate), chain)


def _is_vague(synset: Synset) -> bool:
    """Whether a hypernym is too abstract to tell a guesser anything."""
    return synset.breadth > _WIDEST or synset.word in _VAGUE_WORDS


def _similarity(link: _Link) -> float:
    return link.similarity
