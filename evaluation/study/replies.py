"""Read the answers to a sheet, as a language model or a person writes them.

A reply is numbered lines, a table or JSON. Each is first made into fields by their labels.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from codenames.datafiles.reading import parse_json, tidy
from codenames.datafiles.tables import table_rows, whole_number
from codenames.errors import AmbiguousInputError, InvalidInputError
from codenames.text import counted, find_card, fold, printable, quoted
from evaluation.study.design import Design, Format
from evaluation.study.screen import CONFIDENCE, SAME, JudgeAnswer, Screen

FORM_HEADING = "ANSWER FORM"
MAX_REPLY_BYTES = 500_000

# The first field is the answer itself. The others may be left out.
_FIELDS = {
    Format.PAIRED: ("person", "better", "sure", "why"),
    Format.SINGLE: ("giver", "sure", "why"),
    Format.GAME: ("machine", "sure", "why"),
    Format.GUESSING: ("cards",),
}
_OTHER_LABELS = {
    "person": ("answer", "choice", "human", "person's", "person's clue", "human clue"),
    "giver": ("answer", "choice"),
    "machine": ("answer", "choice"),
    "cards": ("answer", "card", "picks", "guess", "guesses"),
    "better": ("better clue",),
    "sure": ("confidence", "how sure"),
    "why": ("reason", "reasoning"),
}
_NUMBER_LABELS = ("trial", "number", "no", "n", "id", "question")
_PERSON = ("person", "a person", "human", "a human", "p")
_MACHINE = ("machine", "a machine", "ai", "computer", "bot", "m")
_TIE = ("same", "the same", "tie", "equal", "neither", "both", "=")
# Enough to show the pattern in a reply that is wrong throughout.
_PROBLEMS_SHOWN = 5

_MARKUP = re.compile(r"[*`\"“”]|(?<=\w)_+\b|\b_+|^[\s>#•+-]+")
_NUMBERED = re.compile(r"(?:trial|question|q)?\s*#?(\d{1,4})(?: of \d+)?(?![\w/%])(.*)", re.I)
_BETWEEN = " \t,;|.:()[]=–—-"
# What may follow a choice. A word may not: "A person would say B" does not choose A.
_AFTER_WORD = r"(?=\s*($|[,;|.()\[\]–—]|-(?!\w))|\s+([ab]|\d+|same|because)\b)"
_AFTER_DIGIT = r"(?![\w%/]|[.,–-]\d)"


@dataclass(frozen=True)
class _Written:
    """What was written for one trial. The field "" holds the text before any label."""

    place: str
    trial: object
    fields: dict[str, str]


def blanks(format: Format) -> tuple[str, ...]:
    """The labels of what a sheet asks about each trial."""
    return _FIELDS[format]


def read_reply(
    text: str, name: str, design: Design, screens: Mapping[int, Screen]
) -> dict[int, JudgeAnswer]:
    """An answer for each of the screens, by its number. A reply with any fault is refused."""
    fields = blanks(design.format)
    answers: dict[Any, JudgeAnswer] = {}
    unread: dict[object, str] = {}
    conflicts = []
    for one in _written(_from_form(tidy(text)), name, fields):
        place = f"{one.place}, trial {one.trial}"
        try:
            if one.trial not in screens:
                raise InvalidInputError(f"the sheet has trials 1 to {len(screens)}")
            answer = _answer(one.fields, fields, screens[int(str(one.trial))])
        except InvalidInputError as error:
            unread[one.trial] = f"{place}: {error}."
            continue
        # A model may think about each trial aloud before it answers.
        unread.pop(one.trial, None)
        earlier = answers.get(one.trial, answer)
        if (earlier.choice, earlier.picks) != (answer.choice, answer.picks):
            conflicts.append(f"{place}: it has another answer above. Remove one.")
        answers[one.trial] = answer
    problems = [*conflicts, *unread.values()]
    if len(problems) > _PROBLEMS_SHOWN:
        problems[_PROBLEMS_SHOWN:] = [f"And {len(problems) - _PROBLEMS_SHOWN} more."]
    if missing := [str(n) for n in screens if n not in answers and n not in unread]:
        form = "; ".join(f"{field}: …" for field in fields)
        problems.append(f'No answer for trial {", ".join(missing)}. Write "{missing[0]}. {form}".')
    if problems:
        raise InvalidInputError(
            f"{name} cannot be read, so nothing is stored. {' '.join(problems)}"
        )
    return answers


def _from_form(text: str) -> str:
    """If the whole sheet came back, its trials become blank lines, which keeps the numbering."""
    trials, _, form = text.rpartition(FORM_HEADING)
    return "\n" * trials.count("\n") + form


def _written(text: str, name: str, fields: tuple[str, ...]) -> list[_Written]:
    labels = {label: field for field in fields for label in (field, *_OTHER_LABELS[field])}
    if found := re.search(r"^\s*(\{\s*\"|\[\s*\{)", text, re.MULTILINE):
        end = max(text.rfind("}"), text.rfind("]")) + 1
        return list(_in_json(text[found.start() : end], name, labels))
    lines = [_MARKUP.sub("", line).replace("’", "'") for line in text.split("\n")]
    try:
        return list(_in_table(text, name, fields))
    except AmbiguousInputError:
        raise
    except InvalidInputError:
        return list(_in_lines(lines, labels))


def _in_json(text: str, name: str, labels: Mapping[str, str]) -> Iterator[_Written]:
    listed, one_a_line = re.subn(r"\}(?=\s*\n\s*\{)", "},", text)
    data = parse_json(f"[{listed}]" if one_a_line else text, name)
    if isinstance(data, dict):
        data = {key: value for key, value in data.items() if fold(key) != "sheet"}
        if len(data) == 1 and not next(iter(data)).isdecimal():
            [data] = data.values()
    if not isinstance(data, dict | list):
        return
    known = {fold(label): field for label, field in labels.items()}
    pairs = data.items() if isinstance(data, dict) else (("?", entry) for entry in data)
    for place, (key, entry) in enumerate(pairs, 1):
        given = {fold(k): v for k, v in entry.items()} if isinstance(entry, dict) else {"": entry}
        trial = next((given[label] for label in _NUMBER_LABELS if label in given), key)
        values = {known.get(k, k): _as_text(v) for k, v in given.items() if v is not None}
        yield _Written(f"Entry {place}", _number(str(trial)), values)


def _as_text(value: object) -> str:
    return tidy(", ".join(map(str, value)) if isinstance(value, list) else str(whole_number(value)))


def _in_table(text: str, name: str, fields: tuple[str, ...]) -> Iterator[_Written]:
    columns = {"trial": _NUMBER_LABELS, **{field: _OTHER_LABELS[field] for field in fields}}
    # A heading of "#" has no letters to be known by, and one such as "sure (1-4)" has too many.
    text = re.sub(r"^([| *]*)#(?=[ *]*[|,;\t])", r"\1trial", text, flags=re.MULTILINE)
    text = re.sub(r"(?i)\b(sure|confidence) *\(1[-–]4\)", r"\1", text)
    for row in table_rows(text.splitlines(True), columns, ("trial", fields[0]), name):
        cells = {k: str(whole_number(_MARKUP.sub("", cell))) for k, cell in row.cells.items()}
        if isinstance(trial := _number(cells.pop("trial")), int):
            yield _Written(f"Line {row.line}", trial, cells)


def _in_lines(lines: list[str], labels: Mapping[str, str]) -> Iterator[_Written]:
    """A numbered line starts a trial's answer, and labelled lines below it carry it on."""
    label = re.compile(rf"\b({'|'.join(sorted(labels, key=len, reverse=True))})\s*[:=]", re.I)
    blocks: list[tuple[int, int, list[str]]] = []
    for number, line in enumerate(lines, 1):
        if found := _NUMBERED.match(line.strip(" |")):
            blocks.append((number, int(found[1]), [found[2].lstrip(_BETWEEN)]))
        elif blocks and (label.match(line) or not any(blocks[-1][2])):
            blocks[-1][2].append(line)
    for number, trial, parts in blocks:
        first, *rest = label.split("; ".join(filter(None, parts)))
        fields, last = {"": first}, ""
        for word, value in zip(rest[::2], rest[1::2], strict=True):
            field = labels[word.lower()]
            if field in fields:
                fields[last] += f"{word}:{value}"
            else:
                fields[field], last = value, field
        yield _Written(f"Line {number}", trial, fields)


def _number(text: str) -> object:
    found = _NUMBERED.fullmatch(str(whole_number(text)))
    return int(found[1]) if found and not found[2].strip(_BETWEEN) else quoted(text)


def _answer(written: Mapping[str, str], fields: tuple[str, ...], shown: Screen) -> JudgeAnswer:
    """Fields that have no label are taken in the form's order, from what the last one left."""
    given = {field: text.strip(_BETWEEN) or text.strip(" ;") for field, text in written.items()}
    given = {field: text for field, text in given.items() if text.strip(" ,;|.:-")}
    rest = given.get(fields[0]) or given.get("", "")
    if not rest:
        raise InvalidInputError(f'"{fields[0]}" is not filled in')
    if shown.picks:
        return JudgeAnswer(picks=_picks(rest, shown))
    values: dict[str, int | None] = {}
    for field in fields[:-1]:
        choices, expected = _choices(field, shown)
        values[field], left = _take(given.get(field, rest), choices, shown)
        # "Blue (person)" and "A (the word of clue B)" may mean the other, and "A, or B" neither.
        contrary = (*_PERSON, *_MACHINE, *(clue.word for clue in shown.clues))
        unsettled = fold(left) in map(fold, contrary) or re.match(r"(?i)or\b", left)
        wanted = field in given or field == fields[0]
        if wanted and (values[field] is None or unsettled):
            raise InvalidInputError(
                f'"{field}" must be {expected}, not {quoted(given.get(field, rest))}'
            )
        rest = left if values[field] is not None else rest
    if "sure" not in given and re.match(r"\d+\b", rest):
        raise InvalidInputError(f'"sure" must be from 1 to {len(CONFIDENCE)}, not {quoted(rest)}')
    reason = printable(written.get("why", "").strip(" ;|") or rest).strip()
    return JudgeAnswer(values[fields[0]], values["sure"], reason, better=values.get("better"))


def _choices(field: str, shown: Screen) -> tuple[dict[str, int], str]:
    """The value of each way to fill in the field, and how an error describes them."""
    if field == "sure":
        ways = {
            way: level
            for level, word in enumerate(CONFIDENCE, 1)
            for way in (
                word,
                f"{level}",
                f"{level}/{len(CONFIDENCE)}",
                f"{level} {word}",
                f"{level} ({word}",
            )
        }
        return ways, f"from 1 to {len(CONFIDENCE)}"
    if field == "giver":
        return dict.fromkeys(_PERSON, 0) | dict.fromkeys(_MACHINE, 1), "person or machine"
    ways = {option: place for place, option in enumerate(shown.options)}
    if field == "machine":
        return ways, "blue or red"
    ways |= {"A": 0, "B": 1}
    if field == "better":
        return ways | dict.fromkeys(_TIE, SAME), "A, B or same"
    return ways, "A or B"


def _take(text: str, choices: Mapping[str, int], shown: Screen) -> tuple[int | None, str]:
    """The choice that the text begins with, and the rest. A letter may have its clue after it."""
    for way in sorted(choices, key=len, reverse=True):
        value = choices[way]
        clue = shown.clues[value].word if way[-1] in "AB" and value < len(shown.clues) else ""
        its_clue = rf"([\s(:–—-]+{re.escape(clue)}( \d+)?\)?)?" if clue else ""
        then = _AFTER_DIGIT if way[-1].isdigit() else _AFTER_WORD
        if found := re.match(f"{re.escape(way)}{its_clue}{then}", text, re.IGNORECASE):
            return value, text[found.end() :].strip(_BETWEEN)
    return None, text


def _picks(text: str, shown: Screen) -> tuple[str, ...]:
    cards = [card.word for card in shown.board.open_cards]
    listed = re.split(r"(?i)[;,|] *(?:why|reason|sure) *:| [–—(-]", text)[0]
    picks: list[str] = []
    for part in filter(fold, re.split(r"[,;|/]", listed)):
        words = re.sub(r"(?i)\band\b|&", " ", part).split()
        if find_card(part, cards) is not None:
            words = [part]
        elif find_card("".join(words), cards) is not None:
            words = ["".join(words)]
        for place in (find_card(word, cards) for word in words):
            if place is None:
                raise InvalidInputError(f"{quoted(part.strip())} is not one of its cards")
            picks.append(cards[place])
    if not len(set(picks)) == len(picks) == shown.picks:
        raise InvalidInputError(f"it needs {counted(shown.picks, 'card')}, not {quoted(listed)}")
    return tuple(picks)
