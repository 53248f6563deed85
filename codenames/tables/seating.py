"""Matches in the store: who holds which seats, what they may see and which moves are theirs.

One token may hold several seats, as a Duet player gives clues on one side and reads the other's.
"""

from collections.abc import Sequence
from dataclasses import replace

from codenames import registry
from codenames.board import Board, View
from codenames.card import Face, Role, Variant
from codenames.clue import Number
from codenames.errors import GameOverError, InvalidInputError, NoSuchGameError, WrongSeatError
from codenames.game import Game, Phase
from codenames.generators import play_on
from codenames.language import load_language
from codenames.match import PERSON, Match, Seat, machine_guesses
from codenames.rules import TEAMS
from codenames.tables.links import without_key
from codenames.tables.saved import released_match
from codenames.tables.store import WATCHER, GameStore, Kept
from codenames.tables.unread import unread_cards
from codenames.text import quoted

MATCHES = GameStore("match", Match.to_dict, Match.from_dict, lambda match: match.game.is_over)

# In the name of the seat of whoever began the match, who alone may be shown the others' links.
_HOST = "host"

Holding = tuple[Seat, ...]


def unknown_cards(match: Match) -> list[Face]:
    """The open cards that a machine spymaster of this match cannot read."""
    seats = [seat for seat in Seat.in_game(match.game.variant) if seat.gives_clues]
    return unread_cards(match.game.board.view(), set(map(match.player, seats)) - {PERSON}).unknown


def check_readable(match: Match, word: str) -> None:
    """Refuse a person's clue that their machine partner does not know, so that it costs no turn."""
    game = match.game
    reader = match.seats(game.team).guesser
    if reader == PERSON:
        return
    if registry.guessers.shared(reader).rank(game.board.view(), word)[0].unknown_clue:
        hint = spelling_hint(word, game.board.language) or "Try another clue."
        raise InvalidInputError(f"Your guesser does not know {quoted(word)}. {hint}")


def spelling_hint(word: str, language: str) -> str | None:
    """Ask whether an unknown word is one of the known ones that are spelled nearly the same."""
    lexicon = load_language(language).lexicon
    near = [other for other in lexicon.near(word) if other.lower() != word.lower()]
    return f"Did you mean {', '.join(near)}?" if near else None


def check_players(match: Match) -> None:
    """Refuse a machine that a stranger may not ask for, or that cannot play on this board."""
    for seat in Seat.in_game(match.game.variant):
        if (player := match.player(seat)) == PERSON:
            continue
        if not seat.gives_clues:
            registry.guessers.public(player).in_language(match.game.board.language)
            continue
        generator, board = registry.generators.public(player), match.game.board_for(seat.team)
        if board.remaining(seat.team):
            # Its refusal must come now, and not in answer to somebody's legal move.
            play_on(generator, board, seat.team, top=1)


def switch_language(kept: Kept[Match], language: str) -> None:
    """Read the cards in another language from now on, if the machines can. The moves stand."""
    game = kept.state.game
    initial, boards = (
        tuple(replace(board, language=language) for board in sides)
        for sides in (game.initial, game.boards)
    )
    match = replace(kept.state, game=replace(game, initial=initial, boards=boards))
    check_players(match)
    MATCHES.save(kept, match)


def places(variant: Variant) -> list[Holding]:
    """The seats that each person at a full table holds, starting with blue's spymaster."""
    if variant is Variant.DUET:
        return [(Seat.BLUE_SPYMASTER, Seat.RED_GUESSER), (Seat.RED_SPYMASTER, Seat.BLUE_GUESSER)]
    return [(seat,) for seat in Seat.in_game(variant)]


def host(
    match: Match, own: Holding, guests: Sequence[Holding] = (), token: str | None = None
) -> Kept[Match]:
    """Keep a match, with a token for the host's seats and one for each guest's."""
    return MATCHES.create(match, " ".join([_HOST, *own]), *map(" ".join, guests), token=token)


def open_seat(token: str) -> Kept[Match]:
    """The match that a token opens. One that an earlier release kept in a file is moved in."""
    try:
        return MATCHES.open(token)
    except NoSuchGameError:
        if (match := released_match(token)) is None:
            raise
    return host(match, match.people, token=token)


def seats_of(kept: Kept[Match]) -> Holding:
    """The seats that this token holds. A watcher's holds none."""
    return _holding(kept.seat)


def is_host(kept: Kept[Match]) -> bool:
    """Whether this token is that of whoever began the match on Play."""
    return _HOST in kept.seat.split()


def invitations(kept: Kept[Match]) -> dict[Holding, str]:
    """The tokens that this one may hand out: the watcher's, and for the host the guests' too."""
    return {
        _holding(name): token
        for name, token in MATCHES.tokens(kept).items()
        if name == WATCHER or (is_host(kept) and name != kept.seat)
    }


def key_for(kept: Kept[Match]) -> Board | None:
    """The key, or in Duet the side of it, that this token may see now."""
    game, held = kept.state.game, seats_of(kept)
    sides = [seat.team for seat in held if seat.gives_clues]
    if game.is_over:
        return game.board_for(sides[0]) if sides else game.board
    guessed = {seat.team for seat in held if not seat.gives_clues}
    if game.variant is Variant.DUET and (unguessed := set(sides) - guessed):
        return game.board_for(game.team if game.team in unguessed else unguessed.pop())
    # People who pass one phone round see the key only while they give a clue.
    giving = kept.state.to_move in held and game.phase is Phase.CLUE
    return game.board if giving or (sides and not guessed) else None


def followed_side(kept: Kept[Match]) -> Board:
    """The board whose picks this token follows. Only in Duet does it matter which."""
    game = kept.state.game
    return game.board_for(guessing_for(kept) or game.team)


def board_for(kept: Kept[Match]) -> Board | View:
    """The board to draw for this token. Whoever may pick a card sees no key on it."""
    key = None if guessing_for(kept) else key_for(kept)
    return key or without_key(followed_side(kept))


def guessing_for(kept: Kept[Match]) -> Role | None:
    """The team on whose key this token may pick now. In sudden death either player may."""
    game = kept.state.game
    teams = {Phase.GUESS: [game.team], Phase.SUDDEN_DEATH: [game.team, game.team.opponent]}
    for team in teams.get(game.phase, ()):
        if Seat.of(team, gives_clues=False) in seats_of(kept) and game.is_seeking(team):
            return team
    return None


def after_clue(kept: Kept[Match], word: str, number: Number) -> Game:
    """The game after this token's clue."""
    _expect_turn(kept, Phase.CLUE)
    return kept.state.game.give_clue(word, number)


def after_guess(kept: Kept[Match], word: str) -> Game:
    """The game after this token's pick."""
    if (team := guessing_for(kept)) is None:
        _expect_turn(kept, Phase.GUESS)
    return kept.state.game.guess(word, key=team)


def after_end(kept: Kept[Match]) -> Game:
    """The game after this token has ended its turn."""
    _expect_turn(kept, Phase.GUESS)
    return kept.state.game.end_turn()


def machine_may_pick(match: Match) -> Role | None:
    """The team on whose key a machine could pick now, if the game is in sudden death."""
    game = match.game
    teams = TEAMS if game.phase is Phase.SUDDEN_DEATH else ()
    able = (t for t in teams if game.is_seeking(t) and match.seats(t).guesser != PERSON)
    return next(able, None)


def after_machine_pick(match: Match, team: Role) -> Game:
    """The game after one pick of sudden death by this team's machine."""
    guesser = registry.guessers.shared(match.seats(team).guesser)
    return machine_guesses(replace(match.game, team=team), guesser)


def save_move(kept: Kept[Match], game: Game, *, until: Phase | None = None) -> Kept[Match]:
    """Save a move together with the machines' replies, as `Match.advance` makes them."""
    return MATCHES.save(kept, replace(kept.state, game=game).advance(until))


def _expect_turn(kept: Kept[Match], phase: Phase) -> None:
    seat = kept.state.to_move
    if seat is None:
        raise GameOverError("The game is over.")
    if seat not in seats_of(kept) or seat.gives_clues != (phase is Phase.CLUE):
        due = "give a clue" if seat.gives_clues else "guess"
        raise WrongSeatError(f"That is not your move now: the {seat.label} is to {due}.")


def _holding(name: str) -> Holding:
    return tuple(Seat(word) for word in name.split() if word not in (_HOST, WATCHER))
