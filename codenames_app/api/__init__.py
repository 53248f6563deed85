"""The HTTP service that `codenames serve` runs."""

import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict
from functools import partial

from anyio import to_thread
from fastapi import APIRouter, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline
from threadpoolctl import threadpool_limits

from codenames import registry
from codenames.board import Board, View
from codenames.card import Role, check_word
from codenames.clue import parse_number
from codenames.deal import deal
from codenames.errors import InvalidInputError
from codenames.forecast import forecast
from codenames.generators import play_on
from codenames.language import languages
from codenames.language_hint import language_fields
from codenames.legality import check_clue
from codenames.rules import check_unfinished
from codenames.text import quoted
from codenames.version import __version__
from codenames_app.api import games, problems, schemas

#: The origins whose pages may call the service, between spaces. Each worker process reads it.
CORS_VARIABLE = "CODENAMES_CORS"
# Python runs one thread at a time, so more threads only slow each other. Two keep one slow
# request from holding up the rest. Further requests wait their turn.
_THREADS = 2

_v1 = APIRouter(prefix="/v1")


@_v1.post("/clues", responses=problems.refusals(503))
@schemas.with_notes
def clues(body: schemas.CluesRequest) -> schemas.Clues:
    """Suggest clues for a board, best first."""
    board = schemas.sides_of(body.board, body.language)[0]
    check_unfinished(board)
    team = board.starting_team if body.team is None else Role.team(body.team)
    generator = registry.generators.public(body.generator, **body.options())
    suggest = partial(play_on, generator) if body.unknown == "allow" else generator.suggest
    found = suggest(
        board,
        team,
        top=body.top,
        targets=body.targets,
        history=body.history,
        number=body.number,
        avoid=body.avoid,
    )
    signature = generator.in_language(board.language).signature
    return schemas.Clues(
        team=team, generator=signature, suggestions=found, **language_fields(board)
    )


@_v1.post("/guesses", responses=problems.refusals(503))
@schemas.with_notes
def guesses(body: schemas.GuessesRequest) -> schemas.Guesses:
    """Rank the cards for a clue, and say which to pick. No key is needed, or read."""
    guesser = registry.guessers.public(body.guesser, **body.options())
    view = _view(body)
    asked = (view, body.clue, body.number, body.history)
    ranking = guesser.rank(*asked, team=body.team)
    return schemas.Guesses(
        guesser=guesser.in_language(view.language).signature,
        cards=[schemas.Chance(word=card.word, probability=card.probability) for card in ranking],
        picks=guesser.guess(*asked, team=body.team),
        unknown_clue=ranking[0].unknown_clue,
        unknown_cards=[card.word for card in ranking if card.unknown_card],
        **language_fields(view),
    )


@_v1.post("/check", responses=problems.refusals(503))
@schemas.with_notes
def check(body: schemas.CheckRequest) -> schemas.Check:
    """Say whether a clue is legal and, given a key, how it is likely to be read."""
    clue = check_word(body.clue, "clue")
    number = None if body.number is None else parse_number(body.number)
    view = _view(body)
    verdict = asdict(check_clue(clue, view, two_word_names=body.two_word_names))
    verdict |= language_fields(view)
    if body.board is None or not schemas.has_key(body.board):
        if body.targets:
            raise InvalidInputError('"targets" needs a "board" with its key.')
        return schemas.Check(**verdict)
    board = schemas.sides_of(body.board, body.language)[0]
    team = board.starting_team if body.team is None else Role.team(body.team)
    targets = _targets(board, team, body.targets or ())
    if number is None and targets:
        number = len(targets)
    reading = forecast(board, team, clue, number, body.history)
    chances = {word: reading.picked[word] for word in targets} or None
    return schemas.Check(**verdict, team=team, forecast=reading, targets=chances)


# These two need no thread, so they answer even when both are busy.
@_v1.get("/generators")
async def generators() -> schemas.Generators:
    """List the generators, the guessers and the languages."""
    listed = [
        schemas.GeneratorSummary(name=name, summary=registry.generators.about(name).summary)
        for name in registry.generators.public_names()
    ]
    spoken = [
        schemas.LanguageSummary(code=each.code, name=each.name, own_name=each.own_name)
        for each in languages()
    ]
    guessers = registry.guessers.public_names()
    return schemas.Generators(generators=listed, guessers=guessers, languages=spoken)


@_v1.get("/health")
async def health() -> schemas.Health:
    """Say that the service is up."""
    return schemas.Health(status="ok", version=__version__)


def create_app() -> FastAPI:
    # This serves the docs page's scripts itself, where FastAPI would fetch them from a CDN.
    app = FastAPIOffline(
        redoc_url=None,
        title="Codenames Clues",
        version=__version__,
        lifespan=_lifespan,
        max_body_size=problems.MAX_BODY_BYTES,
        # Only the games' routes change anything, so elsewhere a Content-Type is not needed.
        strict_content_type=False,
        swagger_ui_parameters={"validatorUrl": None},
        exception_handlers=problems.HANDLERS,
    )
    app.include_router(_v1)
    app.include_router(games.router)
    if origins := os.environ.get(CORS_VARIABLE, "").split():
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization"],
        )
    return app


@asynccontextmanager
async def _lifespan(_: FastAPI) -> AsyncIterator[None]:
    to_thread.current_default_thread_limiter().total_tokens = _THREADS
    registry.generators.public(registry.DEFAULT_PLAYER).suggest(deal(seed=0))
    # The threads share the cores already, so the matrix library should not start threads too.
    with threadpool_limits(1):
        yield


def _view(body: schemas.GuessesRequest | schemas.CheckRequest) -> View:
    if body.board is not None and body.words is None:
        return schemas.view_of(body.board, body.language)
    if body.words is not None and body.board is None:
        return View.of(body.words, body.language)
    raise InvalidInputError('Give the cards once: as "words" or as "board".')


def _targets(board: Board, team: Role, words: Sequence[str]) -> list[str]:
    targets = list(dict.fromkeys(board.card(word).word for word in words))
    for word in targets:
        if word not in board.remaining(team):
            raise InvalidInputError(f"The target {quoted(word)} is not one of {team}'s cards left.")
    return targets
