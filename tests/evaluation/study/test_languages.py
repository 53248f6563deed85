"""The harness in another language. The clues are made up, and the studies marked synthetic."""

import json

import pytest

from codenames import Board, Generator, Suggestion, load_guesser
from codenames.errors import InvalidInputError
from codenames.forecast import forecast
from codenames.language import load_language
from evaluation.offline.clue_match import evaluate_generators
from evaluation.offline.journal import read_journal
from evaluation.study.answers import next_step, status
from evaluation.study.design import CONTROL, Export
from evaluation.study.export import as_csv, export_rows
from evaluation.study.imports import import_records, parse_records
from evaluation.study.participants import join
from evaluation.study.studies import open_judging
from evaluation.study.writers import current_task, write_clue
from evaluation.turns import digest, parse_turns
from tests.evaluation.study.made_up import new_study, turn

GERMAN = load_language("de")
KEY = {"Haus": "blue", "Hund": "blue", "Krieg": "red", "Apfel": "assassin"}
ROWS = """own,opponent,assassin,clue,targets,guesses
"Haus, Hund",Krieg,Apfel,Katze,Hund,Hund
"Haus, Hund",Krieg,Apfel,Häuser,Haus,Haus
"""


def test_a_tournament_deals_and_stores_its_language(cli, tmp_path):
    run = ["tournament", "--language=German", "--boards=1", "--jobs=1", "--games", tmp_path / "g"]
    [figure, *_] = cli(*run, "--generator=centroid", "--json").json["figures"]
    [(game, outcome)] = read_journal(tmp_path / "g").items()
    board = Board.from_line(outcome.boards[0])
    assert (game.language, board.language, outcome.error) == ("de", "de", None)
    assert set(board.words) <= set(GERMAN.deck) and "language:de" in figure["signature"]
    assert all(GERMAN.lexicon.is_clue(turn.clue) for turn in outcome.turns)
    assert "knows only English" in cli(*run, "--generator=wordnet").err


def test_a_tournament_is_played_in_its_deck_s_language(cli, tmp_path):
    (deck := tmp_path / "deck.txt").write_text("\n".join(["Language: de", *GERMAN.deck]), "utf-8")
    run = ["tournament", "--deck", deck, "--generator=codebook", "--boards=1", "--jobs=1", "--json"]
    assert "language:de" in cli(*run).json["figures"][0]["signature"]


def test_score_takes_the_language_from_a_flag_a_column_or_the_board(cli):
    board = Board.from_key(KEY, language="de")
    expected = forecast(board, "blue", "Katze").expected_cards
    column = ROWS.replace("\n", ",de\n").replace("guesses,de", "guesses,language")
    whole = "".join(f'"{board.to_line()}",{clue}\n' for clue in ("Katze", "Häuser"))
    for text, flags in ((ROWS, ["--language=de"]), (column, []), (f"board,clue\n{whole}", [])):
        found = cli("score", "-", "--json", *flags, stdin=text).json
        cat, houses = found["rows"]
        assert found["signature"] == load_guesser().in_language("de").signature
        assert (cat["expected_cards"], houses["legal"]) == (pytest.approx(expected), False)


def test_turns_carry_their_language_and_a_file_without_one_gets_a_hint(cli, tmp_path, caplog):
    (path := tmp_path / "turns.csv").write_text(ROWS, "utf-8")
    found = cli("evaluate", path, "--language=de", "--json").json["guessers"]
    assert (found[0]["guesser"], found[0]["value"]) == ("association", 1)
    assert "wordnet" not in {row["guesser"] for row in found}
    english = parse_turns(ROWS)
    assert "These cards look German" in caplog.text
    assert digest(english) not in found[0]["signature"]


def test_cards_that_differ_by_an_accent_stay_apart():
    row = {"words": ["schön", "schon"], "own": ["schon"], "clue": "zqa", "language": "de"}
    [read] = parse_turns(json.dumps(row | {"guesses": [["SCHÖN", "schon"]]}))
    assert (read.key, read.guesses) == ({"schön": "neutral", "schon": "own"}, (("schön", "schon"),))


@pytest.mark.parametrize(("clue", "matches"), [("BÄR", 1), ("Bar", 0)])
def test_a_clue_with_another_accent_is_not_the_person_s(clue, matches):
    class Bear(Generator):
        def propose(self, request):
            yield Suggestion("Bär", 1, ("Hund",), "")

    row = {"own": ["Hund"], "clue": clue, "targets": ["Hund"], "language": "de"}
    figures = evaluate_generators({"bear": Bear()}, parse_turns(json.dumps(row)))
    assert figures["value"][0] == matches


def test_a_study_is_written_controlled_and_exported_in_its_language(store):
    with pytest.raises(InvalidInputError, match="knows only English"):
        new_study(store, language="de", generators=["wordnet"])
    study = new_study(store, language="de", checks=0)
    assert status(study)["language"] == "de" and "prescott" not in next_step(study)
    done = import_records(study, [turn(1), *parse_records(ROWS, "rows.csv", "de")])
    assert (done.added, done.skipped) == ({"human": 1}, {"not in German": 1, "an illegal clue": 1})
    task = current_task(writer := join(study, "ann", writer=True, name="Ann"))
    assert set(task.entry.position.words) <= set(GERMAN.deck)
    write_clue(writer, task, "Zqbax", task.entry.position.remaining("blue")[:1])
    items = (study := open_judging(study)).items().values()
    assert {item.position.language for item in items} == {"de"}
    controls = [item.clues[0].word for item in items if item.sources[0] == CONTROL]
    assert len(controls) == 2 and all(map(GERMAN.lexicon.is_clue, controls))
    rows = export_rows(study, Export.CLUES)
    assert {row["version"] for row in rows} == {2}
    assert {turn.language for turn in parse_turns(as_csv(rows, Export.CLUES))} == {"de"}
