"""Every comparison with recorded play, in one call."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from codenames.datafiles.notes import collecting_notes
from codenames.errors import InvalidInputError
from codenames.generators import Generator
from codenames.guessers import Guesser
from evaluation.datasets import data_set
from evaluation.offline.agreement import agreement_references, calibrate_forecast, evaluate_guessers
from evaluation.offline.clue_match import clue_references, evaluate_generators
from evaluation.turns import HumanTurn

_IN_SAMPLE = (
    "The association model, and so the forecast, was fitted to half of the boards of {}. On those "
    "boards its figures are in-sample, and better than new boards will give."
)


@dataclass(frozen=True)
class Evaluation:
    """Tables of figures. One is empty if it was not asked for, or the turns cannot give it."""

    guessers: pd.DataFrame
    #: The calibration of each guesser's first pick.
    first_pick: pd.DataFrame
    #: The calibration of the chances that suggestions show for their targets.
    forecast: pd.DataFrame
    generators: pd.DataFrame
    detector: pd.DataFrame
    #: The features that give each generator away.
    tells: pd.DataFrame
    notes: tuple[str, ...]


def evaluate(
    turns: Sequence[HumanTurn],
    guessers: Mapping[str, Guesser],
    generators: Mapping[str, Generator],
    *,
    detector: bool = False,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Evaluation:
    """Compare the guessers with people's guesses, and the generators with people's clues.

    The mappings' keys label the players in the tables.
    """
    if seed < 0:
        raise InvalidInputError(f"The seed must be 0 or more, not {seed}.")
    for player in (*guessers.values(), *generators.values()):
        for language in {turn.language for turn in turns}:
            # One that cannot play it is refused now, and not after the others' long runs.
            player.in_language(language)
    parts: dict[str, list[pd.DataFrame]] = {
        name: []
        for name in ("guessers", "first_pick", "forecast", "generators", "detector", "tells")
    }
    total = len(guessers) + len(generators)
    progress(0, total)
    with collecting_notes() as notes:
        for done, (name, guesser) in enumerate(guessers.items(), 1):
            figures, bins = evaluate_guessers({name: guesser}, turns, seed=seed)
            parts["guessers"].append(figures)
            parts["first_pick"].append(bins)
            progress(done, total)
        if guessers:
            parts["guessers"].append(agreement_references(turns, seed=seed))
            parts["forecast"].append(calibrate_forecast(turns, seed=seed))
        for done, (name, generator) in enumerate(generators.items(), len(guessers) + 1):
            if detector:
                # scikit-learn takes a second to import.
                from evaluation.offline.detector import detect

                figures, tells = detect({name: generator}, turns, seed=seed)
                parts["detector"].append(figures)
                parts["tells"].append(tells)
            parts["generators"].append(evaluate_generators({name: generator}, turns, seed=seed))
            progress(done, total)
        if generators:
            parts["generators"].append(clue_references(turns, seed=seed))
    tables = {
        n: pd.concat(found or [pd.DataFrame()], ignore_index=True) for n, found in parts.items()
    }
    if fitted := sorted({turn.source for turn in turns if data_set(turn.source).fitted}):
        notes.append(_IN_SAMPLE.format(", ".join(fitted)))
    if guessers and tables["guessers"].empty:
        notes.append("These turns record no guesses, so no guesser was measured.")
    if generators and tables["generators"].empty:
        notes.append("These turns record no person's targets, so no clue could be matched.")
    return Evaluation(**tables, notes=tuple(notes))
