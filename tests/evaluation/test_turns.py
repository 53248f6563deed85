import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from codenames.datafiles.fetch import Download
from codenames.datafiles.notes import collecting_notes
from codenames.errors import InvalidInputError
from evaluation.turns import HumanTurn, parse_turns, read_turns, sample_boards

SAMPLE = Path(__file__).parent / "offline_samples" / "turns-v1.jsonl"
TURN = json.loads(SAMPLE.read_text().splitlines()[0])
PRESCOTT = {
    "('SEAL', 'HAM', 'PIE')": {
        "words": ["SEAL", "HAM", "PIE"],
        "human_clue": "FOOD",
        "human_intended_words": ["HAM", "PIE"],
        "human_guess_human_clue": [["PIE", "HAM"]],
        "gpt_guess_human_clue": ["HAM", "CAKE"],
        "GPT_clue": "ANIMAL",
        "GPT_intended_words": ["SEAL", "HAM"],
        "human_guess_GPT_clue": [["SEAL", "PIE"]],
        "GPT_guess_GPT_clue": ["SEAL", "HAM"],
    }
}
GUESSES = """,base_text,output
0,"remaining: ['seal', 'ham', 'pie', 'ghost', 'duck'], hint: animal","seal, ham"
1,"remaining: ['moon', 'drum', 'bank'], hint: night",
"""
CLUES = """,base_text,output
0,"black: ['ghost'], tan: ['ham', 'pie'], targets: ['seal', 'duck']",animal
1,"black: ['bank'], tan: ['drum'], targets: ['moon']",night
"""


def written(folder, text, name="turns"):
    (folder / name).write_text(text)
    return folder / name


def test_version_1_is_read():
    first, second = read_turns(SAMPLE)
    words, guesses = ("seal", "ham", "pie", "ghost"), (("seal", "ham"), ("seal", "pie"))
    assert first == HumanTurn(
        "made-up", "a", words, TURN["key"], "human", "animal", 2, ("seal", "ham"), guesses
    )
    assert first.to_board().to_line() == "1;classic;seal:b,ham:b,pie:n,ghost:a"
    assert second.to_board().remaining("blue") == second.gpt4_guess == ("ice cream",)


def test_text_is_read_like_a_file_and_may_name_the_author():
    (turn,) = parse_turns("\ufeff" + json.dumps(TURN | {"author": "a1"}))
    assert turn == replace(read_turns(SAMPLE)[0], author="a1")


def test_other_savings_read_the_same(tmp_path):
    clean = read_turns(SAMPLE)
    (tmp_path / "wide").write_bytes(SAMPLE.read_text().replace("\n", "\r\n\r\n").encode("utf-16"))
    listed = json.dumps([json.loads(line) for line in SAMPLE.read_text().splitlines()], indent=2)
    shouted = json.dumps(
        TURN | {"targets": ["SEAL", "Ham"], "number": 2.0, "version": "1", "giver": ""}
    )
    assert read_turns(tmp_path / "wide") == read_turns(written(tmp_path, listed)) == clean
    assert read_turns(written(tmp_path, shouted)) == clean[:1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"words": "seal"}, 'one role to each card in "words"'),
        ({"words": None, "key": None, "board": None}, "no board"),
        ({"clue": 7}, "clue must be a word"),
        ({"guesses": [["walrus"]]}, "'walrus' is not one of the cards. Check guesses"),
        ({"guesses": ["seal"]}, "one list of cards for each person"),
        ({"key": {"seal": "own"}}, "one role to each card"),
        ({"number": "many"}, "not a clue's number"),
    ],
)
def test_a_bad_turn_is_named_by_line(tmp_path, change, message):
    path = written(tmp_path, f"{json.dumps(TURN)}\n\n{json.dumps(TURN | change)}\n")
    with collecting_notes() as notes:
        assert len(read_turns(path)) == 1
    assert notes[0] == "Left out 1 bad turn of 2."
    assert re.search(f"line 3: .*{message}", notes[1])
    with pytest.raises(InvalidInputError, match=f"line 1: .*{message}"):
        read_turns(written(tmp_path, f"{json.dumps(TURN | change)}\n" * 2 + json.dumps(TURN)))


def test_one_turn_of_a_later_release_refuses_the_file(tmp_path):
    path = written(tmp_path, f"{json.dumps(TURN)}\n" * 3 + json.dumps(TURN | {"version": 3}))
    with pytest.raises(InvalidInputError, match=r"line 4: .*format version 3"):
        read_turns(path)


@pytest.mark.parametrize("text", ["", "a,b\n1,2", "{}", "[1]", '{"a": 1}', '{\n"words": [', "[]"])
def test_other_files_are_refused(tmp_path, text):
    with pytest.raises(InvalidInputError):
        read_turns(written(tmp_path, text))


def test_prescott_gives_two_turns_a_board(tmp_path):
    person, machine = read_turns(written(tmp_path, json.dumps(PRESCOTT)))
    assert (person.giver, person.clue, person.number) == ("human", "food", 2)
    assert (person.guesses, person.gpt4_guess) == ((("pie", "ham"),), ("ham", "cake"))
    assert (machine.giver, machine.targets, machine.board) == ("gpt-4", ("seal", "ham"), "p0")


def test_the_two_files_of_cultural_codes_are_joined(tmp_path):
    guesses, clues = written(tmp_path, GUESSES, "a.csv"), written(tmp_path, CLUES, "b.csv")
    first, second = read_turns([clues, guesses])
    assert first.to_board().to_line() == "1;duet;turns=9;seal:b,ham:n,pie:n,ghost:a,duck:b"
    assert (first.number, first.targets, first.guesses) == (2, ("seal", "duck"), (("seal", "ham"),))
    assert (first.board, second.board, second.guesses) == ("d0", "d1", ())
    assert read_turns(guesses)[0] == replace(first, key=None, number=None, targets=None)
    assert read_turns(clues)[0].key == first.key


def test_a_fetched_set_is_read_by_name(tmp_path, monkeypatch):
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path))
    text = json.dumps(PRESCOTT)
    entry = Download("prescott", "combined-data.json", len(text), "")
    monkeypatch.setattr("codenames.datafiles.fetch.downloads", lambda: [entry])
    with pytest.raises(InvalidInputError, match="codenames fetch prescott"):
        read_turns("prescott")
    entry.path.parent.mkdir(parents=True)
    entry.path.write_text(text)
    assert [turn.clue for turn in read_turns("prescott")] == ["food", "animal"]


def test_sampling_keeps_whole_boards_from_each_source():
    turn = read_turns(SAMPLE)[0]
    turns = [replace(turn, source=s, board=str(n // 2)) for s in "ab" for n in range(20)]
    kept = sample_boards(turns, 3)
    assert [turn.source for turn in kept] == ["a"] * 6 + ["b"] * 6
    assert len({(turn.source, turn.board) for turn in kept}) == 6


def test_the_original_layouts_give_the_prepared_turns(reference):
    prepared = {(t.words, t.clue, t.giver): t for t in read_turns(reference / "human/turns.jsonl")}
    originals = read_turns(sorted((reference / "originals").iterdir()))
    pairs = [(t, prepared.get((t.words, t.clue, t.giver))) for t in originals]
    pairs = [(ours, theirs) for ours, theirs in pairs if theirs]
    assert len(pairs) > 0.98 * len(originals) > 600
    for ours, theirs in pairs:
        assert (ours.key, ours.targets, ours.number) == (theirs.key, theirs.targets, theirs.number)
    games = {(ours.board, theirs.board) for ours, theirs in pairs}
    assert len(games) == len(dict(games)) == len({board for _, board in games})


def test_json_lines_under_a_comment_lose_no_field_and_test_data_stays_marked():
    line = json.dumps(TURN | {"source": " Synthetic", "gpt4_guess": TURN["words"][:1]})
    [turn] = parse_turns(f"// pilot\n{line}")
    assert (turn.source, turn.gpt4_guess) == ("synthetic", (TURN["words"][0],))
