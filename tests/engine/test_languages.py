"""Playing in the languages of the packs. The examples are model-written."""

import json
from pathlib import Path

import numpy as np
import pytest

from codenames import Board, Game, View, check_clue, load_generator, load_guesser
from codenames.association.evidence import Words, evidence
from codenames.association.theme import theme_of
from codenames.deal import deal
from codenames.errors import InvalidInputError, UnknownWordError
from codenames.hurtful import is_hurtful
from codenames.language import load_language, packs
from codenames.language_hint import likely_language
from codenames.lexicon import load_lexicon
from codenames.text import accented_key

each_pack = pytest.mark.parametrize("pack", packs(), ids=lambda pack: pack.code)
GERMAN = {"Hund": "blue", "Katze": "blue", "Schloss": "red", "Krieg": "neutral", "Bier": "assassin"}


def test_the_seven_languages_ship():
    assert {pack.code for pack in packs()} == {"de", "es", "fr", "hu", "it", "pl", "ru"}


@each_pack
def test_a_pack_is_whole_small_and_built_on_this_lexicon(pack):
    assert sum(x.stat().st_size for x in pack.folder.rglob("*") if x.is_file()) <= 3_000_000
    lexicon, glossed = pack.lexicon, pack.word_list("glossed")
    assert lexicon.about["english"] == load_lexicon().version, "run scripts/build_language.py"
    assert len(glossed) >= 3000
    assert len(lexicon.words) >= 15_000
    assert len(pack.deck) >= 390
    assert [card for card in pack.deck if accented_key(card) not in glossed] == []
    assert [card for card in pack.deck if pack.is_offensive(card)] == []


@each_pack
def test_a_dealt_game_gets_legal_clues_in_its_language(pack):
    game = Game.deal(seed=1, language=pack.code)
    assert set(game.board.words) <= set(pack.deck)
    for name in ("association", "association:style=human", "centroid"):
        clue = load_generator(name).suggest(game.board, game.team)[0]
        assert clue.word in pack.lexicon.clue_words
        assert [link.card for link in clue.links] == list(clue.targets)
        guesser = load_guesser(name.partition(":")[0])
        assert guesser.guess(game.board.view(), clue)[0] in clue.targets
        assert game.give_clue(clue.word, clue.number).board.language == pack.code


@pytest.mark.parametrize("style", ["balanced", "human"])
def test_no_first_clue_is_forecast_to_draw_the_assassin(style):
    generator = load_generator(style=style)
    boards = (deal(seed=seed, language="ru") for seed in range(60))
    assert max(generator.suggest(board, top=1)[0].assassin_chance for board in boards) < 0.15


@each_pack
def test_dealt_boards_have_no_theme(pack):
    boards = (deal(seed=seed, language=pack.code) for seed in range(100))
    assert [x for x in boards if theme_of(pack.lexicon, x.words) is not None] == []


@pytest.mark.parametrize(
    ("language", "clue", "card"),
    [("de", "Saite", "Netz"), ("it", "giungla", "vite"), ("pl", "głowa", "nauczyciel")],
)
def test_a_link_that_holds_only_in_english_makes_no_target(language, clue, card):
    lexicon = load_language(language).lexicon
    assert evidence(Words.of(lexicon, [clue]), Words.of(lexicon, [card])).is_no_link.all()


@each_pack
def test_every_card_of_a_published_deck_is_glossed(pack, reference):
    deck = (reference / f"decks/languages/{pack.code}.txt").read_text("utf-8-sig").splitlines()
    glossed = pack.word_list("glossed")
    assert [x for x in deck if x.strip() and pack.families.key(x) not in glossed] == []


@each_pack
def test_no_clue_word_is_on_a_public_blocklist(pack, reference):
    listed = (reference / f"blocklists/languages/{pack.code}.txt").read_text("utf-8").splitlines()
    assert [word for word in listed if pack.lexicon.is_clue(word)] == []


@pytest.mark.parametrize("name", ["de", "DE", "German", "deutsch", "de-AT", "de_DE"])
def test_a_language_goes_by_its_code_or_its_names(name):
    assert Board.from_key(GERMAN, language=name).language == "de"


@pytest.mark.parametrize("name", ["klingon", "", 7, "../lexicon", ["de"]])
def test_any_other_language_is_refused_with_the_choices(name):
    with pytest.raises(InvalidInputError, match=r"not a language here.*de \(German\)"):
        Board.from_key(GERMAN, language=name)


def test_what_is_stored_keeps_its_language():
    board = Board.from_key(GERMAN, language="de")
    assert Board.from_dict(json.loads(json.dumps(board.to_dict()))) == board
    assert Board.from_line(board.to_line()) == board
    assert board.reveal("hund").view().language == "de"
    game = Game.deal(seed=3, variant="duet", language="fr")
    assert Game.from_dict(game.to_dict()).board_for("red").language == "fr"


def test_only_a_board_that_an_older_release_would_misread_has_the_new_version():
    english, german = Board.from_key(GERMAN), Board.from_key(GERMAN, language="de")
    assert (english.to_dict()["version"], german.to_dict()["version"]) == (1, 2)
    assert "language" not in english.to_dict()


@pytest.mark.parametrize(
    ("language", "card", "clue"),
    [
        ("de", "Haus", "Häuser"),
        ("de", "HAUS", "haeuser"),
        ("de", "Haus", "Häuschen"),
        ("de", "Haus", "Krankenhaus"),
        ("de", "Handschuh", "Hand"),
        ("de", "Pinguin", "Pinguinfutter"),
        ("de", "FUSS", "Füße"),
        ("fr", "cheval", "chevaux"),
        ("fr", "maison", "maisonnette"),
        ("fr", "OEIL", "yeux"),
        ("fr", "eau", "l'eau"),
        ("es", "gato", "gatito"),
        ("es", "luz", "luces"),
        ("es", "agua", "paraguas"),
        ("it", "uomo", "uomini"),
        ("it", "casa", "casetta"),
        ("pl", "pies", "psy"),
        ("pl", "dom", "domek"),
        ("pl", "ZOLW", "żółwie"),
        ("ru", "дом", "домик"),
        ("ru", "ЕЛКА", "ёлки"),
        ("ru", "рука", "руками"),
        ("hu", "ház", "házak"),
        ("hu", "víz", "vizet"),
        ("de", "Museum", "Museen"),
        ("hu", "hó", "hóember"),
    ],
)
def test_forms_diminutives_and_compounds_are_illegal(language, card, clue):
    assert check_clue(clue, [card], language=language).card == card


@pytest.mark.parametrize(
    ("language", "card", "clue"),
    [
        ("de", "Ei", "Eis"),
        ("de", "schon", "schön"),
        ("de", "Tor", "Torte"),
        ("fr", "mer", "merci"),
        ("fr", "chat", "château"),
        ("fr", "pluie", "arc-en-ciel"),
        ("es", "ano", "año"),
        ("es", "sol", "soldado"),
        ("es", "sal", "salmón"),
        ("it", "cane", "canestro"),
        ("pl", "kot", "kotlet"),
        ("ru", "нос", "носок"),
        ("hu", "kar", "karácsony"),
    ],
)
def test_shared_letters_are_legal(language, card, clue):
    assert check_clue(clue, [card], language=language).legal


def test_a_game_judges_clues_in_its_language():
    game = Game.start(Board.from_key({**GERMAN, "Haus": "red"}, language="de"))
    with pytest.raises(ValueError, match="form of the visible card HAUS"):
        game.give_clue("Häuser", 1)


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("de", "KASE", "Käse"),
        ("de", "kaese", "Käse"),
        ("de", "STRASSE", "Straße"),
        ("de", "schön", "schön"),
        ("es", "ARBOL", "árbol"),
        ("es", "maquina", "máquina"),
        ("es", "año", "año"),
        ("fr", "ecole", "école"),
        ("fr", "e\u0301cole", "école"),
        ("fr", "coeur", "cœur"),
        ("fr", "BOEUF", "bœuf"),
        ("pl", "zolw", "żółw"),
        ("ru", "елка", "ёлка"),
    ],
)
def test_a_missing_accent_is_understood_where_one_word_fits(language, typed, meant):
    lexicon = load_language(language).lexicon
    assert [lexicon.words[row] for row in lexicon.resolve(typed)] == [meant]


def test_an_accent_that_makes_another_word_is_never_dropped_or_guessed():
    spanish, french = load_language("es").lexicon, load_language("fr").lexicon
    assert spanish.resolve("ano") != spanish.resolve("año")
    assert french.row("pate") is None
    assert {"pâte", "pâté"} <= set(french.near("pate", 5))


@pytest.mark.parametrize(
    ("language", "clue", "meant", "other"),
    [
        ("de", "König", "Schloss", "Tomate"),
        ("de", "Schlüssel", "Schloss", "Tomate"),
        ("fr", "tribunal", "avocat", "nuage"),
        ("fr", "salade", "avocat", "nuage"),
        ("ru", "стрела", "лук", "облако"),
        ("ru", "чеснок", "лук", "облако"),
    ],
)
def test_a_card_has_its_own_double_meanings(language, clue, meant, other):
    best = load_guesser(language=language).rank([other, meant], clue)[0]
    assert (best.word, best.probability > 0.8) == (meant, True)


@pytest.mark.parametrize(
    ("language", "card", "clue"),
    [
        ("de", "Fledermaus", "Baseball"),
        ("de", "Frühling", "Matratze"),
        ("es", "murciélago", "béisbol"),
        ("fr", "phoque", "enveloppe"),
        ("it", "talpa", "chimica"),
        ("pl", "nietoperz", "baseball"),
        ("pl", "indyk", "Stambuł"),
        ("es", "neumático", "cansar"),
    ],
)
def test_an_english_word_s_other_meaning_does_not_leak_in(language, card, clue):
    model = load_guesser().model.in_language(language)
    reading = model.read(clue, [card])
    assert reading.strengths[0] < model.fit.stop_strength
    assert not reading.notes["grade"][0]


def test_a_phrase_is_read_without_its_linking_words_and_says_so():
    french = load_language("fr").lexicon
    assert [french.words[row] for row in french.resolve("moulin à poivre")] == ["moulin", "poivre"]
    assert french.in_parts("moulin à poivre")


def test_german_nouns_keep_their_capitals():
    board = Board.from_key(GERMAN, language="de")
    clue = load_generator().suggest(board, "blue", targets=["hund", "katze"])[0]
    assert clue.word in {"Haustier", "Haustiere", "Tier", "Tiere", "Fell", "Pfote", "Tierarzt"}
    assert clue.word.upper().rstrip("E") in clue.reason


def test_a_stigma_is_not_tied_to_a_people():
    assert is_hurtful("Sklave", "Afrika", "de")
    assert is_hurtful("mafia", "Italie", "fr")
    assert not is_hurtful("Safari", "Afrika", "de")


def test_wordnet_says_that_it_cannot_serve_and_the_codebook_can():
    board = deal(seed=1, language="ru")
    with pytest.raises(InvalidInputError, match=r"only English.*Russian"):
        load_generator("wordnet").suggest(board)
    with pytest.raises(InvalidInputError, match=r"only English.*Russian"):
        load_guesser("wordnet", language="ru")
    clue = load_generator("codebook").suggest(board)[0]
    assert load_guesser("codebook").guess(board.view(), clue) == list(clue.targets)


def test_a_user_s_own_vectors_serve_their_language(tmp_path):
    words = [*GERMAN, "Haustier", "Wein", "Burg"]
    vectors = np.eye(len(words))
    vectors[words.index("Haustier"), :2] = 1
    path = tmp_path / "de.vec"
    rows = (" ".join([word, *map(str, row)]) for word, row in zip(words, vectors, strict=True))
    path.write_text("\n".join(rows), "utf-8")
    board = Board.from_key(GERMAN, language="de")
    assert load_generator("centroid", vectors=path).suggest(board, "blue")[0].word == "Haustier"


def test_a_view_s_language_outranks_the_guesser_s_own():
    view = View.of(["piano", "shark"])
    assert load_guesser(language="de").guess(view, "ocean", 1) == ["shark"]


def test_unknown_cards_of_another_language_name_it():
    with pytest.raises(UnknownWordError, match=r"look German.*language to de") as refusal:
        load_generator().suggest(Board.from_key(GERMAN))
    assert "did you mean" not in str(refusal.value)


def test_a_french_board_that_english_can_read_gets_a_warning():
    rows = (
        (Path(__file__).parent / "samples/clues/language-false-friends.txt")
        .read_text("utf-8")
        .split()[1:]
    )
    board = Board.from_key(dict(row.split(",") for row in rows))
    assert "look French" in load_generator().suggest(board)[0].notes[0]


@each_pack
def test_a_dealt_board_s_language_is_told_from_its_cards(pack):
    boards = (deal(seed=seed, language=pack.code) for seed in range(20))
    assert {likely_language(board.words) for board in boards} == {pack}


def test_no_english_board_is_taken_for_another_language(reference):
    decks = [reference / "decks/base.txt", *(reference / "decks/themed").glob("*.txt")]
    for path in decks:
        deck = [line for line in path.read_text("utf-8").splitlines() if line.strip()]
        boards = (deal(deck, seed=seed, size=min(25, len(deck) - 1)) for seed in range(50))
        assert {likely_language(board) for board in boards} == {None}
