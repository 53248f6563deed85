from pathlib import Path

import pytest

from codenames.deal import deal
from codenames.formats import parse_board
from tests.photos import DUET_INKS, key_card, screenshot

pytest.importorskip("rapidocr", reason="install the photo extra")

BOARD = deal(seed=2, variant="duet")
ROLES = [card.role for card in BOARD.cards]


@pytest.fixture
def key_file(tmp_path):
    key_card(ROLES, DUET_INKS).save(tmp_path / "key.png")
    return tmp_path / "key.png"


def test_two_photos_give_a_board_file(cli, tmp_path, key_file):
    screenshot(BOARD.words, ["neutral"] * 25).save(tmp_path / "cards.png")
    board = parse_board(cli("photo", tmp_path / "cards.png", "--key-photo", key_file).out)
    assert (board.cards, board.variant) == (BOARD.cards, "duet")


def test_a_key_card_is_read_with_or_without_saying_so(cli, key_file):
    key = {"key": ROLES, "variant": "duet", "doubtful": []}
    assert cli("photo", key_file, "--key", "--json").json == key
    assert cli("photo", key_file, "--json").json == {"words": [None] * 25, "language": "en", **key}


def test_an_iphone_picture_is_read_upright(cli):
    file = Path(__file__).parents[1] / "engine" / "samples" / "duet-key.heic"
    rows = cli("photo", file, "--key").out.replace(" ", "").split()
    assert rows == ["Variant:duet", "BNNAB", "NBNNB", "NNBAN", "BNNBN", "ANBNB"]


def test_without_the_extra_it_gives_the_command_to_add_it(cli, key_file, monkeypatch):
    monkeypatch.setattr("codenames.extras.find_spec", lambda name: name == "pip")
    result = cli("photo", key_file)
    assert result.code == 2
    assert all(word in result.err for word in ("pip install", "rapidocr", "pi-heif"))
