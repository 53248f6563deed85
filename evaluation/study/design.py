"""What a study fixes when it is created, before any answer can sway it."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, Self

from codenames.board import STANDARD_SIZE
from codenames.errors import InvalidInputError
from codenames.language import ENGLISH, load_language
from codenames.text import quoted

#: The sources that are not generators.
HUMAN, CONTROL = "human", "control"
CHANCE = 0.5
DEFAULT_MARGIN = 0.1
DEFAULT_TRIALS = 20
MAX_NAME, MAX_TEXT = 60, 10_000
MAX_GENERATORS = 10

CONSENT = (
    "This is a study of clues in the word game Codenames. It takes about ten minutes.\n\n"
    "We store your answers, the time that each took and anything that you type, under a random "
    "id. They may be published in that form. We store no name, e-mail address or network "
    "address.\n\n"
    "Taking part is voluntary. You may stop at any time, and delete your answers from your own "
    "link. Clues that you wrote stay in the study once judging has begun, with no tie to you."
)


class Format(StrEnum):
    PAIRED = "paired"
    SINGLE = "single"
    GAME = "game"
    GUESSING = "guessing"


class Export(StrEnum):
    #: One row an answer. `codenames study report --judgements` reads its CSV.
    ANSWERS = "answers"
    #: One row a clue, with any guesses. `codenames evaluate` reads its JSON lines.
    CLUES = "clues"


# A whole game takes minutes to play and to judge, where a clue takes seconds.
_FOR_GAMES = {"trials": 5, "controls": 1, "checks": 1, "boards": 20, "per_writer": 2}
#: What each number is called, and its limits.
RANGES = {
    "margin": ("The margin", 0.01, 0.4),
    "trials": ("The number of trials", 1, 100),
    "controls": ("The number of controls", 0, 20),
    "checks": ("The number of attention checks", 0, 5),
    "boards": ("The number of boards", 2, 1000),
    "cards": ("The number of cards", 9, 36),
    "per_writer": ("The number of boards for each writer", 1, 100),
    "min_seconds": ("The least time for a trial", 0, 60),
    "seed": ("The seed", 0, 2**32),
}


def _new_code() -> str:
    return secrets.token_hex(4).upper()


@dataclass(frozen=True, kw_only=True)
class Design:
    name: str
    format: Format = Format.PAIRED
    #: Names in the registry, with any options: "association:style=bold".
    generators: tuple[str, ...] = ("association",)
    #: False sets the generators against each other, which needs no clue from a person.
    people: bool = True
    margin: float = DEFAULT_MARGIN
    #: What each judge gets, at most: trials of the study's arms, controls and attention checks.
    trials: int = DEFAULT_TRIALS
    controls: int = 4
    checks: int = 2
    #: How many boards are judged, at most, and the cards on those that the study deals.
    boards: int = 50
    cards: int = STANDARD_SIZE
    per_writer: int = 5
    same_number: bool = True
    show_targets: bool = True
    #: Who guesses for both teams in whole games.
    guesser: str | None = None
    #: A judge whose median time is below this is excluded.
    min_seconds: float = 1.0
    consent: str = CONSENT
    #: Shown after the format's own instructions.
    instructions: str = ""
    #: The first is shown after judging. The second is for those who are recruited only to write.
    completion_code: str = field(default_factory=_new_code)
    writing_code: str = field(default_factory=_new_code)
    seed: int = field(default_factory=lambda: secrets.randbelow(10**9))
    #: Whether any clue or answer is test data.
    synthetic: bool = False
    #: Of the cards and the clues. The instructions are in English.
    language: str = ENGLISH

    def __post_init__(self) -> None:
        object.__setattr__(self, "format", Format(self.format))
        object.__setattr__(self, "language", load_language(self.language).code)
        object.__setattr__(self, "generators", tuple(dict.fromkeys(self.generators)))
        object.__setattr__(self, "name", check_line("A study's name", self.name))
        check_line("The completion code", self.completion_code)
        check_line("The writing code", self.writing_code)
        for name, (what, low, high) in RANGES.items():
            check_range(what, getattr(self, name), low, high)
        fewest = 0 if self.people and self.format is not Format.GAME else 2 - self.people
        check_range("The number of generators", len(self.generators), fewest, MAX_GENERATORS)
        check_range("The length of the consent text", len(self.consent.strip()), 1, MAX_TEXT)
        check_range("The length of the instructions", len(self.instructions), 0, MAX_TEXT)
        if self.format is Format.SINGLE and not self.people:
            raise InvalidInputError(
                "The single format needs people's clues as its baseline. To set generators "
                "against each other, use the paired, game or guessing format."
            )

    @classmethod
    def of(cls, **options: Any) -> Self:
        """A design in which options of None, or left out, get the defaults that suit it."""
        given = {name: value for name, value in options.items() if value is not None}
        defaults: dict[str, Any] = dict(_FOR_GAMES) if given.get("format") == Format.GAME else {}
        if not given.get("people", True):
            defaults["generators"] = ("association", "centroid")
        return cls(**{**defaults, **given})

    @property
    def language_note(self) -> str:
        """What writers, judges and readers are told of the language. For English, nothing."""
        name = load_language(self.language).name
        return "" if self.language == ENGLISH else f"The cards and the clues are in {name}."

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        # Version 1 had one code, which its writers may have been promised.
        return cls(**{"writing_code": data["completion_code"], **data})


@dataclass(frozen=True)
class Population:
    """How much judges and items differ: standard deviations of the log-odds of "human".

    With these defaults a plain binomial test of 30 judges by 20 items gives about 38% false
    positives.
    """

    judge_sd: float = 0.5
    item_sd: float = 0.8

    def __post_init__(self) -> None:
        check_range("The spread between judges", self.judge_sd, 0, 3)
        check_range("The spread between items", self.item_sd, 0, 3)


def check_range(what: str, value: float, low: float, high: float) -> None:
    """Refuse a value outside these limits."""
    if not low <= value <= high:
        raise InvalidInputError(f"{what} must be from {low:,} to {high:,}, not {value:,}.")


def check_line(what: str, text: str) -> str:
    """A short name, without the spaces round it."""
    line = text.strip()
    if not 0 < len(line) <= MAX_NAME or not line.isprintable():
        raise InvalidInputError(
            f"{what} must be one line of 1 to {MAX_NAME} characters, not {quoted(text)}."
        )
    return line
