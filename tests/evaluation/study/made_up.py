"""Synthetic clues and scripted judges. Every study made here is marked synthetic."""

import re
from itertools import count

from codenames.deal import deal
from evaluation.study import judges
from evaluation.study.design import HUMAN, Design
from evaluation.study.imports import import_records
from evaluation.study.participants import join, new_token
from evaluation.study.screen import JudgeAnswer
from evaluation.study.studies import create_study, open_judging
from evaluation.study.writers import current_task, write_clue
from evaluation.turns import HumanTurn
from evaluation.turns.record import SYNTHETIC

# No card is a form of these, and no generator offers them.
WORDS = [f"Zq{a}{b}x" for a in "bcdfgh" for b in "aeiouy"]
_names = count()


def turn(number, /, *, giver=HUMAN, size=2, **changes):
    board = deal(seed=number, size=12, first="blue")
    fields = {
        "source": SYNTHETIC,
        "board": f"b{number}",
        "words": board.words,
        "key": {card.word: card.role.value for card in board.cards},
        "giver": giver,
        "clue": WORDS[number % len(WORDS)],
        "number": size,
        "targets": board.remaining("blue")[:size][::-1],
        "guesses": (),
    }
    return HumanTurn(**{**fields, **changes})


def new_study(store, **options):
    usual = {"name": f"study {next(_names)}", "seed": 1, "cards": 12, "min_seconds": 0}
    if options.get("people", True):
        usual["generators"] = ("centroid",)
    if options.get("format") == "game":
        usual["guesser"] = "wordnet"
    return create_study(store, Design.of(**{**usual, **options}, synthetic=True))


def open_study(store, clues=12, **options):
    study = new_study(store, **options)
    import_records(study, [turn(number) for number in range(clues)])
    return open_judging(study)


def write_all(study, name):
    """Write every board as a new writer, whose token is their name."""
    writer = join(study, name, writer=True, name=name)
    words = iter(WORDS)
    while task := current_task(writer):
        targets = task.entry.position.remaining("blue")[:2]
        assert write_clue(writer, task, next(words), targets)


def new_judge(study, **options):
    token = new_token(study, options.get("prolific_id"))
    judges.start(join(study, token, **options))
    return join(study, token, **options)


def attentive(screen, choice=0):
    """The answer that an attention check asks for, or else this choice."""
    if screen.picks:
        cards = [card.word for card in screen.board.open_cards]
        asked = [word for word in cards if screen.question.endswith(f" {word.upper()}.")]
        return JudgeAnswer(picks=tuple(asked or cards[: screen.picks]))
    asked = [n for n, option in enumerate(screen.options) if f"“{option}”" in screen.question]
    return JudgeAnswer(asked[0] if asked else choice, 3)


def knowing(screen):
    """The answer of a judge who knows the synthetic words."""
    ours = {word.upper() for word in WORDS}
    if screen.turns:
        person = next((t.team for t in screen.turns if t.clue.word in ours), None)
        return attentive(screen, int(person == "blue"))
    return attentive(screen, int(screen.clues[0].word not in ours))


def judge_all(judge, answer=attentive):
    """Answer every trial, and give the screens that were shown."""
    screens = []
    while trial := judges.current_trial(judge):
        assert judges.record(judge, trial, answer(trial.screen))
        screens.append(trial.screen)
    return screens


def filled_in(sheet, fooled=False):
    """The form of a reader who knows the synthetic words, and finds them the better clues."""
    lines = ["ANSWER FORM", sheet.partition("\n")[0]]
    for number, trial in re.findall(r"Trial (\d+)\n(.*?)\n\n", sheet, re.DOTALL):
        asked = re.search(r"and choose “?(.*?)”?\.$", trial)
        ours = re.search(r"Clue( A| B|): ZQ", trial)
        if trial.startswith("Cards:"):
            cards = trial.partition("\n")[0].removeprefix("Cards: ").split(", ")
            answer = f"cards: {asked[1] if asked else ', '.join(cards[: int(trial[-2])])}"
        elif asked:
            answer = asked[1]
        elif " said " in trial:
            answer = "machine: red; sure: 3"
        elif "Clue A" in trial:
            person, other = "AB" if ours[1] == " A" else "BA"
            answer = f"person: {other if fooled else person}; better: {person}; sure: 3"
        else:
            answer = f"giver: {'person' if ours else 'machine'}; sure: 3"
        lines.append(f"{number}. {answer}")
    return "\n".join(lines)
