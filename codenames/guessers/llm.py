"""A language model as the guesser."""

from collections.abc import Iterator, Sequence
from functools import partial

from codenames.chat import ChatPlayer, history_lines, json_objects
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.guessers import Guesser, GuessRequest, RankedCard, Weights
from codenames.language import ENGLISH, load_language
from codenames.player import About
from codenames.text import find_card, quoted

_FORM = '{"picks": ["CARD", "CARD"]}'
# The log-odds by which the last pick leads the cards that were not picked. It only keeps the order.
_LEAD = 3


class LlmGuesser(ChatPlayer, Guesser):
    """Its probabilities follow the order of the model's picks, and are not calibrated."""

    about = About("A language model at an OpenAI-compatible endpoint.", public=False)
    instructions = (
        "You are the guesser in Codenames. Your spymaster's clue points at as many of your team's "
        "cards as its number says. A wrong pick ends the turn, and the assassin loses the game. "
        "Pick at least one card and at most one more than the number, surest first. The numbers 0 "
        "and unlimited lift that cap, and 0 means that none of your cards fits the clue. "
        f"Reply with one line of JSON: {_FORM}"
    )

    def weigh(self, request: GuessRequest) -> Weights:
        prompt = "\n".join([self.instructions, *_position(request)])
        picks = self.chat.ask(prompt, partial(_read, request))
        scores = {word: _LEAD + place for place, word in enumerate(reversed(picks))}
        return Weights([scores.get(card.word, 0) for card in request.view.open_cards])

    def pick(self, request: GuessRequest, ranking: Sequence[RankedCard]) -> list[str]:
        """The model's own picks, as far as the rules allow. It never takes the last card too."""
        picks = [card.word for card in ranking if card.probability > ranking[-1].probability]
        if isinstance(request.number, int) and request.number:
            picks = picks[: request.number + 1]
        return picks or [ranking[0].word]


def _position(request: GuessRequest) -> Iterator[str]:
    if request.team:
        yield f"You play {request.team}."
    if request.view.language != ENGLISH:
        yield f"The cards and the clue are in {load_language(request.view.language).name}."
    yield from history_lines(request.history)
    if covered := [f"{card.word} ({card.covered})" for card in request.view.cards if card.covered]:
        yield f"Covered: {', '.join(covered)}"
    yield f"Cards: {', '.join(card.word for card in request.view.open_cards)}"
    yield f"Clue: {request.clue} {1 if request.number is None else request.number}"


def _read(request: GuessRequest, reply: str) -> list[str]:
    cards = [card.word for card in request.view.open_cards]
    match json_objects(reply):
        case [*_, {"picks": list(named)}] if named:
            picks = []
            for word in named:
                if (place := find_card(str(word), cards)) is None:
                    raise IllegalMoveError(f"{quoted(word)} is not a card that can be picked.")
                picks.append(cards[place])
            return list(dict.fromkeys(picks))
    raise InvalidInputError(f"It holds no JSON such as {_FORM}")
