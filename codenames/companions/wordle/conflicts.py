"""Find the colours that no string of letters could have given, whatever the word list."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, permutations

from codenames.companions.wordle.rules import Row, revealed_by
from codenames.errors import InvalidInputError


def check_consistent(rows: Sequence[Row]) -> None:
    """Refuse feedback that contradicts itself, naming the guesses and the letter."""
    if problem := next(_problems(rows), None):
        raise InvalidInputError(f"The feedback contradicts itself: {problem}. Check those colours.")


def name_rows(rows: Sequence[Row], indices: Sequence[int]) -> str:
    """Name some guesses for a message, such as "guess 1 (SALET) and guess 3 (CRONY)"."""
    return " and ".join(f"guess {i + 1} ({rows[i].word.upper()})" for i in sorted(set(indices)))


def _problems(rows: Sequence[Row]) -> Iterator[str]:
    for index, row in enumerate(rows):
        tiles = list(zip(row.word, row.feedback, strict=True))
        for place, (letter, colour) in enumerate(tiles):
            if colour == "Y" and (letter, "B") in tiles[:place]:
                yield (
                    f"{name_rows(rows, [index])} has a yellow {letter.upper()} after a grey one, "
                    "but the first copy turns yellow first"
                )
    for one, other in combinations_with_replacement(range(len(rows)), 2):
        yield from _disagreements(rows, one, other)
        yield from _disagreements(rows, other, one)
    for count in range(1, len(rows) + 1):
        yield from _crowding(rows[:count])


def _disagreements(rows: Sequence[Row], one: int, other: int) -> Iterator[str]:
    """What one row shows to be there and another rules out."""
    shows, denies = rows[one], rows[other]
    first, second = name_rows(rows, [one]), name_rows(rows, [other])
    for place, letter in enumerate(shows.word):
        same, green = denies.word[place] == letter, denies.feedback[place] == "G"
        if shows.feedback[place] == "G" and same != green:
            rival = f"makes it {denies.word[place].upper()}" if green else "rules that out"
            yield f"{first} makes letter {place + 1} {letter.upper()}, but {second} {rival}"
    for letter, copies in shows.revealed.items():
        most = denies.revealed[letter]
        if most < min(copies, denies.word.count(letter)):
            limit = f"only {most}" if most else "none"
            yield f"{first} shows {copies} {letter.upper()}, but {second} says there is {limit}"


def _crowding(rows: Sequence[Row]) -> Iterator[str]:
    """Whether the revealed letters can all be given a place."""
    length = len(rows[0].word)
    tiles = [(p, row.word[p], row.feedback[p]) for row in rows for p in range(length)]
    greens = {place: letter for place, letter, colour in tiles if colour == "G"}
    barred = {(place, letter) for place, letter, colour in tiles if colour != "G"}
    loose = list((revealed_by(rows) - Counter(greens.values())).elements())
    free = [place for place in range(length) if place not in greens]
    last = name_rows(rows, [len(rows) - 1])
    for row in rows:
        for letter, copies in Counter(greens.values()).items():
            if row.revealed[letter] < min(copies, row.word.count(letter)):
                yield f"after {last}, {letter.upper()} is green in more places than it occurs"
    if not any(
        barred.isdisjoint(zip(places, loose, strict=True))
        for places in permutations(free, len(loose))
    ):
        yield f"after {last} there is no room for the yellow {', '.join(loose).upper()}"
