"""The server runs on a thread of its own, because the table's loop has the main one."""

import asyncio
import errno
import logging
import socket
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from aiohttp import web

from ...dialogue import Place, Viewer
from ...engine import MAX_SEATS, SetupError
from ...language import Message
from ...storage import home_folder
from ...table import Table
from .addresses import LOOPBACK
from .deck_routes import DeckRoutes
from .door import Door
from .files import page_files
from .guards import guard, is_local
from .journal import Journal
from .keys import Keyring
from .limits import MAX_FRAME, MAX_SOCKETS, MAX_SOCKETS_EACH
from .relay import Relay
from .room import Room, Visitor
from .sounds import Sounds
from .visits import Visit

_Result = TypeVar("_Result")

_HEARTBEAT_SECONDS = 20
_GOODBYE_SECONDS = 1

# aiohttp logs a traceback for each broken request, which would land among the game's lines.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())


class WebServer:
    """Serves `table` on this computer and, given a `phone_address`, a seat to each phone.

    `tell` prints for the host, and `listens` is whether the table has a microphone.
    Make it before the table runs. Raises SetupError if the port cannot be opened.
    """

    def __init__(
        self,
        table: Table,
        port: int,
        phone_address: str | None,
        tell: Callable[[Message], None],
        listens: bool,
        journal: Journal,
    ) -> None:
        self._table, self._listens = table, listens
        door = Door(Keyring(home_folder() / "seats.json", tell), tell) if phone_address else None
        self._room = Room(door, journal)
        self._sounds = Sounds()
        self._hosts: set[str] = set()
        self._visits: set[Visit] = set()
        guarded = guard(self._hosts, lambda: table.language)
        app = web.Application(middlewares=[guarded], client_max_size=MAX_FRAME)
        app.router.add_get("/socket", self._visit)
        app.router.add_get("/sounds/{name}.wav", self._effect)
        app.router.add_routes(DeckRoutes(table).routes)
        app.router.add_get("/{path:.*}", self._file)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=_GOODBYE_SECONDS)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="web", daemon=True)
        self._thread.start()
        try:
            port = self._wait(self._listen(port, phone_address or LOOPBACK))
        except SetupError:
            self.close()
            raise
        self.url = f"http://{LOOPBACK}:{port}/"
        self.phone_url = f"http://{phone_address or LOOPBACK}:{port}/"
        viewers: list[Viewer] = [Place.MACHINE]
        if door:
            door.url = self.phone_url
            viewers += [Place.PUBLIC, *range(MAX_SEATS)]
        table.keep_open()
        for viewer in viewers:
            table.attach(Relay(viewer, self._room, table, self._loop, listens), viewer)

    def close(self) -> None:
        self._wait(self._hang_up())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._sounds.close()

    def _wait(self, work: Coroutine[Any, Any, _Result]) -> _Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _listen(self, port: int, phone_address: str) -> int:
        await self._runner.setup()
        for address in dict.fromkeys([LOOPBACK, phone_address]):
            try:
                # Bound here, because asyncio hides the cause of a failure from Python 3.13 on.
                listener = socket.create_server((address, port))
            except (OSError, OverflowError) as error:
                foreign = getattr(error, "errno", None) == errno.EADDRNOTAVAIL
                fault = "bad_address" if foreign else "port_taken"
                raise SetupError(f"page.terminal.{fault}", port=port) from None
            await web.SockSite(self._runner, listener).start()
            port = listener.getsockname()[1]
        # A browser leaves the port out of Host when it is 80.
        suffix = "" if port == 80 else f":{port}"
        self._hosts.update(name + suffix for name in (LOOPBACK, "localhost", phone_address))
        return port

    async def _hang_up(self) -> None:
        goodbyes = asyncio.gather(*(visit.end() for visit in self._visits if visit.socket.prepared))
        with suppress(TimeoutError):
            await asyncio.wait_for(goodbyes, _GOODBYE_SECONDS)
        await self._runner.cleanup()

    async def _file(self, request: web.Request) -> web.Response:
        if file := page_files(self._table.language, self._listens).get(request.path):
            return web.Response(body=file.body, headers={"Content-Type": file.media_type})
        return self._refusal(404, "not_found")

    async def _effect(self, request: web.Request) -> web.Response:
        if wav := await self._sounds.effect(request.match_info["name"]):
            return web.Response(body=wav, content_type="audio/wav")
        return self._refusal(404, "not_found")

    def _refusal(self, status: int, key: str) -> web.Response:
        return web.Response(status=status, text=self._table.language.text(f"page.refusals.{key}"))

    async def _visit(self, request: web.Request) -> web.StreamResponse:
        address = request.remote or ""
        from_there = sum(visit.visitor.address == address for visit in self._visits)
        if len(self._visits) >= MAX_SOCKETS or from_there >= MAX_SOCKETS_EACH:
            return self._refusal(503, "full")
        visitor = Visitor(address, is_local(request))
        channel = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_SECONDS, max_msg_size=MAX_FRAME, compress=False
        )
        visit = Visit(channel, visitor, self._room, self._table, self._sounds)
        self._visits.add(visit)
        try:
            await channel.prepare(request)
            await visit.run()
        finally:
            self._visits.discard(visit)
        return channel
