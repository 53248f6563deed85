import json
from dataclasses import replace

import pytest

from codenames import Game
from codenames.errors import IllegalMoveError, InvalidInputError, UnavailableError
from codenames.match import PERSON, Match, Seats
from evaluation.study import items
from evaluation.study.design import HUMAN, Design, Export
from evaluation.study.export import as_csv, as_json_lines, export_rows
from evaluation.study.imports import import_records, parse_records, read_records
from evaluation.study.material import Kind
from evaluation.study.studies import State, create_study, find_study, open_judging
from tests.evaluation.study.made_up import WORDS, new_study, open_study, turn

CLEAN = """clue,targets,own,opponent,neutral,assassin,synthetic
zqa,"seal, ice cream","seal, ice cream, pie",ham,moon,ghost,1
"""


def imported(store, text, **options):
    study = new_study(store, **options)
    return study, import_records(study, parse_records(text, "clues.csv"))


def saved_game(seed, first="blue", red="centroid", guessers=("wordnet", "wordnet")):
    game = Game.deal(seed=seed, first=first)
    match = Match(game, Seats(PERSON, guessers[0]), Seats(red, guessers[1])).advance()
    for word in WORDS:
        if not match.game.is_over:
            match = Match(match.game.give_clue(word, 1), match.blue, match.red).advance()
    return json.dumps(match.to_dict())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "My clues\n\nAssassin;Blue;Red;Bystanders;Hint;Number;Targets\n"
        "ghost;seal,ice cream,pie;ham;moon;zqa;2,0;SEAL, Ice  Cream\n",
        "words\tkey\tclue\ttargets\n"
        "seal|ice cream|pie|ham|moon|ghost\tB|B|B|R|N|A\tzqa\tseal|ice cream",
        json.dumps(
            {
                "words": ["seal", "ice cream", "pie", "ham", "moon", "ghost"],
                "key": {"seal": "own", "ice cream": "own", "pie": "own", "ham": "opponent"}
                | {"moon": "neutral", "ghost": "assassin"},
                "clue": "zqa",
                "targets": ["seal", "ice cream"],
            }
        ),
    ],
)
def test_one_clue_however_it_is_saved(store, text):
    [entry] = imported(store, text)[0].entries()
    assert entry.position.to_line().endswith("seal:b,ice cream:b,pie:b,ham:r,moon:n,ghost:a")
    assert (entry.giver, entry.clue.to_list()) == (HUMAN, ["zqa", 2, ["seal", "ice cream"]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("word,role\nseal,blue", "no column named clue"),
        ("clue,own\n", "no clues under it"),
        ("clue,targets\nzqa,seal", "line 2: It has no board"),
        ("clue,targets,own\nzqa,whale,seal", "line 2: 'whale' is not one of"),
        ("clue,own,opponent\nzqa,seal,seal", "line 2: Duplicate card"),
        ("clue,number,own\nzqa,two,seal", "line 2: 'two' is not a clue's number"),
        ("clue,words,key\nzqa,seal ham,b", "1 roles for 2 words"),
        ('{"version": 2, "seats": {}}', "format version 2"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(text, message):
    with pytest.raises(InvalidInputError, match=message):
        parse_records(text, "clues.csv")


def test_what_would_mark_an_arm_out_is_skipped_with_its_reason(store):
    study, good = new_study(store), turn(1)
    wrong = next(word for word, role in good.key.items() if role == "red")
    records = [good, good, turn(1, clue=wrong), turn(1, targets=(wrong,)), turn(1, number=0)]
    done = import_records(study, records)
    assert done.added == {HUMAN: 1}
    assert done.skipped == {
        "already in the study": 1,
        "an illegal clue": 1,
        "a target that is not the team's": 1,
        "no number from 1 to the team's cards": 1,
    }


def test_synthetic_clues_mark_the_study(store):
    study = create_study(store, Design(name="real"))
    import_records(study, parse_records(CLEAN, "clues.csv"))
    assert find_study(store, "real").design.synthetic


def test_the_same_cards_under_two_names_are_one_board(store):
    study = new_study(store)
    import_records(study, [turn(1)])
    import_records(study, [turn(1, board="other", clue="zqother")])
    assert [entry.board for entry in study.entries()] == ["b1", "b1"]


def test_an_outside_program_is_an_arm_where_its_number_matches(store):
    study = new_study(store, generators=[], controls=0)
    program = [turn(1, giver="llm", clue="zqllm"), turn(2, giver="llm", size=3)]
    import_records(study, [turn(1), turn(2), *program])
    study = open_judging(study)
    [item] = [item for item in study.items().values() if item.kind is Kind.TRIAL]
    assert (item.sources, item.clues[0].word) == (("llm", HUMAN), "zqllm")
    assert study.notes == ("Left out 1: clues of llm whose number is not the person's.",)
    with pytest.raises(IllegalMoveError, match="collecting clues"):
        import_records(study, [turn(3)])


@pytest.mark.parametrize("format", ["paired", "single", "guessing"])
def test_the_order_of_a_file_s_cards_plays_no_part(store, format):
    def positions(order):
        study = new_study(store, format=format)
        import_records(study, [replace(one, words=order(one)) for one in map(turn, range(6))])
        return [i.position for i in open_judging(study).items().values() if i.kind is Kind.TRIAL]

    shown = positions(lambda one: tuple(dict.fromkeys((*one.targets, *one.words))))
    assert shown == positions(lambda one: one.words)
    assert len({board.cards[0].role for board in shown}) > 1


@pytest.mark.parametrize("write", [as_json_lines, lambda rows: as_csv(rows, Export.CLUES)[1:]])
def test_one_study_s_clues_can_be_imported_into_another(store, write):
    rows = export_rows(open_study(store, clues=3), Export.CLUES)
    study = new_study(store, format="single")
    done = import_records(study, parse_records(write(rows), "clues"), people_only=True)
    assert done.added == {HUMAN: 3}
    assert {entry.clue.word for entry in study.entries()} == set(WORDS[:3])


def test_a_saved_game_gives_each_of_the_person_s_clues_as_the_board_then_stood(store):
    text = saved_game(1, first="red")
    history = Match.from_dict(json.loads(text)).game.history
    entries = imported(store, text)[0].entries()
    assert {e.clue.word for e in entries} == {t.clue.word for t in history if t.team == "blue"}
    for entry in entries:
        assert history[len(entry.history)].clue.word == entry.clue.word
        covered = {card.word for card in entry.position.cards if card.revealed}
        assert covered == {word for earlier in entry.history for word in earlier.guesses}


def test_whole_games_need_one_guesser_and_are_trimmed_to_even_starts(store):
    study = new_study(store, format="game")
    texts = [saved_game(seed) for seed in (1, 2, 3)]
    texts += [saved_game(4, guessers=("wordnet", "centroid")), saved_game(5, red="wordnet"), CLEAN]
    done = import_records(study, [one for text in texts for one in parse_records(text, "game")])
    assert done.added == {HUMAN: 3}
    assert done.skipped == {
        "the guesser of both teams was neither wordnet nor a person": 1,
        "the machine was not centroid": 1,
        "not a whole game": 1,
    }
    assert (
        open_judging(study).notes[0].startswith("Left out 2: games that would have one side start")
    )


def test_prescott_gives_people_and_gpt_4_the_same_open_board(store, reference):
    study = new_study(store, boards=5)
    done = import_records(
        study, read_records(str(reference / "originals/prescott-combined-data.json"))
    )
    assert min(done.added[HUMAN], done.added["gpt-4"]) > 150
    items = [item for item in open_judging(study).items().values() if item.kind is Kind.TRIAL]
    assert {item.sources[0] for item in items} == {"centroid", "gpt-4", "control"}
    assert {(len(item.position.remaining("blue")), item.clues[0].number) for item in items} == {
        (12, 3)
    }


def test_cultural_codes_is_read_from_its_two_files(store, reference):
    study = new_study(store, boards=3)
    files = sorted(map(str, (reference / "originals").glob("cultural-codes-*")))
    done = import_records(study, read_records(*files))
    assert done.added[HUMAN] > 100
    assert "neither a key nor targets" not in done.skipped
    assert open_judging(study).items()
    alone = import_records(new_study(store), read_records(files[0]))
    assert (alone.added, len(alone.skipped)) == ({}, 1)


@pytest.mark.parametrize("giver", ["Human.", "PERSON", "\uff48uman"])
def test_a_person_is_a_person_however_it_is_typed(store, giver):
    assert import_records(new_study(store), [turn(0, giver=giver)]).added == {HUMAN: 1}


def test_a_machine_that_fails_to_load_once_costs_the_study_no_board(store, monkeypatch):
    study = new_study(store)
    import_records(study, [turn(number) for number in range(3)])
    load = items.generator

    def fail_once(name):
        monkeypatch.setattr(items, "generator", load)
        raise UnavailableError(f"{name} cannot be loaded.")

    monkeypatch.setattr(items, "generator", fail_once)
    with pytest.raises(UnavailableError):
        open_judging(study)
    study = find_study(store, study.design.name)
    assert study.state is State.COLLECTING
    trials = [item for item in open_judging(study).items().values() if item.kind is Kind.TRIAL]
    assert len({item.board for item in trials}) == 3


def test_every_turn_of_a_file_is_added_or_counted_as_left_out(store):
    text = "own,assassin,clue,targets,giver\n"
    text += "seal,ghost,zqa,seal,human\nseal,ghost,zqb,seal,bot\nseal,ghost,zqc,whale,human\n"
    records = parse_records(text, "clues.csv")
    done = import_records(new_study(store), records, people_only=True, synthetic=True)
    assert done.added == {"human": 1}
    assert done.skipped == {"a program's clue": 1, "a turn that cannot be read": 1}
