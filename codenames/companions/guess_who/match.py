"""A race against the computer."""

import random
from dataclasses import dataclass, replace

from codenames.companions.guess_who.cast import Answer, Cast
from codenames.companions.guess_who.solver import suggest
from codenames.errors import IllegalMoveError


@dataclass(frozen=True)
class Duel:
    """A race against the computer. Each pair holds the person's value, then the computer's."""

    cast: Cast
    secrets: tuple[str, str]
    answers: tuple[tuple[Answer, ...], tuple[Answer, ...]] = ((), ())

    @classmethod
    def deal(cls, cast: Cast, seed: int) -> "Duel":
        """Draw a secret for each side. They may be the same, so neither tells of the other."""
        draw = random.Random(seed).choice
        return cls(cast, (draw(cast.names), draw(cast.names)))

    @property
    def candidates(self) -> list[tuple[str, ...]]:
        """The characters that each side has not ruled out."""
        members = (self.cast.narrow(answers)[0] for answers in self.answers)
        return [tuple(self.cast.names[member] for member in own) for own in members]

    @property
    def is_over(self) -> bool:
        """Whether either side has only one candidate left."""
        return min(map(len, self.candidates)) == 1

    def ask(self, question: str) -> "Duel":
        """Ask the person's question and, unless it wins, the computer's best one."""
        if self.is_over:
            raise IllegalMoveError("The race is over. Start another.")
        mine, theirs = self.answers
        mine += (self.cast.answer(question, self.secrets[0]),)
        left = len(self.cast.narrow(mine)[0])
        if best := suggest(self.cast, theirs, theirs=left, top=1).suggestions:
            theirs += (self.cast.answer(best[0].question, self.secrets[1]),)
        return replace(self, answers=(mine, theirs))
