"""Who is connected, and which feed each may read. Only the server's thread touches this.

A phone's seat is looked up from its token at every push and every message, never remembered, so
a new seating order or a renewed key takes effect at once.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

import segno

from ...dialogue import Line, Scene, Viewer
from ...engine import Player
from .feeds import Cursor, Feed
from .keys import Keyring
from .outbound import Json
from .wording import say


class Role(StrEnum):
    SHARED = "shared"  # The one device that everybody plays on.
    HOST = "host"  # The serving computer's own page, beside phones: the table and the codes.
    SEAT = "seat"
    WATCHER = "watcher"
    STRANGER = "stranger"  # Has yet to give a code.


@dataclass(eq=False, slots=True)
class Visitor:
    address: str
    is_local: bool
    token: str | None = None
    watches: bool = False
    cursor: Cursor = field(default_factory=Cursor)
    shown: Json | None = None
    stirred: asyncio.Event = field(default_factory=asyncio.Event)


class Room:
    """Without a `keyring` there is one shared device. `tell` prints on the host's terminal."""

    def __init__(self, keyring: Keyring | None, tell: Callable[[str], None]) -> None:
        self.keyring = keyring
        self.phone_url = ""
        self._tell = tell
        self._players: tuple[Player, ...] = ()
        self._common = Feed()
        self._own: dict[str, Feed] = {}
        self._visitors: set[Visitor] = set()

    @property
    def people(self) -> list[str]:
        return list(self._own)

    def publish(self, viewer: Viewer, lines: Sequence[Line], scene: Scene) -> None:
        if self.keyring and scene.plan.players != self._players:
            self._reseat(scene.plan.players)
        if not isinstance(viewer, int):
            self._common.add(lines, scene)
        elif viewer < len(self._players) and not self._players[viewer].is_computer:
            self._own[self._players[viewer].name].add(lines, scene)
        self.stir()

    def enter(self, visitor: Visitor) -> None:
        self._visitors.add(visitor)
        self.stir()

    def leave(self, visitor: Visitor) -> None:
        self._visitors.discard(visitor)
        self.stir()

    def renew(self, name: str) -> None:
        if self.keyring and name in self._own:
            self.keyring.renew(name)
            self._tell_code(name)
            self.stir()

    def stir(self) -> None:
        for visitor in self._visitors:
            visitor.stirred.set()

    def role(self, visitor: Visitor) -> Role:
        if not self.keyring:
            return Role.SHARED
        if name := self._name(visitor):
            return Role.SEAT if name in self._own else Role.WATCHER
        if visitor.watches:
            return Role.WATCHER
        return Role.HOST if visitor.is_local and visitor.token is None else Role.STRANGER

    def seat(self, visitor: Visitor) -> int | None:
        if self.role(visitor) != Role.SEAT:
            return None
        return [player.name for player in self._players].index(self._name(visitor) or "")

    def feed(self, visitor: Visitor) -> Feed:
        return self._own.get(self._name(visitor) or "", self._common)

    def news(self, visitor: Visitor) -> Json | None:
        """What to push now. An unchanged page gets nothing, not even a sign that others spoke."""
        role, feed = self.role(visitor), self.feed(visitor)
        view: Json = {"type": "update", "role": role, "name": self._name(visitor)}
        lines: list[Json] = []
        if role != Role.STRANGER:
            if feed.scene is None:
                return None
            state, lines = feed.read(visitor.cursor)
            view |= state
        if role == Role.HOST:
            view |= {"address": self.phone_url, "invitations": self._invitations()}
        if view == visitor.shown and not lines:
            return None
        visitor.shown = view
        return view | {"lines": lines}

    def _name(self, visitor: Visitor) -> str | None:
        return self.keyring.owner(visitor.token) if self.keyring and visitor.token else None

    def _reseat(self, players: tuple[Player, ...]) -> None:
        before, self._players = self._own, players
        self._own = {player.name: Feed() for player in players if not player.is_computer}
        for name in self._own:
            if name not in before:
                self._tell_code(name)

    def _link(self, token: str) -> str:
        # A fragment is never sent in a request, so no log or proxy sees the token.
        return f"{self.phone_url}#seat={token}"

    def _tell_code(self, name: str) -> None:
        assert self.keyring
        key = self.keyring.key(name)
        link = self._link(key.token)
        self._tell(say("terminal", "seat", name=name, code=key.spaced_code, link=link))

    def _invitations(self) -> list[Json]:
        assert self.keyring
        present = [self._name(visitor) for visitor in self._visitors]
        keys = {name: self.keyring.key(name) for name in self._own}
        return [
            {
                "name": name,
                "code": key.spaced_code,
                "link": self._link(key.token),
                "picture": _qr_code(self._link(key.token)),
                "devices": present.count(name),
            }
            for name, key in keys.items()
        ]


@lru_cache(maxsize=16)
def _qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
