"""The researcher's passphrase. Only a salted scrypt hash of it is stored."""

import hashlib
import hmac
import secrets
import threading
import time
import unicodedata

from codenames.errors import InvalidInputError
from evaluation.study.store import Store

SHORTEST, LONGEST = 12, 200
_SETTING = "passphrase"
# A working day, after which a reload asks for the passphrase again.
_TICKET_SECONDS = 12 * 3600
# One of OWASP's settings for scrypt: 16 MB, which a small host can spare.
_COST = (2**14, 8, 5)
# One guess at a time bounds both the rate of guessing and the memory that it takes.
_ONE_AT_A_TIME = threading.Lock()


def stored_hash(store: Store) -> str | None:
    """The passphrase's hash, or None if none is set."""
    return store.setting(_SETTING)


def set_passphrase(store: Store, passphrase: str) -> str:
    """Store the hash of a new passphrase, and give it. One of the wrong length is refused."""
    if not SHORTEST <= len(passphrase) <= LONGEST:
        raise InvalidInputError(
            f"A passphrase has {SHORTEST} to {LONGEST} characters. Try four random words."
        )
    stored = _hash(passphrase, secrets.token_hex(16), *_COST)
    store.set_setting(_SETTING, stored)
    return stored


def remove_passphrase(store: Store) -> None:
    """Forget the passphrase, which unlocks the app."""
    store.set_setting(_SETTING, None)


def matches(stored: str, passphrase: str) -> bool:
    """Whether this is the passphrase behind the stored hash."""
    _, n, r, p, salt, _ = stored.split("$")
    return hmac.compare_digest(stored, _hash(passphrase, salt, int(n), int(r), int(p)))


def new_ticket(stored: str) -> str:
    """Proof that the passphrase was given. It lapses, and a new passphrase cancels it."""
    return _ticket(stored, str(int(time.time()) + _TICKET_SECONDS))


def admits(stored: str, ticket: str) -> bool:
    """Whether `new_ticket` made this ticket from the stored hash, and it has not lapsed."""
    until = ticket.partition(".")[0]
    genuine = ticket.isascii() and hmac.compare_digest(ticket, _ticket(stored, until))
    return genuine and time.time() < int(until)


def _ticket(stored: str, until: str) -> str:
    return f"{until}.{hmac.new(stored.encode(), until.encode(), 'sha256').hexdigest()}"


def _hash(passphrase: str, salt: str, n: int, r: int, p: int) -> str:
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="replace")
    with _ONE_AT_A_TIME:
        digest = hashlib.scrypt(typed, salt=salt.encode(), n=n, r=r, p=p)
    return f"scrypt${n}${r}${p}${salt}${digest.hex()}"
