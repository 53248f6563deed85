"""Figures on unseen boards: each board is answered by a model that was fitted without it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import pandas as pd
from sklearn.model_selection import GroupKFold

from codenames import ClueRequest, Generator, Guesser, GuessRequest, Suggestion, Weights
from codenames.association.model import Model
from codenames.generators.association import AssociationGenerator
from codenames.guessers.association import AssociationGuesser
from codenames.lexicon import Lexicon
from evaluation.fit import fit_model
from evaluation.offline.agreement import evaluate_guessers
from evaluation.offline.clue_match import evaluate_generators
from evaluation.offline.detector import detect
from evaluation.turns import HumanTurn


@dataclass(frozen=True)
class _HeldOut(Generator, Guesser):
    """Passes each board on to the model of its fold."""

    models: dict[frozenset[str], Model]

    def propose(self, request: ClueRequest) -> Iterable[Suggestion]:
        model = self.models[frozenset(request.board.words)]
        return AssociationGenerator(lexicon=model).propose(request)

    def weigh(self, request: GuessRequest) -> Weights:
        return AssociationGuesser(self.models[frozenset(request.view.visible)]).weigh(request)


def cross_validate(
    lexicon: Lexicon, turns: Sequence[HumanTurn], folds: int
) -> Iterator[pd.DataFrame]:
    """Agreement, the first pick's calibration, matches with people's clues, and the detector."""
    boards = [f"{turn.source} {turn.board}" for turn in turns]
    models: dict[frozenset[str], Model] = {}
    for train, test in GroupKFold(folds).split(boards, groups=boards):
        model = fit_model([turns[index] for index in train], lexicon)
        models |= {frozenset(turns[index].words): model for index in test}
    player = {"association": _HeldOut(models)}
    yield from evaluate_guessers(player, turns)
    yield evaluate_generators(player, turns)
    yield from detect(player, turns)
