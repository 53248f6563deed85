import cmath
import io
import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from codenames.deal import deal
from codenames.errors import InvalidInputError
from codenames.formats.photo import read_photo
from codenames.formats.photo.grid import arrange
from codenames.formats.photo.text import Print
from tests.photos import photograph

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


def picture(size):
    file = io.BytesIO()
    Image.new("RGB", size, "white").save(file, "PNG")
    return file.getvalue()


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
