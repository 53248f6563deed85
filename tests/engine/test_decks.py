import pytest

from codenames.datafiles.notes import collecting_notes
from codenames.errors import InvalidInputError
from codenames.formats import parse_deck, read_deck

WORDS = ["seal", "new york", "card", "ham"]


@pytest.mark.parametrize(
    "text",
    [
        "seal\nnew york\ncard\nham\n",
        "\ufeffseal \r\n\r\n new\u00a0york\r\ncard\r\nham",
        "seal, new york, card, ham",
        "seal;new york\ncard;ham;",
        "seal\tnew york\tcard\tham",
        '"seal"\n"new york"\n"card"\n"ham"',
        "# ours\n1. seal\n2. new york\n3. card\n4. ham",
        "```\n- seal\n- new york\n- card\n- ham\n```",
        "Our party deck\n\nseal\nnew york\ncard\nham",
        "Our party deck\nWord\nseal\nnew york\ncard\nham",
        "seal\nnew york\nSEAL\ncard\nNewYork\nham",
        "id,word,set\n1,seal,base\n2,new york,base\n3,card,duet\n4,ham,base",
        "Our deck;\nWord;Note\nseal;\nnew york;a city\ncard;\nham;",
        'word,hint\nseal,swims; barks\nnew york,"a city,\nand a state"\ncard,a|b\nham,food',
        "| Word |\n|---|\n| seal |\n| new york |\n| card |\n| ham |",
        '["seal", "new york", "card", "ham"]',
        '{"name": "ours", "words": ["seal", "new york", "card", "ham"]}',
    ],
)
def test_every_form_gives_the_same_words(text):
    assert parse_deck(text) == WORDS


def test_a_first_cell_of_two_lines_is_no_title():
    text = 'word,pack\n"big\nred seal",a\nham,b\npie,c'
    assert parse_deck(text) == ["big red seal", "ham", "pie"]


@pytest.mark.parametrize(("name", "first"), [("deck.csv", "seal"), ("deck.txt", "word")])
def test_word_is_a_header_only_in_a_sheet(tmp_path, name, first):
    (tmp_path / name).write_text("word\nseal\nham", "utf-16")
    assert read_deck(tmp_path / name)[0] == first


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n# nothing\n", "is empty"),
        ("word,category\n,animal\n,food", "is empty"),
        ("seal\n" + "x" * 61, "Line 2: .*longer than 60"),
        ("seal\nh\x07am", "Line 2: .*control character"),
        ('["seal", 3]', "Word 2: A card must be a word"),
        ('{"a": [], "b": []}', "one list of words"),
        ("x\n" * 1_000_001, "limit of 2,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        parse_deck(text)


def test_the_published_decks_read_whole(reference):
    sizes = [len(read_deck(path)) for path in (reference / "decks").glob("*.txt")]
    assert sizes == [400, 400]


@pytest.mark.parametrize(
    "header",
    ["name,category\n", "Wort,Kategorie\n", "term,theme\n", "Our deck\nMot,Difficulty\n", ""],
)
def test_a_table_with_no_word_column_gives_only_its_words(header):
    assert parse_deck(f"{header}seal,easy\nnew york,hard\ncard,easy\nham,hard") == WORDS


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Begriff;Kategorie", "{word};{word}s"),
        ("слово,категория", "{word},{word}s"),
        ("entry,hint", "{word},like a {word}"),
        ("id,noun", "{number},{word}"),
        ("noun,count", "{word},1{number}"),
        ("Title,Year,Director", "{word},198{number},Mr {word}"),
        (",noun", "{number},{word}"),
        (",0", "{number},{word}"),
    ],
)
def test_the_other_columns_need_not_repeat(header, row):
    rows = [row.format(word=word, number=number) for number, word in enumerate(WORDS)]
    assert parse_deck("\n".join([header, *rows])) == WORDS


@pytest.mark.parametrize("first", ["card,3", "seal,2\ncard,3", "seal,2\nword,3"])
def test_a_card_beside_its_count_is_no_header(first):
    text = f"{first}\nham,4\npie,9"
    assert parse_deck(text) == [row.partition(",")[0] for row in text.split("\n")]


def test_columns_that_may_have_a_header_are_not_read_in_silence():
    with collecting_notes() as notes:
        assert len(parse_deck("English,German\ndog,Hund\nbread,Brot")) == 6
        parse_deck("seal, ham, pie")
    assert len(notes) == 1 and "all 2 columns were read as words, from 'English'" in notes[0]


def test_a_table_whose_words_could_be_in_two_columns_is_refused():
    with pytest.raises(InvalidInputError, match=r"'German', 'English'.*Rename"):
        parse_deck("German,English,Category\nHund,dog,animal\nBrot,bread,food")


@pytest.mark.parametrize(
    "text",
    [
        '```json\n["seal", "ham"]\n```',
        '// ours\n{"words": ["seal", "ham"]}',
        '{"word": "seal"}\n{"word": "ham"}',
    ],
)
def test_json_as_it_is_pasted(text):
    assert parse_deck(text) == ["seal", "ham"]


@pytest.mark.parametrize(
    "text",
    ['const words = [\n"seal",\n"ham"\n];', "WORDS = ['seal', 'ham']", 'Ours:\n["seal", "ham"]'],
)
def test_brackets_are_never_dealt(text):
    with pytest.raises(InvalidInputError, match="looks like a program's list"):
        parse_deck(text)


@pytest.mark.parametrize(
    "text",
    [
        'word,stand_in\nzzqx,"giant, beard"\nham,',
        "Card;Stand-in\nzzqx;giant, beard\nham;",
        '[{"word": "zzqx", "stand_in": "giant, beard"}, {"word": "ham"}]',
        '[{"word": "zzqx", "standIn": ["giant", "beard"]}, "ham"]',
        "zzqx\nham\nzzqx = giant, beard",
        "zzqx = giant, beard\nham\nZZQX",
    ],
)
def test_a_stand_in_reaches_its_card(text):
    with collecting_notes() as notes:
        assert (parse_deck(text), notes) == (["zzqx = giant, beard", "ham"], [])


def test_a_stand_in_that_cannot_be_used_is_named():
    with collecting_notes() as notes:
        assert parse_deck("zzqx=giant\nzzqx=beard") == ["zzqx=beard"]
    assert "'zzqx=giant'" in notes[0]
    with pytest.raises(InvalidInputError, match="stand-in '007' for 'zzqx'"):
        parse_deck("word,stand_in\nzzqx,007")


def test_a_card_s_other_fields_are_named():
    with collecting_notes() as notes:
        assert parse_deck('[{"word": "ham", "hint": "pork"}]') == ["ham"]
    assert notes == ["The deck: fields not used: 'hint'."]
