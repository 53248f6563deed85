"""Choose the boards that a study judges, and say what is left out."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from codenames.errors import CodenamesError, InvalidInputError
from codenames.language import ENGLISH
from evaluation.offline.failures import is_breakdown
from evaluation.study.design import CONTROL, HUMAN, Design, Format
from evaluation.study.items import clue_items, game_items, machine_items, warm_ups
from evaluation.study.material import ClueEntry, Entry, GameEntry, Item
from evaluation.study.players import guesser_notes

# More clues for one board add little, since each judge sees the board once.
_CLUES_PER_BOARD = 3


_Maker = Callable[[], list[Item]]


def freeze(
    design: Design, entries: Sequence[Entry], progress: Callable[[int, int], object] | None = None
) -> tuple[list[Item], list[str]]:
    """Every item of the study, and notes on what had to be left out."""
    left_out: Counter[str] = Counter()
    boards = _boards(design, entries, left_out)
    if not boards:
        raise InvalidInputError(" ".join(_notes(left_out)) or how_to_get_clues(design))
    items: list[Item] = []
    made = 0
    for place, makers in enumerate(boards):
        if made == design.boards:
            left_out[f"boards past the study's limit of {design.boards}"] = len(boards) - place
            break
        before = len(items)
        for make in makers[:_CLUES_PER_BOARD]:
            try:
                items += make()
            except CodenamesError as error:
                if is_breakdown(error):
                    # The fault is not the board's, and freezing cannot be undone.
                    raise
                # All arms lose it, so that every arm is judged on the same boards.
                left_out[f"a machine had no clue, so no arm has one ({error})"] += 1
        made += len(items) > before
        if progress:
            progress(made, min(design.boards, len(boards)))
    if not {item.sources[0] for item in items} - {HUMAN, CONTROL}:
        fix = "Import other clues, or create the study with another generator."
        raise InvalidInputError(" ".join(["There is nothing to compare.", *_notes(left_out), fix]))
    return [*items, *warm_ups(design)], [*_notes(left_out), *guesser_notes(design)]


def how_to_get_clues(design: Design) -> str:
    """Advice for a study that has no clues. The public set holds single clues, in English."""
    fits = design.language == ENGLISH and design.format is not Format.GAME
    public = " Or run `codenames fetch prescott`, and import prescott." if fits else ""
    return (
        "This study has no clues from people yet. Send people its writers' link, or import a file "
        f"or games saved on the Play page.{public} A generator-against-generator study needs "
        "none, and works at once."
    )


def _notes(left_out: Counter[str]) -> list[str]:
    return [f"Left out {count:,}: {reason}." for reason, count in left_out.items()]


def _boards(design: Design, entries: Sequence[Entry], left_out: Counter[str]) -> list[list[_Maker]]:
    """For each board, in a seeded order, the ways to make its items."""
    if not design.people:
        return [[partial(machine_items, design, n)] for n in range(design.boards)]
    rng = random.Random(design.seed)
    # A clue that several people gave is judged as one.
    distinct = list(dict.fromkeys(entries))
    shuffled = rng.sample(distinct, len(distinct))
    games = [entry for entry in shuffled if isinstance(entry, GameEntry)]
    clues = [entry for entry in shuffled if isinstance(entry, ClueEntry)]
    programs = defaultdict(list)
    for entry in clues:
        if entry.giver != HUMAN:
            programs[frozenset(entry.position.cards), entry.team].append(entry)
    boards: dict[str, list[_Maker]] = defaultdict(list)
    for game in _with_even_starts(games, left_out):
        boards[game.board].append(partial(game_items, design, game))
    for entry in clues:
        if entry.giver == HUMAN:
            others = programs[frozenset(entry.position.cards), entry.team]
            boards[entry.board].append(partial(clue_items, design, entry, others, left_out))
    return list(boards.values())


def _with_even_starts(games: Sequence[GameEntry], left_out: Counter[str]) -> Iterator[GameEntry]:
    """The games, less as many as leaves each generator starting half of its own, to within one."""
    sides = [(entry.generator, entry.game.first is entry.team) for entry in games]
    played = Counter(sides)
    kept: Counter[tuple[str, bool]] = Counter()
    for entry, (name, second) in zip(games, sides, strict=True):
        kept[name, second] += 1
        if kept[name, second] <= played[name, not second] + 1:
            yield entry
        else:
            left_out["games that would have one side start more often than the other"] += 1
