"""Who is connected, and which feed each may read. Only the server's thread touches this.

A phone's seat is looked up from its token at every push and every message, never remembered, so
a new seating order, a change of occupant or a renewed key takes effect at once.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from ...dialogue import Attendance, Line, Place, Scene, Verb, Viewer
from ...language import Language
from .door import Door
from .feeds import Cursor, Feed
from .files import page_words
from .journal import Journal
from .outbound import Json, offer_json, people_at


class Role(StrEnum):
    SHARED = "shared"  # The one device that everybody plays on.
    HOST = "host"  # The serving computer's own page, beside phones: the table and the codes.
    SEAT = "seat"
    WATCHER = "watcher"
    STRANGER = "stranger"  # Has yet to give a code.


@dataclass(eq=False, slots=True)
class Visitor:
    """A page names its `device` and its `language`; a program need not, and is then sent less."""

    address: str
    is_local: bool
    token: str | None = None
    watches: bool = False
    device: str | None = None
    language: str | None = None
    wish: Language | None = None  # For the joining screen, which has no feed to follow.
    is_silent: bool = False  # Its pings have stopped.
    speaks_until: float = 0
    cursor: Cursor = field(default_factory=Cursor)
    shown: Json | None = None
    stirred: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def identity(self) -> str:
        return self.device or self.address


class Room:
    """Without a `door` there is one shared device."""

    def __init__(self, door: Door | None, journal: Journal) -> None:
        self.door = door
        self.is_aloud = False
        self.journal = journal
        self._people: dict[str, int] = {}
        self._feeds: dict[Place | str, Feed] = {}
        # Replaced whole, since the table's thread reads it.
        self.visitors: frozenset[Visitor] = frozenset()

    @property
    def people(self) -> list[str]:
        return list(self._people)

    def publish(
        self, viewer: Viewer, lines: Sequence[Line], scene: Scene, game: str | None
    ) -> None:
        self.journal.turn_to(game)
        if self.door:
            self._reseat(self.door, scene)
        seated = [name for name, seat in self._people.items() if seat == viewer]
        for reader in [viewer] if isinstance(viewer, Place) else seated:
            added = self._feed_of(reader).add(lines, scene)
            # After a restart the cover is down, so a shared screen keeps nobody's secrets.
            kept = [line for line in added if isinstance(reader, str) or not line["private"]]
            self.journal.write(_label(reader), [line for line in kept if line["topic"] != "scan"])
        self.stir()

    def enter(self, visitor: Visitor) -> None:
        if self.door and visitor.token:
            self.door.present(visitor.token, visitor.identity)
        self.visitors |= {visitor}
        self.stir()

    def leave(self, visitor: Visitor) -> None:
        self.visitors -= {visitor}
        self.stir()

    def stir(self) -> None:
        for visitor in self.visitors:
            visitor.stirred.set()

    def name(self, visitor: Visitor) -> str | None:
        return self.door.name(visitor.token, visitor.identity) if self.door else None

    def role(self, visitor: Visitor) -> Role:
        if not self.door:
            return Role.SHARED
        if name := self.name(visitor):
            return Role.SEAT if name in self._people else Role.WATCHER
        if visitor.watches:
            return Role.WATCHER
        return Role.HOST if visitor.is_local and visitor.token is None else Role.STRANGER

    def seat(self, visitor: Visitor) -> int | None:
        return self._people.get(self.name(visitor) or "")

    def feed(self, visitor: Visitor) -> Feed | None:
        match self.role(visitor):
            case Role.SHARED | Role.HOST:
                return self._feeds.get(Place.MACHINE)
            case Role.SEAT:
                return self._feeds.get(self.name(visitor) or "")
            case Role.WATCHER:
                return self._feeds.get(Place.PUBLIC)
        return None

    def language(self, visitor: Visitor) -> Language | None:
        """That of the page's lines, so that its own words match them."""
        feed = self.feed(visitor)
        if not feed and visitor.wish:
            return visitor.wish
        feed = feed or self._feeds.get(Place.MACHINE)
        return feed.scene.language if feed and feed.scene else None

    def offers(self, visitor: Visitor) -> list[Attendance]:
        """Who this page may skip, send off or deal in. Someone who left may only come back."""
        watches = self.role(visitor) == Role.WATCHER
        feed = self._feeds.get(Place.MACHINE) if watches else self.feed(visitor)
        offers = feed.scene.offers if feed and feed.scene else ()
        own = (Verb.JOIN, self.name(visitor) or "")
        return [offer for offer in offers if not watches or (offer.verb, offer.name) == own]

    def news(self, visitor: Visitor) -> Json | None:
        """What to push now. An unchanged page gets nothing, not even a sign that others spoke."""
        role, feed = self.role(visitor), self.feed(visitor)
        view: Json = {"type": "update", "role": role, "name": self.name(visitor)}
        lines: list[Json] = []
        once: Json = {}
        if feed and feed.scene:
            state, lines = feed.read(visitor.cursor)
            offers = list(map(offer_json, self.offers(visitor)))
            view |= state | {"aloud": self.is_aloud, "offers": offers}
            if visitor.device:
                view["game"] = self.journal.game
        elif role != Role.STRANGER:
            return None
        if (language := self.language(visitor)) and visitor.language not in (None, language.code):
            visitor.language = language.code
            once["words"] = page_words(language)
        if self.door:
            view |= self._of_phones(self.door, visitor, role)
        if view == visitor.shown and not lines and not once:
            return None
        visitor.shown = view
        return view | once | {"lines": lines}

    def _of_phones(self, door: Door, visitor: Visitor, role: Role) -> Json:
        here = [self.name(other) for other in self.visitors if not other.is_silent]
        news: Json = {}
        if role == Role.HOST:
            invitations = [door.invitation(name, here.count(name)) for name in self._people]
            news |= {"address": door.url, "invitations": invitations}
        if role == Role.STRANGER and visitor.token and door.knows(visitor.token):
            news["taken"] = True
        if role != Role.STRANGER and visitor.device:
            news["absent"] = [name for name in self._people if name not in here]
            news["knocks"] = door.knocks[self.name(visitor) or ""]
        return news

    def _feed_of(self, reader: Place | str) -> Feed:
        if reader not in self._feeds:
            self._feeds[reader] = Feed(self.journal.read(_label(reader)))
        return self._feeds[reader]

    def _reseat(self, door: Door, scene: Scene) -> None:
        before = self._people
        self._people = {name: at for at, seat in enumerate(scene.seats) for name in people_at(seat)}
        for name in self._people:
            if name not in before:
                self._feeds.pop(name, None)
                door.announce(name)


def _label(reader: Place | str) -> str:
    """No player's name has a colon in it."""
    return reader if isinstance(reader, str) else f":{reader.value}"
