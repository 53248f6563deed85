"""Whole games by the competition's protocol. CODENAMES_COMPETITION_GAMES sets how many."""

import os
import random

import pytest

from codenames import Generator, Guesser, competition
from codenames.deal import default_deck

GAMES = int(os.environ.get("CODENAMES_COMPETITION_GAMES", "4"))
ODD = [
    *("HOGWARTS", "PIKACHU", "YEET", "RIZZ", "SKIBIDI", "XENOMORPH", "R2-D2", "TIKTOK", "NOOB"),
    *("DARTH VADER", "ICE CREAM", "ICECREAM", "E=MC2", "A=B", "C++", "C#", "007", "*NSYNC", "X"),
    *("POKÉMON", "東京", "🙂", "???", "RED", "BLUE", "ASSASSIN", "TAB\tBED", "LONG" * 20, "QZXV"),
]


def play(seed, *, odd, two_teams, words=None):
    """Referee one game, checking every move. Return the winner."""
    rng = random.Random(seed)
    usual = sorted({word.upper() for word in default_deck()} - set(ODD))
    words = words or rng.sample(ODD, odd) + rng.sample(usual, 25 - odd)
    key = ["Red"] * 9 + ["Blue"] * 8 + ["Civilian"] * 7 + ["Assassin"]
    rng.shuffle(key)
    teams = ["Red", "Blue"] if two_teams else ["Red"]
    agents = {team: (competition.Codemaster(team), competition.Guesser(team)) for team in teams}
    for codemaster, guesser in agents.values():
        codemaster.set_game_state(words, key)
        guesser.set_board(words)
    covers, moves = {f"*{role}*" for role in key}, []
    for team in teams * 25:
        codemaster, guesser = agents[team]
        codemaster.set_move_history(moves)
        codemaster.set_game_state(words, key)
        clue, number = codemaster.get_clue()
        assert clue.isalpha() and type(number) is int and number >= 1
        assert not any(w in clue.upper() or clue.upper() in w for w in set(words) - covers)
        moves.append([f"{team}_Codemaster", clue, number])
        guesser.set_clue(clue, number)
        for picks in range(1, 26):
            guesser.set_move_history(moves)
            guesser.set_board(words)
            word = guesser.get_answer()
            assert word not in covers and picks <= number + 1
            role = key[place := words.index(word)]
            words[place] = f"*{role}*"
            if role == "Assassin":
                return "Blue" if team == "Red" else "Red"
            if role != "Civilian" and words.count(f"*{role}*") == key.count(role):
                return role
            went_on = role == team and guesser.keep_guessing()
            moves.append([f"{team}_Guesser", word, f"*{role}*", went_on])
            if not went_on:
                break
    return None


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_game_with_odd_cards_ends_and_no_player_fails(seed, caplog):
    assert play(seed, odd=(3, 8, 15, 25, 5)[seed % 5], two_teams=seed % 2) in ("Red", "Blue")
    assert caplog.text == ""


def test_the_agents_win_alone_on_usual_cards():
    assert [play(seed, odd=0, two_teams=False) for seed in range(3)].count("Red") >= 2


def test_cards_that_rule_out_every_real_word_are_played():
    assert play(0, odd=0, two_teams=False, words=list("ABCDEFGHIJKLMNOPRSTUVWXYZ"))


@pytest.mark.parametrize(("clue", "number"), [("", 1), (None, None), ("a b", -1), ("zqx", 10**9)])
def test_any_clue_gets_a_pick(clue, number, caplog):
    guesser = competition.Guesser("Blue", glove_vecs=None)
    guesser.set_clue(clue, number)
    guesser.set_move_history([["Blue_Codemaster", clue, number]])
    guesser.set_board(["*Red*", "SEAL", "SEAL", ""])
    assert (guesser.get_answer() in ("SEAL", ""), caplog.text) == (True, "")


def test_a_player_that_fails_is_logged_and_a_legal_move_is_made(caplog):
    class Mute(Generator):
        def propose(self, request):
            raise RuntimeError("no clue")

    class Deaf(Guesser):
        def weigh(self, request):
            raise RuntimeError("no pick")

    codemaster, guesser = competition.Codemaster("Red", Mute()), competition.Guesser("Red", Deaf())
    codemaster.set_game_state(["*Red*", "SEAL"], ["Red", "Red"])
    guesser.set_clue(*codemaster.get_clue())
    guesser.set_board(["*Red*", "SEAL"])
    assert (guesser.get_answer(), guesser.keep_guessing()) == ("SEAL", False)
    assert "no clue" in caplog.text and "no pick" in caplog.text
