"""One page's WebSocket: what each role may send, and the pushes that go back."""

import asyncio
from contextlib import suppress

from aiohttp import WSMsgType, web

from ...dialogue import Origin
from ...table import Said, Table
from .feeds import Cursor
from .inbound import Message, read_ask, read_message, read_plan
from .limits import MESSAGES_A_SECOND, Allowance
from .outbound import Json
from .room import Role, Room, Visitor
from .wording import RefusedError, refusal

_PLAYERS = {Role.SHARED, Role.SEAT}
_ALLOWED = {
    "hello": set(Role),
    "join": {Role.STRANGER, Role.WATCHER},
    "ask": _PLAYERS,
    "say": _PLAYERS,
    "talk": _PLAYERS,
    "hush": {Role.SHARED, Role.HOST},
    "deal": {Role.SHARED, Role.HOST},
    "renew": {Role.HOST},
}


class Visit:
    def __init__(
        self, socket: web.WebSocketResponse, visitor: Visitor, room: Room, table: Table
    ) -> None:
        self.socket, self.visitor = socket, visitor
        self._room, self._table = room, table
        self._allowance = Allowance(MESSAGES_A_SECOND, 1)

    async def run(self) -> None:
        pusher = asyncio.create_task(self._keep_pushing())
        try:
            async for frame in self.socket:
                if frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    await self._send(self._answer(frame.data))
        finally:
            pusher.cancel()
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
                raise refusal("no_seat" if _ALLOWED[kind] is _PLAYERS else "not_allowed")
            return self._obey(kind, message)
        except RefusedError as error:
            return {"type": "refused", "text": str(error)}

    def _obey(self, kind: str, message: Message) -> Json | None:
        room, visitor = self._room, self.visitor
        match kind:
            case "hello":
                visitor.token, visitor.watches = message["token"], message["watch"]
                visitor.cursor, visitor.shown = Cursor(message["feed"], message["seen"]), None
                room.enter(visitor)
            case "join":
                assert room.keyring
                token = room.keyring.redeem(message["code"], room.people, visitor.address)
                return {"type": "joined", "token": token}
            case "ask" | "say":
                self._play(kind, message)
            case "deal":
                self._table.deal(read_plan(message, self._table.language), message["moment"])
            case "renew":
                room.renew(message["name"])
            case "hush":
                self._table.hush()
            case "talk":
                self._table.talk()
        return None

    def _play(self, kind: str, message: Message) -> None:
        seat, scene = self._room.seat(self.visitor), self._room.feed(self.visitor).scene
        sender = Origin.HOST if seat is None else seat
        if kind == "say":
            said = Said(message["text"], sender=sender, moment=message["moment"])
        elif scene and 0 <= message["target"] < len(scene.seats):
            said = Said(intent=read_ask(message), sender=sender, moment=message["moment"])
        else:
            raise refusal("malformed")
        # Someone who is waiting must not cut off what the loudspeaker is telling the others.
        if seat is None or (scene and scene.turn == seat):
            self._table.hush()
        self._table.submit(said)
