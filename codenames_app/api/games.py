"""Whole games over HTTP: the service keeps the key, applies the rules and moves the machines."""

from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field, StrictInt

from codenames.board import STANDARD_SIZE, Board
from codenames.card import Role, Variant
from codenames.clue import Number, parse_number
from codenames.deal import deal_sides
from codenames.errors import InvalidInputError, NoSuchGameError
from codenames.game import Game, Phase
from codenames.language_hint import language_fields
from codenames.match import PERSON, Match, Seat
from codenames.rules import Ending
from codenames.tables import seating
from codenames.tables.links import without_key
from codenames.tables.seating import MATCHES
from codenames.tables.store import KEPT_DAYS, WATCHER, Kept
from codenames_app.api.problems import TokenError, refusals
from codenames_app.api.schemas import (
    AnyBoard,
    Body,
    ClueNumber,
    InLanguage,
    LanguageCode,
    Noted,
    example,
    sides_of,
    with_notes,
)

# These routes store things, so another site's page must not reach them without asking first.
router = APIRouter(prefix="/v1/games", strict_content_type=True)

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


class NewGameRequest(Body):
    model_config = example(seats={"blue_guesser": PERSON}, first="blue")

    seats: dict[Seat, str] = Field(
        description='"person", or a player\'s name. A seat left out gets the default player.'
    )
    board: AnyBoard | None = Field(None, description="With its key. By default one is dealt.")
    other_side: AnyBoard | None = Field(None, description="Duet: red's side of `board`.")
    variant: str | None = Field(None, description="classic, solo or duet.")
    first: str | None = Field(None, description="The team that starts.")
    seed: StrictInt | None = Field(None, description="Whoever knows it can deal the key again.")
    size: StrictInt | None = Field(None, description="How many cards to deal.")
    deck: list[str] | None = Field(None, description="The words to deal from.")
    language: LanguageCode = None
    two_word_names: bool = False

    def game(self) -> Game:
        return Game.start(*self._sides(), first=self.first, two_word_names=self.two_word_names)

    def _sides(self) -> tuple[Board, ...]:
        if self.board is None and self.other_side is None:
            return deal_sides(
                self.deck,
                seed=self.seed,
                variant=self.variant or Variant.CLASSIC,
                size=STANDARD_SIZE if self.size is None else self.size,
                first=self.first,
                language=self.language,
            )
        if (self.seed, self.size, self.deck) != (None, None, None):
            raise InvalidInputError('Give "board", or "seed", "size" and "deck" to deal one.')
        sides: tuple[Board, ...] = ()
        for board in (self.board, self.other_side):
            if board is not None:
                # The other side need not repeat the language.
                language = sides[0].language if sides else self.language
                sides += sides_of(board, language, self.variant)
        return sides


class MoveRequest(Body):
    model_config = example(revision=0, clue="ocean", number=2)

    revision: StrictInt = Field(description="Of the state that the move was chosen on.")
    clue: str | None = None
    number: ClueNumber = None
    guess: str | None = Field(None, description="A card's word.")
    end: bool = Field(False, description="Stop guessing.")

    def played(self, kept: Kept[Match]) -> Game:
        match (self.clue, self.number, self.guess, self.end):
            case (str(clue), int() | str() as number, None, False):
                return seating.after_clue(kept, clue, parse_number(number))
            case (None, None, str(word), False):
                return seating.after_guess(kept, word)
            case (None, None, None, True):
                return seating.after_end(kept)
        raise InvalidInputError('Give one move: "clue" with "number", or "guess", or "end": true.')


class SeenCard(BaseModel):
    word: str
    role: Role | None = Field(description="Null if this seat may not see it.")
    revealed: bool
    marked: bool = Field(description="Duet: found to be a bystander on the side that is shown.")
    stand_in: str | None


class SeenTurn(BaseModel):
    team: Role
    clue: str
    number: Number
    guesses: list[str]


class LatePick(BaseModel):
    team: Role = Field(description="On whose side of the key the card was picked.")
    word: str


class GameState(InLanguage):
    id: str
    revision: int
    seat: Seat | Literal["watcher"] = Field(description="The seat of the token that asked.")
    seats: dict[Seat, str]
    variant: Variant
    phase: Phase
    to_move: Seat | None = Field(description="Null once the game is over.")
    guesses_left: int | None = Field(description="Null if there is no cap.")
    turns_left: int | None = Field(description="Duet only.")
    winner: Role | None = Field(description="A won Duet game gives blue, and a lost one null.")
    ending: Ending | None
    turns: list[SeenTurn] = Field(description="The one in progress is the last.")
    sudden_death: list[LatePick]
    cards: list[SeenCard]
    unknown_cards: list[str] = Field(description="Open cards that a machine spymaster cannot read.")


class NewGame(Noted):
    id: str
    revision: int
    tokens: dict[Seat, str] = Field(description="For each person's seat.")
    watch_token: str = Field(description="Shows what a guesser sees, and cannot move.")


@router.post("", status_code=201, responses=refusals(503))
@with_notes
def create_game(body: NewGameRequest) -> NewGame:
    """Start a game, and play it up to a person's first move."""
    match = Match.seated(body.game(), body.seats)
    seating.check_players(match)
    kept = MATCHES.create(match.advance(), *match.people)
    tokens = MATCHES.tokens(kept)
    return NewGame(
        id=kept.id,
        revision=kept.revision,
        tokens={seat: tokens[seat] for seat in match.people},
        watch_token=tokens[WATCHER],
        **language_fields(match.game.board),
    )


@router.get("/{id}", responses=refusals(401, 404))
def game_state(id: str, bearer: Bearer) -> GameState:
    """Show the game as the token's seat may see it."""
    return _state(_open(id, bearer))


@router.post("/{id}/moves", responses=refusals(401, 403, 404, 409))
def move(id: str, body: MoveRequest, bearer: Bearer) -> GameState:
    """Make a move, and show the game after the machines' replies. It is stored by then."""
    kept = _open(id, bearer).at(body.revision)
    return _state(seating.save_move(kept, body.played(kept)))


def _open(game_id: str, bearer: HTTPAuthorizationCredentials | None) -> Kept[Match]:
    if bearer is None:
        raise TokenError("Send a seat's token, as the header Authorization: Bearer TOKEN.")
    with suppress(NoSuchGameError):
        if (kept := MATCHES.open(bearer.credentials)).id == game_id:
            return kept
    if MATCHES.holds(game_id):
        raise TokenError("That is not a token of this game.")
    raise NoSuchGameError(f"There is no such game. Games last {KEPT_DAYS} days from a move.")


def _state(kept: Kept[Match]) -> GameState:
    match, game = kept.state, kept.state.game
    key = seating.key_for(kept)
    roles = {card.word: card.role for card in key.cards} if key else {}
    return GameState(
        id=kept.id,
        revision=kept.revision,
        seat=next(iter(seating.seats_of(kept)), "watcher"),
        seats={seat: match.player(seat) for seat in Seat.in_game(game.variant)},
        variant=game.variant,
        **language_fields(game.board),
        phase=game.phase,
        to_move=match.to_move,
        guesses_left=game.guesses_left,
        turns_left=game.board.turns_left,
        winner=game.winner,
        ending=game.ending,
        turns=[SeenTurn(**turn.to_dict()) for turn in game.history],
        sudden_death=[LatePick(team=Role(p.key), word=p.word) for p in game.sudden_death_picks],
        unknown_cards=sorted(card.word for card in seating.unknown_cards(match)),
        cards=[
            SeenCard(
                word=face.word,
                role=roles.get(face.word, face.covered),
                revealed=face.covered is not None,
                marked=face.marked,
                stand_in=face.stand_in,
            )
            for face in without_key(key or seating.followed_side(kept)).cards
        ],
    )
