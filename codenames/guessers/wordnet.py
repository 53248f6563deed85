"""Pick the cards that are nearest the clue among WordNet's nouns, and above all those under it."""

from statistics import median
from typing import Self

from codenames.guessers import Guesser, GuessRequest, Weights
from codenames.language import require_english
from codenames.lexicon.wordnet import Sense, load_wordnet
from codenames.player import About
from codenames.signature import signature

# Log-odds for each unit of Leacock-Chodorow similarity, for being a kind of the clue, and for each
# rare sense that the link goes through. They suit people's first picks in recorded games, with the
# second kept large enough that a distant kind of the clue beats a mere sibling.
_SIMILARITY, _UNDER, _RARE = 1.25, 2.0, -0.4


class WordNetGuesser(Guesser):
    about = About("The cards that are nearest to the clue among WordNet's nouns.")
    built_from = frozenset({"wordnet"})

    def __init__(self) -> None:
        self._graph = load_wordnet()

    @property
    def signature(self) -> str:
        return signature("wordnet", graph=self._graph.version)

    def in_language(self, language: str) -> Self:
        require_english(language, "The wordnet guesser")
        return self

    def weigh(self, request: GuessRequest) -> Weights:
        senses = {card.word: self._graph.senses(card.meaning) for card in request.view.open_cards}
        unknown = [word for word, found in senses.items() if not found]
        clue = self._graph.senses(request.clue)
        scores = {
            word: max(self._link(meant, sense) for meant in clue for sense in found)
            for word, found in senses.items()
            if found and clue
        }
        # Most cards have nothing to do with a clue, so an unknown one is taken to be like most.
        typical = median(scores.values()) if scores else 0.0
        return Weights([scores.get(word, typical) for word in senses], unknown, not clue)

    def _link(self, clue: Sense, card: Sense) -> float:
        return (
            _SIMILARITY * self._graph.similarity(clue.synset, card.synset)
            + _UNDER * (clue.synset in self._graph.ancestors(card.synset))
            + _RARE * (2 - clue.common - card.common)
        )
