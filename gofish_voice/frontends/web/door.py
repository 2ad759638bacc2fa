"""Lets phones in: each seat's code and QR code work once, and its owner hears of a second try."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

import segno

from ...language import Message
from .keys import Keyring
from .outbound import Json
from .refusals import refusal


class Door:
    """`tell` prints on the host's terminal."""

    def __init__(self, keyring: Keyring, tell: Callable[[Message], None]) -> None:
        self.url = ""
        self.knocks: Counter[str] = Counter()
        self._keyring, self._tell = keyring, tell

    def knows(self, token: str) -> bool:
        return self._keyring.owner(token) is not None

    def name(self, token: str | None, device: str) -> str | None:
        """Whose seat this token opens on this device."""
        name = self._keyring.owner(token) if token else None
        if not name or self._keyring.key(name).device != device:
            return None
        return name.partition("+")[0]  # An older file may hold one key for a whole team.

    def present(self, token: str, device: str) -> None:
        """The first device to show a token keeps it."""
        if name := self._keyring.owner(token):
            holder = self._keyring.key(name).device
            if holder is None:
                self._keyring.hand_to(name, device)
            self.knocks[name] += holder not in (None, device)

    def redeem(self, code: str, names: Sequence[str], address: str, device: str | None) -> str:
        """The token behind a code that is unused, or that this very `device` has used."""
        name = self._keyring.redeem(code, names, address)
        key = self._keyring.key(name)
        if key.device not in (None, device):
            self.knocks[name] += 1
            raise refusal("used_code")
        self._keyring.hand_to(name, device or address)
        return key.token

    def release(self, token: str) -> None:
        if name := self._keyring.owner(token):
            self._keyring.hand_to(name, None)

    def renew(self, name: str) -> None:
        self._keyring.renew(name)
        self.announce(name)

    def announce(self, name: str) -> None:
        code, link = self._keyring.key(name).spaced_code, self._link(name)
        self._tell(Message("page.terminal.seat", name=name, code=code, link=link))

    def invitation(self, name: str, devices: int) -> Json:
        key = self._keyring.key(name)
        return {
            "name": name,
            "code": key.spaced_code,
            "link": self._link(name),
            "picture": _qr_code(self._link(name)),
            "devices": devices,
            "taken": key.device is not None,
        }

    def _link(self, name: str) -> str:
        # A fragment is never sent in a request, so no log or proxy sees the token.
        return f"{self.url}#seat={self._keyring.key(name).token}"


@lru_cache(maxsize=16)
def _qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
