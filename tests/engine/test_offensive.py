import json
import re

import pytest

from codenames.lexicon import load_lexicon
from codenames.lexicon.offensive import is_offensive, sounds_offensive


@pytest.mark.parametrize("word", ["SHIT", "bitches", "raped", "clusterfuck", "dumb ass", "nazis"])
def test_offensive_words_in_any_form(word):
    assert is_offensive(word)


def test_innocent_lookalikes_are_kept():
    words = "class cocktail grape assassin butter spices title cumin Scunthorpe shiitake pawn organ"
    assert [word for word in words.split() if is_offensive(word)] == []


def test_a_made_up_word_is_searched_throughout():
    assert sounds_offensive("bassoku")
    assert not is_offensive("bassoku")
    assert not sounds_offensive("belomu")


def test_no_clue_word_is_offensive():
    assert [word for word in load_lexicon().clue_words if is_offensive(word)] == []


def test_every_lexicon_word_on_a_public_blocklist_is_filtered(reference):
    folder = reference / "blocklists"
    entries = json.loads((folder / "dsojevic.json").read_text("utf-8"))
    blocked = (folder / "ldnoobw.txt").read_text("utf-8").splitlines()
    blocked += [word for entry in entries for word in entry["match"].split("|")]
    # In dsojevic's list a star repeats the letter before it.
    pattern = re.compile("|".join(re.escape(word).replace(r"\*", "+") for word in blocked))
    found = [word for word in load_lexicon().words if word.isalpha() and pattern.fullmatch(word)]
    assert found
    assert [word for word in found if not is_offensive(word)] == []
