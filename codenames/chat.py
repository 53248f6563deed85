"""Ask a language model at an OpenAI-compatible endpoint, and count what that costs."""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar
from urllib.parse import urlsplit

from codenames.clue import Turn
from codenames.datafiles import cache_folder
from codenames.datafiles.writing import write_whole
from codenames.errors import CodenamesError, IllegalMoveError, InvalidInputError, UnavailableError
from codenames.extras import require
from codenames.player import Player
from codenames.provenance import text_digest
from codenames.signature import signature
from codenames.text import counted, quoted

if TYPE_CHECKING:
    from openai import OpenAI

KEY_VARIABLE = "OPENAI_API_KEY"
#: How often one question is put before the model is given up on.
TRIES = 3
# Seconds for a slow local model's reply, and tries to outlast a short rate limit.
_TIMEOUT, _RETRIES = 60, 3
# Enough of a server's error to show its cause.
_ERROR_LENGTH = 200

_Read = TypeVar("_Read")
_usage: dict[str, Counter[str]] = {}
_counting = Lock()
_tally: ContextVar[Counter[str] | None] = ContextVar("tally", default=None)


class UnusableReplyError(UnavailableError, IllegalMoveError):
    """The model answered every time, but never with a move. Its endpoint is not at fault."""


class Chat:
    """One model at one endpoint. It may be shared between threads.

    `timeout` is in seconds. A request that times out, or gets 429 or 5xx, is sent `retries` more
    times. `temperature`, `seed` and a reply's `max_tokens` are the server's unless they are given.
    """

    def __init__(
        self,
        model: str,
        url: str,
        temperature: float | None = None,
        seed: int | None = None,
        timeout: float = _TIMEOUT,
        retries: int = _RETRIES,
        max_tokens: int | None = None,
    ) -> None:
        require("openai", "A language model", extra="llm")
        if not (isinstance(timeout, int | float) and timeout > 0):
            raise InvalidInputError(f"The timeout must be above 0 seconds, not {quoted(timeout)}.")
        if not (isinstance(retries, int) and retries >= 0):
            raise InvalidInputError(f"Use 0 or more retries, not {quoted(retries)}.")
        if not (max_tokens is None or (isinstance(max_tokens, int) and max_tokens > 0)):
            raise InvalidInputError(f"max_tokens must be 1 or more, not {quoted(max_tokens)}.")
        self.model, self._url = str(model), _check_url(str(url))
        self._timeout, self._retries = timeout, retries
        sampling = {"temperature": temperature, "seed": seed, "max_tokens": max_tokens}
        self._sampling: dict[str, Any] = {n: v for n, v in sampling.items() if v is not None}

    def sign(self, instructions: str) -> str:
        """The signature of a player that gives the model these instructions."""
        # A report may be published, and an endpoint's address is often private.
        digests = {"endpoint": text_digest(self._url), "prompt": text_digest(instructions)}
        return signature("llm", model=self.model, **self._sampling, **digests)

    def ask(self, prompt: str, read: Callable[[str], _Read]) -> _Read:
        """Return what `read` makes of the model's reply. A reply that it accepts is cached.

        If `read` raises one of our errors, the model is told why and asked again.
        """
        question = json.dumps([self._url, self.model, self._sampling, prompt])
        path = cache_folder() / "llm" / f"{hashlib.sha256(question.encode()).hexdigest()}.json"
        with suppress(OSError, ValueError, CodenamesError):
            found = read(str(json.loads(path.read_bytes())))
            self.count(cached=1)
            return found
        faults: list[str] = []
        for _ in range(TRIES):
            told = (f"An earlier reply was refused. {fault}" for fault in faults)
            reply = self.reply("\n".join([prompt, *told]))
            try:
                found = read(reply)
            except CodenamesError as error:
                self.count(rejected=1)
                faults.append(str(error))
                continue
            # A cache that cannot be written must not lose a reply that was paid for.
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, json.dumps(reply))
            return found
        raise UnusableReplyError(
            f"The model {quoted(self.model)} gave no usable reply in {TRIES} tries: {faults[-1]}"
        )

    def reply(self, prompt: str) -> str:
        """Send one prompt, past the cache. An answer that holds no text gives an empty string."""
        import openai

        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self.model, messages=[{"role": "user", "content": prompt}], **self._sampling
            )
        except openai.APITimeoutError:
            raise UnavailableError(
                f"The model {quoted(self.model)} timed out after {self._timeout:g} seconds. If it "
                "is slow, raise the timeout. If it never stops writing, set max_tokens."
            ) from None
        except openai.APIError as error:
            # Some servers repeat the key in their error, so the cause is not chained.
            cause = quoted(without_key(str(error)), _ERROR_LENGTH)
            raise UnavailableError(f"The model {quoted(self.model)} failed: {cause}") from None
        self.count(replies=1)
        try:
            body = json.loads(response.text)
        except (ValueError, RecursionError):
            return ""
        match body:
            case {"usage": {"prompt_tokens": int(sent), "completion_tokens": int(received)}}:
                self.count(prompt_tokens=sent, completion_tokens=received)
        match body:
            case {"choices": [{"message": {"content": str(text)}}, *_]}:
                # A reasoning model's drafts come before this mark.
                return without_key(text.rpartition("</think>")[2])
        return ""

    def count(self, **amounts: int) -> None:
        """Add to this model's usage."""
        with _counting:
            _usage.setdefault(self.model, Counter()).update(amounts)
        if (tally := _tally.get()) is not None:
            tally.update(amounts)

    @cached_property
    def _client(self) -> "OpenAI":
        from openai import OpenAI

        if not (_key().isascii() and _key().isprintable()):
            raise InvalidInputError(f"{KEY_VARIABLE} holds a character that no key has.")
        # The client insists on a key, though a local server needs none.
        return OpenAI(
            base_url=self._url,
            api_key=_key() or "none",
            timeout=self._timeout,
            max_retries=self._retries,
        )


class ChatPlayer(Player):
    """What the `llm` generator and guesser share. Their options are those of `Chat`."""

    #: What the model is told before each position.
    instructions: ClassVar[str]

    def __init__(
        self,
        model: str,
        url: str,
        temperature: float | None = None,
        seed: int | None = None,
        timeout: float = _TIMEOUT,
        retries: int = _RETRIES,
        max_tokens: int | None = None,
    ) -> None:
        self.chat = Chat(model, url, temperature, seed, timeout, retries, max_tokens)
        self.built_from = frozenset({f"llm:{self.chat.model}"})

    @property
    def signature(self) -> str:
        return self.chat.sign(self.instructions)


def take_usage() -> dict[str, Counter[str]]:
    """Return each model's counts in this process since the last call.

    They are `replies`, `rejected`, `cached`, `prompt_tokens` and `completion_tokens`.
    """
    with _counting:
        taken = dict(_usage)
        _usage.clear()
    return taken


@contextmanager
def counting_usage(tally: Counter[str]) -> Iterator[None]:
    """Add to the tally whatever this thread's models use inside the block."""
    token = _tally.set(tally)
    try:
        yield
    finally:
        _tally.reset(token)


def describe_usage(model: str, used: Counter[str]) -> str:
    """One model's counts as a sentence."""
    return (
        f"{model}: {counted(used['replies'], 'answer')} ({used['rejected']:,} illegal or "
        f"unreadable) and {used['cached']:,} from the cache; {used['prompt_tokens']:,} tokens in, "
        f"{used['completion_tokens']:,} out."
    )


def json_objects(reply: str) -> list[dict[str, Any]]:
    """The innermost JSON objects in a reply, whatever prose or fences surround them."""
    found = []
    for text in re.findall(r"\{[^{}]*\}", reply):
        with suppress(ValueError, RecursionError):
            found.append(json.loads(text))
    return found


def history_lines(turns: Iterable[Turn]) -> list[str]:
    """Earlier turns, as a prompt tells them."""
    return [
        f"Earlier, {turn.team or 'your team'} had the clue {turn.clue} and picked: "
        + (", ".join(turn.guesses) or "nothing")
        for turn in turns
    ]


def _check_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        # A player's name is stored in files, so it must hold no password or token.
        plain = "@" not in parts.netloc and not parts.query and url.isprintable()
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and plain:
            return url.rstrip("/")
    raise InvalidInputError(
        "The url must look like http://127.0.0.1:8080/v1, with no password or query. "
        f"Put a key in {KEY_VARIABLE}."
    )


def _key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


def without_key(text: str) -> str:
    """The text, with the endpoint's key blanked out."""
    # Whole words only: a local server's key is often a placeholder such as "x".
    return re.sub(rf"(?<!\w){re.escape(_key())}(?!\w)", "[key]", text) if _key() else text
