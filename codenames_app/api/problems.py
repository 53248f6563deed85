"""Every refusal as JSON: its cause in words, a code for programs, and its data."""

from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from codenames import errors
from codenames.text import printable, quoted
from codenames_app.api.schemas import AS_OBJECT, AS_TEXT

MAX_BODY_BYTES = 1_000_000
_PROBLEMS_NAMED = 5


class Problem(BaseModel):
    detail: str = Field(description="The cause, the place and the fix.")
    code: str = Field(description="The kind of problem, for programs.")
    data: dict[str, Any] = Field(
        description="`unknown_cards`, `likely_language`, `revision` or `fields`, if any."
    )


class TokenError(errors.CodenamesError):
    """A request with no token of the game that it names."""


# The first that fits is used.
_CODES: dict[type[errors.CodenamesError], tuple[int, str]] = {
    TokenError: (401, "bad_token"),
    errors.WrongSeatError: (403, "wrong_seat"),
    errors.NoSuchGameError: (404, "no_such_game"),
    errors.StaleMoveError: (409, "stale_revision"),
    errors.GameOverError: (422, "game_over"),
    errors.UnknownWordError: (422, "unknown_cards"),
    errors.AmbiguousInputError: (422, "ambiguous_input"),
    errors.IllegalMoveError: (422, "illegal_move"),
    errors.UnavailableError: (503, "unavailable"),
    errors.CodenamesError: (422, "invalid_input"),
}


def refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """What the schema says of these statuses, and of those that any body can cause."""
    listed: dict[int | str, dict[str, Any]] = {
        413: {"description": f"The body is over {MAX_BODY_BYTES:,} bytes."}
    }
    for status in (*statuses, 422):
        codes = ", ".join(code for each, code in _CODES.values() if each == status)
        listed[status] = {"model": Problem, "description": f"The `code` is one of: {codes}."}
    return listed


def _problem(
    detail: str, status: int = 422, code: str = "invalid_input", **data: Any
) -> JSONResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    problem = Problem(detail=printable(detail), code=code, data=data)
    return JSONResponse(problem.model_dump(), status, headers)


async def _refuse(_: Request, error: errors.CodenamesError) -> JSONResponse:
    status, code = next(pair for kind, pair in _CODES.items() if isinstance(error, kind))
    match error:
        case errors.UnknownWordError(near=near, likely_language=likely):
            hint = {"likely_language": likely} if likely else {}
            return _problem(str(error), status, code, unknown_cards=near, **hint)
        case errors.StaleMoveError(revision=revision):
            return _problem(str(error), status, code, revision=revision)
    return _problem(str(error), status, code)


async def _refuse_text(_: Request, __: Exception) -> JSONResponse:
    return _problem("The body is not JSON in UTF-8, or is nested too deeply.")


async def _refuse_route(_: Request, error: HTTPException) -> JSONResponse:
    response = _problem(error.detail, error.status_code, "no_such_route")
    response.headers.update(error.headers or {})
    return response


async def _refuse_shape(_: Request, error: RequestValidationError) -> JSONResponse:
    """FastAPI's own answer repeats the input, which may be huge, or not valid in JSON."""
    causes, fields = [], []
    # A faulty board object is also reported as not being text, which helps nobody.
    found = [each for each in error.errors() if AS_TEXT not in each["loc"]]
    for each in found[:_PROBLEMS_NAMED]:
        place = ".".join(str(part) for part in each["loc"][1:] if part != AS_OBJECT)
        if each["type"] == "json_invalid":
            causes.append(
                f"The body is not valid JSON at character {place}: {each['ctx']['error']}."
            )
        elif not place:
            causes.append("The body must be a JSON object, sent as Content-Type: application/json.")
        else:
            causes.append(f"{quoted(place)}: {each['msg']}.")
            fields.append(printable(place))
    return _problem(" ".join(causes), fields=fields)


HANDLERS: dict[Any, Any] = {
    errors.CodenamesError: _refuse,
    RequestValidationError: _refuse_shape,
    400: _refuse_text,
    404: _refuse_route,
    405: _refuse_route,
}
