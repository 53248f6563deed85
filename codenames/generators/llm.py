"""A language model as the spymaster."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from codenames.card import Role, Variant
from codenames.chat import ChatPlayer, history_lines, json_objects
from codenames.clue import Link, Suggestion
from codenames.errors import CodenamesError, IllegalMoveError, InvalidInputError
from codenames.generators import ClueRequest, Generator
from codenames.language import ENGLISH, load_language
from codenames.legality import check_clue
from codenames.player import About
from codenames.text import quoted

_FORM = '{"clue": "WORD", "targets": ["CARD", "CARD"], "reason": "one sentence"}'


class LlmGenerator(ChatPlayer, Generator):
    about = About("A language model at an OpenAI-compatible endpoint.", public=False)
    instructions = (
        "You are the spymaster in Codenames. Give a one-word clue that leads your partner to as "
        "many of your cards as is safe, and to no other card. Picking an assassin loses the game. "
        "The clue is a related word that is not on the board: never a card that shows, a form or a "
        "part of one, or a clue that you gave before. "
        f"Write each clue as one line of JSON: {_FORM}"
    )

    def propose(self, request: ClueRequest) -> list[Suggestion]:
        """Ask for all the clues at once, and ask again if none of them can be given."""
        prompt = "\n".join([self.instructions, *_position(request)])
        return self.chat.ask(prompt, partial(_read, request))


def _position(request: ClueRequest) -> Iterator[str]:
    board, team = request.board, request.team
    yield f"You play {team}."
    if board.language != ENGLISH:
        yield f"The cards are in {load_language(board.language).name}, and so must your clues be."
    for label, role in {
        "Your cards": team,
        "The other team's cards": team.opponent,
        "Bystanders": Role.NEUTRAL,
        "Assassins": Role.ASSASSIN,
    }.items():
        if words := board.remaining(role):
            yield f"{label}: {', '.join(words)}"
    if board.variant is Variant.DUET:
        yield f"This is Duet. Turns left: {board.turns_left}."
    elif board.variant is Variant.SOLO:
        yield "The other team never moves. Finish in as few turns as you can."
    yield from history_lines(request.history)
    if request.avoid:
        yield f"Do not give: {', '.join(request.avoid)}"
    if request.targets:
        yield f"The targets must be exactly: {', '.join(request.targets)}"
    if request.number == 0:
        yield "The number will be 0: point at cards to avoid, and list no targets."
    elif isinstance(request.number, int):
        yield f"Targets in each clue: exactly {request.number}."
    yield f"Clues to give, best first: {request.top}."


def _read(request: ClueRequest, reply: str) -> list[Suggestion]:
    found, faults = [], []
    for entry in json_objects(reply):
        try:
            found.append(_suggestion(request, entry))
        except CodenamesError as error:
            faults.append(error)
    if not found:
        raise faults[0] if faults else InvalidInputError(f"It holds no JSON such as {_FORM}")
    return found


def _suggestion(request: ClueRequest, entry: Mapping[str, Any]) -> Suggestion:
    word, named = entry.get("clue"), entry.get("targets")
    if not (isinstance(word, str) and isinstance(named, list)):
        raise InvalidInputError(f"It needs a clue and its targets, as in {_FORM}")
    if not (verdict := check_clue(word, request.board)).legal:
        raise IllegalMoveError(f"{verdict.reason} Give one word that is on no card.")
    targets = () if request.number == 0 else _targets(request, named)
    suggestion = Suggestion(
        # A German noun keeps its capital.
        word.strip().lower() if request.board.language == ENGLISH else word.strip(),
        len(targets) if request.number is None else request.number,
        targets,
        str(entry.get("reason") or ""),
        links=tuple(map(Link.near, targets)),
    )
    if not request.accepts(suggestion):
        raise IllegalMoveError(f"{quoted(word)} was used or turned down before, or is hurtful.")
    return suggestion


def _targets(request: ClueRequest, named: list[Any]) -> tuple[str, ...]:
    targets = tuple(dict.fromkeys(request.board.card(word).word for word in named))
    if not targets or not set(targets) <= set(request.board.remaining(request.team)):
        raise IllegalMoveError("The targets must be one or more of your cards.")
    if request.targets and set(targets) != set(request.targets):
        raise IllegalMoveError(f"The targets must be {', '.join(request.targets)}.")
    if isinstance(request.number, int) and len(targets) != request.number:
        raise IllegalMoveError(f"The number of targets must be {request.number}.")
    return targets
