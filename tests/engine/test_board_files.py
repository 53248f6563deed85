"""Every way of writing a board gives that board, or a refusal that names the cause."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from codenames import Board
from codenames.card import Role, Variant
from codenames.datafiles import data_path
from codenames.deal import deal_duet
from codenames.errors import AmbiguousInputError, InvalidInputError
from codenames.formats import (
    Form,
    format_board,
    format_sides,
    parse_board,
    parse_words,
    read_board,
    read_sides,
    read_words,
)

SAMPLES = Path(__file__).parent / "samples" / "boards"
PLAIN = [tuple(row.split(",")) for row in (SAMPLES / "same-clean.csv").read_text().splitlines()[1:]]
# Cards that look like roles, headers, settings, or a key written without spaces.
TRICKY_WORDS = [
    "red",
    "blue",
    "green",
    "agent",
    "black",
    "word",
    "key",
    "card",
    "role",
    "team",
    "joan of arc",
    "white",
    "yellow",
    "brown",
    "tan",
    "version",
    "variant",
    "words",
    "board",
    "color",
    "bank",
    "bar",
    "tank",
    "gray",
    "assassin",
]
TRICKY = [(word, role) for word, (_, role) in zip(TRICKY_WORDS, PLAIN, strict=True)]
BACKWARDS = TRICKY[::-1]
HEADER_FIRST = TRICKY[5:] + TRICKY[:5]
EMOJI = {"red": "🟥", "blue": "🟦", "neutral": "⬜\ufe0f", "assassin": "⬛"}


def rows(cells, gap, end=""):
    return "".join(f"{end}{gap.join(cells[i : i + 5])}{end}\n" for i in range(0, 25, 5))


def words(key, gap=", ", end=""):
    return rows([word for word, _ in key], gap, end)


def letters(key, gap=" "):
    return rows([role[0].upper() for _, role in key], gap)


def names(key, gap=",", end=""):
    return rows([role for _, role in key], gap, end)


def each(key, pattern):
    return "".join(pattern.format(w=w, r=r, n=n) + "\n" for n, (w, r) in enumerate(key, 1))


def of_role(key, role):
    return [word for word, own in key if own == role]


def lists(key, pattern, gap):
    return "".join(pattern.format(role.title(), gap.join(of_role(key, role))) for role in Role)


def role_columns(key):
    columns = [[role, *of_role(key, role), *[""] * 9][:10] for role in Role]
    return "".join(",".join(row) + "\n" for row in zip(*columns, strict=True))


def cards(board):
    return [(card.word.lower(), card.role.value) for card in board.cards]


IN_ORDER = {
    "csv": lambda k: "word,role\n" + each(k, "{w},{r}"),
    "csv, no header": lambda k: each(k, "{w},{r}"),
    "csv, role first": lambda k: each(k, "{r};{w}"),
    "csv, quoted": lambda k: '"Card","Team"\n' + each(k, '"{w}","{r}"'),
    "csv, more columns": lambda k: "#,Colour,Note,Word\n" + each(k, "{n},{r},ok,{w}"),
    "csv, numbered": lambda k: each(k, "{n},{w},{r}"),
    "csv, title": lambda k: "sep=;\nFriday game;\n;\n" + each(k, "{w};{r}"),
    "csv, title with a comma": lambda k: "Friday, 3 May\n\n" + each(k, "{w},{r}"),
    "csv, blank lines": lambda k: "# ours\nword\trole\n" + each(k, "{w}\t{r}\n"),
    "csv, fenced": lambda k: "```csv\nword,role\n" + each(k, "{w},{r}") + "```",
    "csv, header with spaces": lambda k: "word role\n" + each(k, "{w} {r}"),
    "csv, comments": lambda k: "# Blue\n" + each(k, "{w},{r}"),
    "colons": lambda k: each(k, "{w}: {r}"),
    "equals": lambda k: each(k, "{w} = {r}"),
    "dashes": lambda k: each(k, "- {w} - {r}"),
    "brackets": lambda k: each(k, "{n}. {w} ({r})"),
    "spaces": lambda k: each(k, "{w} {r}"),
    "markdown": lambda k: "| Word | Role |\n|:--|--:|\n" + each(k, "| **{w}** | {r} |"),
    "markdown grid": lambda k: (
        "| | | | | |\n|-|-|-|-|-|\n" + words(k, " | ", "|") + "\n" + names(k, " | ", "|")
    ),
    "grid": lambda k: words(k) + "\n" + letters(k),
    "grid, no blank line": lambda k: words(k) + letters(k, ""),
    "grid, names, no blank line": lambda k: words(k) + names(k),
    "grid, labels": lambda k: "Friday game\nWords:\n" + words(k) + "Key:\n" + letters(k, ","),
    "grid, key first": lambda k: letters(k) + "\n" + words(k),
    "grid, key on one line": lambda k: words(k) + "Key: " + letters(k, "").replace("\n", " "),
    "grid, emoji": lambda k: words(k) + "\n" + rows([EMOJI[role] for _, role in k], ""),
    "grid, ruler": lambda k: "A,B,C,D,E\n" + words(k) + "\n" + letters(k),
    "grid, double spaced": lambda k: (words(k) + letters(k)).replace("\n", "\n\n"),
    "grid, key beside": lambda k: "\n".join(
        map(",,".join, zip(words(k).splitlines(), letters(k, ",").splitlines(), strict=True))
    ),
    "grid, roles inside": lambda k: rows([f"{w} ({r[0]})" for w, r in k], ", "),
    "spaced grid": lambda k: words(k, " ") + "\n" + letters(k, ""),
    "spaced grid, title": lambda k: "Our Friday game\n\n" + words(k, " ") + "\n" + names(k, " "),
    "spaced grid, columns": lambda k: words(k, "   ") + "\n" + letters(k),
    "spaced grid, roles inside": lambda k: rows([f"{w}:{r[0]}" for w, r in k], " "),
    "a word a line": lambda k: each(k, "{w}") + "\n" + letters(k),
    "a word and a role a line": lambda k: each(k, "{w}") + "\n" + each(k, "{r}"),
    "two lines": lambda k: ", ".join(dict(k)) + "\n" + "".join(r[0] for _, r in k),
    "pairs on one line": lambda k: ", ".join(f"{w}:{r}" for w, r in k),
    "one-line form": lambda k: "1;classic;" + ",".join(f"{w}:{r[0]}" for w, r in k),
    "json object": lambda k: json.dumps(dict(k)),
    "json list": lambda k: json.dumps([{"Word": w, "Color": r.upper()} for w, r in k]),
    "json pairs": json.dumps,
    "json request": lambda k: json.dumps({"board": {"cards": dict(k)}, "team": "blue"}),
    "json words and key": lambda k: json.dumps({"words": [*dict(k)], "key": [r for _, r in k]}),
    "json lines": lambda k: "\n".join(json.dumps({"word": w, "role": r}) for w, r in k),
    "json, comment": lambda k: "// ours\n" + json.dumps(dict(k), indent=1),
}
BY_ROLE = {
    "lists": lambda k: lists(k, "{}: {}\n", ", "),
    "lists, counts": lambda k: "Friday game\n" + lists(k, "- **{} cards (9):** {}\n", "; "),
    "lists, a word a line": lambda k: lists(k, "{}:\n{}\n", "\n"),
    "lists, headings": lambda k: "# Friday\n" + lists(k, "## {}\n- {}\n", "\n- "),
    "lists, blocks": lambda k: lists(k, "{}\n{}\n\n", "\n"),
    "sheet rows": lambda k: lists(k, "{},{}\n", ","),
    "sheet columns": role_columns,
    "json lists": lambda k: json.dumps({role: of_role(k, role) for role in Role}),
}
WITHOUT_KEY = {
    "commas": words,
    "spaces": lambda k: words(k, " "),
    "tabs, title": lambda k: "Friday game\n" + words(k, "\t"),
    "a word a line": lambda k: each(k, "{w}"),
    "header": lambda k: "Words\n" + each(k, "{n}. {w}"),
    "one line": lambda k: ", ".join(dict(k)),
    "one line, spaces": lambda k: " ".join(dict(k)),
    "markdown": lambda k: words(k, " | ", "|"),
    "json": lambda k: json.dumps([*dict(k)]),
}
KEYS = pytest.mark.parametrize(
    "key", [PLAIN, TRICKY, BACKWARDS, HEADER_FIRST], ids=["plain", "tricky", "back", "header"]
)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("same-*")), ids=lambda path: path.name)
def test_the_samples_are_one_board(path):
    board = read_board(path)
    assert board.has_positions == ("lists" not in path.name)
    assert cards(board) == PLAIN if board.has_positions else set(cards(board)) == set(PLAIN)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("refuse-duplicate-word.csv", "Line 26: duplicate card. 'Seal'.*line 7"),
        ("refuse-empty.txt", "is empty"),
        ("refuse-key-too-short.txt", "too short: it has 24 roles for 25 words. Check line 11"),
        ("refuse-unknown-role.csv", "Line 14, card 'ham': 'purple' is not a role"),
    ],
)
def test_the_bad_samples_are_refused(name, cause):
    with pytest.raises(InvalidInputError, match=f"{name}.*{cause}"):
        read_board(SAMPLES / name)


@KEYS
@pytest.mark.parametrize("form", IN_ORDER)
def test_forms_in_reading_order(form, key):
    board = parse_board(IN_ORDER[form](key))
    assert (cards(board), board.has_positions) == (key, True)
    assert parse_words(IN_ORDER[form](key)) == board.view()


@KEYS
@pytest.mark.parametrize("form", BY_ROLE)
def test_forms_by_role_have_no_positions(form, key):
    board = parse_board(BY_ROLE[form](key))
    assert (sorted(cards(board)), board.has_positions) == (sorted(key), False)


@KEYS
@pytest.mark.parametrize("form", WITHOUT_KEY)
def test_words_without_a_key(form, key):
    text = WITHOUT_KEY[form](key)
    assert parse_words(text).visible == tuple(dict(key))
    with pytest.raises(InvalidInputError, match="25 words and no key"):
        parse_board(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, end):
    path = tmp_path / "board.csv"
    path.write_bytes(f"word,role{end}Café,blue{end}ham,red{end}".encode(encoding))
    assert read_board(path) == Board.from_key({"Café": "blue", "ham": "red"})


@pytest.mark.parametrize(
    "text",
    [
        "word,role,revealed\nseal,blue,FALSE\nnew york,red,TRUE\npie,tan,\nghost,black,0",
        "seal,blue\nnew york,red,x\npie,tan\nghost,black",
        "seal,blue\nnew york,red,revealed\npie,tan\nghost,black",
        "seal blue\nnew york* red\npie tan\nghost black",
        "seal, new york*\npie, ghost\n\nB R\nN A",
        "seal, *new york\npie, ghost\n\nB R\nN A",
        "seal [new york]\npie ghost\n\nbr\nna",
        "seal new york*\npie ghost\n\nbr\nna",
        "seal, new york\npie, ghost\n\nbr*\nna",
        "seal, new york\npie, ghost\n\nB R\nN A\nRevealed: New York",
        "Blue: seal\nRed: new york (revealed)\nNeutral: pie\nAssassin: ghost",
        "|word|role|\n|-|-|\n|seal|b|\n|~~new york~~|r|\n|pie|n|\n|ghost|a|",
        '{"seal": "blue", "new york": "red*", "pie": "n", "ghost": "a"}',
        '{"blue": ["seal"], "red": ["new york*"], "tan": ["pie"], "black": "ghost"}',
        '{"cards": {"seal": "b", "new york": "r", "pie": "n", "ghost": "a"},'
        ' "revealed": ["new york"]}',
        "1;classic;seal:b,new york:r*,pie:n,ghost:a",
    ],
)
def test_covered_cards(text):
    key = {"seal": "blue", "new york": "red", "pie": "neutral", "ghost": "assassin"}
    assert parse_board(text).cards == Board.from_key(key).reveal("new york").cards


def test_a_covered_card_without_a_key_counts_as_a_bystander(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("seal, ham*, pie, hagrid=giant")
    view = read_words(path, covered=["PIE"])
    assert [card.covered for card in view.cards] == [None, Role.NEUTRAL, Role.NEUTRAL, None]
    assert view.cards[3].meaning == "giant"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("seal,blue\nham\npie,red\nbat,red", "Line 2: 'ham' has no role"),
        ("ham\nseal,blue\npie,red\nbat,red", "Line 1: 'ham' has no role"),
        ("ham,purple\nseal,blue\npie,red\nbat,red", "Line 1, card 'ham': 'purple'"),
        ("ham purple\nseal blue\npie red\nbat red", "Line 1, card 'ham': 'purple'"),
        ("ham,purple\n\nseal,blue\n\npie,red\n\nbat,red", "Line 1, card 'ham': 'purple'"),
        ("word,role\nseal,blue\nham,", "Line 3: 'ham' has no role"),
        ("word,role\nwashington, dc,blue\nham,red", "Line 2: .*quotation marks"),
        ("word,role,revealed\nseal,blue,maybe", "Line 2: 'maybe' is not yes or no"),
        ("word,role\n", "a header and no cards"),
        ("Blue: seal, bat\nPurple: ham, pie", "Line 2: 'Purple' is not a role"),
        ("Purple: ham, pie\nBlue: seal, bat", "Line 1: 'Purple' is not a role"),
        ("Asassin: ham\nBlue: seal, bat\nRed: pie", "Line 1: 'Asassin' is not a role"),
        ("Blue: seal, bat\nRed: ham, SEAL", "Line 2: duplicate card"),
        (words(PLAIN) + "\n" + letters(PLAIN).replace("A", "P"), "Line 11, card 'ghost': 'P'"),
        (words(PLAIN) + "\n" + letters(PLAIN, "").replace("A", "P"), "card 'ghost': 'P'"),
        (words(PLAIN) + "\n" + letters(PLAIN)[:-10], "20 roles for 25 words"),
        (words(PLAIN, " ") + "\n" + letters(PLAIN)[:-10], "20 roles for 25 words"),
        (words(PLAIN, " ") + "\n" + letters(PLAIN)[:-3], "24 roles for 25 words"),
        (words(PLAIN) + "\n" + letters(PLAIN).strip() + " B", "too long"),
        ("ant, bat, cat\ndog, eel\n\nB B\nR R A", "Line 1 has 3 words, but its key on line 4"),
        ("seal,blue\nham,red\nRevealed: hma", "Line 3: 'hma' is not on the board"),
        ("Variant: chess\nseal,blue", "Line 1: 'chess' is not a variant"),
        ("Turns left: few\nseal,blue", "'few' is not a number of turns"),
        ("se\x1b[2Jal,blue", "control character"),
        ('{"cards": [', r"not valid JSON \(line 1"),
        ('{"cards": 3}', 'needs "cards"'),
        ('{"cards": []}', "is empty"),
        ('{"seal": "blue", "seal": "red"}', "'seal' twice"),
        ('[{"role": "red"}]', 'Card 1 needs a "word"'),
        ('{"version": 3, "cards": []}', "version 3"),
        ("3;classic;seal:b", "version 3"),
        ("[" * 50_000, "too deep"),
        ("x" * 100_001, "limit of 100,000"),
        ("x" * 9_000, "Line 1 is longer"),
        ("x" * 61 + ",blue", "longer than 60"),
        ("".join(f"w{n},red\n" for n in range(101)), "101 cards. The limit is 100"),
        ("".join(f"w{n},red\n" for n in range(5_000)), "limit of 300 lines"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        parse_board(text)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("DRAGON NEW YORK ICE CREAM PIE", "'NEW YORK'.*could be one card"),
        ("DRAGON HAM ZORP BLIX AUSTRALIA PIE", "not clear which belong together"),
    ],
)
def test_an_unclear_row_is_not_guessed_at(row, cause):
    rest = words(PLAIN, " ").replace("ham", "cat").split("\n", 1)[1]
    with pytest.raises(AmbiguousInputError, match=f"Line 1 has 6 words for 5 cards.*{cause}"):
        parse_board(f"{row}\n{rest}\n{letters(PLAIN)}")


def test_quotation_marks_settle_a_row():
    assert parse_words('seal "zorp blix" ham').visible == ("seal", "zorp blix", "ham")
    with pytest.raises(AmbiguousInputError, match="'new york' could be one card or 2"):
        parse_words("seal new york ham")


def test_an_unknown_phrase_is_not_dropped_as_a_title():
    assert len(parse_words("zorp blix\nseal\nham\npie").cards) == 4
    with pytest.raises(InvalidInputError, match="Line 1"):
        parse_board("zorp blix\nseal,blue\nham,red\npie,red")


@pytest.mark.parametrize(
    "text",
    ["seal,blue\nham\n![x](y)\n<b>", "seal (blue), ham, ![x](y), <b>", "seal:b ham ![x](y) <b>"],
)
def test_a_default_role_fills_in_a_partial_key(text):
    key = {"seal": "blue"} | dict.fromkeys(["ham", "![x](y)", "<b>"], "neutral")
    assert parse_board(text, default_role=Role.NEUTRAL) == Board.from_key(key)


def test_the_variant_comes_from_the_caller_the_file_or_the_key():
    side = deal_duet(seed=1)[0]
    duet = each([(c.word, c.role) for c in side.cards], "{w},{r}").replace(",blue", ",green")
    assert parse_board(duet) == side
    assert parse_board("Variant: Solo\nseal,blue").variant is Variant.SOLO
    assert parse_board("Variant: solo\nseal,blue", "classic").variant is Variant.CLASSIC
    assert parse_board("Turns left: 4\nseal,green\nham,N!").turns_left == 4


@pytest.mark.parametrize("form", Form)
def test_both_duet_sides_read_back(tmp_path, form):
    sides = deal_duet(seed=2)
    sides = tuple(replace(s.reveal(s.remaining("neutral")[0]), turns_left=7) for s in sides)
    path = tmp_path / "duet.txt"
    path.write_text(format_sides(sides, form))
    read = read_sides(path)
    assert [(set(s.cards), s.turns_left) for s in read] == [(set(s.cards), 7) for s in sides]


@pytest.mark.parametrize("form", [form for form in Form if form is not Form.LISTS])
@KEYS
def test_a_written_board_reads_back(form, key):
    extra = {"hagrid=giant": "red", "washington, dc": "blue", "=1+1": "red", "007": "blue"}
    board = Board.from_key(dict(key) | extra, "solo").reveal("hagrid").reveal("washington, dc")
    for written in (board, replace(board, has_positions=False)):
        assert parse_board(format_board(written, form)) == written


def test_csv_is_safe_in_a_spreadsheet():
    assert "'=1+1,red" in format_board(Board.from_key({"=1+1": "red"}), "csv")


def test_a_form_that_would_change_the_board_is_refused():
    with pytest.raises(InvalidInputError, match="Use json or line"):
        format_board(Board.from_key({"star*": "red", "ham": "blue"}), "grid")


def test_the_example_is_a_standard_board():
    board = read_board(data_path("examples", "board.txt"))
    assert (len(board.cards), board.key_warning()) == (25, None)


@pytest.mark.parametrize("row", ["ham, pie new york", "ham pie new york,", "ham, pie, new york"])
@pytest.mark.parametrize("key", ["", "\n\nB R N\nB R N\nB R A"])
def test_a_stray_comma_does_not_make_cards_of_a_spaced_grids_rows(row, key):
    words = parse_words(f"seal duck glove\n{row}\nmoon piano spider{key}").visible
    assert (len(words), words[3:6]) == (9, ("ham", "pie", "new york"))


@pytest.mark.parametrize("stray", [", ", " ; ", "\t", " | "])
@pytest.mark.parametrize(
    "grid",
    ["seal duck\nham_pie\ncat dog", "seal duck glove\nham_pie cat", "seal duck\nham pie_\ncat dog"],
)
def test_nor_does_any_separator_in_a_small_grid(grid, stray):
    words = parse_words(grid.replace("_", stray)).visible
    assert words == tuple(grid.replace("_", " ").split())


def test_phrases_on_their_own_lines_are_no_rows():
    words = parse_words("ice cream\nham, pie\nnew york").visible
    assert words == ("ice cream", "ham", "pie", "new york")
