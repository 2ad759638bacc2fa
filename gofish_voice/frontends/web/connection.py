"""One page's connection: who it is, what it is pushed, and what its messages do.

A page opens an event stream, whose first event gives it a secret id. It then posts each message to
that id, and a reply comes back as the response. There is no WebSocket, because iOS refuses one
under a certificate that the computer made for itself.

A phone's seat is looked up from its token at every push and every message, never remembered, so
a new seating order, a change of occupant or a renewed key takes effect at once.
"""

import asyncio
import json
import secrets
import time
from contextlib import suppress
from dataclasses import asdict, replace

from aiohttp import web

from ...dialogue import (
    AskFor,
    Attendance,
    Command,
    Intent,
    Origin,
    Place,
    Scene,
    Sender,
    SettingChange,
    SwitchPress,
    Verb,
)
from ...language import Language, language_codes, load_language
from ...message import MessageError
from ...table import Said
from . import messages
from .files import page_words
from .guards import (
    CLIPS_AT_ONCE,
    MAX_MESSAGE,
    MAX_SOUND,
    MAX_SPOKEN,
    MESSAGES_A_SECOND,
    Allowance,
    RefusedError,
    is_local,
)
from .history import Cursor, Feed
from .keys import WATCHERS, Keyring
from .messages import Role
from .outbound import Json
from .room import Room
from .sounds import effect_address

# A page that is in view pings every second.
_PING_SECONDS = 1
_SPEAKING_SECONDS = 2
_AWAY_AFTER_SECONDS = 4
_DROPPED_AFTER_SECONDS = 90


class Connection:
    def __init__(self, room: Room, request: web.Request) -> None:
        self.id, self.address = secrets.token_urlsafe(), request.remote or ""
        self.woken = asyncio.Event()
        self.speaks_until = 0.0
        self._room, self._table, self._request = room, room.table, request
        self._is_local = is_local(request)
        self._stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        self._allowance = Allowance(MESSAGES_A_SECOND, 1)
        self._heard_at = time.monotonic()
        self._hello: messages.Hello | None = None
        self._token: str | None = None
        self._unsent: Json = {}  # For the next update, and no later one.
        self._wanted_language: Language | None = None
        self._cursor = Cursor()
        self._shown: Json | None = None
        self._clips = asyncio.Semaphore(CLIPS_AT_ONCE)
        self._listening_id: str | None = None

    # Who the page is

    @property
    def _key_owner(self) -> str | None:
        keys, token, hello = self._room.keys, self._token, self._hello
        return keys.owner(token, hello.device) if keys and token and hello else None

    @property
    def name(self) -> str | None:
        return None if self._key_owner == WATCHERS else self._key_owner

    @property
    def role(self) -> Role:
        if not self._room.keys:
            return Role.SHARED
        if owner := self._key_owner:
            return Role.SEAT if owner in self._room.seats else Role.WATCHER
        is_host = self._is_local and self._hello and not self._hello.tokens
        return Role.HOST if is_host else Role.STRANGER

    @property
    def is_away(self) -> bool:
        return time.monotonic() - self._heard_at > _AWAY_AFTER_SECONDS

    @property
    def sender(self) -> Sender:
        return self._room.seats.get(self.name or "", Origin.HOST)

    @property
    def feed(self) -> Feed | None:
        match self.role:
            case Role.SHARED | Role.HOST:
                return self._room.feeds.get(Place.MACHINE)
            case Role.SEAT:
                return self._room.feeds.get(self.name or "")
            case Role.WATCHER:
                return self._room.feeds.get(Place.PUBLIC)
        return None

    @property
    def language(self) -> Language:
        """That of the page's lines, so that its own words match them."""
        if feed := self.feed:
            return feed.scene.language
        return self._wanted_language or self._table.language

    def _offers(self) -> list[Attendance]:
        """Who this page may skip, send off or deal in. Someone who left may only come back."""
        watches = self.role == Role.WATCHER
        feed = self._room.feeds.get(Place.MACHINE) if watches else self.feed
        offers = feed.scene.offers if feed else ()
        own = (Verb.JOIN, self.name or "")
        return [offer for offer in offers if not watches or (offer.verb, offer.name) == own]

    # What it is pushed

    async def stream(self) -> web.StreamResponse:
        """Push until the page goes, or the server closes."""
        await self._stream.prepare(self._request)
        await self._push({"type": "opened", "id": self.id})
        while self._request.transport and not self._room.closing.is_set():
            # The timeout is how a page learns that another has gone quiet.
            with suppress(TimeoutError):
                await asyncio.wait_for(self.woken.wait(), _PING_SECONDS)
            self.woken.clear()
            await self._push(self._news())
            if time.monotonic() - self._heard_at > _DROPPED_AFTER_SECONDS:
                break
        return self._stream

    async def _push(self, event: Json | None) -> None:
        if event:
            with suppress(ConnectionError):
                await self._stream.write(f"data: {json.dumps(event)}\n\n".encode())

    def _news(self) -> Json | None:
        """An unchanged page gets nothing, not even a sign that others spoke."""
        hello, feed, keys = self._hello, self.feed, self._room.keys
        if not hello or not (feed or self.role == Role.STRANGER):
            return None
        view: Json = {"type": "update", "role": self.role, "name": self.name} | self._of_phones()
        once, self._unsent = self._unsent, {}
        lines: list[Json] = []
        if feed:
            state, lines = feed.read(self._cursor)
            view |= state | {"offers": list(map(asdict, self._offers()))}
            view |= {"aloud": self._table.is_aloud, "game": self._room.journal.game}
            view["holdsVoices"] = self._room.holds_voices
        if hello.language not in (None, self.language.code):
            hello.language = self.language.code
            once["words"] = page_words(self.language)
        if self._token and not self._key_owner:
            self._token, once["keyFault"] = None, self.language.text("page.refusals.old_code")
        if keys and hello.device in keys.tried and not self.is_away:
            keys.tried.remove(hello.device)
            once["codeTried"] = True
        if view == self._shown and not lines and not once:
            return None
        self._shown = view
        return view | once | {"lines": lines}

    def _of_phones(self) -> Json:
        room = self._room
        if not room.keys or self.role == Role.STRANGER:
            return {}
        here = {other.name for other in room.connections if not other.is_away}
        news: Json = {
            "present": [name for name in room.seats if name in here],
            "absent": [name for name in room.seats if name not in here],
        }
        if self.role == Role.HOST:
            invitations = list(map(room.keys.invitation, [*room.seats, WATCHERS]))
            news |= {"address": room.keys.url, "invitations": invitations}
        return news

    # What its messages do

    async def receive(self, request: web.Request) -> web.Response:
        self._heard_at = time.monotonic()
        try:
            if self._allowance.is_spent:
                raise RefusedError("too_fast")
            self._allowance.use()
            if (request.content_length or 0) > (MAX_SOUND if request.query else MAX_MESSAGE):
                raise RefusedError("too_big")
            body = await request.read()
            message = messages.read_message(body, dict(request.query))
            if self.role not in message.senders:
                raise RefusedError("no_seat" if Role.SEAT in message.senders else "not_allowed")
            if isinstance(message, messages.Speech):
                state, text = await self._hear(body, message)
                return web.json_response({"type": "hearing", "state": state, "text": text})
            return web.json_response(await self._obey(message))
        except MessageError as error:
            return web.json_response(
                {"type": "refused", "text": self.language.tell(error)}, status=400
            )

    async def _obey(self, message: messages.PageMessage) -> Json | None:
        match message:
            case messages.Hello():
                self._greet(message)
                self._follow_browser()
            case messages.Ping(speaking):
                self._note_speech(speaking and self.role != Role.STRANGER)
                await self._push({"type": "pong"})  # By the stream, to prove that it is alive.
            case messages.Speak():
                return {"type": "sound", "address": await self._clip(message)}
            case messages.Join() | messages.Renew() if self._room.keys:
                self._handle_code(message, self._room.keys)
            case messages.ChooseLanguage(code) if code in language_codes():
                self._change("language", code)
            case messages.Hush():
                self._table.hush()
            case messages.Pick(offer, steps):
                pressed = SwitchPress(at=time.monotonic(), offer=offer, steps=steps)
                self._table.submit(Said(sender=self.sender, intent=pressed))
            case messages.Deal():
                self._deal(message)
            case messages.Move() if feed := self.feed:
                said = self._said(message, feed.scene)
                self._hush_if_awaited(feed)
                self._table.submit(said)
            case _:
                raise RefusedError("malformed")
        return None

    def _greet(self, hello: messages.Hello) -> None:
        """The first token that works is kept, so another's used link costs a phone nothing."""
        self._hello, self._token, self._shown = hello, None, None
        known = (tag[:2] for tag in hello.wanted if tag[:2] in language_codes())
        self._wanted_language = next(map(load_language, known), None)
        self._cursor = Cursor(hello.feed, hello.seen)
        self._room.wake_pages()
        for token in hello.tokens:
            try:
                return self._use(token)
            except RefusedError as error:
                self._unsent.setdefault("keyFault", self.language.tell(error))
        return None

    def _handle_code(self, message: messages.Join | messages.Renew, keys: Keyring) -> None:
        names = [*self._room.seats, WATCHERS]
        self._room.wake_pages()
        if isinstance(message, messages.Join):
            self._use(keys.redeem(message.code, names, self.address))
            self._follow_browser()
        elif (name := message.name or WATCHERS) in names:
            keys.renew(name)
            keys.announce(name)

    def _use(self, token: str) -> None:
        if self._room.keys and self._hello:
            self._room.keys.use(token, self._hello.device)
            self._token = self._unsent["token"] = token

    def _note_speech(self, is_speaking: bool) -> None:
        now = time.monotonic()
        self.speaks_until = now + _SPEAKING_SECONDS if is_speaking else min(self.speaks_until, now)

    async def _clip(self, wanted: messages.Speak) -> str | None:
        feed, text = self.feed, wanted.text
        if not feed or len(text) > MAX_SPOKEN or self._clips.locked():
            return None
        if wanted.effect:
            return await asyncio.to_thread(effect_address, wanted.effect, feed.scene)
        is_public = any(line["text"] == text for line in feed.public_lines)
        async with self._clips:
            return await self._room.sounds.speech(text, wanted.character, feed.scene, is_public)

    async def _hear(self, sound: bytes, about: messages.Speech) -> tuple[str, str]:
        room, shared, feed = self._room, self._room.interpreter, self.feed
        if not (shared and feed):
            raise RefusedError("not_offered")
        is_press = about.listening != self._listening_id and not about.hands_free
        self._listening_id = about.listening
        if is_press and self._hush_if_awaited(feed):
            for other in room.connections - {self}:
                await other._push({"type": "hush"} if other.speaks_until > self._heard_at else None)
        shared.load()
        if shared.loading and not shared.ready:
            return "waiting" if room.is_speaking else "loading", ""
        if not shared.ready:
            return "failed", ""
        from .microphone import PageMicrophone  # Typed play loads no sound library.

        reader = self.name or Place.MACHINE
        if reader not in room.microphones:
            room.microphones = room.microphones | {reader: PageMicrophone(room, shared, feed.scene)}
        return await room.microphones[reader].hear(sound, about, self.sender, feed)

    def _follow_browser(self) -> None:
        """Where nobody has chosen a language, a page speaks its browser's."""
        feed, wanted = self.feed, self._wanted_language
        is_open = feed and self.role != Role.WATCHER and not feed.scene.settings.language
        if is_open and wanted and wanted != self.language:
            self._change("language", wanted.code)

    def _deal(self, form: messages.Deal) -> None:
        plan = form.plan(self._table.language)
        if form.practice not in (None, self._table.settings.practice):
            self._change("practice", bool(form.practice))
        self._table.deal(plan, form.moment)

    def _change(self, setting: str, value: bool | str) -> None:
        self._table.submit(Said(sender=self.sender, intent=SettingChange(((setting, value),))))

    def _hush_if_awaited(self, feed: Feed) -> bool:
        """Someone who is waiting must not cut off what the loudspeaker is telling the others."""
        if is_awaited := self.sender in (Origin.HOST, feed.scene.waiting_for):
            self._table.hush()
        return is_awaited

    def _said(self, move: messages.Move, scene: Scene) -> Said:
        offers = self._offers()
        match move:
            case messages.Say():
                return Said(move.text, self.sender, None, move.moment, move.prompt_id)
            case messages.Ask() if move.target < len(scene.seats):
                intent: Intent = AskFor(rank=move.rank, suit=move.suit, target=move.target)
            case messages.Press():
                intent = Command(Verb(move.verb))
            # The offer with no name stands for any newcomer.
            case messages.Attend(offer=offer) if {offer, replace(offer, name=None)} & {*offers}:
                intent = offer
            case _:
                raise RefusedError("not_offered")
        return Said("", self.sender, intent, move.moment)
