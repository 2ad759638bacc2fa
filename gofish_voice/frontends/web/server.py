"""The server runs on a thread of its own, because the table's loop has the main one."""

import asyncio
import errno
import logging
import socket
import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from ...dialogue import Place, Viewer
from ...engine import MAX_SEATS, SetupError
from ...language import Message, language_codes, load_language
from ...storage import home_folder
from ...table import Table
from ..voice.shared_interpreter import SharedInterpreter
from .addresses import LOOPBACK
from .connection import Connection
from .deck_routes import DeckRoutes
from .files import MEDIA_TYPES, page_files
from .guards import MAX_PAGES, MAX_PAGES_EACH, MAX_SOUND, RefusedError, add_headers, guard, is_local
from .history import Journal
from .https import accept_both, tls_context
from .keys import WATCHERS, Keyring
from .room import Relay, Room

_Result = TypeVar("_Result")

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
        port: int,
        phone_address: str | None,
        tell: Callable[[Message], None],
        interpreter: SharedInterpreter | None,
        journal: Journal,
        encrypts: bool = True,
    ) -> None:
        listeners = _listen(port, phone_address or LOOPBACK)
        port = listeners[0].getsockname()[1]
        self.url = f"http://{LOOPBACK}:{port}/"
        self.phone_url = f"http://{phone_address or LOOPBACK}:{port}/"
        keys = (
            Keyring(home_folder() / "seats.json", self.phone_url, tell) if phone_address else None
        )
        self._room, self._tls = Room(table, keys, journal, interpreter), None
        if encrypts and phone_address and phone_address != LOOPBACK:
            self._tls = tls_context(home_folder() / "certificates", phone_address, tell)
        self._runner = self._routes({LOOPBACK, "localhost", phone_address or LOOPBACK})
        # Windows' usual loop cannot wait for a socket without reading from it.
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="web", daemon=True)
        self._thread.start()
        self._accepting = self._wait(self._accept(listeners))
        viewers: list[Viewer] = [Place.MACHINE]
        if keys:
            keys.announce(WATCHERS)
            viewers += [Place.PUBLIC, *range(MAX_SEATS)]
        table.keep_open()
        for viewer in viewers:
            table.attach(Relay(viewer, self._room, self._loop), viewer)

    def close(self) -> None:
        self._wait(self._hang_up())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._room.sounds.close()

    def _wait(self, work: Coroutine[Any, Any, _Result]) -> _Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _routes(self, hosts: set[str]) -> web.AppRunner:
        table = self._room.table
        middlewares = [guard(hosts, lambda: table.language), self._only_files_in_clear]
        app = web.Application(middlewares=middlewares, client_max_size=MAX_SOUND)
        app.on_response_prepare.append(add_headers)
        app.router.add_get("/events", self._open_stream, allow_head=False)
        app.router.add_post("/messages/{id}", self._receive)
        app.router.add_get("/sounds/{name}.wav", self._room.sounds.effect)
        app.router.add_get("/trusted", _trusted)
        app.router.add_routes(DeckRoutes(table).routes)
        app.router.add_get("/{path:.*}", self._file, name="file")
        return web.AppRunner(app, access_log=None, shutdown_timeout=_GOODBYE_SECONDS)

    async def _accept(self, listeners: list[socket.socket]) -> asyncio.Future[Any]:
        await self._runner.setup()
        protocol = self._runner.server
        assert protocol
        accepting = (accept_both(listener, protocol, self._tls) for listener in listeners)
        return asyncio.gather(*accepting, return_exceptions=True)

    async def _hang_up(self) -> None:
        """Each stream delivers the goodbye, which may not have been pushed yet, as it ends."""
        self._accepting.cancel()
        for connection in self._room.connections:
            connection.is_closing = True
        self._room.wake_pages()
        await asyncio.wait([self._accepting])
        await self._runner.cleanup()
        # Python may crash if it exits during a recognition.
        await self._loop.shutdown_default_executor()

    def _should_be_encrypted(self, request: web.Request) -> bool:
        return bool(self._tls) and not (request.secure or is_local(request))

    @web.middleware
    async def _only_files_in_clear(
        self, request: web.Request, handler: Handler
    ) -> web.StreamResponse:
        if self._should_be_encrypted(request) and request.match_info.route.name != "file":
            raise RefusedError("not_encrypted", 403)
        return await handler(request)

    async def _file(self, request: web.Request) -> web.Response:
        language = self._room.table.language
        path = "/index.html" if request.path == "/" else request.path
        if path == "/index.html" and self._should_be_encrypted(request):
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
