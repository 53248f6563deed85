import random
import string
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from scipy import stats

from codenames.companions.hangman import STRATEGIES, Hangman, Position
from codenames.companions.hangman.shelf import Shelf
from codenames.companions.wordlists import own_words, read_words
from codenames.errors import IllegalMoveError, InvalidInputError

FOUR = [word for word in own_words("hangman") if len(word) == 4]
RHYMES = ["bat", "cat", "fat", "hat", "mat"]


@pytest.fixture(scope="module")
def wamerican(reference):
    return Hangman(read_words(reference / "hangman" / "wamerican.txt").words)


@pytest.fixture(scope="module")
def own():
    return Hangman()


def groups_by(letter, words):
    groups = defaultdict(list)
    for word in words:
        groups[tuple(x == letter for x in word)].append(word)
    return [tuple(group) for group in groups.values()]


def wins_of_fair_games(games, lives):
    """The games won, once each is seen to end on time and to use only what it was shown."""
    next_letter, wins = {}, 0
    for word, letters in games.items():
        position = Position.of(word)
        for letter in letters:
            assert next_letter.setdefault(position, letter) == letter
            position = position.guess(letter, word, lives)
        assert position.is_over(lives)
        wins += position.won
    return wins


@pytest.mark.parametrize("pattern", ["_a__", "_ A _ _", ".a..", "?a??", "-a—", "*a**"])
def test_positions_as_people_type_them(pattern):
    assert Position.parse(pattern, "E, t t") == Position("_a__", "aet")


@pytest.mark.parametrize(
    "pattern",
    [
        "_c_ c____",
        " .C.   c.... ",
        "_ c _   c _ _ _ _",
        "_ c _ / c _ _ _ _",
        "-c-/c----",
        "?c?|c????",
    ],
)
def test_phrases_as_people_type_them(pattern):
    assert Position.parse(pattern) == Position.of("Ice  Cream", "c") == Position("_c_ c____", "c")


def test_evenly_spaced_letters_are_one_word():
    assert Position.parse("_  a  _  _").words == ["_a__"]


def test_a_phrase_joins_what_its_words_say():
    advice = Hangman(["ice", "ace", "cream", "crown", "icecream"]).suggest(
        Position.parse("_c_ c____"), top=26
    )
    assert advice.by_word == (("ace", "ice"), ("cream", "crown"))
    assert set(advice.candidates) == {"ace cream", "ace crown", "ice cream", "ice crown"}
    options = {option.letter: (option.chance, option.bits) for option in advice.suggestions}
    assert (options["e"], options["a"], options["z"]) == ((1, 1), (0.75, 2), (0, 0))
    assert (advice.steps[0].outcome, advice.steps[0].left) == ("at 2, 4", 4)


def test_an_unlisted_word_of_a_phrase_gets_the_letter_model(own):
    advice = own.suggest(Position.parse("the zorpi_g frog"))
    assert (advice.by_word[1], advice.candidates, advice.suggestions[0].letter) == ((), (), "n")


def test_a_phrase_is_made_of_common_words(own):
    assert own.suggest(Position.parse("___ __")).by_word[0][0] == "the"


@pytest.mark.parametrize("phrase", ["a piece of cake", "don't stop me now"])
def test_phrases_are_found(own, phrase):
    assert own.play(phrase).pattern == phrase


@pytest.mark.parametrize("word", ["cafe", "naive", "fiance", "intro", "mindset"])
def test_our_list_has_accented_clipped_and_newer_words(own, word):
    assert word in own.words


def test_a_very_long_list_gets_a_narrower_search():
    words = random.Random(0).sample(
        ["".join(w) for w in product("abcdefghijklm", repeat=4)], 13_000
    )
    assert Shelf(words, 4, "abcdefghijklm").width < Shelf(FOUR, 4, string.ascii_lowercase).width
    assert 0 < Hangman(words, lives=3).suggest(Position("____")).win < 1


def test_a_search_that_more_lives_make_too_long_gives_way_to_the_likeliest_letter(monkeypatch):
    words, lives = FOUR[::4], 8
    searched = Hangman(words, lives=lives).analyse()
    monkeypatch.setattr("codenames.companions.hangman.shelf._MOST_WORK", 1000)
    solver = Hangman(words, lives=lives)
    greedy = solver.analyse()
    assert greedy.mean < searched.mean
    won = {word: float(set(word) <= set(tried)) for word, tried in solver.play_all().items()}
    assert greedy.chances == won


@pytest.mark.parametrize(
    ("pattern", "missed", "cause"),
    [
        ("_a__", "ea", "A is among the misses, but also letter 2"),
        ("_a3_", "", "Letter 3 of the pattern is '3'"),
        ("_a__", "e!", "misses hold '!'"),
        ("__ " * 31, "", "31 words. The limit is 30"),
        ("", "", "1 to 60 letters"),
        ("_" * 61, "", "1 to 60 letters"),
    ],
)
def test_refused_positions(pattern, missed, cause):
    with pytest.raises(InvalidInputError, match=cause):
        Position.parse(pattern, missed)


def test_the_sixth_miss_loses():
    position = Position.of("cat", "bdefg")
    assert not position.is_over(6)
    with pytest.raises(IllegalMoveError, match="tried already"):
        position.guess("B", "cat")
    with pytest.raises(IllegalMoveError, match="over"):
        position.guess("h", "cat").guess("c", "cat")


def test_entropy_partitions_by_the_places_shown():
    advice = Hangman(["abcd", "abef", "aebh", "adbc"]).suggest(Position("____"), "entropy", top=26)
    bits = {option.letter: round(option.bits, 3) for option in advice.suggestions}
    assert (bits["a"], bits["h"], bits["c"]) == (0, 0.811, 1.5)
    assert advice.suggestions[0].bits == 1.5


def test_a_shown_letter_is_in_no_blank():
    advice = Hangman(["abba", "abbe", "obbe"]).suggest(Position.parse("a___"))
    assert advice.candidates == ("abbe",)
    assert advice.steps[0].gained_bits == pytest.approx(1.585, abs=1e-3)


def test_ties_are_split_and_a_fixed_choice_shuts_words_out():
    solver = Hangman(RHYMES, lives=2)
    assert solver.analyse("entropy").chances == pytest.approx(dict.fromkeys(RHYMES, 0.4))
    assert solver.analyse("lookahead").never == ["fat", "hat", "mat"]
    assert solver.analyse("robust").worst == pytest.approx(0.4, abs=0.01)


@pytest.mark.parametrize("strategy", ["entropy", "likeliest"])
def test_the_analysis_matches_plain_recursion(strategy):
    def merit(letter, words):
        bits = round(stats.entropy([len(g) for g in groups_by(letter, words)], base=2), 9)
        count = sum(letter in word for word in words) if bits else 0
        return (bits, count) if strategy == "entropy" else (count, bits)

    @cache
    def tied(words):
        merits = {letter: merit(letter, words) for letter in set("".join(words))}
        return [letter for letter in merits if merits[letter] == max(merits.values())]

    def chance(word, words, lives):
        if lives == 0 or len(words) == 1:
            return Fraction(lives > 0)
        return sum(
            chance(word, group, lives - (letter not in word)) / len(tied(words))
            for letter in tied(words)
            for group in groups_by(letter, words)
            if word in group
        )

    words = tuple(FOUR[::40])
    exact = {word: float(chance(word, words, 3)) for word in words}
    assert any(0 < value < 1 for value in exact.values())
    assert Hangman(words, lives=3).analyse(strategy).chances == pytest.approx(exact)


@pytest.mark.parametrize("seed", range(5))
def test_lookahead_is_optimal_when_it_can_try_every_letter(seed):
    @cache
    def most_wins(words, lives):
        if lives == 0 or len(words) == 1:
            return len(words) * (lives > 0)
        return max(
            sum(most_wins(group, lives - (letter not in group[0])) for group in groups)
            for letter in "abcd"
            if len(groups := groups_by(letter, words)) > 1
        )

    words = tuple(random.Random(seed).sample(["".join(w) for w in product("abcd", repeat=3)], 30))
    for lives in (1, 2):
        assert wins_of_fair_games(Hangman(words, lives=lives).play_all(), lives) == most_wins(
            words, lives
        )


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_games_are_fair_and_follow_the_advice(strategy):
    solver = Hangman(FOUR[::10], lives=4)
    games = solver.play_all(strategy, seed=3)
    wins_of_fair_games(games, 4)
    for word in solver.words[::20]:
        assert solver.play(word, strategy, seed=3).tried == games[word]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_play_bears_out_the_analysis(strategy):
    lives = 15 if strategy == "random" else 2
    solver = Hangman([*RHYMES, "tot", "cot"], lives=lives)
    games = [solver.play_all(strategy, seed) for seed in range(600)]
    for word, chance in solver.analyse(strategy).chances.items():
        rate = sum(set(word) <= set(game[word]) for game in games) / len(games)
        assert rate == pytest.approx(chance, abs=0.07)


def test_no_word_shuts_out_random():
    analysis = Hangman(["a", "jazz", string.ascii_lowercase]).analyse("random")
    assert list(analysis.chances.values()) == pytest.approx([6 / 26, 56 / 2600, 1])


@pytest.mark.parametrize(
    ("pattern", "missed", "letter"), [("q_ibbish", "", "u"), ("zorpi_g", "", "n")]
)
def test_an_unlisted_word_gets_the_letter_model(own, pattern, missed, letter):
    advice = own.suggest(Position.parse(pattern, missed), top=26)
    assert (advice.candidates, advice.win, advice.suggestions[0].letter) == ((), None, letter)
    assert sum(option.chance for option in advice.suggestions) == pytest.approx(1)


@pytest.mark.parametrize("word", ["x", "naïve", "antidisestablishmentarianism", "z" * 60])
@pytest.mark.parametrize("strategy", ["lookahead", "random"])
def test_any_word_is_played_to_the_end(own, word, strategy):
    assert own.play(word, strategy).is_over(6)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Hangman([]), "no words"),
        (lambda: Hangman(RHYMES, lives=0), "1 to 100 lives"),
        (lambda: Hangman(["a" * 61]), "longer than 60"),
        (lambda: Hangman(RHYMES).analyse(length=9), "no word of 9 letters"),
        (lambda: Hangman(RHYMES).play_all("best"), "no strategy 'best'"),
    ],
)
def test_refused_settings(attempt, cause):
    with pytest.raises(InvalidInputError, match=cause):
        attempt()


@pytest.mark.parametrize(("strategy", "rate"), [("entropy", 0.918), ("likeliest", 0.927)])
def test_the_greedy_rates(wamerican, strategy, rate):
    assert round(wamerican.analyse(strategy).mean, 3) == rate


def test_lookahead_beats_them(wamerican):
    games = wamerican.play_all("lookahead")
    assert len(games) == 63_875
    assert wins_of_fair_games(games, 6) / len(games) >= 0.937


@pytest.mark.parametrize(("length", "worst"), [(4, 0.24), (5, 0.33)])
def test_robust_leaves_no_safe_word(wamerican, length, worst):
    assert wamerican.analyse("robust", length).worst >= worst
