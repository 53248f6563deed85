"""Figures on unseen boards: each board is answered by a model that was fitted without it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sklearn.model_selection import GroupKFold
from tqdm import tqdm

from codenames import ClueRequest, Generator, Guesser, GuessRequest, Suggestion, Weights
from codenames.association.model import FILE_NAME
from codenames.lexicon import Lexicon
from codenames.registry import load_generator, load_guesser
from evaluation.fit import fit_model
from evaluation.offline.agreement import evaluate_guessers
from evaluation.offline.clue_match import evaluate_generators
from evaluation.offline.detector import detect
from evaluation.turns import HumanTurn


@dataclass(frozen=True)
class _HeldOut(Generator, Guesser):
    """Passes each board on to the model in its fold's folder."""

    folders: dict[frozenset[str], Path]

    def propose(self, request: ClueRequest) -> Iterable[Suggestion]:
        folder = self.folders[frozenset(request.board.words)]
        return load_generator(lexicon=folder).propose(request)

    def weigh(self, request: GuessRequest) -> Weights:
        return load_guesser(lexicon=self.folders[frozenset(request.view.visible)]).weigh(request)


def cross_validate(
    lexicon: Lexicon, turns: Sequence[HumanTurn], folds: int
) -> Iterator[pd.DataFrame]:
    """Agreement, the first pick's calibration, matches with people's clues, and the detector."""
    boards = [f"{turn.source} {turn.board}" for turn in turns]
    with TemporaryDirectory() as scratch:
        folders: dict[frozenset[str], Path] = {}
        splits = enumerate(GroupKFold(folds).split(boards, groups=boards))
        for fold, (train, test) in tqdm(splits, desc="Folds", total=folds):
            (folder := Path(scratch, str(fold))).mkdir()
            for path in lexicon.folder.iterdir():
                if path.name != FILE_NAME:
                    (folder / path.name).symlink_to(path.resolve())
            fitted = fit_model(lexicon, [turns[index] for index in train])
            (folder / FILE_NAME).write_text(json.dumps(fitted), "utf-8")
            folders |= {frozenset(turns[index].words): folder for index in test}
        player = {"association": _HeldOut(folders)}
        yield from evaluate_guessers(player, turns)
        yield evaluate_generators(player, turns)
        yield from detect(player, turns)
