import pytest

from codenames.datafiles import data_path
from codenames.lexicon.affixes import without_suffix
from codenames.lexicon.families import Derivation, base_forms, guess_links, same_family


@pytest.mark.parametrize(
    ("word", "bases"),
    [
        ("Teeth", ("tooth",)),
        ("seals", ("seal",)),
        ("theatres", ("theater", "theaters", "theatre")),
        ("hoping", ("hope",)),
        ("hopping", ("hop",)),
        ("teacher", ()),
        ("james", ()),
        ("", ()),
    ],
)
def test_base_forms(word, bases):
    assert tuple(sorted(base_forms(word))) == bases


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("teachers", "Teaching", True),
        ("colour", "colorful", True),
        ("rose", "risen", True),
        ("rosy", "rise", False),
        ("fireman", "fire", False),
        ("fireman", "firemen", True),
        ("number", "numb", False),
        ("beard", "bear", False),
        ("sting", "steed", False),
    ],
)
def test_same_family(first, second, same):
    assert same_family(first, second) is same
    assert same_family(second, first) is same


@pytest.mark.parametrize(
    ("word", "suffix", "stem", "proposed"),
    [
        ("icy", "y", "ice", True),
        ("spies", "es", "spy", True),
        ("panicked", "ed", "panic", True),
        ("actress", "ress", "actor", True),
        ("caring", "ing", "car", False),
        ("cares", "es", "car", False),
        ("brass", "s", "bras", False),
    ],
)
def test_spelling_rules(word, suffix, stem, proposed):
    assert (stem in without_suffix(word, suffix)) is proposed


def test_unlisted_words_are_taken_apart():
    known = {"snow", "cat", "man"}
    assert guess_links("cats", known) == ((Derivation.FORM, "cat"),)
    assert guess_links("catless", known) == ((Derivation.ROOT, "cat"),)
    assert [part for _, part in guess_links("snowcatman", known)] == ["snow", "cat", "man"]
    assert guess_links("catzorb", known) == ()


def test_the_table_is_sorted_for_bisection_and_small():
    path = data_path("families", "families.txt")
    lines = path.read_text("utf-8").splitlines()
    assert lines == sorted(lines)
    assert path.stat().st_size < 1_500_000
