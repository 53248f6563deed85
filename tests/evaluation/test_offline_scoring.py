import csv
import io
import tracemalloc
from dataclasses import replace
from pathlib import Path

import pytest
from scipy.stats import binomtest

from codenames import Board
from codenames.errors import InvalidInputError
from codenames.forecast import forecast
from evaluation.offline.score_totals import ScoreTotals
from evaluation.offline.scoring import BadRow, score_file

SAMPLES = Path(__file__).parent / "offline_samples"
LINE = "1;classic;seal:b,shark:b,new york:r,pie:n,ghost:a"
LISTS = "Blue: seal, shark\nRed: new york\nNeutral: pie\nAssassin: ghost"
GOOD = f'"{LINE}",ocean,2\n'


@pytest.fixture
def scored(tmp_path):
    def score(text, encoding="utf-8"):
        (tmp_path / "clues").write_bytes(text.encode(encoding))
        return list(score_file(tmp_path / "clues"))

    return score


def unplaced(rows):
    return [replace(row, line=0) for row in rows]


def test_version_1_gives_legality_and_the_forecast():
    ocean, city, seals, haunted = rows = list(score_file(SAMPLES / "clues-v1.csv"))
    expected = forecast(Board.from_line(LINE), "blue", "ocean", 2)
    assert [(row.line, row.legal) for row in rows] == [(2, True), (3, True), (4, False), (5, True)]
    assert (ocean.expected_cards, ocean.assassin_chance) == (
        expected.expected_cards,
        expected.assassin_chance,
    )
    assert list(ocean.guesses.items()) == list(expected.picked.items())[:3]
    assert city.team == "red"
    assert "seal" in seals.reason.lower()
    assert haunted.assassin_chance > ocean.assassin_chance
    assert unplaced(score_file(SAMPLES / "clues-v1.jsonl")) == unplaced(rows)


@pytest.mark.parametrize(
    "text",
    [
        f'My clues\r\n\r\nNumber;Hint;Board\r\n2.0; ocean ;"{LINE}"\r\n;;\r\n',
        f'board,clue,number\n"{LISTS}",ocean,2\n',
        "blue\tred\tneutral\tassassin\tclue\tnumber\nseal, shark\tnew york\tpie\tghost\tocean\t2",
        'words,key,clue,number\n"seal, shark, new york, pie, ghost",B B R N A,ocean,2.00E+00',
        f'\n{{"Board": "{LINE}", "Clue": "ocean", "Number": "2"}}\n\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_other_savings_score_the_same(scored, text, encoding):
    assert unplaced(scored(text, encoding)) == unplaced(scored(f"board,clue,number\n{GOOD}"))


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (f'"{LINE}",,2', "no clue"),
        (f'"{LINE}",ocean,lots', "not a clue's number"),
        (",ocean,2", "no board"),
        ('"1;classic;seal:b,seal:r",ocean,2', "twice"),
        (f"{LINE},ocean,2", "7 cells under 3 headings"),
        (f'"{LINE},ocean,2', "quotation mark is not closed"),
        (f'"{LINE}","ocean,2', "quotation mark is not closed"),
    ],
)
def test_a_bad_row_is_named_and_loses_no_other(scored, bad, message):
    rows = scored(f"board,clue,number\n{GOOD}{bad}\n{GOOD}{GOOD}{bad}\n")
    assert [row.line for row in rows] == [2, 3, 4, 5, 6]
    assert [row.line for row in rows if isinstance(row, BadRow)] == [3, 6]
    assert message in rows[1].error


@pytest.mark.parametrize(
    "bad",
    [
        '{"board": ',
        "[1, 2]",
        "text",
        '{"board": 7, "clue": ["a"]}',
        '{"board": [[]], "clue": "a", "team": {}}',
        f'{{"board": "{LINE}", "clue": "a", "version": 3}}',
    ],
)
def test_a_bad_json_line_loses_no_other_even_when_it_is_first(scored, bad):
    good = f'{{"board": "{LINE}", "clue": "ocean"}}\n'
    rows = scored(f"{bad}\n{good}{good}")
    assert [isinstance(row, BadRow) for row in rows] == [True, False, False]


def test_a_key_from_the_givers_side_is_scored_for_the_giver(scored):
    (row,) = scored('own,opponent,clue\nseal,"ham, pie",walrus\n')
    assert row.team == "blue"


def test_an_unknown_clue_is_flagged(scored):
    assert scored(f'board,clue\n"{LINE}",zzqxv\n')[0].unknown == ("zzqxv",)


@pytest.mark.parametrize("text", ["", "a,b\n1,2\n", '[\n{"clue": "a"}\n]', '{\n"clue": "a"\n}'])
def test_a_file_of_another_kind_is_refused(scored, text):
    with pytest.raises(InvalidInputError):
        scored(text)


def test_totals_are_the_means_of_the_good_rows():
    totals = ScoreTotals()
    for row in [*score_file(SAMPLES / "clues-v1.csv"), BadRow(9, "bad")]:
        totals.add(row)
    assert (totals.scored, totals.bad) == (4, 1)
    low, high = binomtest(3, 4).proportion_ci(method="wilson")
    legal = {"figure": "legal", "value": 0.75, "low": low, "high": high}
    assert totals.figures()[0] == pytest.approx(legal, abs=1e-4)


def test_a_few_legal_clues_do_not_prove_that_all_are():
    totals = ScoreTotals()
    for row in score_file(SAMPLES / "clues-v1.csv"):
        if row.legal:
            totals.add(row)
    legal = {"figure": "legal", "value": 1, "low": 0.4385, "high": 1}
    assert totals.figures()[0] == pytest.approx(legal, abs=1e-4)


def test_memory_does_not_grow_with_the_file(tmp_path):
    def peak(rows):
        text = io.StringIO()
        csv.writer(text).writerows(
            [("board", "clue", "note"), *[(LINE, "ocean", "x" * 5000)] * rows]
        )
        (tmp_path / "clues.csv").write_text(text.getvalue())
        tracemalloc.start()
        try:
            assert sum(1 for _ in score_file(tmp_path / "clues.csv")) == rows
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    list(score_file(SAMPLES / "clues-v1.csv"))
    assert peak(750) < 1.5 * peak(150)
