"""Give the clue that does best under our model of how people guess."""

import random
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np

from codenames.association.evidence import Words
from codenames.association.memory import Memory
from codenames.association.model import Model, Reading, load_model
from codenames.association.reasons import explain, link_of
from codenames.association.search import REFUSAL_COST, Mask, Options, Situation, search
from codenames.association.stakes import stakes_of
from codenames.association.styles import STYLES
from codenames.card import Role
from codenames.clue import LinkKind, Suggestion
from codenames.errors import InvalidInputError
from codenames.forecast import forecast, forecast_reading
from codenames.generators import ClueRequest, Generator
from codenames.lexicon import Lexicon
from codenames.lexicon.words import Floats
from codenames.player import About
from codenames.signature import signature
from codenames.text import fold, listed_words, quoted

# People seldom go beyond four. A longer clue is tried only when it would finish the game.
_LARGEST_NUMBER, _LONGEST_SHOT = 4, 6
# What a later suggestion loses, in cards, for each earlier one with its targets, and for each unit
# of cosine by which it is more than `_ALIKE` to an earlier one.
_SAME_TARGETS, _SAME_MEANING, _ALIKE = 0.15, 0.6, 0.55
# The mean wait for an idea, by its salience from 0.
_WAITS = (150, 18, 10, 6)
# If this many shortlists hold no clue that a teammate would accept, no later one will.
_STRICT_SHORTLISTS = 4


class AssociationGenerator(Generator):
    """`lexicon` is a `Model`, or the folder of one, to use in place of the shipped one.

    `seed` decides which ideas the `human` style notices. The other styles notice all.
    """

    about = About(
        "Clues as a person would give them, from a model fitted to recorded play.",
        {"style": tuple(STYLES), "seed": int},
    )
    built_from = Lexicon.built_from

    def __init__(
        self, style: str = "balanced", lexicon: Model | str | Path | None = None, seed: int = 0
    ) -> None:
        if style not in STYLES:
            raise InvalidInputError(f"{quoted(style)} is not a style. Use {', '.join(STYLES)}.")
        if not isinstance(seed, int):
            raise InvalidInputError(f"The seed must be a whole number, not {quoted(seed)}.")
        self._style_name, self._style = style, STYLES[style]
        self._seed = seed if self._style.impatience else None
        self.model = load_model(lexicon)

    @property
    def signature(self) -> str:
        return signature(
            "association", style=self._style_name, seed=self._seed, model=self.model.version
        )

    def in_language(self, language: str) -> Self:
        player = copy(self)
        player.model = self.model.in_language(language)
        return player

    def can_read(self, word: str) -> bool:
        return self.model.knows(word)

    def reads_in_parts(self, phrase: str) -> bool:
        return self.model.lexicon.in_parts(phrase)

    def propose(self, request: ClueRequest) -> Iterator[Suggestion]:
        self.model.lexicon.require(cards := request.cards)
        # A stand-in is no card, so the rules allow it, but it would make an odd clue.
        stand_ins = tuple(word for card in cards for word in listed_words(card.stand_in or ""))
        request = replace(request, avoid=request.avoid + stand_ins)
        earlier = [turn for turn in request.history if turn.team is request.team]
        memory = Memory.of(self.model, request.board.view(), earlier)
        situation = self._situation(request, memory)
        if request.number == 0:
            return self._ruling_out(request, situation)
        return self._aiming(request, situation, memory)

    def _situation(self, request: ClueRequest, memory: Memory) -> Situation:
        model, board, team = self.model, request.board, request.team
        cards, wanted = request.cards, request.targets or board.remaining(team)
        depth = max(min(len(wanted), _LONGEST_SHOT), *_asked(request), 1)
        # Covered cards are scanned too, so that one scan serves the whole game.
        known = [card for card in board.cards if model.knows(card.meaning)]
        scan = model.scan(meanings := tuple(card.meaning for card in known))
        missed = memory.missed(board, team) - {memory.likeliest(least=0)}
        stakes = stakes_of(board, team, depth, model.accuracy, self._style.dread)
        if any(card.role is team for card in request.unread):
            # No clue can finish the game.
            stakes = replace(stakes, last_chance=False, must_finish=False)
        return Situation(
            model.words(tuple(card.meaning for card in cards), meanings),
            scan.of_cards([card.is_open for card in known]),
            own=np.array([card.word in wanted for card in cards]),
            rival=np.array([card.role is team.opponent for card in cards]),
            assassin=np.array([card.role is Role.ASSASSIN for card in cards]),
            missed=np.array([card.word in missed for card in cards]),
            stakes=stakes,
            given=bool(request.targets),
            waits=self._waits(request),
            unread_rivals=sum(card.role is team.opponent for card in request.unread),
            unread_assassins=sum(card.role is Role.ASSASSIN for card in request.unread),
            unread_bystanders=sum(card.role is Role.NEUTRAL for card in request.unread),
        )

    def _waits(self, request: ClueRequest) -> Floats:
        """The forms of a word come to mind together."""
        entries = self.model.clue_entries
        if not self._style.impatience:
            return np.zeros(len(entries), dtype=np.float32)
        cards = sorted(fold(card.word) for card in request.board.open_cards)
        rng = np.random.default_rng(random.Random(f"{self._seed} {cards}").getrandbits(64))
        draws = rng.exponential(size=len(self.model.lexicon.words) + 1)[entries["concept"]]
        return np.asarray(draws * np.array(_WAITS)[entries["salience"]], dtype=np.float32)

    def _aiming(
        self, request: ClueRequest, situation: Situation, memory: Memory
    ) -> Iterator[Suggestion]:
        lexicon, numbers = self.model.lexicon, _numbers(request, situation)
        given: list[str] = []

        def allowed(row: int) -> bool:
            word = lexicon.words[row]
            return request.allows(word) and not any(request.same_family(word, x) for x in given)

        shortlists = search(self.model, situation, numbers, self._style, allowed)
        for count, options in enumerate(shortlists):
            strict = count < _STRICT_SHORTLISTS and not _asked(request)
            scores = np.where(options.refused & strict, -np.inf, options.scores)
            checked, vectors = options.refused.copy(), lexicon.clue_vectors[options.rows]
            while scores.max() > -np.inf:
                level, best = divmod(int(scores.argmax()), len(options.rows))
                if not allowed(options.rows[best]):
                    scores[:, best] = -np.inf
                    continue
                targets = options.targets[level, best]
                clue = self._suggestion(request, situation, memory, options, best, targets)
                if not checked[level, best] and self._is_padded(request, clue):
                    checked[level, best] = True
                    scores[level, best] -= np.inf if strict else REFUSAL_COST
                    continue
                given.append(clue.word)
                yield clue
                scores[:, best] = -np.inf
                scores -= _SAME_TARGETS * (options.targets == targets).all(axis=-1)
                scores -= _SAME_MEANING * np.maximum(vectors @ vectors[best] - _ALIKE, 0)

    def _suggestion(
        self,
        request: ClueRequest,
        situation: Situation,
        memory: Memory,
        options: Options,
        index: int,
        targets: Mask,
    ) -> Suggestion:
        model, board, team = self.model, request.board, request.team
        word, cards = model.lexicon.words[options.rows[index]], request.cards
        strengths, notes = options.strengths[index], options.notes[index]
        places = sorted(np.flatnonzero(targets), key=lambda place: -strengths[place])
        links = [link_of(model.lexicon, word, cards[p].word, notes[p]) for p in places]
        words, reason = [link.card for link in links], explain(links)
        last_chance = situation.stakes.last_chance and len(words) == len(board.remaining(team))
        if last_chance:
            reason = f"Last chance: the game may end before your next turn. {reason}"
        if (extra := memory.likeliest(words, least=0)) in memory.missed(board, team):
            earlier = memory.leftovers[extra][1]
            reason += f" The extra guess can take {extra.upper()}, left from {earlier.upper()}."
        number = request.number or len(words)
        reading = Reading(strengths, notes, (False,) * len(cards), unknown_clue=False)
        if request.unread:
            reading = model.read(word, [card.meaning for card in board.open_cards], board)
        outlook = forecast_reading(model, board, team, reading, number, memory.boosts)
        clue = outlook.suggestion(word, number, words, reason)
        return replace(clue, links=tuple(links), last_chance=last_chance)

    def _is_padded(self, request: ClueRequest, clue: Suggestion) -> bool:
        """The checks that cost too much to make on a whole shortlist."""
        if request.targets or clue.last_chance:
            return False
        if min(clue.chances) < (clue.riskiest_chance or 0):
            return True
        near = [request.board.card(x.card).meaning for x in clue.links if x.kind is LinkKind.NEAR]
        if not near:
            return False
        if self.model.is_category(clue.word):
            # A neighbour is no member: CITY is not for ENGLAND.
            return True
        notes = Words.of(self.model.lexicon, [clue.word, *near]).notes
        return any(notes.categories(0) & notes.categories(1 + i) for i in range(len(near)))

    def _ruling_out(self, request: ClueRequest, situation: Situation) -> Iterator[Suggestion]:
        """Clues for 0: they fit the most dangerous cards, and none of ours."""
        model, board = self.model, request.board
        cards, rough = request.cards, situation.scan.strengths
        own = np.array([card.role is request.team for card in cards])
        danger = (1 + situation.rival + 3 * situation.assassin) * ~own
        merits = danger @ np.maximum(rough - self._style.stretch, 0)
        merits += 0.05 * model.familiarity[0] - 8 * rough[own].max(axis=0)
        for row in np.argsort(-merits):
            if request.allows(word := model.lexicon.words[row]):
                reading = model.read(word, [card.meaning for card in cards], board)
                nearest = cards[int(np.where(own, -np.inf, reading.strengths).argmax())].word
                reason = "Fits none of ours." if own.all() else f"Rules out {nearest.upper()}."
                outlook = forecast(board, request.team, word, 0, model=model)
                yield outlook.suggestion(word, 0, (), reason)


def _asked(request: ClueRequest) -> list[int]:
    """The number that the caller fixed, if any."""
    if request.targets:
        return [len(request.targets)]
    return [request.number] if isinstance(request.number, int) else []


def _numbers(request: ClueRequest, situation: Situation) -> list[int]:
    cards = int(situation.own.sum())
    if asked := _asked(request):
        return asked
    if situation.stakes.must_finish and cards <= _LONGEST_SHOT:
        return [cards]
    return list(range(1, 1 + (cards if cards <= _LARGEST_NUMBER + 1 else _LARGEST_NUMBER)))
