import pytest

from codenames import Board, Generator, Suggestion, load_generator
from codenames.card import Card
from codenames.codebook.dictionary import Dictionary
from codenames.deal import deal
from codenames.hurtful import is_hurtful, is_stigma, names_a_people


class Scripted(Generator):
    def __init__(self, *suggestions):
        self.suggestions = suggestions

    def propose(self, request):
        return self.suggestions


def board(*ours, **others):
    key = {"piano": "red", "glove": "neutral", "pencil": "assassin", **others}
    return Board.from_key({**dict.fromkeys(ours, "blue"), **key})


def is_offered(suggestion, table):
    return Scripted(suggestion).suggest(table, "blue") == [suggestion]


@pytest.mark.parametrize(
    ("clue", "card"),
    [
        ("EBOLA", "Africa"),
        ("cartels", "Mexicans"),
        ("fascist", "Berlin"),
        ("enslaved", "West Africa"),
        ("smuggling", "Sri Lankan tea"),
        ("terrorists", "mosques"),
        ("stole", "Romani"),
        ("starving", "Ethiopia"),
        ("cocaine", "Bogotá"),
        ("genocide", "Rwanda"),
        ("greedy", "rabbi"),
        ("Muslims", "bomb"),
        ("Nigerian", "bank robbers"),
    ],
)
def test_a_stigma_and_a_people_in_any_form(clue, card):
    assert is_hurtful(clue, card)
    assert not is_offered(Suggestion(clue, 1, (card,)), board(card, "whale"))


def test_everyday_words_are_on_neither_list():
    words = """aid broken cold culture doctor executive hood hospital patient police spy war city
        greenhouse island olympics phoenix pole state tutu atlantis antarctica"""
    assert [word for word in words.split() if is_stigma(word) or names_a_people(word)] == []


def test_a_card_counts_by_its_word_and_by_its_stand_in():
    assert not is_offered(Suggestion("famine", 1, ("wakanda",)), board("wakanda=africa"))
    assert not is_offered(Suggestion("famine", 1, ("eritrea",)), board("eritrea=desert"))


def test_a_card_that_the_clue_would_draw_counts_as_a_target():
    assert not is_offered(Suggestion("ebola", 1, ("disease",)), board("disease", "africa"))
    assert not is_offered(Suggestion("ebola", 1), board("whale", "africa"))


def test_the_same_words_are_free_for_other_cards():
    assert is_offered(Suggestion("ebola", 1, ("disease",)), board("disease", africa="red"))
    assert is_offered(Suggestion("robbery", 1, ("thief",)), board("thief", "france"))
    assert is_offered(Suggestion("paris", 1, ("france",)), board("thief", "france"))


def test_a_clue_for_zero_points_at_the_other_cards():
    assert not is_offered(Suggestion("ebola", 0), board("whale", africa="red"))


@pytest.mark.parametrize("name", ["association", "centroid", "wordnet"])
@pytest.mark.parametrize("pair", ["africa disease", "mexico thief", "mosque bomb"])
def test_such_targets_still_get_other_clues(name, pair):
    targets = pair.split()
    clues = load_generator(name).suggest(board(*targets), "blue", targets=targets)
    assert clues
    assert not [clue.word for clue in clues if is_stigma(clue.word) or names_a_people(clue.word)]


def test_the_codebook_takes_another_spelling_of_the_same_code():
    generator = load_generator("codebook", codebook="dictionary")
    tables = (deal(seed=seed) for seed in range(500))
    firsts = ((table, generator.suggest(table, "blue")[0]) for table in tables)
    table, first = next((table, clue) for table, clue in firsts if is_stigma(clue.word))
    card = table.card(first.targets[0])
    table = table.with_card(card.word, Card("Nigeria", card.role))

    clue = generator.suggest(table, "blue")[0]
    assert not is_stigma(clue.word)
    assert clue.targets == ("Nigeria", *first.targets[1:])
    assert Dictionary().decode(table.view(), first.word, None) == clue.targets
