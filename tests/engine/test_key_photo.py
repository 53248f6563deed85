import json
import random

import numpy as np
import pytest
from PIL import Image

from codenames.deal import deal
from codenames.errors import InvalidInputError
from codenames.formats.photo import read_key_photo
from codenames.formats.photo.key import key_on_card
from codenames.tables.draft import Draft
from codenames.tables.links import pack_table, unpack_table
from tests.photos import DUET_INKS, INKS, SPOILERS, clutter, key_card, saved

pytest.importorskip("rapidocr", reason="install the photo extra")

KEY = tuple(card.role for card in deal(seed=5).cards)
DUET_KEY = tuple(card.role for card in deal(seed=5, variant="duet").cards)


@pytest.mark.parametrize("spoil", SPOILERS)
def test_a_key_card_is_read_in_a_poor_photo(spoil):
    reading = read_key_photo(saved(spoil(key_card(KEY), np.random.default_rng(1))))
    assert (reading.roles, reading.variant) == (KEY, "classic")


@pytest.mark.parametrize("lines", ["black", "white"])
def test_a_duet_key_is_known_by_its_colours(lines):
    reading = read_key_photo(saved(key_card(DUET_KEY, DUET_INKS, lines=lines)))
    assert (reading.roles, reading.doubtful, reading.variant) == (DUET_KEY, (), "duet")


def test_the_key_is_as_it_lies_in_the_upright_picture():
    sideways = key_card(KEY).rotate(90, expand=True)
    assert read_key_photo(saved(sideways)).roles == tuple(np.rot90(np.reshape(KEY, (5, 5))).flat)
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read_key_photo(saved(sideways, exif=exif)).roles == KEY


@pytest.mark.parametrize("place", [KEY.index("assassin"), KEY.index("neutral")])
def test_the_counts_settle_a_hidden_square_and_it_is_marked(place):
    picture = key_card(KEY)
    x, y = 300 + 100 * (place % 5), 400 + 100 * (place // 5)
    picture.paste("#e0a080", (x - 62, y - 62, x + 62, y + 62))
    reading = read_key_photo(saved(picture))
    assert reading.roles == KEY
    assert place in reading.doubtful


def test_a_key_with_a_square_too_many_is_not_silently_corrected():
    shown = list(KEY)
    shown[KEY.index("neutral")] = "assassin"
    reading = key_on_card(np.asarray(key_card(shown)))
    assert {place for place in range(25) if shown[place] == "assassin"} <= set(reading.doubtful)


@pytest.mark.parametrize(
    "picture",
    [
        lambda: clutter(np.random.default_rng(0)),
        lambda: key_card(["neutral"] * 25),
        lambda: key_card(["red", "blue"] * 12 + ["red"]),
        lambda: key_card(KEY[:16], side=4),
        lambda: key_card(random.Random(0).choices(KEY, k=36), side=6),
        lambda: key_card(KEY, {**INKS, "red": "#0c0", "blue": "#f0f"}),
        lambda: key_card(KEY).convert("L").convert("RGB"),
        lambda: key_card(KEY).crop((0, 0, 560, 1200)),
    ],
    ids=["clutter", "blank", "chequered", "4×4", "6×6", "other colours", "grey", "cut off"],
)
def test_what_is_no_key_card_is_not_read(picture):
    assert key_on_card(np.asarray(picture())) is None


def test_the_refusal_says_what_to_do():
    with pytest.raises(InvalidInputError, match=r"No key card.*all 25 squares"):
        read_key_photo(saved(Image.new("RGB", (400, 400), "white")))


def test_the_real_key_cards_are_read_whole(reference):
    folder = reference / "photos"
    truths = json.loads((folder / "truth.json").read_text())
    keys = {name: truth["key"] for name, truth in truths.items() if name.startswith("key")}
    assert {name: list(read_key_photo((folder / name).read_bytes()).roles) for name in keys} == keys


def test_a_doubtful_square_turns_with_the_key_and_lasts_until_it_is_painted():
    draft = Draft(deal(seed=5), unsure_roles=(0, 1)).rotate_key()
    assert unpack_table(pack_table(draft)).settled().unsure_roles == (4, 9)
    assert draft.paint(draft.board.words[4], "red").unsure_roles == (9,)
