"""The shipped model against the recorded turns that it was fitted to."""

import pytest

from codenames import load_generator, load_guesser
from codenames.association.model import load_model
from codenames.deal import deal
from evaluation.fit import fit_model
from evaluation.fit.picks import fit_picks, gather
from evaluation.offline.agreement import evaluate_guessers
from evaluation.offline.clue_match import evaluate_generators
from evaluation.turns import read_turns, sample_boards


@pytest.fixture(scope="module")
def turns(reference):
    return read_turns(reference / "human" / "turns.jsonl")


def overall(figures, name):
    return figures.set_index(["source", "figure"]).loc[("all", name), "value"]


def test_the_shipped_guesser_is_what_the_fit_gives(turns):
    model = load_model()
    weights, _, stop_strength = fit_picks(gather(model.lexicon, turns))
    assert weights == pytest.approx(model.fit.weights, abs=0.02)
    assert stop_strength == pytest.approx(model.fit.stop_strength, abs=0.02)


def test_it_agrees_with_peoples_guesses(turns):
    figures, _ = evaluate_guessers({"association": load_guesser()}, turns)
    assert overall(figures, "agreement") >= 0.64


def test_it_often_offers_a_persons_own_clue(turns):
    figures = evaluate_generators({"association": load_generator()}, sample_boards(turns, 100))
    assert overall(figures, "in first five") >= 0.33


def test_a_fitted_model_plays_the_same_once_saved(turns, tmp_path):
    model = fit_model(sample_boards(turns, 40))
    model.save(tmp_path)
    assert load_model(tmp_path).version == model.version != load_model().version
    fresh, saved = (
        load_generator(lexicon=each).suggest(deal(seed=1)) for each in (model, tmp_path)
    )
    assert fresh == saved
