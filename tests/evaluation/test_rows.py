"""`score`, `evaluate` and `study import` read one row alike."""

import json
from dataclasses import replace

import pytest

from evaluation.offline.scoring import score_file
from evaluation.study.imports import read_records
from evaluation.turns import parse_turns, read_turns

KEY = {"seal": "own", "ice cream": "own", "ham": "opponent", "moon": "neutral", "ghost": "assassin"}
LISTS = '"seal, ice cream",ham,moon,ghost'
WORDS = '"seal, ice cream, ham, moon, ghost"'
LINE = '"1;classic;seal:b,ice cream:b,ham:r,moon:n,ghost:a"'


def table(header, cells):
    return f"{header},clue,targets\n{cells},ocean,SEAL\n"


def line(**fields):
    return json.dumps({"clue": "ocean", "targets": ["seal"], **fields})


@pytest.mark.parametrize(
    "text",
    [
        table("own,opponent,neutral,assassin", LISTS),
        table("Blue team,Reds,bystander,black", LISTS),
        table("team,opponent,neutral,assassin", LISTS),
        table("board,ours,theirs,neutral,assassin", f"game 1: red,{LISTS}"),
        table("team,red,blue,neutral,assassin", f"red,{LISTS}"),
        table("words,own,opponent,assassin", f"{WORDS},seal;ice cream,ham,ghost"),
        table("words,key", f'{WORDS},"own, own, opponent, neutral, assassin"'),
        table("game,cards,roles", f"7,{WORDS},B B R N A"),
        table("board,key,side", f"{WORDS},RRBNA,red"),
        table("blue_words,redCards,Civilian words,assassin_word", LISTS),
        table("my_words,enemy_words,bystander_cards,Assassin Card", LISTS),
        table("blue_1,blue_2,red 1,red 2,neutral,assassin1", "seal,ice cream,ham,,moon,ghost"),
        *(
            table("blue,red,neutral,assassin", cells)
            for cells in (
                """"['seal', 'ice cream']",['ham'],['moon'],['ghost']""",
                """['seal' 'ice cream'],[np.str_('ham')],"('moon',)",{'ghost'}""",
                '"[""seal"", ""ice cream""]","c(""ham"")",moon,ghost',
                '"[seal, ice cream]",[ham],[moon],[ghost]',
            )
        ),
        table("words,key", f'"{[*KEY]}","{[*KEY.values()]}"'),
        table("words,key", f'"{[*KEY]}","{KEY}"'),
        line(blue_words=["seal", "ice cream"], red=["ham"], tan=["moon"], assassin_word="ghost"),
        table("board", LINE),
        table("words", LINE),
        table("board,red", f"{LINE},1"),
        line(words=[*KEY], key=KEY, board="g1"),
        line(words=[*KEY], key=[*KEY.values()]),
        line(key=KEY),
        line(board=KEY),
        line(own=["seal", "ice cream"], red=["ham"], neutral=["moon"], assassin="ghost"),
    ],
)
def test_every_command_reads_the_same_cards_and_roles(tmp_path, text):
    path, clean = tmp_path / "row", tmp_path / "clean"
    path.write_text(text)
    clean.write_text(line(key=KEY))
    [turn] = read_turns(path)
    assert (turn.key, turn.clue, turn.number, turn.targets) == (KEY, "ocean", 1, ("seal",))
    assert read_records(str(path)) == [turn]
    [scored], [expected] = score_file(path), score_file(clean)
    assert replace(scored, line=1, team="blue") == expected


def test_a_covered_card_is_not_among_a_turn_s_words():
    [turn] = parse_turns('board,clue\n"1;classic;seal:b,ham:b*,pie:n",ocean')
    assert turn.key == {"seal": "own", "pie": "neutral"}


def test_a_table_s_guesses_are_read_for_evaluation_only(tmp_path):
    text = 'words,clue,guesses\n"seal, ice cream, ham",food,"ham, seal; ice cream{}"'
    assert parse_turns(text.format(""))[0].guesses == (("ham", "seal"), ("ice cream",))
    (tmp_path / "clues.csv").write_text(text.format(", PASS"))
    assert read_records(str(tmp_path / "clues.csv"))[0].guesses == ()


def test_plain_lists_are_read_card_by_card():
    [spaced] = parse_turns("own,red,clue\nbond issue pie,ham,ocean")
    assert spaced.words == ("bond", "issue", "pie", "ham")
    [tall] = parse_turns(
        'words,key,clue\n"green\nboard\ncard\ncord","red\nblue\nblack\nblue",ocean'
    )
    assert tall.key == {"green": "opponent", "board": "own", "card": "assassin", "cord": "own"}
