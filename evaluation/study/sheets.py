"""A judge's trials as a plain sheet, for a language model or for a person with a pencil."""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sa

from codenames.board import Board
from codenames.card import Role, Variant
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.text import fold, quoted
from evaluation.study import schema
from evaluation.study.design import Design, Format, check_line, check_range
from evaluation.study.judges import assign_trials
from evaluation.study.material import AimedClue, Kind
from evaluation.study.participants import boards_seen, enrol, new_token, pseudonym
from evaluation.study.replies import FORM_HEADING, blanks, read_reply
from evaluation.study.screen import CONFIDENCE, RULES, Screen, screen
from evaluation.study.studies import State, Study

MAX_SHEETS = 200

_people, _trials = schema.participants, schema.trials
_SHEET_ID = re.compile(r"(?<![a-z0-9])j[0-9a-f]{10}(?![a-z0-9])")
_TASKS = {
    (Format.PAIRED, True): "Each trial has a board and two clues for blue. A person gave one and "
    "a machine the other. If they are the same, just guess.",
    (Format.PAIRED, False): "Each trial has a board and two clues for blue, each from a "
    "different machine. If they are the same, choose either.",
    (Format.SINGLE, True): "Each trial has a board and one clue for blue. People gave about half "
    "of the clues, and machines the rest.",
    (Format.GAME, True): "Each trial is a game between two teams. One spymaster is a person and "
    "the other a machine, and one guesser plays for both.",
    (Format.GAME, False): "Each trial is a game between two teams. Both spymasters are machines, "
    "and one guesser plays for both.",
}
_GUESSING = "You are the guesser. Each trial has the cards and a clue."
_HOW_TO_FILL = {
    "person": "A or B, in answer to the trial's question",
    "giver": "person or machine",
    "machine": "blue or red",
    "cards": "as many cards as the trial asks for, the likeliest first, with commas between",
    "better": "A, B or same: the clue that you would rather be given, whoever gave it",
    "sure": ", ".join(f"{n} {word.lower()}" for n, word in enumerate(CONFIDENCE, 1)),
    "why": "a few words, if you like",
}
_ROLE_NAMES = {
    Role.BLUE: "Blue",
    Role.RED: "Red",
    Role.NEUTRAL: "Bystanders",
    Role.ASSASSIN: "Assassin",
}


@dataclass(frozen=True)
class Sheet:
    #: The judge's pseudonym, which the sheet bears.
    id: str
    text: str


@dataclass(frozen=True)
class Reply:
    """The text that came back for a sheet."""

    text: str
    #: What an error calls it.
    name: str = "The reply"
    #: The sheet's id, which is needed if the text does not hold it.
    sheet: str | None = None


@dataclass(frozen=True)
class Returned:
    sheet: str
    #: None for a person.
    model: str | None
    #: 0 if just these answers were stored already.
    answers: int


def hand_out(study: Study, model: str | None, count: int = 1, writer: str = "") -> list[Sheet]:
    """New sheets for the model of this name or, with None, for people. Each is one judge.

    A `writer` is named so that their sheet has none of the boards that they wrote for.
    """
    if writer and (model is not None or count != 1):
        raise InvalidInputError("A writer is a person, and gets one sheet.")
    check_range("The number of sheets", count, 1, MAX_SHEETS)
    model = model if model is None else check_line("A model's name", model)
    items, sheets = study.items(), []
    with study.store.writing() as db:
        study.lock(db, State.OPEN)
        for _ in range(count):
            if writer:
                judge = _writer_on_sheet(db, study, writer)
            else:
                judge = enrol(db, study, new_token(study), model=model, on_sheet=True)
            assign_trials(db, study, items, judge)
            sheets.append(judge)
    with study.store.reading() as db:
        shown = {pseudonym(one.token_hash): _screens(db, study, one.id) for one in sheets}
    return [Sheet(id, _sheet_text(study.design, id, screens)) for id, screens in shown.items()]


def take_back(study: Study, replies: Sequence[Reply]) -> list[Returned]:
    """Store the answers of all these replies or, if any is faulty or incomplete, of none."""
    with study.store.reading() as db:
        query = _people.select().where(_people.c.study_id == study.id, _people.c.on_sheet)
        judges = {pseudonym(row.token_hash): row for row in db.execute(query)}
        read = []
        for reply in replies:
            id = _sheet_id(reply, list(judges))
            screens = _screens(db, study, judges[id].id)
            read.append((reply, id, read_reply(reply.text, reply.name, study.design, screens)))
    returned = []
    with study.store.writing() as db:
        study.lock(db, State.OPEN)
        for reply, id, answers in read:
            own = _trials.c.participant_id == judges[id].id
            for position, answer in answers.items():
                trial = own, _trials.c.position == position
                values = {"answer": asdict(answer), "answered_at": time.time()}
                fresh = _trials.update().where(*trial, _trials.c.answered_at.is_(None))
                added = db.execute(fresh.values(values)).rowcount
                stored = db.scalar(sa.select(_trials.c.answer).where(*trial))
                if answer != answer.from_dict(stored):
                    raise IllegalMoveError(
                        f"{reply.name}: sheet {id} has other answers already, which stand. Each "
                        "judge needs a sheet of their own."
                    )
            returned.append(Returned(id, judges[id].model, added * len(answers)))
    return returned


def judge_with(study: Study, model: str, ask: Callable[[str], str], tries: int = 3) -> Returned:
    """Have a model judge one new sheet. `ask` takes a prompt and gives the model's reply.

    After a reply that cannot be read, it is asked again and told why.
    """
    [sheet] = hand_out(study, model)
    prompt = sheet.text
    for _ in range(tries):
        reply = ask(prompt)
        try:
            return take_back(study, [Reply(reply, sheet=sheet.id)])[0]
        except InvalidInputError as error:
            fault = error
        prompt = f"{sheet.text}\nAn earlier try could not be read. {fault}\n"
    raise InvalidInputError(
        f"The model {quoted(model)} gave no usable reply in {tries} tries. {fault}"
    )


def _writer_on_sheet(db: sa.Connection, study: Study, name: str) -> sa.Row[Any]:
    alias = study.alias(name)
    if not boards_seen(db, study, alias):
        raise InvalidInputError(f"Nobody wrote clues as {quoted(name)}.")
    rows = db.execute(_people.select().where(_people.c.alias == alias)).all()
    if any(row.started_at is not None for row in rows):
        raise IllegalMoveError(f"{quoted(name)} has been given trials already.")
    id = (rows[0] if rows else enrol(db, study, new_token(study), alias=alias)).id
    db.execute(_people.update().where(_people.c.id == id).values(on_sheet=True))
    return db.execute(_people.select().where(_people.c.id == id)).one()


def _sheet_id(reply: Reply, known: Sequence[str]) -> str:
    named = set(_SHEET_ID.findall(reply.text.lower()))
    named |= {reply.sheet.strip().lower()} if reply.sheet else set()
    if not known:
        raise InvalidInputError("This study has no sheets. Write one with: codenames study sheet")
    if len(named) > 1:
        listed = " and ".join(sorted(named))
        raise InvalidInputError(
            f"{reply.name} could be for {listed}. Give each sheet its own file."
        )
    if not named and len(known) > 1:
        raise InvalidInputError(
            f"{reply.name} does not say which sheet it answers. Begin it with the sheet's first "
            f"line, such as: Sheet {known[-1]}"
        )
    [id] = named or known
    if id not in known:
        raise InvalidInputError(f"{reply.name}: this study has no sheet {quoted(id)}.")
    return str(id)


def _screens(db: sa.Connection, study: Study, judge: int) -> dict[int, Screen]:
    query = _trials.select().where(_trials.c.participant_id == judge).order_by(_trials.c.position)
    items = study.items()
    return {
        row.position: screen(study.design, items[row.item_id], row.flipped)
        for row in db.execute(query)
    }


def _sheet_text(design: Design, id: str, screens: Mapping[int, Screen]) -> str:
    """Like a judge's page, it is made from screens, which name no source."""
    fields = blanks(design.format)
    form = "; ".join(f"{field}: _" for field in fields)
    parts = [
        f"Sheet {id}",
        RULES,
        design.language_note,
        _TASKS.get((design.format, design.people), _GUESSING),
        "Work alone and look nothing up. Answer every trial, on the form at the end.",
        design.instructions.strip(),
        *(f"Trial {n}\n" + "\n".join(_trial_lines(shown)) for n, shown in screens.items()),
        "Give back only the form below, with its sheet line and each _ filled in.\n"
        + "\n".join(f"  {field}: {_HOW_TO_FILL[field]}" for field in fields),
        "\n".join([FORM_HEADING, f"Sheet {id}", *(f"{n}. {form}" for n in screens)]),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _trial_lines(shown: Screen) -> Iterator[str]:
    board = shown.board
    if not isinstance(board, Board):
        yield f"Cards: {_listed(card.word for card in board.open_cards)}"
    elif len(board.remaining(Role.BLUE)) == len(board.open_cards):
        yield f"Cards, any of which a clue may be for: {_listed(board.remaining(Role.BLUE))}"
    else:
        for role, name in _ROLE_NAMES.items():
            if words := board.remaining(role):
                plural = "s" if role is Role.ASSASSIN and board.variant is Variant.DUET else ""
                yield f"{name}{plural}: {_listed(words)}"
    for name, clue in zip(shown.clue_names, shown.clues, strict=True):
        yield f"{name}: {_aimed(clue)}"
    for turn in shown.turns:
        assert isinstance(board, Board)
        picks = ", ".join(f"{word.upper()} ({board.card(word).role})" for word in turn.guesses)
        yield f"{str(turn.team).capitalize()} said {turn.clue.word} {turn.clue.number}: {picks}"
    asked = f" Give {shown.picks}." if shown.picks and shown.kind is Kind.TRIAL else ""
    yield shown.question + asked


def _aimed(clue: AimedClue) -> str:
    meant = f", for {_listed(clue.targets)}" if clue.targets else ""
    return f"{clue.word} {clue.number}{meant}"


def _listed(words: Iterable[str]) -> str:
    """In capitals and by the alphabet, so that neither a file's order nor its case shows."""
    return ", ".join(sorted(map(str.upper, words), key=lambda word: (fold(word), word)))
