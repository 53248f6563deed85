"""Characters, and the yes-or-no questions that can be asked about them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

import numpy as np
from rapidfuzz import process

from codenames.companions.information import Flags, Ints, Step, conflict, entropy, observe
from codenames.errors import InvalidInputError
from codenames.text import fold, quoted

# Far more than a board holds, and still quick to advise on.
MAX_CHARACTERS, MAX_QUESTIONS = 2000, 2000
# A random cast is given up after this many draws for each character.
_DRAWS_EACH = 20
# Each attribute is this much as likely as the one before: A is 14 times as likely as Z.
_FALL_OFF = 0.9


@dataclass(frozen=True)
class Answer:
    """A question that was asked, and whether the answer was yes."""

    question: str
    yes: bool

    def __str__(self) -> str:
        return f"{self.question}: {'yes' if self.yes else 'no'}"


@dataclass(frozen=True, eq=False)
class Cast:
    """The characters of a game. `table` has a row for each question and a column for each one."""

    names: tuple[str, ...]
    questions: tuple[str, ...]
    table: Flags

    @classmethod
    def of(cls, characters: Mapping[str, Collection[str]]) -> "Cast":
        """Make a cast from each character's attributes. Look-alikes can be asked about by name."""
        if not 2 <= len(characters) <= MAX_CHARACTERS:
            raise InvalidInputError(
                f"A cast needs 2 to {MAX_CHARACTERS:,} characters, not {len(characters):,}."
            )
        holders: dict[str, list[int]] = {}
        alike: dict[frozenset[str], list[int]] = {}
        for index, attributes in enumerate(characters.values()):
            alike.setdefault(frozenset(attributes), []).append(index)
            for attribute in attributes:
                holders.setdefault(attribute, []).append(index)
        if len(holders) > MAX_QUESTIONS:
            raise InvalidInputError(
                f"The cast has {len(holders):,} attributes. The limit is {MAX_QUESTIONS:,}."
            )
        names = tuple(characters)
        holders = dict(sorted(holders.items()))
        holders |= {f"is {names[i]}": [i] for group in alike.values() if group[1:] for i in group}
        table = np.zeros((len(holders), len(names)), bool)
        for row, columns in zip(table, holders.values(), strict=True):
            row[columns] = True
        return cls(names, tuple(holders), table)

    @cached_property
    def masks(self) -> tuple[int, ...]:
        """For each question, the characters who answer yes, as the bits of a number."""
        return tuple(as_mask(np.flatnonzero(row)) for row in self.table)

    @property
    def bits(self) -> float:
        """The information that it takes to single out one character."""
        return entropy(np.ones(len(self.names)))

    def character(self, name: str) -> str:
        """Return a typed name in the cast's own spelling."""
        return self.names[_find(name, self.names, "character")]

    def attributes(self, name: str) -> list[str]:
        """Return the questions to which a character answers yes."""
        column = self.table[:, _find(name, self.names, "character")]
        return [question for question, has in zip(self.questions, column, strict=True) if has]

    def answer(self, question: str, name: str) -> Answer:
        """Return a character's true answer to a question."""
        row = _find(question, self.questions, "question")
        yes = self.table[row, _find(name, self.names, "character")]
        return Answer(self.questions[row], bool(yes))

    def narrow(self, answers: Sequence[Answer]) -> tuple[Ints, tuple[Step, ...]]:
        """Return the characters who fit every answer, and what each answer told."""
        members, steps = np.arange(len(self.names)), []
        fits: list[Flags] = []
        for answer in answers:
            row = _find(answer.question, self.questions, "question")
            fits.append(self.table[row] == answer.yes)
            outcomes = self.table[row, members].astype(int)
            steps.append(
                observe(self.questions[row], "yes" if answer.yes else "no", outcomes, answer.yes)
            )
            members = members[fits[-1][members]]
            if not len(members):
                clash = " and ".join(quoted(answers[index]) for index in conflict(fits))
                raise InvalidInputError(f"Nobody fits {clash}. Check those answers.")
        return members, tuple(steps)


def as_mask(members: Ints) -> int:
    """Return a number with one bit set for each member."""
    return sum(1 << int(member) for member in members)


def random_cast(seed: int = 0, characters: int = 20, attributes: int = 5) -> Cast:
    """Make distinct characters, each with some of 26 unevenly likely attributes, A to Z."""
    pool = list(ascii_uppercase)
    if seed < 0 or not 0 < attributes < len(pool) or not 2 <= characters <= MAX_CHARACTERS:
        raise InvalidInputError(
            f"A random cast needs a seed from 0, 2 to {MAX_CHARACTERS:,} characters, and 1 to "
            f"{len(pool) - 1} attributes each."
        )
    random = np.random.default_rng(seed)
    likelihood = _FALL_OFF ** np.arange(len(pool))
    drawn: dict[tuple[str, ...], None] = {}
    for _ in range(_DRAWS_EACH * characters):
        picks = random.choice(pool, attributes, replace=False, p=likelihood / likelihood.sum())
        drawn[tuple(sorted(picks.tolist()))] = None
        if len(drawn) == characters:
            return Cast.of({f"No. {number}": own for number, own in enumerate(drawn, 1)})
    raise InvalidInputError(
        f"{characters:,} distinct characters with {attributes} attributes each did not turn up. "
        "Ask for fewer characters."
    )


def _find(text: str, known: Sequence[str], kind: str) -> int:
    """Case and punctuation do not matter: `Colour red` finds `colour=red`."""
    if text in known:
        return known.index(text)
    keys = [fold(entry) for entry in known]
    if fold(text) in keys:
        return keys.index(fold(text))
    near = ", ".join(quoted(match) for match, _, _ in process.extract(text, known, limit=3))
    raise InvalidInputError(f"The cast has no {kind} {quoted(text)}. The nearest are {near}.")
