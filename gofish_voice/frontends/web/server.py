"""The server runs on a thread of its own, because the table's loop has the main one."""

import asyncio
import errno
import logging
import socket
import threading
from collections.abc import Callable

from aiohttp import web

from ...dialogue import Place, Viewer
from ...engine import MAX_SEATS, SetupError
from ...language import Message, language_codes, load_language
from ...storage import home_folder
from ...table import Table
from ..voice.shared_interpreter import SharedInterpreter
from . import guards
from .addresses import LOOPBACK
from .connection import Connection
from .deck_routes import DeckRoutes
from .files import MEDIA_TYPES, page_files
from .guards import MAX_PAGES, MAX_PAGES_EACH, MAX_SOUND, RefusedError
from .https import accept_both, tls_context
from .keys import WATCHERS, Keyring
from .room import Relay, Room

_GOODBYE_SECONDS = 1

# aiohttp logs a traceback for each broken request, which would land among the game's lines.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())


class WebServer:
    """Serves `table` on this computer and, given a `phone_address`, a seat to each phone.

    `tell` prints for the host, and `interpreter` hears what is said to pages.
    Make it before the table runs. Raises SetupError if the port cannot be opened.
    """

    def __init__(
        self,
        table: Table,
        interpreter: SharedInterpreter | None,
        tell: Callable[[Message], None],
        port: int,
        phone_address: str | None,
        encrypts: bool = True,
    ) -> None:
        address = phone_address or LOOPBACK
        listeners = _listen(port, address)
        port = listeners[0].getsockname()[1]
        self.url, self.phone_url = f"http://{LOOPBACK}:{port}/", f"http://{address}:{port}/"
        home = home_folder()
        keys = Keyring(home / "seats.json", self.phone_url, tell) if phone_address else None
        self._room, self._tls = Room(table, keys, interpreter), None
        if encrypts and address != LOOPBACK:
            self._tls = tls_context(home / "certificates", address, tell)
        # Windows' usual loop cannot wait for a socket without reading from it.
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._run, args=[listeners, address], daemon=True)
        self._thread.start()
        viewers: list[Viewer] = [Place.MACHINE]
        if keys:
            keys.announce(WATCHERS)
            viewers += [Place.PUBLIC, *range(MAX_SEATS)]
        table.equip(serving=True)
        for viewer in viewers:
            table.attach(Relay(viewer, self._room, self._loop), viewer)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._room.closing.set)
        self._thread.join()
        self._room.sounds.close()

    def _run(self, listeners: list[socket.socket], address: str) -> None:
        """The runner waits for any recognition to end, as exiting during one may crash Python."""
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listeners, {LOOPBACK, "localhost", address}))

    async def _serve(self, listeners: list[socket.socket], hosts: set[str]) -> None:
        room = self._room
        guard = guards.guard(hosts, bool(self._tls), lambda: room.table.language)
        app = web.Application(middlewares=[guard], client_max_size=MAX_SOUND)
        app.on_response_prepare.append(guards.add_headers)
        app.router.add_get("/events", self._open_stream, allow_head=False)
        app.router.add_post("/messages/{id}", self._receive)
        app.router.add_get("/trusted", _trusted)
        app.router.add_routes(DeckRoutes(room.table).routes)
        app.router.add_get("/{path:.*}", self._file, name="file")
        site = web.AppRunner(app, access_log=None, shutdown_timeout=_GOODBYE_SECONDS)
        await site.setup()
        assert site.server
        accepting = asyncio.create_task(accept_both(listeners, site.server, self._tls))
        await room.closing.wait()
        accepting.cancel()
        room.wake_pages()  # Each stream delivers the goodbye as it ends.
        await site.cleanup()

    async def _file(self, request: web.Request) -> web.Response:
        language = self._room.table.language
        path = "/index.html" if request.path == "/" else request.path
        if path == "/index.html" and self._tls and guards.is_in_clear(request):
            # The browser will word its warning in its own language.
            code = request.headers.get("Accept-Language", "")[:2]
            language = load_language(code) if code in language_codes() else language
            path = "/warning.html"
        if not (file := page_files(language, bool(self._room.interpreter)).get(path)):
            raise RefusedError("not_found", 404)
        return web.Response(body=file, headers={"Content-Type": MEDIA_TYPES[path.split(".")[-1]]})

    async def _open_stream(self, request: web.Request) -> web.StreamResponse:
        room, connection = self._room, Connection(self._room, request)
        from_there = sum(other.address == connection.address for other in room.connections)
        if len(room.connections) >= MAX_PAGES or from_there >= MAX_PAGES_EACH:
            raise RefusedError("full", 503)
        room.connections |= {connection}
        try:
            return await connection.stream()
        finally:
            room.connections -= {connection}
            room.wake_pages()

    async def _receive(self, request: web.Request) -> web.Response:
        for connection in self._room.connections:
            if connection.id == request.match_info["id"]:
                return await connection.receive(request)
        raise RefusedError("not_found", 410)


async def _trusted(_: web.Request) -> web.Response:
    """The page that explains the warning fetches this, to learn whether it was accepted."""
    return web.Response(headers={"Cross-Origin-Resource-Policy": "cross-origin"})


def _listen(port: int, phone_address: str) -> list[socket.socket]:
    listeners: list[socket.socket] = []
    try:
        for address in dict.fromkeys([LOOPBACK, phone_address]):
            listeners.append(socket.create_server((address, port)))
            port = listeners[0].getsockname()[1]
    except (OSError, OverflowError) as error:
        for listener in listeners:
            listener.close()
        is_foreign = getattr(error, "errno", None) == errno.EADDRNOTAVAIL
        fault = "bad_address" if is_foreign else "port_taken"
        raise SetupError(f"page.terminal.{fault}", port=port) from None
    return listeners
