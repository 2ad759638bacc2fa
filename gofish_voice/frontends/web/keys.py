"""What lets a phone in: a long token for the QR code, and a short code that is traded for it.

Keys belong to a person and not to a seat number, since a new game may seat people in another order.
A person's key works on the first device that uses it, and on no other. The key for watching works
on any number.
"""

import secrets
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated

import msgspec
import segno

from ...language import Message
from ...storage import write_atomically
from .guards import WRONG_CODES_A_MINUTE, WRONG_CODES_A_MINUTE_EACH, Allowance, RefusedError
from .outbound import Json

WATCHERS = ":public"  # No player's name has a colon in it.
_CODE_DIGITS = 6
_TOKEN_BYTES = 16
_NAMES_KEPT = 100


class Key(msgspec.Struct, array_like=True):
    token: Annotated[str, msgspec.Meta(min_length=_TOKEN_BYTES)]
    code: Annotated[str, msgspec.Meta(min_length=_CODE_DIGITS, max_length=_CODE_DIGITS)]
    device: str | None = None


class Keyring:
    """Phones join at `url`, and `tell` prints on the host's terminal."""

    def __init__(self, path: Path, url: str, tell: Callable[[Message], None]) -> None:
        self.url = url
        #: The devices whose key another has tried, until they have been told of it.
        self.tried: set[str] = set()
        self._path, self._tell, self._tell_once = path, tell, cache(tell)
        self._wrong_codes = Allowance(WRONG_CODES_A_MINUTE, 60)
        self._wrong_codes_from: dict[str, Allowance]
        self._wrong_codes_from = defaultdict(lambda: Allowance(WRONG_CODES_A_MINUTE_EACH, 60))
        self._keys: dict[str, Key] = {}
        # A damaged file costs only a fresh scan of each QR code.
        with suppress(OSError, ValueError, msgspec.DecodeError, RecursionError):
            stored = msgspec.json.decode(path.read_bytes(), type=dict[str, Key])
            # The first release had one key for a whole team. Each member gets a copy.
            self._keys = {n: copy(key) for team, key in stored.items() for n in team.split("+")}

    def key(self, name: str) -> Key:
        return self._keys.get(name) or self.renew(name)

    def renew(self, name: str) -> Key:
        """Give `name` a new key, which locks out every device that holds the old one."""
        taken = {key.code for key in self._keys.values()}
        while (code := f"{secrets.randbelow(10**_CODE_DIGITS):0{_CODE_DIGITS}}") in taken:
            pass
        others = [item for item in self._keys.items() if item[0] != name]
        key = Key(secrets.token_urlsafe(_TOKEN_BYTES), code)
        self._keys = dict([*others, (name, key)][-_NAMES_KEPT:])
        self._write()
        return key

    def owner(self, token: str, device: str) -> str | None:
        """Whose key this is, if it works on this device."""
        holders = (name for name in self._named_by(token) if self._keys[name].device == device)
        return next(holders, WATCHERS if WATCHERS in self._named_by(token) else None)

    def use(self, token: str, device: str) -> None:
        """Tie an unused key to the device. Raises RefusedError if the token will not work there."""
        keys = [self._keys[name] for name in self._named_by(token)]
        if self.owner(token, device):
            return
        for key in keys:
            if key.device is None:
                key.device = device
                self._write()
                return
        self.tried.update(key.device or "" for key in keys)
        raise RefusedError("used_code" if keys else "old_code")

    def redeem(self, code: str, names: Sequence[str], address: str) -> str:
        """The token of whichever of `names` has this code. Past the limit, a right code fails."""
        if self._wrong_codes.is_spent or self._wrong_codes_from[address].is_spent:
            raise RefusedError("too_many_codes")
        digits = "".join(filter(str.isalnum, code))
        for key in map(self.key, names):
            if _same(key.code, digits):
                return key.token
        self._wrong_codes.use()
        self._wrong_codes_from[address].use()
        raise RefusedError("wrong_code")

    def invitation(self, name: str) -> Json:
        key = self.key(name)
        # A fragment is never sent in a request, so the token does not cross the network in clear.
        link = f"{self.url}#seat={key.token}"
        return {
            "name": None if name == WATCHERS else name,
            "code": f"{key.code[:3]} {key.code[3:]}",
            "link": link,
            "picture": _qr_code(link),
            "taken": key.device is not None,
        }

    def announce(self, name: str) -> None:
        kind = "watchers" if name == WATCHERS else "seat"
        self._tell(Message(f"page.terminal.{kind}", **self.invitation(name)))

    def _named_by(self, token: str) -> list[str]:
        return [name for name, key in self._keys.items() if _same(key.token, token)]

    def _write(self) -> None:
        try:
            write_atomically(self._path, msgspec.json.encode(self._keys))
        except OSError:
            self._tell_once(Message("page.terminal.keys_not_saved"))


@lru_cache(maxsize=16)
def _qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="white", omitsize=True)


def _same(secret: str, guess: str) -> bool:
    return secrets.compare_digest(secret.encode(), guess.encode())
