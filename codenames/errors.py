"""Every error that bad input can cause. Each message names the cause and the fix."""

from collections.abc import Mapping, Sequence

from codenames.text import quoted


class CodenamesError(Exception):
    """The base of them all. The command line shows its message and exits with 2."""


class InvalidInputError(CodenamesError, ValueError):
    """The input is malformed, contradicts itself or is past a limit."""


class AmbiguousInputError(InvalidInputError):
    """The input can be read in more than one way."""


class IllegalMoveError(CodenamesError, ValueError):
    """The input is well formed, but the rules do not allow it now."""


class GameOverError(InvalidInputError, IllegalMoveError):
    """A move, or a board to play on, whose game has ended."""


class StaleMoveError(IllegalMoveError):
    """A move that was made on an earlier revision of a stored game, or sent twice."""

    def __init__(self, revision: int) -> None:
        super().__init__(revision)
        self.revision = revision

    def __str__(self) -> str:
        return "The game has moved on, so that move was not made. Look at the game again."


class WrongSeatError(IllegalMoveError):
    """A move that is another seat's to make."""


class NoSuchGameError(InvalidInputError):
    """A token that opens no stored game."""


class UnavailableError(CodenamesError):
    """Something that the request needs is missing: an extra, a download or a database."""


class UnknownWordError(InvalidInputError):
    """Cards that the model does not know. `near` holds near spellings for each."""

    def __init__(self, near: Mapping[str, Sequence[str]]) -> None:
        super().__init__(near)
        self.near = {word: tuple(spellings) for word, spellings in near.items()}
        #: Said in place of the usual advice, when the cards look like another language.
        self.language_advice: str | None = None
        #: That language's code.
        self.likely_language: str | None = None

    def __str__(self) -> str:
        return f'{self.advice} To play on, use --unknown allow, or unknown="allow".'

    @property
    def advice(self) -> str:
        """The cards, and how to make them known."""
        if self.language_advice:
            return (
                f"{self.language_advice} Unknown in English: {', '.join(map(quoted, self.near))}."
            )
        named = "; ".join(
            quoted(word) + (f" (did you mean {', '.join(near)}?)" if near else "")
            for word, near in self.near.items()
        )
        example = quoted(f"{next(iter(self.near))}=WORD")
        plural = "s" if len(self.near) > 1 else ""
        return (
            f"Unknown card{plural}: {named}. Correct the spelling, or write "
            f"the card as {example} to read it as a word with a like meaning."
        )
