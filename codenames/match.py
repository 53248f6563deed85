"""The game loop, and a game with its seats filled by people or by the machine."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from codenames import registry
from codenames.card import Role, Variant
from codenames.clue import Suggestion
from codenames.errors import IllegalMoveError, InvalidInputError
from codenames.game import Game, Phase
from codenames.generators import Generator, play_on
from codenames.guessers import Guesser
from codenames.versions import check_version

FORMAT_VERSION = 1
PERSON = "person"

#: Moves for one team: it returns the game after its move, or None if the move is a person's.
Mover = Callable[[Game], Game | None]


def play(game: Game, blue: Mover, red: Mover) -> Iterator[Game]:
    """Yield the game as it stands and after each move, until it is over or a person must move."""
    yield game
    while not game.is_over and (moved := (blue if game.team is Role.BLUE else red)(game)):
        yield (game := moved)


def best_clue(game: Game, generator: Generator) -> Suggestion:
    """The clue that the generator would give now."""
    best = play_on(generator, game.board, game.team, top=1, history=game.history)
    if not best:
        raise IllegalMoveError(f"The generator {generator.signature} has no clue for this board.")
    return best[0]


def machine_clue(game: Game, generator: Generator) -> Game:
    """The game after the generator has given its best clue."""
    best = best_clue(game, generator)
    return game.give_clue(best.word, best.number)


def machine_guesses(game: Game, guesser: Guesser, *, exact: bool = False) -> Game:
    """The game after the guesser has played out the current clue, or one pick of sudden death."""
    if game.phase is Phase.SUDDEN_DEATH:
        return _sudden_death_pick(game, guesser)
    if game.phase is not Phase.GUESS:
        return game
    *earlier, turn = game.history
    for word in guesser.guess(
        game.board.view(), turn.clue, None, earlier, team=game.team, exact=exact
    ):
        game = game.guess(word)
        if game.phase is not Phase.GUESS:
            return game
    return game.end_turn()


def _sudden_death_pick(game: Game, guesser: Guesser) -> Game:
    """Pick the card that best fits the partner's clues, above all those left unfinished."""
    team, board = game.team, game.board
    view = board.view()
    chances = {card.word: 0.0 for card in view.open_cards}
    for turn in game.history:
        if turn.team is team:
            found = sum(board.card(word).face.covered is team for word in turn.guesses)
            owed = turn.clue.number - found if isinstance(turn.clue.number, int) else 1
            for card in guesser.rank(view, turn.clue):
                # A finished clue still says a little more than nothing.
                chances[card.word] += max(owed, 0.01) * card.probability
    return game.guess(max(chances, key=chances.__getitem__))


class Seat(StrEnum):
    """A place at the table. In Duet a team's guesser is whoever reads that team's clues."""

    BLUE_SPYMASTER = "blue_spymaster"
    BLUE_GUESSER = "blue_guesser"
    RED_SPYMASTER = "red_spymaster"
    RED_GUESSER = "red_guesser"

    @classmethod
    def of(cls, team: Role, *, gives_clues: bool) -> "Seat":
        """This team's spymaster or guesser."""
        return cls(f"{team}_{'spymaster' if gives_clues else 'guesser'}")

    @classmethod
    def in_game(cls, variant: Variant) -> list["Seat"]:
        """The seats that this kind of game has. Red has none in a solo game."""
        return [seat for seat in cls if seat.team is Role.BLUE or variant is not Variant.SOLO]

    @property
    def team(self) -> Role:
        """Blue or red."""
        return Role(self.partition("_")[0])

    @property
    def gives_clues(self) -> bool:
        """Whether it is a spymaster's."""
        return self.endswith("spymaster")

    @property
    def label(self) -> str:
        """Its name in a sentence, such as "blue guesser"."""
        return self.replace("_", " ")


@dataclass(frozen=True)
class Seats:
    """Who gives one team's clues and who reads them: `PERSON`, or a name in the registry."""

    spymaster: str = "association"
    guesser: str = "association"

    def player(self, phase: Phase) -> str:
        """The one of the two who moves in this phase."""
        return self.spymaster if phase is Phase.CLUE else self.guesser

    def move(self, game: Game) -> Game | None:
        """The game after this team's machine has moved, or None if the move is a person's."""
        if self.player(game.phase) == PERSON:
            return None
        if game.phase is Phase.CLUE:
            return machine_clue(game, registry.generators.shared(self.spymaster))
        return machine_guesses(game, registry.guessers.shared(self.guesser))


@dataclass(frozen=True)
class Match:
    """A game and who plays it. In Duet, `blue.guesser` is the player who reads blue's clues."""

    game: Game
    blue: Seats = Seats()
    red: Seats = Seats()
    #: For each clue up to the last that has any, the cards that a person said that they meant.
    meant: tuple[tuple[str, ...], ...] = ()

    @classmethod
    def seated(cls, game: Game, players: Mapping[Seat, str]) -> "Match":
        """Seat these players, and the default machine wherever none is named."""
        named = [players.get(seat, registry.DEFAULT_PLAYER) for seat in Seat]
        return cls(game, Seats(*named[:2]), Seats(*named[2:]))

    @classmethod
    def with_person(cls, game: Game, team: Role, *, gives_clues: bool, machine: Seats) -> "Match":
        """Seat one person among machines. In Duet they both give clues and guess."""
        giving, reading = replace(machine, spymaster=PERSON), replace(machine, guesser=PERSON)
        if game.variant is Variant.DUET:
            own, other = giving, reading
        elif team is not game.first and (
            game.variant is Variant.SOLO or team not in game.board.teams
        ):
            raise InvalidInputError(f"{team.title()} never moves in this game. Play {game.first}.")
        else:
            own, other = giving if gives_clues else reading, machine
        return cls(game, own, other) if team is Role.BLUE else cls(game, other, own)

    @property
    def person(self) -> Role | None:
        """The team that a person gives clues for, or else guesses for."""
        teams = (self.game.team, self.game.team.opponent)
        giving = (team for team in teams if self.seats(team).spymaster == PERSON)
        reading = (team for team in teams if self.seats(team).guesser == PERSON)
        return next(giving, None) or next(reading, None)

    def seats(self, team: Role) -> Seats:
        """This team's spymaster and guesser."""
        return self.blue if team is Role.BLUE else self.red

    def player(self, seat: Seat) -> str:
        """Who is in this seat: `PERSON`, or a name in the registry."""
        return self.seats(seat.team).player(Phase.CLUE if seat.gives_clues else Phase.GUESS)

    @property
    def people(self) -> tuple[Seat, ...]:
        """The seats that people are in."""
        return tuple(
            seat for seat in Seat.in_game(self.game.variant) if self.player(seat) == PERSON
        )

    @property
    def to_move(self) -> Seat | None:
        """The seat whose move it is, or None at the end."""
        game = self.game
        return None if game.is_over else Seat.of(game.team, gives_clues=game.phase is Phase.CLUE)

    @property
    def waits_for_person(self) -> bool:
        """Whether the next move is a person's."""
        return self.to_move in self.people

    def advance(self, until: Phase | None = None) -> "Match":
        """The match after every machine move up to a person's next, the end, or that phase."""
        for game in play(self.game, self.blue.move, self.red.move):
            if game.phase is until:
                break
        return replace(self, game=game)

    def undo(self) -> "Match":
        """The match before a person's last move."""
        match = replace(self, game=self.game.undo())
        while not match.waits_for_person:
            match = replace(match, game=match.game.undo())
        return replace(match, meant=self.meant[: len(match.game.history)])

    def meaning(self, words: Iterable[str]) -> "Match":
        """The match with these cards noted as what the clue that is now due is meant for."""
        if not (cards := tuple(self.game.board.card(word).word for word in words)):
            return self
        unnoted = ((),) * (len(self.game.history) - len(self.meant))
        return replace(self, meant=(*self.meant, *unnoted, cards))

    def to_dict(self) -> dict[str, Any]:
        """The game and its seats, as a saved game's JSON holds them."""
        seats = {"blue": dict(vars(self.blue)), "red": dict(vars(self.red))}
        meant = {"meant": list(map(list, self.meant))} if self.meant else {}
        return {"version": FORMAT_VERSION, "game": self.game.to_dict(), "seats": seats, **meant}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Match":
        """The match that `to_dict` wrote."""
        match data:
            case {"version": version, "game": game, "seats": {"blue": blue, "red": red}}:
                check_version(version, FORMAT_VERSION, "saved game")
                played = Game.from_dict(game)
                meant = _read_meant(data.get("meant", []), played)
                return cls(played, _read_seats(blue), _read_seats(red), meant)
            case {"version": version}:
                check_version(version, FORMAT_VERSION, "saved game")
        raise InvalidInputError('This is not a saved game: it needs "version", "game" and "seats".')


def _read_meant(data: object, game: Game) -> tuple[tuple[str, ...], ...]:
    if not isinstance(data, list) or not all(isinstance(words, list) for words in data):
        raise InvalidInputError('"meant" must hold a list of cards for each clue.')
    noted = data[: len(game.history)]
    return tuple(tuple(game.board.card(word).word for word in words) for words in noted)


def _read_seats(data: object) -> Seats:
    match data:
        case {"spymaster": str(spymaster), "guesser": str(guesser)}:
            return Seats(spymaster, guesser)
    raise InvalidInputError('Each team of a saved game needs a "spymaster" and a "guesser".')
