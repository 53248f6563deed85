"""The hub guesser, on the real model."""

import shutil

import pytest

from codenames import load_guesser
from codenames.errors import UnavailableError
from evaluation.offline.partners import relation

hub = pytest.importorskip("huggingface_hub")
pytest.importorskip("onnxruntime")
pytest.importorskip("tokenizers")

CARDS = ["ham", "Piano", "NEW YORK", "shark"]


@pytest.fixture(scope="module")
def guesser():
    return load_guesser("hub")


@pytest.mark.parametrize(
    ("clue", "card"), [("music", "Piano"), ("Manhattan", "NEW YORK"), ("fish", "shark")]
)
def test_it_reads_plain_clues(guesser, clue, card):
    ranking = guesser.rank(CARDS, clue)
    assert ranking[0].word == card
    assert ranking[0].probability > 0.5


def test_what_the_model_cannot_spell_is_flagged(guesser):
    assert {card.probability for card in guesser.rank(CARDS, "🦭")} == {0.25}
    assert guesser.rank(CARDS, "🦭")[0].unknown_clue
    assert [card.word for card in guesser.rank([*CARDS, "🦭"], "fish") if card.unknown_card] == [
        "🦭"
    ]


def test_known_words_need_no_network_pass(guesser, monkeypatch):
    expected = guesser.rank(CARDS, "music")
    monkeypatch.delattr(type(guesser), "_encoder")
    assert load_guesser("hub").rank(CARDS, "music") == expected


def test_a_folder_is_a_model_and_a_teacher_is_not_independent(guesser, tmp_path):
    folder = tmp_path / "all-mpnet-base-v2"
    (folder / "onnx").mkdir(parents=True)
    with pytest.raises(UnavailableError, match="Cannot get the model"):
        load_guesser("hub", model=folder)
    for name in ("tokenizer.json", "onnx/model.onnx"):
        source = hub.hf_hub_download("Xenova/all-MiniLM-L6-v2", name, local_files_only=True)
        shutil.copy(source, folder / name)
    assert load_guesser("hub", model=folder).rank(CARDS, "fish") == guesser.rank(CARDS, "fish")
    assert relation("association", f"hub:model={folder}") == "not independent"
    assert relation("association", "hub") == "independent"
