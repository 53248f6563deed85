import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from codenames.companions.guess_who import (
    STRATEGIES,
    Answer,
    Cast,
    Duel,
    odds,
    parse_cast,
    play_all,
    question_counts,
    race,
    random_cast,
    read_cast,
    search,
    suggest,
)
from codenames.errors import IllegalMoveError, InvalidInputError

TOYS = {"Ant": ["colour=red", "hat"], "Bee": ["colour=blue"], "Cow": ["colour=blue", "hat"]}


def characters(cast):
    return {name: cast.attributes(name) for name in cast.names}


def splits(cast, members):
    parts = ({m for m in members if row[m]} for row in cast.table)
    return [(frozenset(yes), members - yes) for yes in parts if yes and yes != members]


def after_split(mine, theirs, split):
    return sum(Fraction(n, mine) * (1 - recurrence(theirs, n)) for n in (split, mine - split))


@cache
def recurrence(mine, theirs):
    if 1 in (mine, theirs):
        return Fraction(mine == 1)
    return max(after_split(mine, theirs, split) for split in range(1, mine // 2 + 1))


@pytest.mark.parametrize(
    "text",
    [
        "name,hat,colour\nAnt,yes,red\nBee,no,blue\nCow,yes,blue\n",
        "sep=;\nMy toys;;\n\nName;Hat?;Colour\r\nAnt;TRUE;Red\r\nBee;FALSE; blue\r\nCow;TRUE;BLUE",
        "id\tcolour\that\tCharacter\n1\tred\tx\tAnt\n2\tblue\t\tBee\n3\tblue\tx\tCow",
        "```\nname,hat,colour,remarks\nAnt,1,Red.,ok\nBee,-,blue,\nCow,1e0,blue,\nTotal,2,,\n```",
        ",hat,colour\nAnt,1,red\nBee,0,blue\nCow,1.0,blue\n",
        ",name,hat,colour\n0,Ant,1,red\n1,Bee,0,blue\n2,Cow,1,blue\n",
        "| toy | hat | colour |\n|---|---|---|\n| Ant | y | red |\n| Bee | n | blue |\n"
        "| Cow | y | blue |",
    ],
)
def test_tables_as_people_save_them(text):
    assert characters(parse_cast(text)) == TOYS


def test_numbers_serve_as_names_where_there_are_no_others():
    assert parse_cast("id,hat,cap\n1,y,n\n2,n,n\n3,y,y").names == ("1", "2", "3")


def test_a_cell_may_hold_several_values_and_f_may_mean_female():
    cast = parse_cast("name,sex,likes\nAnt,m,tea; jam\nBee,f,jam")
    assert characters(cast) == {
        "Ant": ["likes=jam", "likes=tea", "sex=m"],
        "Bee": ["likes=jam", "sex=f"],
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a table"),
        ("Ant\nBee\n", "not a table"),
        ("name,hat\nAnt,yes\n", "2 to 2,000 characters, not 1"),
        ("name,hat\nAnt,yes\nant,no\n", "line 3: 'ant' is on line 2 already"),
        ("name,hat\nAnt,yes\n,no\n", "line 3: nothing is under 'name'"),
        ("name,hat\nAnt,yes\nBee,no\nCow,yse\n", "line 4, column 'hat': 'yse' is not yes or no"),
        ("name,eyes\nAnt,2\nBee,#DIV/0!\n", "line 3, column 'eyes': '#div/0!' is an error"),
        ("name,hat,Hat\nAnt,1,1\nBee,0,0\n", "2 columns headed 'hat'"),
        ("name,hat,cap\nAnt,1,1\nBee,0,0,1\n", "line 3: it has 4 cells"),
        ("Ant,yes,red\nBee,no,blue\nCow,yes,blue\n", "header line"),
    ],
)
def test_refused_tables(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        parse_cast(text)


def test_our_cast_has_24_who_all_differ():
    cast = read_cast()
    assert len({tuple(own) for own in characters(cast).values()}) == len(cast.names) == 24
    assert not [question for question in cast.questions if question.startswith("is ")]


def test_look_alikes_are_asked_about_by_name():
    games = play_all(Cast.of({"Ant": ["hat"], "Bee": ["hat"], "Cow": []}))
    assert len({tuple(game) for game in games.values()}) == 3


def test_random_casts():
    casts = [random_cast(seed) for seed in range(100)]
    assert {len(own) for cast in casts for own in characters(cast).values()} == {5}
    assert round(casts[0].bits, 2) == 4.32
    assert characters(casts[0]) == characters(random_cast(0)) != characters(casts[1])
    counts = sum((question_counts(cast, "entropy") for cast in casts), Counter())
    assert (counts[4] + counts[5]) / counts.total() > 0.98


def test_a_conflict_names_just_the_answers_that_clash():
    answers = [Answer("Colour blue", False), Answer("colour=red", True), Answer("hat", False)]
    with pytest.raises(InvalidInputError, match=r"Nobody fits 'colour=red: yes' and 'hat: no'\."):
        suggest(Cast.of(TOYS), answers)


def test_an_unknown_question_gets_near_ones():
    with pytest.raises(InvalidInputError, match=r"no question 'hats'\. The nearest are 'hat'"):
        suggest(Cast.of(TOYS), [Answer("hats", True)])


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_game_singles_out_its_character_and_follows_the_advice(strategy):
    cast = read_cast()
    for name, game in play_all(cast, strategy, seed=2).items():
        assert suggest(cast, game).candidates == (name,)
        assert (
            suggest(cast, game[:-1], strategy, seed=2).suggestions[0].question == game[-1].question
        )


@pytest.mark.parametrize("seed", range(8))
def test_optimal_matches_a_search_of_everything(seed):
    cast = random_cast(seed, characters=11, attributes=2)

    @cache
    def least(members):
        return min(
            (len(members) + least(a) + least(b) for a, b in splits(cast, members)), default=0
        )

    total = least(frozenset(range(11)))
    assert sum(map(len, play_all(cast, "optimal").values())) == total
    assert suggest(cast).suggestions[0].mean_questions == pytest.approx(total / 11)


def test_on_our_cast_optimal_beats_entropy_which_beats_random():
    totals = [sum(map(len, play_all(read_cast(), name).values())) for name in STRATEGIES]
    assert 24 * math.log2(24) < totals[0] < totals[1] < totals[2]


def test_a_cast_too_large_to_search_is_played_by_entropy_and_says_so(monkeypatch):
    monkeypatch.setattr(search, "_EFFORT", 10)
    cast = read_cast()
    advice = suggest(cast)
    assert advice.estimated
    assert advice.suggestions == suggest(cast, strategy="entropy").suggestions
    assert play_all(cast) == play_all(cast, "entropy")


@pytest.mark.parametrize(
    ("columns", "rows", "cause"),
    [(5000, 2, "5,000 attributes. The limit is 2,000"), (1, 5000, "limit of 2,000 characters")],
)
def test_a_cast_past_a_limit_is_refused_before_its_cells_are_read(columns, rows, cause):
    lines = ["name" + "".join(f",c{n}" for n in range(columns))]
    lines += [f"p{n}" + ",#N/A" * columns for n in range(rows)]
    with pytest.raises(InvalidInputError, match=cause):
        parse_cast("\n".join(lines))


def test_the_known_odds():
    assert (odds(24, 24).win, odds(24, 24).split) == (Fraction(91, 144), 12)
    assert odds(24, 4).split == 2
    assert (odds(1, 5).win, odds(5, 1).win) == (1, 0)


def test_the_closed_form_solves_the_recurrence():
    for mine in range(2, 41):
        for theirs in range(2, 41):
            best = odds(mine, theirs)
            assert best.win == recurrence(mine, theirs) == after_split(mine, theirs, best.split)


@pytest.mark.parametrize("counts", [(0, 5), (5, -1), (1, 1)])
def test_impossible_races(counts):
    with pytest.raises(InvalidInputError, match="cannot happen"):
        odds(*counts)


@pytest.mark.parametrize("theirs", [2, 3, 5, 9])
def test_race_advice_matches_a_search_of_everything(theirs):
    cast = random_cast(1, characters=9, attributes=2)

    @cache
    def moving(members, rival):
        return 0 if rival == 1 else max(after(parts, rival) for parts in splits(cast, members))

    def after(parts, rival):
        return sum(len(part) * waiting(part, rival) for part in parts) / sum(map(len, parts))

    def waiting(members, rival):
        if len(members) == 1:
            return 1
        sides = ((split, rival - split) for split in range(1, rival))
        return min(sum(n / rival * moving(members, n) for n in pair) for pair in sides)

    advice = suggest(cast, theirs=theirs)
    assert not advice.estimated
    assert advice.suggestions[0].win == pytest.approx(moving(frozenset(range(9)), theirs))


def test_the_player_who_is_behind_gambles(monkeypatch):
    groups = [group for size in (1, 2, 3, 4) for group in combinations("abcdefgh", size)]
    cast = Cast.of({name: ["".join(g) for g in groups if name in g] for name in "abcdefgh"})
    exact = suggest(cast, theirs=2)
    assert (exact.suggestions[0].yes, exact.suggestions[0].win) == (1, odds(8, 2).win)
    assert suggest(cast, theirs=8).suggestions[0].yes == 4
    monkeypatch.setattr(race, "_MAX_TRIES", 0)
    rough = suggest(cast, theirs=2)
    assert (rough.estimated, rough.suggestions) == (True, exact.suggestions)


@pytest.mark.parametrize("seed", range(4))
def test_a_race_ends_with_one_winner(seed):
    game = Duel.deal(read_cast(), seed)
    while not game.is_over:
        game = game.ask(suggest(game.cast, game.answers[0], "entropy").suggestions[0].question)
    found = [own == (secret,) for own, secret in zip(game.candidates, game.secrets, strict=True)]
    assert sum(found) == 1
    with pytest.raises(IllegalMoveError, match="over"):
        game.ask("hat")
