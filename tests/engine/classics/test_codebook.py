import hashlib
import json
import random
import re
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wordfreq import zipf_frequency

from codenames import Board, Game, check_clue, load_generator, load_guesser
from codenames.codebook.books import decode, open_codebooks
from codenames.codebook.dictionary import MOST_CODES
from codenames.codebook.key_cards import deal_from_key_cards
from codenames.codebook.ranking import from_code, rank, to_code, unrank
from codenames.codebook.words import DICTIONARY, LISTS, word_list
from codenames.datafiles import data_path
from codenames.deal import deal
from codenames.errors import InvalidInputError
from codenames.lexicon.offensive import sounds_offensive
from codenames.match import machine_clue, machine_guesses

BOOKS = ("syllables", "dictionary", "key-cards")
GUESSER = load_guesser("codebook")


def spymaster(book):
    return load_generator("codebook", codebook=book)


def numbered(roles):
    return Board.from_key({f"c{place}": role for place, role in enumerate(roles)})


@st.composite
def boards(draw, largest=100):
    """Any key of any size with some cards covered, and a blue card left."""
    size = draw(st.integers(1, largest))
    rng = random.Random(draw(st.integers()))
    share = draw(st.sampled_from([0.1, 0.36, 0.6, 1.0]))
    roles = ["blue" if rng.random() < share else "red" for _ in range(size)]
    kept = rng.randrange(size)
    board = numbered([*roles[:kept], "blue", *roles[kept + 1 :]])
    covered = draw(st.sampled_from([0, 0, 0.3]))
    for place, word in enumerate(board.words):
        if place != kept and rng.random() < covered:
            board = board.reveal(word)
    return board


def test_nine_of_twenty_five_take_2_042_975_codes():
    assert (rank(range(9)), rank(range(16, 25))) == (0, 2_042_974)
    assert unrank(2_042_974, 9) == tuple(range(16, 25))


def test_every_set_of_a_small_table_has_its_own_code():
    sets = [chosen for size in range(1, 10) for chosen in combinations(range(9), size)]
    assert sorted(to_code(chosen, 9) for chosen in sets) == list(range(511))
    assert [from_code(to_code(chosen, 9), 9) for chosen in sets] == sets


@given(boards())
def test_a_made_up_word_names_every_card_from_the_words_alone(board):
    clues = spymaster("syllables").suggest(board, "blue")
    assert len(clues) == 5
    for clue in clues:
        assert re.fullmatch("([^aeiou][aeiou]){4,}[^aeiou]", clue.word)
        assert not sounds_offensive(clue.word)
        assert clue.number == len(board.remaining("blue"))
        for table in (board.view(), board.visible):
            assert tuple(GUESSER.guess(table, clue.word.upper())) == board.remaining("blue")


@given(boards())
def test_a_real_word_never_misses_on_any_size(board):
    clues = spymaster("dictionary").suggest(board, "blue")
    assert len(clues) >= 3
    for clue in clues:
        assert clue.word in word_list(DICTIONARY)
        assert tuple(GUESSER.guess(board.visible, clue.word)) == clue.targets
        assert set(clue.targets) <= set(board.remaining("blue"))


@pytest.mark.parametrize("size", range(1, 26))
def test_two_real_words_suffice_whatever_is_covered_between_them(size):
    rng = random.Random(size)
    for count in [*range(1, size + 1), *[min(size, 9)] * 5]:
        board = numbered(rng.sample(["blue"] * count + ["red"] * (size - count), size))
        first = spymaster("dictionary").suggest(board, "blue", top=1)[0]
        if size <= 14 or count <= 3:
            assert first.number == count
        theirs = rng.sample(board.remaining("red"), rng.randint(0, min(3, size - count)))
        for word in (*GUESSER.guess(board.view(), first), *theirs):
            board = board.reveal(word)
        if board.remaining("blue"):
            second = spymaster("dictionary").suggest(board, "blue", top=1, history=[first])[0]
            assert tuple(GUESSER.guess(board.view(), second)) == board.remaining("blue")


@given(st.integers(0, 10**6), st.sampled_from(["red", "blue"]), st.integers(0, 7))
def test_a_key_card_is_one_common_word_for_either_team_at_any_time(seed, team, covered):
    board = deal_from_key_cards(seed=seed)
    assert board.key_warning() is None
    for word in random.Random(seed).sample(board.words, covered):
        board = board.reveal(word)
    clue = spymaster("key-cards").suggest(board, team)[0]
    assert zipf_frequency(clue.word, "en") > 4
    assert tuple(GUESSER.guess(board.view(), clue.word)) == board.remaining(team)


@pytest.mark.parametrize(("book", "turns"), [("syllables", 2), ("dictionary", 4)])
def test_duet_is_won_without_a_miss(book, turns):
    for seed in range(5):
        game = Game.deal(seed=seed, variant="duet")
        while not game.is_over:
            game = machine_guesses(machine_clue(game, spymaster(book)), GUESSER)
        assert game.winner
        assert len(game.history) <= turns


@pytest.mark.parametrize("book", BOOKS)
def test_a_code_word_that_is_on_the_table_gives_way_to_another(book):
    board = deal_from_key_cards(seed=3)
    for victim in board.words[:8]:
        word = spymaster(book).suggest(board, "blue")[0].word
        board = board.with_card(victim, replace(board.card(victim), word=word))
        clue = spymaster(book).suggest(board, "blue")[0]
        assert check_clue(clue.word, board.visible).legal
        assert tuple(GUESSER.guess(board.view(), clue)) == clue.targets


@pytest.mark.parametrize("book", BOOKS)
def test_targets_and_numbers_are_honoured(book):
    board = deal_from_key_cards(seed=1)
    ours = board.remaining("red")
    for options, number in [
        ({"targets": ours[::-3]}, 3),
        ({"number": 4}, 4),
        ({"number": "unlimited"}, "unlimited"),
        ({"number": 0}, 0),
    ]:
        clue = spymaster(book).suggest(board, "red", **options)[0]
        assert clue.number == number
        assert set(clue.targets) <= set(options.get("targets", ours))
        assert tuple(load_guesser("codebook", codebook=book).guess(board.view(), clue)) == (
            clue.targets
        )
        assert "rules forbid clues about position" in clue.notes[0]


def test_more_scattered_targets_than_a_real_word_can_name_are_refused():
    board = numbered(["blue", "red", "red"] * 8 + ["blue"])
    with pytest.raises(InvalidInputError, match="it can name 3 anywhere among 25"):
        spymaster("dictionary").suggest(board, "blue", targets=board.remaining("blue"))


@pytest.mark.parametrize("book", BOOKS)
def test_lists_of_roles_have_no_positions(book):
    board = replace(deal_from_key_cards(seed=1), has_positions=False)
    with pytest.raises(InvalidInputError, match="no positions"):
        spymaster(book).suggest(board)


def test_a_key_from_another_deck_is_refused():
    with pytest.raises(InvalidInputError, match="not in the deck of key cards"):
        spymaster("key-cards").suggest(deal(seed=1))


def test_a_wrong_list_or_a_misheard_vowel_is_noticed():
    board = deal(seed=1)
    word = spymaster("syllables").suggest(board)[0].word
    with pytest.raises(InvalidInputError, match="25 words showing, not 24"):
        decode(open_codebooks(None, None), board.reveal(board.words[0]).view(), word)
    for place in range(1, len(word), 2):
        for vowel in set("aeiou") - {word[place]}:
            misheard = word[:place] + vowel + word[place + 1 :]
            assert GUESSER.rank(board.view(), misheard)[0].unknown_clue


@given(st.sampled_from(word_list(DICTIONARY).words) | st.from_regex(r"\A[a-z]{1,12}\Z"), boards())
def test_any_clue_gets_a_pick(word, board):
    assert set(GUESSER.guess(board.view(), word)) <= set(board.visible)


def test_the_lists_are_long_enough_and_share_no_word():
    words = [word for name in LISTS for word in word_list(name).words]
    assert len(words) == len(set(words))
    assert len(word_list(DICTIONARY).words) >= 3 * MOST_CODES


def test_the_lists_hold_real_and_inoffensive_words(reference):
    words = {word for name in LISTS for word in word_list(name).words}
    blocked = set((reference / "blocklists/ldnoobw.txt").read_text().splitlines())
    for entry in json.loads((reference / "blocklists/dsojevic.json").read_text()):
        blocked.update(entry["match"].replace("*", "").split("|"))
    assert not words & blocked
    assert words <= set((reference / "hangman/wamerican.txt").read_text().split())


def test_version_1_is_frozen():
    files = sorted(data_path("codebook").glob("*.v1.txt"))
    text = "".join(path.read_text() for path in files)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "bc889711af03d716"
    table = [f"c{place}" for place in range(25)]
    meanings = {
        "zinilifovak": [0, 3, 5, 6, 8, 10, 12, 14, 18],
        "humid": [0, 3, 5, 6, 8, 10, 12],
        "body": [0, 3, 5, 6, 8, 10, 12, 14, 18],
    }
    for word, places in meanings.items():
        assert GUESSER.guess(table, word) == [table[place] for place in places]
