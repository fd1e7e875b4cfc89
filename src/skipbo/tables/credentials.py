"""Secrets, the hashes that are stored in their place, and the caller who shows them."""

import hashlib
import hmac
import re
import secrets
from typing import NamedTuple, Self

DEVICE_KEY = re.compile(r"dev-[\w-]{32,128}", re.ASCII)
TABLE_ID = re.compile(r"[a-z0-9]{16}")

# No two of these look or sound much alike.
CODE_LETTERS = "ACFHJKLMQRWXY34679"
CODE_LENGTH = 6


def hashed(secret: str) -> str:
    # The secrets are long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_device_key() -> str:
    return f"dev-{new_secret()}"


def new_table_id() -> str:
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(16))


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Caller(NamedTuple):
    address: str
    keys: tuple[str, ...] = ()  # the hash of each credential shown
    device: str | None = None  # the one of them under which to take seats, if it is a device key
    secret: str = ""

    @classmethod
    def showing(cls, shown: list[str], address: str) -> Self:
        if not shown:
            return cls(address)
        keys = tuple(map(hashed, shown))
        return cls(address, keys, keys[0] if DEVICE_KEY.fullmatch(shown[0]) else None, shown[0])

    def request(self, request_id: str | None, *about: object) -> Request:
        """One caller's `request_id` never matches another's."""
        if request_id is None:
            return Request(None)
        return Request(repr((self.secret or self.address, request_id, about)))


class Request:
    """Recognises a repeat, and gives it the same secret again without having stored that."""

    __slots__ = ("_text", "key")

    def __init__(self, text: str | None) -> None:
        self._text = text
        self.key = text and hashed(text)

    def secret(self, salt: str) -> str:
        self._text = self._text or new_secret()
        return hmac.new(salt.encode(), self._text.encode(), "sha256").hexdigest()[:40]

    def grant(self) -> dict[str, str]:
        """What to store of a new secret: its hash, and the salt from which `secret` makes it."""
        salt = new_secret()
        return {"salt": salt, "hash": hashed(self.secret(salt))}
