"""The server runs on a thread of its own, because the table's loop has the main one."""

import asyncio
import errno
import logging
import threading
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from aiohttp import web

from ...dialogue import Line, Place, Scene, Viewer
from ...engine import MAX_SEATS, SetupError
from ...storage import home_folder
from ...table import Frontend, Table
from .addresses import LOOPBACK
from .files import page_files
from .guards import guard
from .keys import Keyring
from .limits import MAX_FRAME, MAX_SOCKETS, MAX_SOCKETS_EACH
from .room import Room, Visitor
from .visits import Visit
from .wording import say

_Result = TypeVar("_Result")

_HEARTBEAT_SECONDS = 20
_GOODBYE_SECONDS = 1

# aiohttp logs a traceback for each broken request, which would land among the game's lines.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())


class _Relay(Frontend):
    """Carries one viewer's lines from the table's thread to the server's."""

    def __init__(self, viewer: Viewer, room: Room, loop: asyncio.AbstractEventLoop) -> None:
        self._viewer, self._room, self._loop = viewer, room, loop

    def present(self, lines: Sequence[Line], scene: Scene) -> None:
        self._loop.call_soon_threadsafe(self._room.publish, self._viewer, lines, scene)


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
        tell: Callable[[str], None],
        listens: bool,
    ) -> None:
        self._table = table
        keyring = Keyring(home_folder() / "seats.json", tell) if phone_address else None
        self._room = Room(keyring, tell)
        self._files = page_files(listens)
        self._hosts: set[str] = set()
        self._visits: set[Visit] = set()
        app = web.Application(middlewares=[guard(self._hosts)], client_max_size=MAX_FRAME)
        app.add_routes([web.get("/socket", self._visit), web.get("/{path:.*}", self._file)])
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
        self.phone_url = self._room.phone_url = f"http://{phone_address or LOOPBACK}:{port}/"
        viewers: list[Viewer] = [Place.PUBLIC, *range(MAX_SEATS)] if keyring else [Place.MACHINE]
        for viewer in viewers:
            table.attach(_Relay(viewer, self._room, self._loop), viewer)

    def close(self) -> None:
        self._wait(self._hang_up())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _wait(self, work: Coroutine[Any, Any, _Result]) -> _Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _listen(self, port: int, phone_address: str) -> int:
        await self._runner.setup()
        for address in dict.fromkeys([LOOPBACK, phone_address]):
            try:
                await web.TCPSite(self._runner, address, port).start()
            except (OSError, OverflowError) as error:
                foreign = getattr(error, "errno", None) == errno.EADDRNOTAVAIL
                fault = "bad_address" if foreign else "port_taken"
                raise SetupError(say("terminal", fault, port=port)) from None
            port = self._runner.addresses[0][1]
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
        if request.path not in self._files:
            return web.Response(status=404, text=say("refusals", "not_found"))
        text, media_type = self._files[request.path]
        return web.Response(text=text, content_type=media_type)

    async def _visit(self, request: web.Request) -> web.StreamResponse:
        address = request.remote or ""
        from_there = sum(visit.visitor.address == address for visit in self._visits)
        if len(self._visits) >= MAX_SOCKETS or from_there >= MAX_SOCKETS_EACH:
            return web.Response(status=503, text=say("refusals", "full"))
        # Judged by the socket that was reached, which no header can fake.
        reached = request.get_extra_info("sockname", ("",))[0]
        visitor = Visitor(address, is_local=reached == LOOPBACK)
        socket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_SECONDS, max_msg_size=MAX_FRAME, compress=False
        )
        visit = Visit(socket, visitor, self._room, self._table)
        self._visits.add(visit)
        try:
            await socket.prepare(request)
            await visit.run()
        finally:
            self._visits.discard(visit)
        return socket
