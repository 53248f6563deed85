"""Bring in clues that people, or outside programs, have already given."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

from codenames.card import Role, Variant
from codenames.clue import UNLIMITED
from codenames.datafiles.reading import parse_json, tidy
from codenames.errors import InvalidInputError
from codenames.game import Game, Phase
from codenames.language import ENGLISH, load_language
from codenames.legality import check_clue
from codenames.match import PERSON, Match
from codenames.text import fold, quoted
from evaluation.datasets import data_set, is_cultural_codes
from evaluation.study import schema
from evaluation.study.design import CONTROL, HUMAN, Design, Format, check_line
from evaluation.study.material import AimedClue, ClueEntry, Entry, GameEntry, read_entry
from evaluation.study.studies import State, Study
from evaluation.turns import HumanTurn
from evaluation.turns.files import read_files, turns_in
from evaluation.turns.record import SYNTHETIC

MAX_RECORDS = 50_000

#: Text says what is wrong with a turn that could not be read.
Record = HumanTurn | Match | str

_SAVED_GAME = re.compile(r'"seats"\s*:\s*\{')
_PEOPLE = frozenset({HUMAN, PERSON, "people", "humans"})


@dataclass(frozen=True)
class Imported:
    #: How many clues or games were added, by who gave them.
    added: dict[str, int]
    #: How many were left out, by the reason.
    skipped: dict[str, int]

    def __str__(self) -> str:
        added = ", ".join(f"{count:,} by {giver}" for giver, count in self.added.items())
        skipped = (f"Left out {count:,}: {reason}." for reason, count in self.skipped.items())
        return " ".join([f"Added {added or 'nothing'}.", *skipped])


def read_records(*sources: str, language: str = ENGLISH) -> list[Record]:
    """The saved games and recorded turns in these files and fetched sets.

    `language` is that of the turns that name none.
    """
    return _records(read_files(sources), language)


def parse_records(text: str, name: str, language: str = ENGLISH) -> list[Record]:
    """As `read_records`, from one file's text."""
    if is_cultural_codes(text):
        raise InvalidInputError(f"{name} is only a part of Cultural Codes. Fetch the set instead.")
    return _records([(tidy(text), name)], language)


def _records(files: Iterable[tuple[str, str]], language: str) -> list[Record]:
    games, others = [], []
    for text, name in files:
        if text.lstrip().startswith("{") and _SAVED_GAME.search(text):
            games.append(Match.from_dict(parse_json(text, name)))
        else:
            others.append((text, name))
    bad: list[str] = []
    turns = turns_in(others, language=language, guesses=False, left_out=bad) if others else []
    return [*games, *turns, *bad]


def import_records(
    study: Study,
    records: Sequence[Record],
    *,
    author: str | None = None,
    people_only: bool = False,
    synthetic: bool = False,
) -> Imported:
    """Add all that the study can use, in one transaction. Each program becomes an arm.

    `author` is the name of whoever gave the clues that name nobody: they will not judge them.
    """
    if len(records) > MAX_RECORDS:
        raise InvalidInputError(f"Import at most {MAX_RECORDS:,} clues at once.")
    if not study.design.people:
        raise InvalidInputError("This study sets generators against each other: it takes no clues.")
    skipped: Counter[str] = Counter()
    found: list[tuple[Entry, str | None]] = []
    for record in records:
        writer = (record.author if isinstance(record, HumanTurn) else None) or author
        synthetic |= isinstance(record, HumanTurn) and record.source == SYNTHETIC
        for entry in _entries(study.design, record):
            if isinstance(entry, str):
                skipped[entry] += 1
            elif people_only and _giver(entry) != HUMAN:
                skipped["a program's clue"] += 1
            else:
                found.append((entry, study.alias(writer) if writer else None))
    added = _store(study, found, synthetic)
    skipped["already in the study"] = len(found) - len(added)
    return Imported(dict(Counter(map(_giver, added))), dict(+skipped))


def _giver(entry: Entry) -> str:
    return entry.giver if isinstance(entry, ClueEntry) else HUMAN


def _store(study: Study, found: Iterable[tuple[Entry, str | None]], synthetic: bool) -> list[Entry]:
    table, added, rows, named = schema.entries, [], [], []
    with study.store.writing() as db:
        design = study.lock(db, State.COLLECTING).design
        stored = db.execute(table.select().where(table.c.study_id == study.id)).all()
        digests = {row.digest for row in stored}
        authors = defaultdict(set)
        for row in stored:
            authors[str(row.digest).partition("-")[0]].add(row.alias)
        # The same cards are the same board, whatever each file calls them.
        names = {_cards(read_entry(row.content)): row.board for row in stored}
        for entry, alias in found:
            entry = replace(entry, board=names.setdefault(_cards(entry), entry.board))
            content = entry.to_dict()
            digest = _digest(content)
            known = authors[digest]
            if known and (alias is None or alias in known):
                continue
            if None in known:
                # It came without its author before, who must now be kept from judging it.
                named.append((digest, alias))
                known.remove(None)
            else:
                # Each author of one clue has a row, so that each can be deleted alone.
                spellings = chain([digest], (f"{digest}-{n}" for n in count(2)))
                digests.add(own := next(one for one in spellings if one not in digests))
                added.append(entry)
                rows.append(
                    {"board": entry.board, "alias": alias, "digest": own, "content": content}
                )
            known.add(alias)
        if rows:
            db.execute(table.insert().values(study_id=study.id, done=True), rows)
            study.update(db, design={**design, "synthetic": design["synthetic"] or synthetic})
        for digest, alias in named:
            unnamed = table.c.study_id == study.id, table.c.digest == digest
            db.execute(table.update().where(*unnamed).values(alias=alias))
    return added


def _cards(entry: Entry) -> frozenset[str]:
    return frozenset(map(fold, entry.position.words))


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _entries(design: Design, record: Record) -> Iterator[Entry | str]:
    """The entries in a record, or for each that cannot be used, the reason."""
    if isinstance(record, str):
        yield "a turn that cannot be read"
    elif (record.game.board if isinstance(record, Match) else record).language != design.language:
        yield f"not in {load_language(design.language).name}"
    elif design.format is Format.GAME:
        yield _whole_game(design, record) if isinstance(record, Match) else "not a whole game"
    elif isinstance(record, Match):
        yield from [_usable(entry) for entry in _clues_in(record)] or ["no person gave a clue"]
    elif (file := data_set(record.source).guess_file) and not record.guesses:
        # Without the guess file its key holds only the targets, which would tell the machine.
        yield f"no row in {file}, which holds the rest of its board"
    elif not (record.key or record.targets):
        yield "neither a key nor targets"
    else:
        yield _usable(_of_turn(design, record))


def _of_turn(design: Design, turn: HumanTurn) -> ClueEntry:
    giver = HUMAN if fold(turn.giver) in _PEOPLE else check_line("A giver's name", turn.giver)
    if giver in (CONTROL, *design.generators):
        giver = f"{giver} (imported)"
    position = turn.to_board(None if turn.targets_given else turn.words)
    clue = AimedClue(turn.clue, turn.number or 0, turn.targets or ())
    board = turn.board if turn.board.isprintable() else quoted(turn.board)
    return ClueEntry(board, position, Role.BLUE, clue, giver)


def _usable(entry: ClueEntry) -> ClueEntry | str:
    """A clue that no generator could have given would mark its arm out."""
    assert entry.clue is not None
    own, number = entry.position.remaining(entry.team), entry.clue.number
    if number is UNLIMITED or not 1 <= number <= len(own):
        return "no number from 1 to the team's cards"
    if not set(entry.clue.targets) <= set(own):
        return "a target that is not the team's"
    return entry if check_clue(entry.clue.word, entry.position).legal else "an illegal clue"


def _clues_in(match: Match) -> Iterator[ClueEntry]:
    """Each clue that a person gave, with the board and the turns as they then stood."""
    game: Game = match.game
    while game.moves:
        turns, game = game.history, game.undo()
        gave_clue = game.phase is Phase.CLUE and len(turns) > len(game.history)
        if gave_clue and match.seats(game.team).spymaster == PERSON:
            clue = AimedClue(turns[-1].clue.word, turns[-1].clue.number)
            yield ClueEntry(_name(game), game.board, game.team, clue, history=game.history)


def _whole_game(design: Design, match: Match) -> GameEntry | str:
    game = match.game
    people = [team for team in (Role.BLUE, Role.RED) if match.seats(team).spymaster == PERSON]
    if game.variant is not Variant.CLASSIC or not game.is_over:
        return "not a finished game between two teams"
    if len(people) != 1:
        return "not exactly one person among the spymasters"
    rival = match.seats(people[0].opponent).spymaster
    if rival not in design.generators:
        return f"the machine was not {' or '.join(design.generators)}"
    if match.blue.guesser != match.red.guesser or match.blue.guesser not in (
        design.guesser,
        PERSON,
    ):
        return f"the guesser of both teams was neither {design.guesser} nor a person"
    # A saved game names its generator, but not that generator's settings or version.
    return GameEntry(_name(game), game, people[0], rival, f"{rival}|recorded")


def _name(game: Game) -> str:
    return f"game-{_digest(game.initial[0].words)[:8]}"
