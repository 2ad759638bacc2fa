"""One page's WebSocket: what each role may send, and the pushes that go back."""

import asyncio
import base64
import time
from contextlib import suppress

from aiohttp import WSMsgType, web

from ...dialogue import Command, Intent, Origin, Sender, SettingChange, Verb
from ...language import Language
from ...table import Said, Table
from .feeds import Cursor
from .inbound import read_ask, read_attendance, read_command, read_language, read_message, read_plan
from .limits import CLIPS_AT_ONCE, MAX_SPOKEN, MESSAGES_A_SECOND, Allowance
from .outbound import Json
from .refusals import RefusedError, refusal
from .room import Role, Room, Visitor
from .sounds import Sounds

# A page pings every second.
_SILENT_AFTER_SECONDS = 4
_SPEAKING_SECONDS = 2

_PLAYERS = {Role.SHARED, Role.SEAT}
_HOSTS = {Role.SHARED, Role.HOST}
_ALLOWED = {
    "hello": set(Role),
    "ping": set(Role),
    "speak": set(Role),
    "leave": set(Role),
    "language": set(Role) - {Role.WATCHER},
    "join": {Role.STRANGER, Role.WATCHER},
    "ask": _PLAYERS,
    "talk": _PLAYERS,
    "say": _PLAYERS | _HOSTS,
    "command": _PLAYERS | _HOSTS,
    "attend": _PLAYERS | _HOSTS | {Role.WATCHER},
    "pick": _PLAYERS | _HOSTS,
    "hush": _HOSTS,
    "deal": _HOSTS,
    "renew": {Role.HOST},
}


class Visit:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        visitor: Visitor,
        room: Room,
        table: Table,
        sounds: Sounds,
    ) -> None:
        self.socket, self.visitor = socket, visitor
        self._room, self._table, self._sounds = room, table, sounds
        self._allowance = Allowance(MESSAGES_A_SECOND, 1)
        self._clips: set[asyncio.Task[None]] = set()
        self._silence: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        pusher = asyncio.create_task(self._keep_pushing())
        try:
            async for frame in self.socket:
                if frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    await self._send(self._answer(frame.data))
        finally:
            for task in (pusher, *self._clips):
                task.cancel()
            self._room.leave(self.visitor)

    async def end(self) -> None:
        """Deliver the goodbye, which may not have been pushed yet, and hang up."""
        if self.visitor.shown:
            await self._send(self._room.news(self.visitor))
        await self.socket.close()

    async def _keep_pushing(self) -> None:
        while True:
            await self.visitor.stirred.wait()
            self.visitor.stirred.clear()
            await self._send(self._room.news(self.visitor))

    async def _send(self, message: Json | None) -> None:
        if message:
            with suppress(ConnectionError):
                await self.socket.send_json(message)

    def _answer(self, data: str | bytes) -> Json | None:
        try:
            if self._allowance.is_spent:
                raise refusal("too_fast")
            self._allowance.use()
            kind, message = read_message(data)
            if self._room.role(self.visitor) not in _ALLOWED[kind]:
                raise refusal("no_seat" if Role.SEAT in _ALLOWED[kind] else "not_allowed")
            if kind in ("join", "leave", "renew"):
                return self._at_the_door(kind, message)
            if kind == "language":
                self._choose_language(read_language(message))
            return self._obey(kind, message)
        except RefusedError as error:
            language = self._room.language(self.visitor) or self._table.language
            return {"type": "refused", "text": language.tell(error.reason)}

    def _obey(self, kind: str, message: Json) -> Json | None:
        match kind:
            case "hello":
                self._greet(message)
            case "ping":
                self._note_ping(message["speaking"])
                return {"type": "pong"}
            case "speak":
                return self._start_clip(message)
            case "ask":
                self._play(message, read_ask(message))
            case "command":
                self._play(message, read_command(message))
            case "attend":
                self._play(message, read_attendance(message, self._room.offers(self.visitor)))
            case "say":
                self._play(message, None)
            case "pick":
                self._play(message, Command(Verb.PICK))
            case "deal":
                self._deal(message)
            case "hush":
                self._table.hush()
            case "talk":
                self._table.talk()
        return None

    def _at_the_door(self, kind: str, message: Json) -> Json | None:
        room, door, visitor = self._room, self._room.door, self.visitor
        room.stir()
        if door and kind == "join":
            token = door.redeem(message["code"], room.people, visitor.address, visitor.device)
            return {"type": "joined", "token": token}
        if door and kind == "renew" and message["name"] in room.people:
            door.renew(message["name"])
        if door and kind == "leave" and visitor.token and room.name(visitor):
            door.release(visitor.token)
            visitor.token = None
        return None

    def _greet(self, hello: Json) -> None:
        visitor = self.visitor
        visitor.token, visitor.watches = hello["token"], hello["watch"]
        visitor.device, visitor.language = hello["device"], hello["language"]
        visitor.cursor, visitor.shown = Cursor(hello["feed"], hello["seen"]), None
        self._room.enter(visitor)

    def _deal(self, form: Json) -> None:
        plan = read_plan(form, self._table.language)
        if form["practice"] not in (None, self._table.settings.practice):
            self._change("practice", form["practice"])
        self._table.deal(plan, form["moment"])

    def _choose_language(self, language: Language) -> None:
        if self._room.role(self.visitor) == Role.STRANGER:
            self.visitor.wish = language
            self.visitor.stirred.set()
        else:
            self._change("language", language.code)

    def _change(self, setting: str, value: bool | str) -> None:
        self._table.submit(Said(sender=self._sender, intent=SettingChange(((setting, value),))))

    @property
    def _sender(self) -> Sender:
        seat = self._room.seat(self.visitor)
        return Origin.HOST if seat is None else seat

    def _note_ping(self, speaking: bool) -> None:
        visitor, now = self.visitor, time.monotonic()
        speaking = speaking and self._room.role(visitor) != Role.STRANGER
        visitor.speaks_until = (
            now + _SPEAKING_SECONDS if speaking else min(visitor.speaks_until, now)
        )
        if self._silence:
            self._silence.cancel()
        loop = asyncio.get_running_loop()
        self._silence = loop.call_later(_SILENT_AFTER_SECONDS, self._set_silent, True)
        self._set_silent(False)

    def _set_silent(self, is_silent: bool) -> None:
        if is_silent != self.visitor.is_silent:
            self.visitor.is_silent = is_silent
            self._room.stir()

    def _start_clip(self, request: Json) -> Json | None:
        reply = {"type": "sound", "id": request["id"], "address": None}
        feed, text = self._room.feed(self.visitor), request["text"]
        is_too_much = len(text) > MAX_SPOKEN or len(self._clips) >= CLIPS_AT_ONCE
        if not feed or not (scene := feed.scene) or is_too_much:
            return reply
        is_public = any(line["text"] == text for line in feed.public_lines)

        async def send_clip() -> None:
            if wav := await self._sounds.speech(text, request["character"], scene, is_public):
                reply["address"] = f"data:audio/wav;base64,{base64.b64encode(wav).decode()}"
            await self._send(reply)

        task = asyncio.create_task(send_clip())
        self._clips.add(task)
        task.add_done_callback(self._clips.discard)
        return None

    def _play(self, message: Json, intent: Intent | None) -> None:
        seat, feed = self._room.seat(self.visitor), self._room.feed(self.visitor)
        scene = feed.scene if feed else None
        if not scene or message.get("target") not in (None, *range(len(scene.seats))):
            raise refusal("malformed")
        # Someone who is waiting must not cut off what the loudspeaker is telling the others.
        if seat in (None, scene.waiting_for):
            self._table.hush()
        self._table.submit(Said(message.get("text", ""), self._sender, intent, message["moment"]))
