"""Decks: lists of words to deal from."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from codenames.card import check_word, split_stand_in
from codenames.datafiles.lists import Labelled, labelled_entries
from codenames.datafiles.notes import note_unused
from codenames.datafiles.reading import json_within, name_of, parse_json, read_text, tidy
from codenames.deal import Deck
from codenames.errors import AmbiguousInputError, InvalidInputError
from codenames.formats.entries import at
from codenames.formats.known_words import is_known
from codenames.formats.stated_language import language_line, one_language
from codenames.language import load_language
from codenames.text import card_key, fold, quoted

MAX_DECK_BYTES = 2_000_000
_SHEETS = (".csv", ".tsv", ".xlsx")
_STAND_IN_LINE = re.compile(r'(?!\s*#)[^,;=|"\t]+=[^,;=|"\t]+,[^;=|"\t]+')
# A card in a pack in a list of packs lies this deep in JSON.
_DEEPEST = 6
_WORDS = ("words", "cards", "wordlist")
_LABELS = ("language", "stand_in")
# The start of a list in JavaScript or Python, whose brackets would be dealt as parts of cards.
_CODE = re.compile(r"""^(?:[\w :\[\]]{1,60}=)? *[\[{] *(["'{]|$)""", re.MULTILINE)


def parse_deck(
    text: str, *, name: str = "The deck", packs: Sequence[str] = (), language: str | None = None
) -> Deck:
    """Read a deck's different words, in order: one a line, with separators, or as a JSON list.

    `name` is the file's. `packs` chooses among the named lists of a JSON deck.
    `language` is for a deck that names none, or chooses the rows of a table that has several.

    >>> parse_deck("seal, ham, seal")
    ['seal', 'ham']
    """
    if len(text) > MAX_DECK_BYTES:
        raise InvalidInputError(f"The deck is over the limit of {MAX_DECK_BYTES:,} characters.")
    text = tidy(text)
    if found := deck_packs(text):
        cards = _chosen(found, packs, name)
        stated = _json_languages(_json(text), cards)
        fields = (field for card in cards if isinstance(card, dict) for field in card)
        used = {"word", *map(fold, _LABELS)}
        note_unused(name, "fields", (field for field in fields if fold(field) not in used))
        unit, entries = "Word", list(enumerate(map(_json_card, cards), 1))
    elif packs:
        raise InvalidInputError("Only a deck in JSON has packs to choose from.")
    elif code := _CODE.search(text):
        number = text.count("\n", 0, code.start()) + 1
        raise InvalidInputError(
            f"Line {number} looks like a program's list. Keep only the words, one a line."
        )
    else:
        text, stated = _without_language_lines(text)
        rows = labelled_entries(_with_stand_ins_whole(text), name, _LABELS)
        rows = _in_language(rows, language or one_language(stated), name)
        stated += {cells.get("language", "") for _, _, cells in rows}
        cards = [(line, _with_stand_in(word, cells.get("stand_in"))) for line, word, cells in rows]
        unit, entries = "Line", _without_title(cards, text, name)
    words: dict[str, str] = {}
    respelled = []
    for number, word in entries:
        with at(f"{unit} {number}"):
            word = check_word(word).strip()
        card, stand_in = split_stand_in(word)
        earlier = words.setdefault(card_key(card), word)
        spelling, earlier_stand_in = split_stand_in(earlier)
        # A stand-in may be added anywhere in the file, and the last one counts.
        if stand_in:
            words[card_key(card)] = word
            if earlier_stand_in not in (None, stand_in):
                respelled.append(earlier)
        elif spelling.casefold() != card.casefold():
            respelled.append(word)
    if not words:
        raise InvalidInputError("The deck is empty. Give one word a line.")
    note_unused(name, "other spellings of its cards", respelled)
    return Deck(words.values(), one_language(stated, language))


def read_deck(path: str | Path, *, language: str | None = None) -> Deck:
    """Read a deck from a file, or from standard input for "-". "FILE#a,b" chooses its packs."""
    file, mark, packs = str(path).rpartition("#")
    if not mark or Path(path).exists():
        file, packs = str(path), ""
    text = read_text(file, MAX_DECK_BYTES)
    with at(name_of(file)):
        return parse_deck(
            text, name=name_of(file), packs=[packs] if packs else (), language=language
        )


def deck_packs(text: str) -> dict[str, list[Any]]:
    """Return each list of a JSON deck by its name. Any other deck has none."""
    if (data := _json(text)) is None:
        return {}
    if packs := _packs(data, "words"):
        return packs
    raise InvalidInputError('A deck in JSON is one list of words, as in ["seal", "ham"].')


def _json(text: str) -> Any:
    body = json_within(text) or text.lstrip()
    return parse_json(body, "The deck") if body.startswith(("[", "{")) else None


def _json_card(card: Any) -> Any:
    if not isinstance(card, dict):
        return card
    stand_in = next((value for name, value in card.items() if fold(name) == "standin"), None)
    return _with_stand_in(card.get("word", card), stand_in)


def _with_stand_in(word: Any, stand_in: Any) -> Any:
    """The card as a line of a deck would give it."""
    if not (stand_in and isinstance(word, str)):
        return word
    listed = ", ".join(map(str, stand_in)) if isinstance(stand_in, list) else stand_in
    card = f"{word} = {listed}"
    if split_stand_in(card)[1] is None:
        raise InvalidInputError(
            f"The stand-in {quoted(stand_in)} for {quoted(word)} must be words of letters only."
        )
    return card


def _packs(data: Any, name: str, depth: int = 3) -> dict[str, list[Any]]:
    if isinstance(data, dict):
        fields = {fold(key): value for key, value in data.items()}
        if words := next((fields[key] for key in _WORDS if key in fields), None):
            parts = [(str(fields.get("name", fields.get("title", name))), words)]
        else:
            parts = list(data.items())
    elif isinstance(data, list):
        if not all(isinstance(item, dict) and "word" not in item for item in data):
            return {name: data}
        parts = [(f"{name} {number}", item) for number, item in enumerate(data, 1)]
    else:
        parts = []
    packs: dict[str, list[Any]] = {}
    for label, part in parts if depth else ():
        for title, words in _packs(part, label, depth - 1).items():
            packs.setdefault(title, []).extend(words)
    return packs


def _chosen(packs: dict[str, list[Any]], wanted: Sequence[str], name: str) -> list[Any]:
    by_key = {fold(title): words for title, words in packs.items()}
    # A pack's own name may hold a comma.
    names = [
        one for text in wanted for one in ([text] if fold(text) in by_key else text.split(","))
    ]
    unknown = [one for one in names if fold(one) not in by_key]
    if unknown or (not names and len(packs) > 1):
        cause = f"There is no pack {quoted(unknown[0])}" if unknown else "It has several packs"
        example = quoted(f"{Path(name).name}#{next(iter(packs))}", 200)
        raise AmbiguousInputError(
            f"{cause}. Choose among {', '.join(map(quoted, packs))} by adding to the file's name, "
            f"as in {example}. Commas join several."
        )
    return [word for one in names or packs for word in by_key[fold(one)]]


def _json_languages(data: Any, chosen: list[Any]) -> list[str]:
    """The `language` of each object that holds chosen words: the deck, a pack or a card."""
    wanted = set(map(str, chosen))

    def within(part: Any, depth: int) -> list[str]:
        if not (depth and isinstance(part, dict | list)):
            return []
        if isinstance(part, list):
            return [name for item in part for name in within(item, depth - 1)]
        own = [v for k, v in part.items() if isinstance(v, str) and fold(k) == "language"]
        lists = _packs(part, "").values() if own else ()
        held = [set(map(str, words)) for words in lists if words] or [{str(part)}]
        inner = within(list(part.values()), depth)
        return [*own, *inner] if any(words <= wanted for words in held) else inner

    return within(data, _DEEPEST)


def _without_language_lines(text: str) -> tuple[str, list[str]]:
    """The text with those lines blank, and the languages that they name."""
    lines, stated = text.split("\n"), []
    for index in (index for index, line in enumerate(lines) if ":" in line):
        with at(f"Line {index + 1}"):
            if code := language_line(lines[index]):
                lines[index] = ""
                stated.append(code)
    return "\n".join(lines), stated


def _in_language(rows: Labelled, language: str | None, name: str) -> Labelled:
    """Of a table in several languages, the rows in this one."""
    labels = dict.fromkeys(filter(None, (cells.get("language") for _, _, cells in rows)))
    if len(labels) < 2 or language is None:
        return rows
    wanted = load_language(language)
    others = [label for label in labels if not _names(label, wanted.code)]
    if len(others) == len(labels):
        raise InvalidInputError(f"No row of the deck is in {wanted.name}.")
    note_unused(name, "languages", others)
    left_out = set(others)
    return [row for row in rows if row[2].get("language") not in left_out]


def _names(label: str, code: str) -> bool:
    try:
        return load_language(label).code == code
    except InvalidInputError:
        return False


def _with_stand_ins_whole(text: str) -> str:
    """Quote "hagrid = giant, beard" as one entry, unless commas part this deck's cards."""
    lines = text.split("\n")
    listed = [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
    others = [line for line in listed if not _STAND_IN_LINE.fullmatch(line)]
    # A lone "hagrid=giant, seal, ham" is three cards.
    if any("," in line for line in others) or (len(listed) == 1 and " = " not in text):
        return text
    return "\n".join(
        f'"{line.strip()}"' if _STAND_IN_LINE.fullmatch(line) else line for line in lines
    )


def _without_title(entries: list[tuple[int, str]], text: str, name: str) -> list[tuple[int, str]]:
    """A title is a phrase that is not a known one, above the list's only blank line."""
    gaps = [after - before > 1 for (before, _), (after, _) in pairwise(entries)]
    if len(gaps) > 1 and gaps[0] and not any(gaps[1:]):
        line, first = entries[0]
        # In a table, a cell of two lines leaves such a gap too.
        is_own_line = first in " ".join(text.split("\n")[line - 1].split())
        if is_own_line and " " in first and "=" not in first and not is_known(first):
            note_unused(name, "title", [first])
            entries = entries[1:]
    # In a sheet, unlike a typed list, a first "word" is the column's name and not a card.
    is_sheet = name.lower().endswith(_SHEETS)
    headed = is_sheet and entries and fold(entries[0][1]) in ("word", "words")
    return entries[1:] if headed else entries
