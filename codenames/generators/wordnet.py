"""The hypernym that covers the most of our cards before it reaches anyone else's."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from codenames.card import Card
from codenames.clue import Suggestion
from codenames.generators import ClueRequest, Generator
from codenames.generators.aim import Aim
from codenames.generators.centroid import CentroidGenerator
from codenames.lexicon import load_lexicon
from codenames.lexicon.vectors import LEXICON, LEXICON_NOTE
from codenames.lexicon.wordnet import Chain, WordNet, load_wordnet
from codenames.lexicon.wordnet_vague import is_vague
from codenames.signature import signature
from codenames.text import fold

# WordNet's sense counts are thin: it never saw SEAL the animal, and it has "club" as a kind of
# "stick". So the lexicon has a veto. These say how near the clue must be to a card in it, in
# standard deviations above the average word, for a common sense to count and for a rare one to.
_PLAUSIBLE, _EVIDENT = 2.0, 3.5
# A word this frequent is known to everyone, so being more frequent adds nothing.
_FAMILIAR_ZIPF = 4.5

_SHARED_NOTE = "Every hypernym that fits also suggests a card to avoid. Check this clue's risks."
_NO_HYPERNYM_NOTE = (
    "WordNet has no familiar hypernym for this, so the clue is the nearest word in the lexicon."
)


@dataclass(frozen=True)
class _Link:
    """How a card stands to a candidate."""

    card: Card
    #: Its best Leacock-Chodorow similarity, over the senses that count.
    similarity: float
    #: The way up from it, if the candidate is its ancestor.
    chain: Chain | None
    #: How near the candidate's word is to it in the lexicon.
    nearness: float


@dataclass(frozen=True)
class _Cover:
    synset: int
    links: tuple[_Link, ...]
    #: Whether a person could as well take it for a card to avoid.
    shared: bool


class WordNetGenerator(Generator):
    def __init__(self) -> None:
        self._graph = load_wordnet()

    @property
    def signature(self) -> str:
        return signature("wordnet", graph=self._graph.version, lexicon=load_lexicon().version)

    def propose(self, request: ClueRequest) -> Iterator[Suggestion]:
        load_lexicon().require(request.board.open_cards)
        aim = Aim.of(request)
        search = _Search(self._graph, aim)
        covers = sorted(filter(None, map(search.cover, search.candidates())), key=self._order)
        for cover in covers:
            if not cover.shared or aim.size:
                word = self._graph.synset(cover.synset).word
                cards = [link.card for link in cover.links]
                notes = [_SHARED_NOTE] * cover.shared
                yield aim.suggestion(word, cards, self._reason(cover), *notes)
        # Only reached when the hypernyms were fewer than the clues asked for.
        alone = replace(request, number=1) if request.number is None and not aim.size else request
        for suggestion in CentroidGenerator(LEXICON).propose(alone):
            notes = [note for note in suggestion.notes if note != LEXICON_NOTE]
            yield replace(suggestion, notes=(_NO_HYPERNYM_NOTE, *notes))

    def _order(self, cover: _Cover) -> tuple[bool, int, float, int]:
        """By count, then by how specific and familiar the hypernym is."""
        lexicon, synset = load_lexicon(), self._graph.synset(cover.synset)
        familiar = min(float(lexicon.zipf[lexicon.row(synset.word)]), _FAMILIAR_ZIPF)
        specific = -math.log10(synset.breadth)
        evident = min(link.nearness for link in cover.links)
        return cover.shared, -len(cover.links), -(specific + familiar + evident), cover.synset

    def _reason(self, cover: _Cover) -> str:
        synset = self._graph.synset(cover.synset)
        paths = []
        for link in cover.links:
            steps = [self._graph.synset(row).label for row in link.chain or ()]
            own_name = fold(steps[0]) == fold(link.card.word)
            paths.append(" → ".join([link.card.word, *steps[own_name:]]))
        return f"{synset.word}: {synset.definition}. {'; '.join(paths)}."


class _Search:
    def __init__(self, graph: WordNet, aim: Aim) -> None:
        self._graph, self._aim, self._lexicon = graph, aim, load_lexicon()
        cards = (*aim.wanted, *aim.shunned)
        self._senses = {card: graph.senses(card.meaning) for card in cards}
        vectors = np.array([self._lexicon.vector(card.meaning) for card in cards])
        cosines = vectors @ self._lexicon.clue_vectors.T
        scores = (cosines - cosines.mean(axis=1, keepdims=True)) / cosines.std(axis=1)[:, None]
        self._nearness = dict(zip(cards, scores, strict=True))

    def candidates(self) -> Iterator[int]:
        """The wanted cards' hypernyms, those of each pair among them, that a person would say."""
        above = {
            row
            for card in self._aim.wanted
            for sense in self._senses[card]
            for row in self._graph.ancestors(sense.synset)
            if row != sense.synset
        }
        for row in above:
            synset = self._graph.synset(row)
            if self._lexicon.is_clue(synset.word) and not is_vague(synset):
                yield row

    def cover(self, candidate: int) -> _Cover | None:
        """Order the cards by similarity to it, and count ours until the first that is not."""
        aim = self._aim
        ours = [link for card in aim.wanted if (link := self._link(card, candidate)) and link.chain]
        if not ours:
            return None
        theirs = [link for card in aim.shunned if (link := self._link(card, candidate))]
        # A tie goes to the other card.
        limit = max((link.similarity for link in theirs), default=-math.inf)
        ours.sort(key=lambda link: (-link.similarity, -link.nearness))
        counted = [link for link in ours if link.similarity > limit][: aim.size]
        if len(counted) < (aim.size or 1):
            return None
        weakest = min(link.nearness for link in counted)
        shared = any(link.chain for link in theirs) or any(
            self._near(card, candidate) >= weakest for card in aim.shunned
        )
        return _Cover(candidate, tuple(counted), shared)

    def _link(self, card: Card, candidate: int) -> _Link | None:
        nearness = self._near(card, candidate)
        rows = [
            sense.synset
            for sense in self._senses[card]
            if nearness >= (_PLAUSIBLE if sense.common else _EVIDENT)
        ]
        if not rows:
            return None
        chains = [self._graph.ancestors(row).get(candidate, ()) for row in rows]
        chain = min((chain for chain in chains if len(chain) > 1), key=len, default=None)
        if chain and card in self._aim.wanted:
            rows = [chain[0]]
        similarity = max(self._graph.similarity(row, candidate) for row in rows)
        return _Link(card, similarity, chain, nearness)

    def _near(self, card: Card, candidate: int) -> float:
        return float(self._nearness[card][self._lexicon.row(self._graph.synset(candidate).word)])
