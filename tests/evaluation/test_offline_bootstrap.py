"""Each figure against a value worked out by hand."""

from dataclasses import replace
from math import log
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from codenames import Generator, Guesser, Suggestion, Weights
from codenames.errors import UnknownWordError
from codenames.forecast import forecast
from evaluation.offline.agreement import agreement_references, calibrate_forecast, evaluate_guessers
from evaluation.offline.bootstrap import mean, spread
from evaluation.offline.clue_match import clue_references, evaluate_generators
from evaluation.offline.evaluate import evaluate
from evaluation.turns import read_turns

ANIMAL, COLD = read_turns(Path(__file__).parent / "offline_samples" / "turns-v1.jsonl")
CHANCES = (0.55, 0.25, 0.15, 0.05)


class ReadingOrder(Guesser):
    def weigh(self, request):
        return Weights(np.log(CHANCES))


class Recites(Generator):
    def propose(self, request):
        if "moon" in request.board.words:
            raise UnknownWordError({"moon": []})
        for word in ("zoo", "farm", "Animal", "meat", "tail", "creature"):
            yield Suggestion(word, len(request.targets), request.targets)


def values(figures, *labels):
    return figures.set_index(list(labels))["value"].to_dict()


def test_agreement_and_log_loss_are_averaged_within_each_source_first():
    figures, _ = evaluate_guessers({"g": ReadingOrder()}, [ANIMAL, replace(COLD, source="other")])
    found = values(figures, "figure", "source")
    assert found["agreement", "made-up"] == 0.75
    assert found["agreement", "all"] == (0.75 + 1) / 2
    assert found["log-loss", "all"] == pytest.approx(-log(0.55))
    assert figures["signature"].str.fullmatch(r"ReadingOrder\|.*\|data:\w{8}\|seed:0").all()


def test_first_picks_are_counted_in_tenths():
    turn = replace(COLD, guesses=(("moon",), ("moon",), ("drum",), ("moon",)))
    _, bins = evaluate_guessers({"g": ReadingOrder()}, [turn])
    assert values(bins, "chance") == {"0.0–0.1": 0, "0.1–0.2": 0.25, "0.2–0.3": 0, "0.5–0.6": 0.75}
    assert bins["said"].tolist() == pytest.approx(sorted(CHANCES))


def test_guesses_in_alphabetical_order_have_no_first_pick():
    figures, bins = evaluate_guessers({"g": ReadingOrder()}, [replace(ANIMAL, source="connector")])
    assert figures["figure"].tolist() == ["agreement"]
    assert bins.empty


def test_people_and_gpt4_are_measured_as_guessers_are():
    found = values(agreement_references([ANIMAL, COLD]), "guesser")
    assert found == {"another person": 0.5, "GPT-4": 0}


@pytest.mark.parametrize(
    ("source", "guess", "found"),
    [
        ("made-up", ("seal", "ham"), 2),
        ("made-up", ("seal", "pie", "ham"), 1),
        ("made-up", ("pie", "seal"), 0),
        ("connector", ("pie", "seal"), 0.5),
    ],
)
def test_a_target_counts_only_if_it_is_picked_before_a_miss(source, guess, found):
    bins = calibrate_forecast([replace(ANIMAL, source=source, guesses=(guess,))])
    said = forecast(ANIMAL.to_board(), "blue", "animal", 2).picked
    assert bins["value"] @ bins["cases"] == found
    assert bins["said"] @ bins["cases"] == pytest.approx(said["seal"] + said["ham"])


def test_a_clue_matches_in_the_first_five_and_a_refusal_is_a_miss():
    late, machine = replace(ANIMAL, clue="creature"), replace(ANIMAL, giver="gpt-4")
    figures = evaluate_generators({"g": Recites()}, [ANIMAL, late, COLD, COLD, machine])
    assert values(figures, "figure") == {"in first five": 0.25, "first": 0, "no clue": 0.5}


def test_connector_counts_each_person_who_gave_a_clue():
    pair = replace(ANIMAL, source="connector")
    turns = [replace(pair, guesses=pair.guesses * 5), replace(pair, clue="odd", guesses=())]
    for figures in (evaluate_generators({"g": Recites()}, turns), clue_references(turns)):
        assert values(figures, "figure")["in first five"] == pytest.approx(10 / 11)


def test_intervals_resample_boards_and_not_rows():
    rows = pd.DataFrame({"board": range(100), "won": [0, 1] * 50})
    found = mean(rows, "won")
    assert (found["low"], found["high"]) == pytest.approx((0.4, 0.6), abs=0.015)
    assert mean(pd.concat([rows] * 9), "won") == pytest.approx(found)


def test_what_never_happened_is_not_certain():
    found = mean(pd.DataFrame({"board": range(10), "lost": 0}), "lost", share=True)
    assert (found["low"], found["high"]) == pytest.approx((0, 0.3085), abs=1e-4)


def test_one_board_gives_no_interval():
    figures, _ = evaluate_guessers({"g": ReadingOrder()}, [ANIMAL])
    assert spread(figures, ["guesser"])["agreement"].tolist() == ["0.750"]


def test_notes_say_what_is_in_sample_and_what_is_missing():
    bare = replace(ANIMAL, source="prescott", guesses=(), targets=None)
    result = evaluate([bare], {"g": ReadingOrder()}, {"g": Recites()})
    for note, words in zip(result.notes, ("in-sample", "no guesses", "targets"), strict=True):
        assert words in note
    assert evaluate([ANIMAL], {"g": ReadingOrder()}, {}).notes == ()
