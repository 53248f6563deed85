"""A program that was written against a release keeps working."""

import json

import pytest

from codenames import Board, CodenamesError, load_generator, load_guesser
from codenames.errors import UnknownWordError
from tests.released.doors import HERE
from tests.released.interface import SECTIONS, describe, lost

RELEASES = sorted(HERE.glob("*/interface.json"))
OPTIONS = {
    "association": {"lexicon": None},
    "centroid": {"vectors": None, "metric": "euclidean"},
    "wordnet": {},
    "codebook": {"codebook": "dictionary", "key_cards": None},
}


@pytest.mark.parametrize("section", SECTIONS)
def test_nothing_that_was_released_is_lost(section):
    assert RELEASES
    now = describe(section)
    for release in RELEASES:
        problems = lost(json.loads(release.read_text("utf-8"))[section], now)
        assert not problems, "\n".join([f"Since {release.parent.name}:", *problems])


@pytest.mark.parametrize("load", [load_generator, load_guesser])
@pytest.mark.parametrize("name", OPTIONS)
def test_players_keep_their_names_and_options(load, name):
    assert load(name, **OPTIONS[name]).signature.startswith(name)


@pytest.mark.parametrize("style", ["careful", "balanced", "bold"])
def test_styles_keep_their_names(style):
    assert style in load_generator("association", style=style).signature


def test_an_unknown_card_is_refused_with_near_spellings():
    with pytest.raises(UnknownWordError) as refusal:
        load_generator().suggest(Board.from_key({"shaark": "blue", "ham": "red"}), "blue")
    assert "shark" in refusal.value.near["shaark"]


def test_the_hub_guesser_keeps_its_name_and_option():
    # Loading it would start a download, but the refusal lists its options.
    with pytest.raises(CodenamesError, match=r"hub.*\bmodel\b"):
        load_guesser("hub", no_such_option=1)


@pytest.mark.parametrize(
    ("old", "new", "breaks"),
    [
        (["a at 0", "needs a"], ["a at 0", "a=1", "b at 1", "b=2"], False),
        (["a at 0"], ["a at 1"], True),
        (["a=1"], ["a=1", "needs b"], True),
        (["winner: text"], ["winner: null"], False),
        (["winner: null"], ["winner: text"], False),
        (["winner: text"], ["winner: number"], True),
        (["winner: null"], [], True),
        (["body may be object"], ["body may be object", "needs body.a"], True),
        (["body may be object"], ["body may be object", "needs body.new.a"], False),
    ],
)
def test_only_additions_pass(old, new, breaks):
    assert bool(lost({"it": old}, {"it": new})) == breaks
