import pytest

from codenames import load_generator
from codenames.codebook.key_cards import deal_from_key_cards

BOARD = deal_from_key_cards(seed=2)
WORDS = "\n".join(BOARD.words)


@pytest.mark.parametrize("book", ["syllables", "dictionary", "key-cards"])
def test_decode_needs_only_the_clue_and_the_words_even_in_mid_game(cli, book):
    covered = [BOARD.remaining("red")[0], BOARD.remaining("blue")[0]]
    board = BOARD.reveal(covered[0]).reveal(covered[1])
    clue = load_generator("codebook", codebook=book).suggest(board, "red")[0]
    command = ("decode", "-", clue.word, "--reveal", ",".join(covered))
    result = cli(*command, "--json", stdin=WORDS).json
    assert result == {"codebook": book, "cards": list(clue.targets)}
    assert ", ".join(clue.targets) in cli(*command, clue.number, stdin=WORDS).out


@pytest.mark.parametrize(
    ("arguments", "board", "message"),
    [
        (["zzyqx"], WORDS, "not a word of the syllables or dictionary or key-cards codebook"),
        (["gazebo", "20"], WORDS, "Check the words and the number"),
        (["gazebo", "--codebook", "morse"], WORDS, "no codebook 'morse'"),
        (["gazebo"], "red: ham, pie\nblue: seal, duck", "no positions"),
        (["people"], "ham\npie\nseal", "Give every word of the table"),
    ],
)
def test_decode_says_why_it_cannot(cli, arguments, board, message):
    result = cli("decode", "-", *arguments, stdin=board)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_nearest_says_when_it_has_no_glove(cli):
    result = cli("nearest", "seal", "duck", "--top", "3", "--json")
    assert len({row["word"] for row in result.json["words"]} - {"seal", "duck"}) == 3
    assert "codenames fetch glove" in result.err


def test_nearest_prints_a_table_and_refuses_an_unknown_word(cli, tmp_path):
    (tmp_path / "v.txt").write_text("seal 0 0\nduck 6 8\nswan 3 5\nham 9 9\n")
    options = ("--vectors", tmp_path / "v.txt", "--metric", "euclidean")
    assert "swan 1.0000 ham 7.8102" in " ".join(cli("nearest", "seal,duck", *options).out.split())
    refused = cli("nearest", "sael", *options)
    assert refused.code == 2
    assert "'sael' (did you mean seal?)" in refused.err
