import pytest

from codenames import Game, load_generator, load_guesser
from codenames.codebook.key_cards import deal_from_key_cards
from codenames.codebook.key_file import read_key_cards, rotations
from codenames.datafiles import data_path
from codenames.deal import deal
from codenames.errors import InvalidInputError
from codenames.match import machine_clue, machine_guesses

ROWS = ["RBNNA", "BRRBN", "NBRBR", "RNBRB", "BNRNB"]
OTHER = ["BRNNA", "RBBRN", "NRBRB", "BNRBR", "RNBNR"]
NAMES = {"R": "Red", "B": "Blue", "N": "Bystander", "A": "Assassin"}
SQUARES = str.maketrans("RBNA", "🟥🟦⬜⬛")


def letters(key):
    return "".join(role[0].upper() for role in key)


def saved(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "keys.txt"
    path.write_text(text, encoding)
    return path


def test_our_deck_is_forty_cards_in_four_rotations():
    keys = read_key_cards(data_path("codebook", "key_cards.v1.txt"))
    assert (len(keys), len({turned for key in keys for turned in rotations(key)})) == (40, 160)


def test_a_quarter_turn():
    assert ["".join(key) for key in rotations(tuple("abcd"))] == ["abcd", "cadb", "dcba", "bdac"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "\n".join([*ROWS, "", *OTHER]),
        "\r\n".join(" ".join(row).lower() for row in ROWS + OTHER),
        "\n".join(["Our key cards", "Card 1 (blue starts):", *ROWS, "Key 2", *OTHER, "# end"]),
        "sep=;\n" + "\n".join(";".join(f'"{NAMES[c]}"' for c in row) for row in ROWS + OTHER),
        f"1. {'/'.join(ROWS)}\n2. {' '.join(OTHER)}",
        f"Card 1: {''.join(ROWS)}\nCard 2: {''.join(OTHER)}",
        "\n".join(ROWS + OTHER).translate(SQUARES),
    ],
)
def test_a_deck_reads_the_same_however_it_is_typed(tmp_path, text, encoding):
    keys = read_key_cards(saved(tmp_path, text, encoding))
    assert list(map(letters, keys)) == ["".join(ROWS), "".join(OTHER)]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "has no key cards"),
        ([*ROWS, *OTHER[:4]], "line 6: this key card needs 25 roles"),
        ([*ROWS[:2], "NBRB", *ROWS[3:]], "line 3 has 4 roles"),
        ([*ROWS[:2], "NBZBR", *ROWS[3:]], "line 3: 'Z' is not a role"),
        ([letters(c.role for c in deal(seed=n).cards) for n in range(101)], "limit of 100"),
    ],
)
def test_a_faulty_deck_is_refused_by_line(tmp_path, rows, message):
    with pytest.raises(InvalidInputError, match=message):
        read_key_cards(saved(tmp_path, "\n".join(rows)))


def test_a_users_deck_works_in_any_order_and_is_not_mistaken_for_ours(tmp_path):
    path = saved(tmp_path, "\n".join(ROWS + OTHER))
    boards = [deal_from_key_cards(seed=seed, key_cards=path) for seed in range(10)]
    spymaster = load_generator("codebook", key_cards=path)
    guesser = load_guesser("codebook", key_cards=saved(tmp_path, "\n".join(OTHER + ROWS)))
    assert spymaster.signature != load_generator("codebook", codebook="key-cards").signature
    for board in boards:
        clue = spymaster.suggest(board, "red")[0]
        assert tuple(guesser.guess(board.view(), clue)) == board.remaining("red")
        assert load_guesser("codebook").rank(board.view(), clue)[0].unknown_clue


def test_a_deck_of_duet_sides_wins_in_a_turn_each(tmp_path):
    game = Game.deal(seed=4, variant="duet")
    sides = [letters(card.role for card in side.cards).replace("R", "B") for side in game.boards]
    path = saved(tmp_path, "\n".join(sides).replace("B", "G"))
    assert deal_from_key_cards(seed=1, key_cards=path).variant == "duet"
    for _ in range(2):
        game = machine_clue(game, load_generator("codebook", key_cards=path))
        game = machine_guesses(game, load_guesser("codebook", key_cards=path))
    assert game.winner
