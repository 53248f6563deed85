"""The blind: a `Screen` is all that a judge's page is given, and it names no source."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from codenames.board import Board, View
from codenames.card import Role
from codenames.clue import Turn
from codenames.datafiles.reading import tidy
from codenames.errors import InvalidInputError
from codenames.text import printable
from codenames.versions import stored_row
from evaluation.study.design import Design, Format
from evaluation.study.material import AimedClue, Item, Kind, boards_before

CONFIDENCE = ("Guessing", "Unsure", "Fairly sure", "Certain")
MAX_REASON = 500
#: The answer that neither of two clues is the better.
SAME = 2

_OPTIONS = {
    Format.PAIRED: ("Clue A", "Clue B"),
    Format.SINGLE: ("A person", "A machine"),
    Format.GAME: ("Blue", "Red"),
    Format.GUESSING: (),
}
RULES = (
    "In Codenames, a spymaster sees which cards belong to the team, and gives a clue: one word "
    "and a number. The word points to that many of the team's cards, and away from the rest, "
    "above all the assassin."
)
_KEY = (
    "On the board, ● marks blue's cards and ◆ red's. ○ is a bystander, and ✕ is the assassin, "
    "which loses the game."
)
# The task and the question, by format and by whether people's clues are in the study.
_WORDING = {
    (Format.PAIRED, True): (
        "You will see a board and two clues for it. A person gave one and a machine the other. "
        "Say which is the person's. Now and then they happen to be the same: then just guess.",
        "Which clue is the person's?",
    ),
    (Format.PAIRED, False): (
        "You will see a board and two clues for it, each from a different machine. Say which is "
        "more like a person's. Now and then they happen to be the same: then choose either.",
        "Which clue is more like a person's?",
    ),
    (Format.SINGLE, True): (
        "You will see a board and one clue for it. People gave about half of the clues, and "
        "machines the rest. Say who gave each.",
        "Who gave this clue?",
    ),
    (Format.GAME, True): (
        "You will step through games between two teams. In each, one spymaster is a person and "
        "the other a machine, and one guesser plays for both. Say which spymaster is the machine.",
        "Which spymaster is the machine?",
    ),
    (Format.GAME, False): (
        "You will step through games between two teams. Both spymasters are machines, and one "
        "guesser plays for both. Say which spymaster plays more like a machine.",
        "Which spymaster plays more like a machine?",
    ),
}
_GUESSING = (
    "You are the guesser. You will see the cards and a clue. Tap as many cards as its number, "
    "the likeliest first.",
    "Which cards does the clue point to?",
)


@dataclass(frozen=True)
class Screen:
    question: str
    #: Without its key when the judge is to guess. Outside games, clues are always for blue.
    board: Board | View
    clues: tuple[AimedClue, ...]
    turns: tuple[Turn, ...]
    #: What the judge chooses between or, if there is nothing, how many cards are to be picked.
    options: tuple[str, ...]
    picks: int
    #: Whether it is the practice trial or an attention check. A control is a trial like any other.
    kind: Kind

    @property
    def clue_names(self) -> tuple[str, ...]:
        return self.options if len(self.clues) > 1 else ("Clue",) * len(self.clues)

    def after(self, turns: int) -> Board:
        """A game's board after so many turns."""
        assert isinstance(self.board, Board)
        *_, board = boards_before(self.board, self.turns[:turns])
        return board


@dataclass(frozen=True)
class JudgeAnswer:
    #: A place in the screen's options.
    choice: int | None = None
    #: From 1, for "Guessing", to 4.
    confidence: int | None = None
    reason: str = ""
    picks: tuple[str, ...] = ()
    #: The place of the better clue, or `SAME`. Only a sheet asks.
    better: int | None = None

    @classmethod
    @stored_row("answer")
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{**data, "picks": tuple(data["picks"])})


def instructions(design: Design) -> list[str]:
    """The paragraphs that a judge reads before the practice trial."""
    task = _WORDING.get((design.format, design.people), _GUESSING)[0]
    alone = "Work alone and look nothing up. You see your score at the end."
    reading = "" if design.format is Format.GUESSING else _KEY
    if design.format in (Format.PAIRED, Format.SINGLE):
        marked = " The cards that a clue was meant for are lit, where that is known."
        reading += " Clues are for blue." + (marked if design.show_targets else "")
    parts = RULES, design.language_note, task, reading, alone, design.instructions.strip()
    return [text for text in parts if text]


def screen(design: Design, item: Item, flipped: bool) -> Screen:
    """The item as a judge sees it. Unless it is flipped, the first source is A, or blue."""
    guessing = design.format is Format.GUESSING
    item = item.playing(Role.RED if flipped and item.turns else Role.BLUE)
    position, options = item.position, _OPTIONS[design.format]
    question = _WORDING.get((design.format, design.people), _GUESSING)[1]
    if item.kind is Kind.CHECK:
        asked = _asked_card(item, flipped).upper() if guessing else f"“{options[flipped]}”"
        question = f"To show that you are reading, ignore the clues and choose {asked}."
    # One case, and targets in the board's order: how a clue was typed must not give it away.
    shown = design.show_targets and not guessing
    clues = tuple(
        AimedClue(c.word.upper(), c.number, tuple(w for w in position.words if w in c.targets))
        if shown
        else AimedClue(c.word.upper(), c.number)
        for c in (item.clues[::-1] if flipped else item.clues)
    )
    return Screen(
        question=question,
        board=position.view() if guessing else position,
        clues=clues,
        turns=tuple(
            replace(turn, clue=AimedClue(turn.clue.word.upper(), turn.clue.number))
            for turn in item.turns
        ),
        options=options,
        picks=0 if not guessing else 1 if item.kind is Kind.CHECK else int(clues[0].number),
        kind=item.kind,
    )


def checked(shown: Screen, answer: JudgeAnswer) -> JudgeAnswer:
    """The answer as it is stored. One that is not complete is refused."""
    if shown.picks:
        picks = set(answer.picks) & {card.word for card in shown.board.open_cards}
        if not len(picks) == len(answer.picks) == shown.picks:
            cards = "cards" if shown.picks > 1 else "card"
            raise InvalidInputError(f"Tap {shown.picks} {cards} first.")
        return JudgeAnswer(picks=answer.picks)
    if answer.choice not in range(len(shown.options)):
        raise InvalidInputError(f"Choose “{shown.options[0]}” or “{shown.options[1]}” first.")
    if answer.confidence not in range(1, len(CONFIDENCE) + 1):
        raise InvalidInputError("Say how sure you are.")
    if len(answer.reason) > MAX_REASON:
        raise InvalidInputError(f"Keep the reason to {MAX_REASON} characters.")
    return JudgeAnswer(answer.choice, answer.confidence, printable(tidy(answer.reason)).strip())


def passed(item: Item, flipped: bool, answer: JudgeAnswer) -> bool:
    """Whether the answer is the one that an attention check asked for."""
    if answer.picks:
        return answer.picks == (_asked_card(item, flipped),)
    return answer.choice == flipped


def taken_for_human(format: Format, flipped: bool, answer: JudgeAnswer) -> bool:
    """Whether the answer took the item's first source for a person."""
    if format is Format.SINGLE:
        return answer.choice == 0
    chose_it = answer.choice == flipped
    return chose_it if format is Format.PAIRED else not chose_it


def called_better(flipped: bool, answer: JudgeAnswer) -> float | None:
    """1 if the first source's clue was called the better, 0 if not, and a half for a tie."""
    if answer.better is None:
        return None
    return 0.5 if answer.better == SAME else float(answer.better == flipped)


def right_picks(item: Item, answer: JudgeAnswer) -> int:
    """The picks that were the team's cards or, where any card could be meant, the targets."""
    own = item.position.remaining(item.team)
    meant = item.clues[0].targets if len(own) == len(item.position.open_cards) else own
    return len(set(answer.picks) & set(meant))


def _asked_card(item: Item, flipped: bool) -> str:
    """A card that the clue is unlikely to point to, so that playing on does not pass the check."""
    return item.position.remaining(Role.NEUTRAL)[-flipped]
