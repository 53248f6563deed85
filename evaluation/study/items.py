"""Make one board's items: each machine's clue for just what the person saw, with its signature."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from codenames.board import Board
from codenames.card import Role
from codenames.clue import Clue, Number
from codenames.errors import IllegalMoveError
from codenames.game import Game
from codenames.generators import ClueRequest
from codenames.language import ENGLISH, load_language
from codenames.signature import signature
from codenames.text import fold
from evaluation.signing import signed
from evaluation.study.design import CONTROL, HUMAN, Design, Format
from evaluation.study.material import AimedClue, ClueEntry, GameEntry, Item, Kind, boards_before
from evaluation.study.players import board_name, dealt, generator, play_machines, signature_of

# How many of a code's spellings the control draws from.
_CONTROL_WORDS = 10
# The dictionary has a word for any two cards of any board, and not for any three or four.
_CONTROL_CARDS = 2


@dataclass(frozen=True)
class _Offer:
    source: str
    signature: str
    clue: AimedClue


def clue_items(
    design: Design, entry: ClueEntry, programs: Sequence[ClueEntry], left_out: Counter[str]
) -> list[Item]:
    """A person's clue with each arm's. `programs` are imported clues for the same position."""
    if not entry.position.has_positions:
        entry = replace(entry, position=_shuffled(design, entry))
    assert entry.clue is not None
    person = _Offer(HUMAN, HUMAN, entry.clue)
    number = entry.clue.number if design.same_number else None
    offers = [_ask(name, entry, number) for name in design.generators]
    for name in dict.fromkeys(other.giver for other in programs):
        given = [other.clue for other in programs if other.giver == name and other.clue]
        if matched := [clue for clue in given if number in (None, clue.number)]:
            offers.append(_Offer(name, f"{name}|imported", matched[0]))
        else:
            left_out[f"clues of {name} whose number is not the person's"] += 1
    if not offers:
        return []
    offers += _control(design, entry, entry.clue.number)
    if design.format is Format.PAIRED:
        return _as_items(design, entry, [(offer, person) for offer in offers])
    return _as_items(design, entry, [(offer,) for offer in (person, *offers)])


def machine_items(design: Design, number: int) -> list[Item]:
    """Generator against generator, on the study's nth board."""
    if design.format is Format.GAME:
        pairs = list(combinations(design.generators, 2))
        item = _machine_game(design, number, pairs[number // 2 % len(pairs)])
        # The control replaces each generator in turn.
        other = replace(item, sources=item.sources[::-1], signatures=item.signatures[::-1])
        swapped = replace(other, team=item.team.opponent)
        return [item, *_control_game(design, swapped if number // 2 % 2 else item)]
    entry = ClueEntry(board_name(number), dealt(design, number), Role.BLUE)
    # The generators take turns to choose the number, since the chooser has the easier task.
    leader = _ask(design.generators[number % len(design.generators)], entry, None)
    count = leader.clue.number if design.same_number else None
    offers = [leader if g == leader.source else _ask(g, entry, count) for g in design.generators]
    controls = _control(design, entry, leader.clue.number)
    if design.format is Format.PAIRED:
        shown = [*combinations(offers, 2), *((control, leader) for control in controls)]
        return _as_items(design, entry, shown)
    return _as_items(design, entry, [(offer,) for offer in (*offers, *controls)])


def _ask(name: str, entry: ClueEntry, number: Number | None, avoid: Sequence[str] = ()) -> _Offer:
    """A machine's best clue. It is told the number at most, never the person's clue or targets."""
    spymaster = generator(name)
    found = spymaster.suggest(
        entry.position, entry.team, top=1, history=entry.history, number=number, avoid=avoid
    )
    if not found or number not in (None, found[0].number):
        raise IllegalMoveError(f"{name} found none with that number")
    best = found[0]
    return _Offer(
        name,
        signed(spymaster, [entry.position.language]),
        AimedClue(best.word, best.number, best.targets),
    )


def _shuffled(design: Design, entry: ClueEntry) -> Board:
    """A file may list the cards role by role, or the targets first, which would give them away."""
    cards = sorted(entry.position.cards, key=lambda card: (fold(card.word), card.word))
    random.Random(f"{design.seed}/{entry.board}").shuffle(cards)
    return replace(entry.position, cards=tuple(cards), has_positions=True)


def _control(design: Design, entry: ClueEntry, number: Number) -> list[_Offer]:
    """An unrelated word, with targets drawn by lot. A board that can have none goes without."""
    if not design.controls:
        return []
    rng = random.Random(f"{design.seed}/{entry.position.to_line()}")
    own = entry.position.remaining(entry.team)
    if not (found := _control_words(entry, rng)):
        return []
    targets = rng.sample(own, number if isinstance(number, int) else len(own))
    clue = AimedClue(rng.choice(found), number, tuple(targets))
    return [_Offer(CONTROL, _control_signature(design), clue)]


def _control_words(entry: ClueEntry, rng: random.Random) -> list[str]:
    board, team = entry.position, entry.team
    if board.language != ENGLISH:
        # The codebook's words are English, which a judge would catch without reading the cards.
        request = ClueRequest(board=board, team=team, history=entry.history)
        drawn = rng.sample(load_language(board.language).lexicon.clue_words, _CONTROL_WORDS)
        return list(filter(request.allows, drawn))
    own = board.remaining(team)
    # Left to choose the cards that it encodes, the codebook repeats itself across boards.
    encoded = rng.sample(own, min(len(own), _CONTROL_CARDS))
    found = generator(CONTROL).suggest(board, team, _CONTROL_WORDS, encoded, entry.history)
    return [clue.word for clue in found]


def _control_signature(design: Design) -> str:
    if design.language == ENGLISH:
        return generator(CONTROL).signature
    return signature("drawn words", language=design.language)


def _as_items(design: Design, entry: ClueEntry, shown: Sequence[Sequence[_Offer]]) -> list[Item]:
    # If one arm's targets are missing or do not match its number, showing any would mark it out.
    aimed = design.format is Format.GUESSING or all(
        len(offer.clue.targets) == offer.clue.number for offers in shown for offer in offers
    )
    return [
        Item(
            board=entry.board,
            sources=tuple(offer.source for offer in offers),
            signatures=tuple(offer.signature for offer in offers),
            position=entry.position,
            team=entry.team,
            clues=tuple(o.clue if aimed else replace(o.clue, targets=()) for o in offers),
        )
        for offers in shown
    ]


def game_items(design: Design, entry: GameEntry) -> list[Item]:
    """A person's game against a machine as an item, with its control."""
    item = entry.to_item()
    if len({turn.team for turn in item.turns}) < 2:
        raise IllegalMoveError("the game ended before both spymasters had spoken")
    return [item, *_control_game(design, item)]


def _machine_game(design: Design, number: int, names: Sequence[str]) -> Item:
    start = Game.start(dealt(design, number, first=(Role.BLUE, Role.RED)[number % 2]))
    game = play_machines(design, start, {Role.BLUE: names[0], Role.RED: names[1]})
    return Item(
        board=board_name(number),
        sources=tuple(names),
        signatures=tuple(signature_of(design, name) for name in names),
        position=start.board,
        team=Role.BLUE,
        turns=game.history,
    )


def _control_game(design: Design, item: Item) -> list[Item]:
    """The same game with the first source's words replaced, so that nobody must play a control."""
    if not design.controls:
        return []
    turns = list(item.turns)
    boards = boards_before(item.position, item.turns)
    for place, (turn, board) in enumerate(zip(item.turns, boards, strict=False)):
        if turn.team is item.team:
            entry = ClueEntry(item.board, board, item.team, history=tuple(turns[:place]))
            if not (offers := _control(design, entry, 1)):
                return []
            turns[place] = replace(turn, clue=Clue(offers[0].clue.word, turn.clue.number))
    sources = (CONTROL, item.sources[1])
    signatures = (_control_signature(design), item.signatures[1])
    return [replace(item, sources=sources, signatures=signatures, turns=tuple(turns))]


def warm_ups(design: Design) -> Iterator[Item]:
    """The practice trial and the attention checks: machines' clues, on boards of their own."""
    name = "association"
    for number, kind in enumerate([Kind.PRACTICE, *[Kind.CHECK] * design.checks], design.boards):
        if design.format is Format.GAME:
            yield replace(_machine_game(design, number, (name, name)), kind=kind)
            continue
        entry = ClueEntry(board_name(number), dealt(design, number), Role.BLUE)
        offers = [_ask(name, entry, 2)]
        if design.format is Format.PAIRED:
            offers.append(_ask(name, entry, 2, avoid=[offers[0].clue.word]))
        yield replace(_as_items(design, entry, [offers])[0], kind=kind)
