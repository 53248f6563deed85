import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from codenames import Board, load_generator, load_guesser
from codenames.association.model import FILE_NAME, Model, load_model
from codenames.deal import deal
from codenames.errors import InvalidInputError
from codenames.forecast import forecast


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    load_model().save(saved := tmp_path_factory.mktemp("model"))
    return saved


@pytest.fixture
def stored():
    return json.loads(load_model().fit.to_json())


def backwards(value):
    if isinstance(value, dict):
        return {name: backwards(value[name]) for name in reversed(value)}
    return [backwards(each) for each in value] if isinstance(value, list) else value


def test_the_order_of_the_weights_changes_nothing(folder, stored):
    (folder / FILE_NAME).write_text(json.dumps(backwards(stored)))
    shipped, reordered = load_generator(), load_generator(lexicon=folder)
    assert reordered.signature == shipped.signature
    assert reordered.suggest(deal(seed=3)) == shipped.suggest(deal(seed=3))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda fit: fit.update(version=99), "format version 99"),
        (lambda fit: fit.pop("version"), "no valid format version"),
        (lambda fit: fit.pop("curve"), "damaged: 'curve'"),
        (lambda fit: fit["weights"].pop("cosine"), "lacks the weight 'cosine'"),
        (lambda fit: fit["weights"].update(rhyme=1), "unknown weight 'rhyme'"),
    ],
)
def test_a_damaged_model_is_refused_with_the_cause(folder, stored, damage, cause):
    damage(stored)
    (folder / FILE_NAME).write_text(json.dumps(stored))
    with pytest.raises(InvalidInputError, match=cause):
        load_guesser(lexicon=folder).rank(["whale", "piano"], "ocean")


def test_a_suggestion_agrees_with_the_forecast_of_its_own_model():
    shipped, board = load_model(), deal(seed=3)
    timid = Model(shipped.lexicon, replace(shipped.fit, stop_strength=0.9))
    best = load_generator(lexicon=timid).suggest(board, "blue", number=3)[0]
    own, other = (forecast(board, "blue", best.word, 3, model=m) for m in (timid, shipped))
    assert own.expected_cards == pytest.approx(best.expected_cards, abs=1e-4)
    assert other.expected_cards > own.expected_cards + 0.3


def test_it_knows_words_their_forms_and_phrases_of_them():
    known = load_model().knows
    assert all(map(known, ["Whale", "whales", "ice-cream", "purple whale"]))
    assert not any(map(known, ["xqzzy", "xqzzy whale"]))


def test_a_lexicon_and_a_fit_of_version_1_still_play(tmp_path):
    """Version 1 had no typed notes, and fewer traits."""
    released = Path(__file__).parents[1] / "released" / "8176305" / FILE_NAME
    traits = list(json.loads(released.read_text())["trait_weights"][0])
    model = load_model()
    model.save(tmp_path)
    shutil.copy(released, tmp_path)
    for name in ("notes.npy", "entries.npy", "sayings.txt"):
        (tmp_path / name).unlink()
    np.save(tmp_path / "traits.npy", np.column_stack([model.trait(name) for name in traits]))
    about = model.lexicon.about | {"version": 1, "traits": traits}
    (tmp_path / "about.json").write_text(json.dumps(about))
    board = Board.from_key({"piano": "blue", "violin": "blue", "ham": "neutral"})
    for style in ("balanced", "human"):
        best = load_generator(style=style, lexicon=tmp_path).suggest(board, number=2)[0]
        assert [link.kind for link in best.links] == ["near", "near"]
        assert load_guesser(lexicon=tmp_path).rank(board.view(), best)[-1].word == "ham"
