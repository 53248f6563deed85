from pathlib import Path

import numpy as np
import pytest

from codenames import Board, load_generator, load_guesser
from codenames.datafiles import data_path
from codenames.deal import deal
from codenames.errors import InvalidInputError, UnknownWordError
from codenames.formats import Form, format_sides, parse_board, parse_deck
from codenames.game import Game
from codenames.generators.placing import MAP_FILE
from codenames.guessers import is_lost_on
from codenames.lexicon.words import load_lexicon
from codenames.match import Match

KEY = {"seal": "blue", "shark": "blue", "zzqx": "blue", "piano": "red", "qqzv": "assassin"}
every_generator = pytest.mark.parametrize("name", ["association", "centroid", "wordnet"])


@every_generator
def test_unknown_cards_are_named_feared_and_not_aimed_at(name):
    spymaster, board = load_generator(name), Board.from_key(KEY)
    with pytest.raises(UnknownWordError, match='unknown="allow"'):
        spymaster.suggest(board, "blue")
    clues = spymaster.suggest(board, "blue", unknown="allow")
    assert clues
    for clue in clues:
        assert set(clue.targets) <= {"seal", "shark"}
        assert "ZZQX, QQZV" in clue.notes[0] and "assassin: QQZV" in clue.notes[1]
        assert clue.assassin_chance > 0.05


@every_generator
@pytest.mark.parametrize("other", ["piano", "qqzv"])
def test_with_nothing_to_aim_at_the_clue_is_for_zero(name, other):
    board = Board.from_key({"zzqx": "blue", other: "assassin"})
    clue = load_generator(name).suggest(board, "blue", unknown="allow")[0]
    assert (clue.number, clue.targets) == (0, ())
    assert ("Rules out PIANO" in clue.reason) == (other == "piano")


@pytest.mark.parametrize("asked", [{"targets": ["zzqx"]}, {"number": 3}])
def test_an_unknown_card_cannot_be_asked_for(asked):
    with pytest.raises(InvalidInputError, match="aim at the unknown 'zzqx'"):
        load_generator().suggest(Board.from_key(KEY), "blue", unknown="allow", **asked)


def test_machines_play_such_a_board_to_its_end():
    assert Match(Game.start(Board.from_key(KEY))).advance().game.is_over


@every_generator
def test_a_phrase_that_was_read_word_by_word_says_so(name):
    board = Board.from_key({"purple walrus": "blue", "new york": "red"})
    notes = load_generator(name).suggest(board, "blue")[0].notes
    assert notes[0] == "Read word by word, not as a whole: PURPLE WALRUS."


@pytest.mark.parametrize(("clue", "lost"), [("zzqx", True), ("007", False), ("spiderr", False)])
def test_a_guesser_says_when_it_makes_nothing_of_a_clue(clue, lost):
    view = Board.from_key({"spider": "red", "bond": "blue"}).view()
    assert is_lost_on(load_guesser(), view, clue) == lost


@pytest.mark.parametrize("form", Form)
def test_a_stand_in_of_several_words_stays_with_its_card(form):
    deck = parse_deck("seal\nzzqx = giant, ice cream, beard\nham\npiano\n")
    board = parse_board(format_sides([deal(deck, size=4, seed=1)], form))
    assert board.card("zzqx").meaning == "giant, ice cream, beard"
    for clue in ("moustache", "sorbet"):
        assert load_guesser().rank(board.view(), clue)[0].word == "zzqx"


@pytest.mark.parametrize("text", ["zzqx=giant, seal, ham", "zzqx=giant, seal\nham, seal"])
def test_commas_may_still_part_a_decks_cards(text):
    assert parse_deck(text) == ["zzqx=giant", "seal", "ham"]


@pytest.mark.parametrize("words", ["C C++ C# java", "bar bär kor kör"])
@pytest.mark.parametrize("form", Form)
def test_a_sign_or_an_accent_makes_another_card(words, form):
    deck = parse_deck("\n".join([*words.split(), *words.upper().split()]))
    assert deck == words.split()
    board = deal(deck, size=4, seed=1).reveal(deck[1].upper())
    assert set(parse_board(format_sides([board], form)).visible) == set(deck) - {deck[1]}


def test_an_accent_may_be_left_out_where_only_one_card_fits():
    assert Board.from_key({"café": "blue"}).card("CAFE").word == "café"


def test_the_encoders_map_was_fitted_to_this_lexicon():
    with np.load(data_path(MAP_FILE)) as stored:
        assert stored["lexicon"] == load_lexicon().version, "Run scripts/fit_encoder_map.py."


def test_only_english_cards_are_guessed_at():
    board = Board.from_key({"Hund": "blue", "qqzv": "red"}, language="de")
    with pytest.raises(InvalidInputError, match=r"only English.*Use a stand-in"):
        load_generator().suggest(board, "blue", unknown="guess")


def test_a_name_ranks_above_cards_that_share_its_words_or_sound():
    probes = Path(__file__).with_name("name_probes.txt").read_text("utf-8").splitlines()[1:]
    guesser, missed = load_guesser(), []
    for clue, name, others in (probe.split("; ") for probe in probes):
        if guesser.rank([*others.split(", "), name], clue, 1)[0].word != name:
            missed.append(name)
    assert (len(probes), missed) == (60, [])
