"""The HTTP service that `codenames serve` runs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from typing import Any

from anyio import to_thread
from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi_offline import FastAPIOffline
from threadpoolctl import threadpool_limits

from codenames import registry
from codenames.board import View
from codenames.card import Role, check_word
from codenames.clue import parse_number
from codenames.deal import deal
from codenames.errors import CodenamesError, InvalidInputError, UnavailableError
from codenames.forecast import forecast
from codenames.legality import check_clue
from codenames.text import printable, quoted
from codenames.version import __version__
from codenames_app.api import schemas

MAX_BODY_BYTES = 1_000_000
# Python runs one thread at a time, so more workers only slow each other. Two keep one slow
# request from holding up the rest. Further requests wait their turn.
_WORKERS = 2
_PROBLEMS_NAMED = 5
_REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"description": f"The body is over {MAX_BODY_BYTES:,} bytes."},
    422: {"model": schemas.Problem, "description": "The body is not valid."},
}

_v1 = APIRouter(prefix="/v1")


@_v1.post("/clues", responses=_REFUSALS)
def clues(body: schemas.CluesRequest) -> schemas.Clues:
    """Suggest clues for a board, best first."""
    board = body.board.board()
    team = board.starting_team if body.team is None else Role.team(body.team)
    generator = registry.generators.public(body.generator, **body.options())
    found = generator.suggest(
        board, team, body.top, body.targets, body.history, number=body.number, avoid=body.avoid
    )
    return schemas.Clues(team=team, generator=generator.signature, suggestions=found)


@_v1.post("/guesses", responses=_REFUSALS)
def guesses(body: schemas.GuessesRequest) -> schemas.Guesses:
    """Rank the cards for a clue, and say which to pick. No key is needed, or read."""
    guesser = registry.guessers.public(body.guesser, **body.options())
    asked = (_view(body), body.clue, body.number, body.history)
    ranking = guesser.rank(*asked, team=body.team)
    return schemas.Guesses(
        guesser=guesser.signature,
        cards=[schemas.Chance(word=card.word, probability=card.probability) for card in ranking],
        picks=guesser.guess(*asked, team=body.team),
        unknown_clue=ranking[0].unknown_clue,
        unknown_cards=[card.word for card in ranking if card.unknown_card],
    )


@_v1.post("/check", responses=_REFUSALS)
def check(body: schemas.CheckRequest) -> schemas.Check:
    """Say whether a clue is legal and, given a key, how it is likely to be read."""
    clue = check_word(body.clue, "clue")
    number = None if body.number is None else parse_number(body.number)
    verdict = asdict(check_clue(clue, _view(body).visible, two_word_names=body.two_word_names))
    if body.board is None or not any(card.role and not card.revealed for card in body.board.cards):
        return schemas.Check(**verdict)
    board = body.board.board()
    team = board.starting_team if body.team is None else Role.team(body.team)
    return schemas.Check(**verdict, team=team, forecast=forecast(board, team, clue, number))


# These two need no worker, so they answer even when every worker is busy.
@_v1.get("/generators")
async def generators() -> schemas.Generators:
    """List the generators and the guessers."""
    listed = [
        schemas.GeneratorSummary(name=name, summary=registry.generators.about(name).summary)
        for name in registry.generators.public_names()
    ]
    return schemas.Generators(generators=listed, guessers=registry.guessers.public_names())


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
        max_body_size=MAX_BODY_BYTES,
        # No route changes anything, so a body with no Content-Type may be read as JSON.
        strict_content_type=False,
        swagger_ui_parameters={"validatorUrl": None},
        exception_handlers={
            CodenamesError: _refuse,
            RequestValidationError: _refuse_shape,
            400: _refuse_text,
        },
    )
    app.include_router(_v1)
    return app


@asynccontextmanager
async def _lifespan(_: FastAPI) -> AsyncIterator[None]:
    to_thread.current_default_thread_limiter().total_tokens = _WORKERS
    registry.generators.public(registry.DEFAULT_PLAYER).suggest(deal(seed=0))
    # The workers share the cores already, so the matrix library should not start threads too.
    with threadpool_limits(1):
        yield


def _view(body: schemas.GuessesRequest | schemas.CheckRequest) -> View:
    if body.board is not None and body.words is None:
        return body.board.view()
    if body.words is not None and body.board is None:
        return View.of(body.words)
    raise InvalidInputError('Give the cards once: as "words" or as "board".')


def _problem(detail: str, status: int = 422) -> JSONResponse:
    return JSONResponse({"detail": printable(detail)}, status)


async def _refuse(_: Request, error: CodenamesError) -> JSONResponse:
    return _problem(str(error), 503 if isinstance(error, UnavailableError) else 422)


async def _refuse_text(_: Request, __: Exception) -> JSONResponse:
    return _problem("The body is not JSON in UTF-8, or is nested too deeply.")


async def _refuse_shape(_: Request, error: RequestValidationError) -> JSONResponse:
    """FastAPI's own answer repeats the input, which may be huge, or not valid in JSON."""
    causes = []
    for each in error.errors()[:_PROBLEMS_NAMED]:
        place = ".".join(map(str, each["loc"][1:]))
        if each["type"] == "json_invalid":
            causes.append(
                f"The body is not valid JSON at character {place}: {each['ctx']['error']}."
            )
        elif not place:
            causes.append("The body must be a JSON object, sent as Content-Type: application/json.")
        else:
            causes.append(f"{quoted(place)}: {each['msg']}.")
    return _problem(" ".join(causes))
