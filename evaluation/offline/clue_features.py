"""What an observer could notice about a clue, whoever gave it."""

from collections.abc import Sequence

import numpy as np
from wordfreq import zipf_frequency

from codenames.board import Board
from codenames.card import Role
from codenames.language import ENGLISH, load_language
from codenames.legality import check_clue
from codenames.lexicon.families import base_forms
from codenames.lexicon.wordnet import load_wordnet
from codenames.text import fold

# The shipped WordNet has only nouns, so the other parts of speech are read from endings.
_MODIFIER_ENDINGS = ("y", "ous", "ful", "ive", "al", "ic", "less", "able", "ish")
_PHYSICAL = "physical_entity.n.01"


def clue_features(
    board: Board, clue: str, number: int, targets: Sequence[str] | None
) -> dict[str, float]:
    """The clue as numbers. Without `targets`, blue's nearest cards stand for them."""
    features = {
        "number": number,
        **_of_word(clue, board.language),
        **_on_board(board, clue, number, targets),
    }
    return {name: float(value) for name, value in features.items()}


def _of_word(clue: str, language: str) -> dict[str, float]:
    """WordNet and the endings are English, so in another language their features are all 0."""
    word, english = fold(clue), language == ENGLISH
    inflected = english and bool(base_forms(word))
    graph = load_wordnet()
    senses = graph.senses(clue) if english else ()
    above = graph.ancestors(senses[0].synset) if senses else {}
    return {
        "frequency": zipf_frequency(clue, language),
        "length": len(word),
        "plural": inflected and word.endswith("s"),
        "noun": bool(senses),
        "adjective or adverb": english and not senses and word.endswith(_MODIFIER_ENDINGS),
        "verb form": inflected and word.endswith(("ing", "ed")),
        "senses": len(senses),
        "WordNet depth": max(map(len, above.values()), default=0),
        "concrete": any(graph.synset(row).name == _PHYSICAL for row in above),
        "outside the clue list": not load_language(language).lexicon.is_clue(clue),
    }


def _on_board(
    board: Board, clue: str, number: int, targets: Sequence[str] | None
) -> dict[str, float]:
    """Similarities are in the lexicon: a generator that maximises them shows most plainly there."""
    lexicon = load_language(board.language).lexicon
    vector = lexicon.vector(clue)
    near = {}
    for card in board.open_cards:
        other = lexicon.vector(card.meaning)
        near[card.word] = 0.0 if vector is None or other is None else float(vector @ other)
    chosen = targets or sorted(board.remaining(Role.BLUE), key=lambda word: -near[word])[:number]
    aimed = [near[word] for word in chosen] or [0.0]
    rest = [value for word, value in near.items() if word not in chosen] or [0.0]
    wrong = [near[card.word] for card in board.open_cards if card.role is not Role.BLUE]
    return {
        "similarity to the nearest target": max(aimed),
        "similarity to the furthest target": min(aimed),
        "mean similarity to the targets": float(np.mean(aimed)),
        "unevenness of the targets": max(aimed) - min(aimed),
        "similarity to the nearest other card": max(rest),
        "mean similarity to the other cards": float(np.mean(rest)),
        "similarity to the nearest wrong card": max(wrong or rest),
        "lead over the other cards": min(aimed) - max(rest),
        "cards nearer than a target": sum(value > min(aimed) for value in rest),
        "illegal": not check_clue(clue, board).legal,
    }
