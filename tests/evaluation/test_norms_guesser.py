import pytest

from codenames.errors import InvalidInputError
from evaluation.offline.norms_guesser import NormsGuesser

# Made up for this test.
NORMS = """cue,response,count,total
walrus,tusk,6,10
walrus,ocean,4,10
seal,ocean,7,10
seal,wax,3,10
ham,pig,9,10
"""


def test_it_links_words_that_share_a_response(tmp_path):
    (path := tmp_path / "norms.csv").write_text(NORMS)
    guesser = NormsGuesser(path)
    ranking = guesser.rank(["ham", "moon", "seal"], "walrus")
    assert ranking[0].word == "seal"
    assert [card.word for card in ranking if card.unknown_card] == ["moon"]
    assert [card.probability for card in guesser.rank(["ham", "seal"], "comet")] == [0.5, 0.5]


def test_a_bad_count_is_named_by_line(tmp_path):
    (path := tmp_path / "norms.csv").write_text(NORMS + "pie,crust,many,10\n")
    with pytest.raises(InvalidInputError, match="line 7"):
        NormsGuesser(path)
