"""What opens a seat: a long token for the QR code, and a short code that is traded for it.

Keys belong to a person and not to a seat number, since a new game may seat people in another order.
A key opens its seat on one device: the first to use it.
"""

import json
import os
import secrets
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...language import Message
from .limits import WRONG_CODES_A_MINUTE, WRONG_CODES_A_MINUTE_EACH, Allowance
from .refusals import refusal

CODE_DIGITS = 6
_TOKEN_BYTES = 16
_NAMES_KEPT = 100


class Key(NamedTuple):
    token: str
    code: str
    device: str | None = None

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"


class Keyring:
    def __init__(
        self,
        path: Path,
        warn: Callable[[Message], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._path = path
        self._warn: Callable[[Message], None] | None = warn
        self._keys = _read(path)
        self._wrong_codes = Allowance(WRONG_CODES_A_MINUTE, 60, clock)

    def key(self, name: str) -> Key:
        return self._keys.get(name) or self.renew(name)

    def renew(self, name: str) -> Key:
        """Give `name` a new key, which locks out every device that holds the old one."""
        taken = {key.code for key in self._keys.values()}
        while (code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}") in taken:
            pass
        self._keys = {
            other: key for other, key in self._keys.items() if name not in other.split("+")
        }
        self._keys[name] = Key(secrets.token_urlsafe(_TOKEN_BYTES), code)
        self._keys = dict(list(self._keys.items())[-_NAMES_KEPT:])
        self._write()
        return self._keys[name]

    def owner(self, token: str) -> str | None:
        return next((name for name, key in self._keys.items() if _same(key.token, token)), None)

    def hand_to(self, name: str, device: str | None) -> None:
        self._keys[name] = self.key(name)._replace(device=device)
        self._write()

    def redeem(self, code: str, names: Sequence[str], address: str) -> str:
        """Which of `names` has this code. Past the limit, even a right code fails."""
        wrong = self._wrong_codes
        if wrong.is_spent or wrong.used_by(address) >= WRONG_CODES_A_MINUTE_EACH:
            raise refusal("too_many_codes")
        digits = "".join(filter(str.isalnum, code))
        for name in names:
            if _same(self.key(name).code, digits):
                return name
        wrong.use(address)
        raise refusal("wrong_code")

    def _write(self) -> None:
        draft = None
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # mkstemp makes a file that only its owner can read.
            handle, draft = tempfile.mkstemp(dir=self._path.parent, prefix=".seats-")
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                json.dump(self._keys, file)
            Path(draft).replace(self._path)
        except OSError:
            if draft:
                with suppress(OSError):
                    Path(draft).unlink()
            if self._warn:
                self._warn(Message("page.terminal.keys_not_saved"))
                self._warn = None


def _read(path: Path) -> dict[str, Key]:
    """A damaged file costs only a fresh scan of each QR code, so it counts as empty."""
    try:
        keys = {name: Key(*key) for name, key in json.loads(path.read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError, RecursionError):
        return {}
    return {
        name: key
        for name, key in keys.items()
        if isinstance(key.token, str) and len(key.token) >= _TOKEN_BYTES
        if isinstance(key.code, str) and len(key.code) == CODE_DIGITS
    }


def _same(secret: str, guess: str) -> bool:
    return secrets.compare_digest(secret.encode(errors="replace"), guess.encode(errors="replace"))
