import random
from collections import defaultdict
from contextlib import nullcontext, suppress
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from codenames.companions.wordle import Row, Wordle, check_hard_mode, parse_rows, score, search
from codenames.companions.wordle.conflicts import check_consistent
from codenames.companions.wordle.table import (
    code_of,
    feedback_table,
    hard_mode_allows,
    spell,
)
from codenames.companions.wordlists import read_words
from codenames.errors import IllegalMoveError, InvalidInputError

# Few letters, so that most words repeat some.
PAIRS = st.integers(4, 7).flatmap(
    lambda n: st.lists(st.text("abñ", min_size=n, max_size=n), min_size=3, max_size=3)
)
TRAP = [f"{letter}ill" for letter in "bdfghkmpstw"]


@pytest.fixture(scope="module")
def original(reference):
    names = ("answers-2315.txt", "allowed-12972.txt")
    return [read_words(reference / "wordle" / name).words for name in names]


@pytest.fixture(scope="module")
def own():
    return Wordle()


def is_legal(word, rows):
    with suppress(IllegalMoveError):
        check_hard_mode(word, rows)
        return True
    return False


def total_of_fair_games(solver, games):
    """The guesses in all, once each game is seen to be legal and to use only its feedback."""
    assert set(games) == set(solver.answers)
    allowed, next_guess = set(solver.allowed), {}
    for answer, guesses in games.items():
        rows = ()
        for guess in guesses:
            assert guess in allowed
            assert next_guess.setdefault(rows, guess) == guess
            assert not solver.hard or is_legal(guess, rows)
            rows += (Row(guess, score(guess, answer)),)
        assert guesses.index(answer) == len(guesses) - 1
    return sum(map(len, games.values()))


@pytest.mark.parametrize(
    ("guess", "answer", "feedback"),
    [
        ("ERROR", "ELDER", "GBBBG"),
        ("GEESE", "THOSE", "BBBGG"),
        ("SEASE", "ESSAY", "YYYYB"),
        ("noon", "onto", "YYYB"),
        ("letters", "settler", "YGGGYYY"),
    ],
)
def test_feedback(guess, answer, feedback):
    assert score(guess, answer) == feedback


@given(PAIRS)
def test_the_compiled_rules_agree_with_the_plain_ones(words):
    letters = spell(words, len(words[0]))
    table = feedback_table(letters, letters)
    assert table.tolist() == [[code_of(score(g, answer)) for answer in words] for g in words]
    row = Row(words[0], score(words[0], words[1]))
    allowed = hard_mode_allows(letters, np.arange(3), letters[0], code_of(row.feedback))
    assert allowed.tolist() == [is_legal(word, [row]) for word in words]


@pytest.mark.parametrize(
    "text",
    [
        "salet BYBBG abort GBGBG",
        "SALET:bybbg, Abort=gbgbg",
        "salet .y..g\r\nabort 20202",
        "salet ⬛🟨⬛⬛🟩 abort🟩⬜\ufe0f🟩⬜\ufe0f🟩",
        "salet ⬛ 🟨 ⬛ ⬛ 🟩\nabort 🟩 ⬛ 🟩 ⬛ 🟩",
        "salet abort ⬛🟨⬛⬛🟩 🟩⬛🟩⬛🟩",
        "salet abort\nWordle 1,500 3/6\n\n:black_large_square::large_yellow_square:"
        ":black_large_square::black_large_square::large_green_square:\n:green_square: "
        ":white_large_square: :orange_square: :white_large_square: :green_square:",
        "salet ⬛🟦⬛⬛🟧\nabort 🟧⬛🟧⬛🟧",
        "salet abort\nWordle 1,234 3/6*\n\n⬛🟨⬛⬛🟩\n🟩⬛🟩⬛🟩\nhttps://example.com/wordle",
    ],
)
def test_games_as_people_write_them(text):
    assert parse_rows(text) == [Row("salet", "BYBBG"), Row("abort", "GBGBG")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("salet", "'SALET' has no feedback"),
        ("salet BYBB", "has 4 colours"),
        ("salet BYBBR", "holds 'R'"),
        ("sal3t BYBBG", "not a word"),
        ("salet ⬛🟨⬛⬛🟩 🟩🟩🟩🟩🟩", "Row 2 of the squares has no word"),
        ("salet BBBBB " * 31, "more than 30"),
    ],
)
def test_refused_games(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        parse_rows(text)


@pytest.mark.parametrize(
    ("rows", "word", "refusal"),
    [
        ("cecum GBYBB", "candy", "must use C 2 times"),
        ("cecum GBYBB", "cacti", None),
        ("tarse BGBBY", "pagle", None),
        ("tarse BGBBY", "eight", "letter 2 must be A"),
        ("tarse BGBBY", "candy", "must use E"),
    ],
)
def test_hard_mode(rows, word, refusal):
    with pytest.raises(IllegalMoveError, match=refusal) if refusal else nullcontext():
        check_hard_mode(word, parse_rows(rows))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (
            "crane GBBBB moist GBBBB",
            r"guess 1 \(CRANE\) makes letter 1 C, but guess 2 .* makes it M",
        ),
        ("crane GBBBB cloud YBBBB", r"letter 1 C, but guess 2 \(CLOUD\) rules that out"),
        ("crane BYBBB moist BBBBB rugby BBBBB", r"guess 1 .* shows 1 R, but guess 3 .* none"),
        ("speed BBBYB", "yellow E after a grey one"),
        ("crane GGGGY", "no room for the yellow E"),
        ("crane YYYBB moist YYYBB", r"after guess 2 \(MOIST\) there is no room"),
        ("moist BBBBB crane GGGGB xxxxa BBBBB", "shows 1 A"),
    ],
)
def test_conflicts_are_pointed_at(rows, cause):
    with pytest.raises(InvalidInputError, match=cause):
        Wordle().suggest(parse_rows(rows))


def test_a_users_lists_are_a_fence():
    with pytest.raises(InvalidInputError, match=r"No word in the lists fits guess 2 \(XQZJV\)\."):
        Wordle(["crane"]).suggest(parse_rows("lumpy BBBBB xqzjv GGBBB"))


def test_when_nothing_fits_our_lists_what_is_known_is_shown(own):
    advice = own.suggest(parse_rows("lumpy BBBYB xqzjv GGBBB"))
    assert (advice.suggestions, advice.candidates) == ((), ())
    assert advice.known == "X Q _ _ _, with P, without J L M U V Y Z"
    assert own.suggest(own.play("xqpaa")).known


@pytest.mark.parametrize("strategy", ["entropy", "optimal"])
def test_a_rarer_word_stays_possible(own, strategy):
    advice = own.suggest(parse_rows("salet BBBBG pilot BGBGG"), strategy)
    assert {"bigot", "divot"} <= set(advice.candidates)
    assert 0.5 < advice.suggestions[0].chance < 0.9
    intro = own.suggest(parse_rows("salet BBBBY minor BYYYY inert GGBGY"), strategy)
    assert intro.suggestions[0].word == "intro"


@pytest.mark.parametrize("answer", ["admin", "saute", "kefir", "vomit", "boxes"])
def test_any_allowed_word_is_found(own, answer):
    rows = own.play(answer, opener="soare")
    assert rows[-1].won
    assert len(rows) <= 6


def test_plurals_and_obscure_words_are_unlikely(own):
    candidates = own.suggest(parse_rows("crane BBGGB"), top=0).candidates
    assert candidates.index("giant") < candidates.index("loans")
    assert candidates.index("giant") < candidates.index("liang")


def test_an_indelicate_word_is_suggested_only_as_the_likeliest_answer(own):
    open_game = own.suggest(parse_rows("salet BBBBG"), top=20_000)
    assert "vomit" in open_game.candidates
    assert "vomit" not in [suggestion.word for suggestion in open_game.suggestions]
    assert own.suggest(parse_rows("comic BGGGB tomes YGGBB")).suggestions[0].word == "vomit"


def test_our_own_advice_finds_the_original_answers(own, original):
    @cache
    def advised(rows):
        return [suggestion.word for suggestion in own.suggest(rows, top=1).suggestions]

    lengths = []
    for answer in original[0]:
        rows = ()
        while best := advised(rows):
            rows += (Row(best[0], score(best[0], answer)),)
        lengths.append(len(rows) if rows[-1].won else 7)
    assert np.mean(np.array(lengths) <= 6) >= 0.997
    assert np.mean(lengths) <= 3.7


@pytest.mark.parametrize("strategy", ["entropy", "optimal"])
def test_with_the_prior_advice_and_whole_games_agree(strategy):
    solver = Wordle()
    solver._listed[np.flatnonzero(solver._listed)[60:]] = False
    games = solver.play_all(strategy, "salet")
    assert list(games) == list(solver.answers[:60])
    for answer in solver.answers[:60:6]:
        assert [row.word for row in solver.play(answer, strategy, "salet")] == games[answer]


def test_feedback_is_refused_just_when_no_string_gives_it():
    strings = ["".join(letters) for letters in product("abcz", repeat=4)]
    draw = random.Random(0)
    for _ in range(1500):
        guesses = ["".join(draw.choices("abc", k=4)) for _ in range(draw.randint(1, 3))]
        secrets = draw.choices(strings, k=2)
        rows = [Row(guess, score(guess, draw.choice(secrets))) for guess in guesses]
        possible = any(all(score(r.word, s) == r.feedback for r in rows) for s in strings)
        with nullcontext() if possible else pytest.raises(InvalidInputError):
            check_consistent(rows)


def test_a_copied_word_starts_with_the_colours_that_are_known():
    assert Wordle().copy("treat", parse_rows("salet BYBBG")) == [Row("treat", "BBBYG")]
    with pytest.raises(InvalidInputError, match="this game has 5"):
        Wordle().copy("tree")


def test_entropy_spends_a_guess_to_tell_answers_apart():
    advice = Wordle(["bill", "fill", "hill", "mill"], ["bfhz"]).suggest()
    assert [(s.word, s.bits, s.chance) for s in advice.suggestions[:2]] == [
        ("bfhz", 2, 0),
        ("bill", pytest.approx(0.811, abs=1e-3), 0.25),
    ]


def test_the_last_guess_is_a_possible_answer():
    rows = parse_rows("zzzz BBBB " * 5)
    best = Wordle(["bill", "fill", "hill", "mill"], ["bfhz"]).suggest(rows).suggestions[0]
    assert best.word == "bill"


def test_weights_favour_the_common_word():
    words = ["aahed", "world"]
    assert Wordle(words, words).suggest().suggestions[0].word == "aahed"
    best = Wordle(words, words, weighted=True).suggest().suggestions[0]
    assert best.word == "world"
    assert best.chance > 0.9
    assert best.bits < 0.5


@pytest.mark.parametrize("strategy", ["entropy", "optimal"])
def test_the_allowed_list_steps_in_when_no_answer_fits(strategy):
    solver = Wordle(["crane", "slate"], ["moist", "hoist"])
    advice = solver.suggest(parse_rows("crane BBBBB"), strategy)
    assert (advice.fallback, advice.candidates) == (True, ("hoist", "moist"))
    assert solver.play("moist", strategy, "crane")[-1] == Row("moist", "GGGGG")


def test_steps_give_the_bits_expected_and_gained():
    [step] = Wordle(TRAP[:4], []).suggest(parse_rows("bill GGGG")).steps
    assert (step.expected_bits, step.gained_bits) == (pytest.approx(0.811, abs=1e-3), 2)


def test_a_win_with_an_unlisted_word_is_a_win():
    assert Wordle().suggest(parse_rows("zzzzz GGGGG")).suggestions == ()


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_optimal_matches_a_search_of_everything(seed, hard):
    words = random.Random(seed).sample(["".join(w) for w in product("abcd", "ae", "lt", "lst")], 14)
    solver = Wordle(words[:11], words, hard=hard)

    @cache
    def least(answers, allowed, first=None):
        totals = []
        for guess in [first] if first else allowed:
            groups = defaultdict(list)
            for answer in set(answers) - {guess}:
                groups[Row(guess, score(guess, answer))].append(answer)
            if first or len(groups) > 1 or guess in answers:
                rest = (
                    least(frozenset(g), tuple(w for w in allowed if not hard or is_legal(w, [row])))
                    for row, g in groups.items()
                )
                totals.append(len(answers) + sum(rest))
        return min(totals)

    games = solver.play_all("optimal", words[-1])
    assert total_of_fair_games(solver, games) == least(solver.answers, solver.allowed, words[-1])


def test_a_trap_that_must_lose_games_is_still_played_out():
    solver = Wordle(TRAP, TRAP, hard=True)
    assert total_of_fair_games(solver, solver.play_all("optimal")) == sum(range(1, len(TRAP) + 1))


def test_a_search_that_runs_out_of_effort_still_gives_a_tree(monkeypatch):
    monkeypatch.setattr(search, "_EFFORT", 0)
    solver = Wordle(Wordle().answers[:300])
    assert total_of_fair_games(solver, solver.play_all("optimal", "salet")) < 4 * 300


@pytest.mark.parametrize("strategy", ["entropy", "optimal"])
@pytest.mark.parametrize("length", [4, 7])
def test_advice_and_whole_games_agree(strategy, length):
    words = Wordle(length=length).answers[::12]
    solver = Wordle(words, words, hard=True)
    games = solver.play_all(strategy, words[0])
    total_of_fair_games(solver, games)
    for answer in words[::15]:
        assert [row.word for row in solver.play(answer, strategy, words[0])] == games[answer]


@pytest.mark.parametrize(
    ("strategy", "hard", "total", "most"),
    [("entropy", False, 7946, 6), ("optimal", False, 7920, 5), ("optimal", True, 8122, 6)],
)
def test_the_known_totals_from_salet(original, strategy, hard, total, most):
    solver = Wordle(*original, hard=hard)
    games = solver.play_all(strategy, "salet")
    assert total_of_fair_games(solver, games) == total
    assert max(map(len, games.values())) == most


def test_the_most_informative_opener(original):
    best = Wordle(*original).suggest().suggestions[0]
    assert (best.word, round(best.bits, 3)) == ("soare", 5.886)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Wordle(length=8), "Use 4 to 7"),
        (lambda: Wordle(["crane"], length=4), "no word of 4 letters"),
        (lambda: Wordle().suggest(strategy="best"), "entropy, optimal"),
        (lambda: Wordle(weighted=True).play_all("optimal"), "every answer alike"),
        (lambda: Wordle(map("".join, product("abcdefgh", repeat=5))), "limits are 25,000"),
    ],
)
def test_refused_settings(attempt, cause):
    with pytest.raises(InvalidInputError, match=cause):
        attempt()


def test_the_referee():
    solver = Wordle(hard=True)
    rows = [solver.guess("Crane", "cloud")]
    assert rows == [Row("crane", "GBBBB")]
    for word, before, cause in [
        ("zzzzz", [], "not in the list"),
        ("moist", rows, "letter 1 must be C"),
        ("cloud", rows * 6, "over"),
    ]:
        with pytest.raises(IllegalMoveError, match=cause):
            solver.guess(word, "cloud", before)
