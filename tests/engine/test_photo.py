import cmath
import json
import math
import random
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageFont

from codenames.deal import deal
from codenames.errors import InvalidInputError
from codenames.formats.photo import read_photo
from codenames.formats.photo.grid import arrange
from codenames.formats.photo.text import Print
from tests.photos import photograph, saved, screenshot

SAMPLES = Path(__file__).with_name("samples")
WORDS = (
    *("dragon", "green", "new york", "australia", "pie"),
    *("seal", "wake", "robin", "pool", "france"),
    *("trip", "duck", "ham", "shark", "grace"),
    *("spell", "buck", "dice", "bow", "spring"),
    *("tube", "ghost", "brush", "ice cream", "cotton"),
)


@pytest.fixture
def _extra():
    pytest.importorskip("rapidocr", reason="install the photo extra")


@pytest.mark.usefixtures("_extra")
@pytest.mark.parametrize(
    "spoiled",
    [
        {"turn": -14, "lean": 0.15, "stray": "Rule book"},
        {"blur": 2.5},
        {"turn": 187, "blur": 1.5, "lean": 0.08},
        {"turn": 95, "flipped": (0, 7, 13)},
    ],
    ids=["tilted", "blurred", "upside down", "sideways with cards turned round"],
)
@pytest.mark.slow
def test_all_25_words_are_placed(spoiled):
    assert read_photo(photograph(WORDS, **spoiled)).words == WORDS


@pytest.mark.usefixtures("_extra")
@pytest.mark.slow
def test_it_says_what_it_could_not_read():
    words = (None, *WORDS[1:12], None, "zorblax", *WORDS[14:])
    reading = read_photo(photograph(words, turn=5))
    assert (reading.words, reading.doubtful) == (words, (13,))


@pytest.mark.usefixtures("_extra")
def test_a_word_one_letter_off_is_respelled_and_still_marked():
    reading = read_photo((SAMPLES / "photo-one-letter-off.png").read_bytes())
    assert {place: reading.words[place] for place in reading.doubtful} == {
        13: "pupil",
        18: "vacuum",
    }
    assert reading.key is None


@pytest.mark.usefixtures("_extra")
@pytest.mark.parametrize(
    "game",
    [
        {"log": ["Ann waits", "Bob joined the room"] * 16},
        {
            "labels": False,
            "log": ["Ann", "Robert", "Kim", "Lee", "Max"],
            "log_size": 24,
            "log_step": 132,
        },
    ],
    ids=["beside a log", "with names on two lines, and players in line with the rows"],
)
def test_a_screenshot_gives_words_and_key_and_no_other_text(game):
    roles = tuple(card.role for card in deal(seed=3).cards)
    reading = read_photo(saved(screenshot(WORDS, roles, **game), "PNG"))
    assert (reading.words, reading.key.roles, reading.key.doubtful) == (WORDS, roles, ())


@pytest.mark.usefixtures("_extra")
@pytest.mark.parametrize("name", ["board-12.jpg", "screenshot-spymaster.jpg"])
def test_a_real_picture_is_read(reference, name):
    folder = reference / "photos"
    truth = json.loads((folder / "truth.json").read_text())[name]
    reading = read_photo((folder / name).read_bytes())
    assert list(reading.words) == truth["words"]
    assert "key" not in truth or list(reading.key.roles) == truth["key"]


def picture(size):
    return saved(Image.new("RGB", size, "white"), "PNG")


@pytest.mark.usefixtures("_extra")
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"seal, ham", "not a whole"),
        (picture((800, 800))[:200], "not a whole"),
        (picture((3000, 20)), "too narrow"),
        (picture((400, 400)), "No board"),
    ],
    ids=["text", "cut short", "sliver", "blank"],
)
def test_what_is_no_board_is_refused(data, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read_photo(data)


@given(st.integers(0, 10**6), st.floats(0, math.tau), st.floats(0, 0.25))
def test_the_grid_is_found_at_any_angle_with_prints_missing(seed, angle, lean):
    rng, words = random.Random(seed), deal(seed=seed).words
    turn = cmath.exp(1j * angle)
    blank = rng.sample(range(25), 2)
    prints = []
    for place, word in enumerate(words):
        middle = complex(
            290 * (place % 5 - 2) + rng.uniform(-12, 12),
            195 * (place // 5 - 2) + rng.uniform(-12, 12),
        )
        scale = 1 / (1 - lean * middle.imag / 800)
        both = [
            Print(word, 1, (middle + 38j) * scale * turn, turn, 40 * scale),
            Print(word, 1, (middle - 25 - 28j) * scale * turn, -turn, 26 * scale),
        ]
        prints += [] if place in blank else both[: 1 + (rng.random() < 0.7)]
    rng.shuffle(prints)
    placed = {place: {each.text for each in card} for place, card in arrange(prints).cards.items()}
    assert placed == {place: {word} for place, word in enumerate(words) if place not in blank}


@pytest.fixture
def accented_font():
    try:
        ImageFont.truetype("DejaVuSans-Bold.ttf")
    except OSError:
        pytest.skip("install the DejaVu fonts")
    return partial(ImageFont.truetype, "DejaVuSans-Bold.ttf")


def test_a_german_board_keeps_its_accents_and_capitals(accented_font):
    words = ["schön", "schon", "Straße", "Bär", "Bar", "Löwe", "Brücke", "Käse"]
    words += [word for word in deal(seed=1, language="de").words if word not in words][:17]
    printed = [{"Brücke": "Brucke", "Käse": "Kåse"}.get(word, word) for word in words]
    reading = read_photo(photograph(printed, turn=4, font=accented_font))
    assert (reading.words, reading.language) == (tuple(words), "de")
    assert {0, 1, 3, 4, 7} <= set(reading.doubtful) and len(reading.doubtful) < 8
