"""The shipped model against the recorded turns that it was fitted to."""

import json

import pytest

from codenames import load_generator, load_guesser
from codenames.association.model import FILE_NAME
from codenames.lexicon import load_lexicon
from evaluation.fit.picks import fit_guessing, gather
from evaluation.offline.agreement import evaluate_guessers
from evaluation.offline.clue_match import evaluate_generators
from evaluation.turns import read_turns, sample_boards


@pytest.fixture(scope="module")
def turns(reference):
    return read_turns(reference / "human" / "turns.jsonl")


def overall(figures, name):
    return figures.set_index(["source", "figure"]).loc[("all", name), "value"]


def test_the_shipped_guesser_is_what_the_fit_gives(turns):
    lexicon = load_lexicon()
    shipped = json.loads((lexicon.folder / FILE_NAME).read_text())
    fitted = fit_guessing(gather(lexicon, turns))
    assert fitted["weights"] == pytest.approx(shipped["weights"], abs=0.02)
    assert fitted["stop_strength"] == pytest.approx(shipped["stop_strength"], abs=0.02)


def test_it_agrees_with_peoples_guesses(turns):
    figures, _ = evaluate_guessers({"association": load_guesser()}, turns)
    assert overall(figures, "agreement") >= 0.64


def test_it_often_offers_a_persons_own_clue(turns):
    figures = evaluate_generators({"association": load_generator()}, sample_boards(turns, 100))
    assert overall(figures, "in first five") >= 0.33
