"""A page's WebSocket without the page, for messages that the real page would never send."""

import asyncio
import threading

import aiohttp

from support.browser import PATIENCE


class Sockets:
    """Opens clients on an event loop of its own, so that tests read straight down."""

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._session = self.run(self._open_session())

    async def _open_session(self):
        return aiohttp.ClientSession()

    def run(self, work):
        async def wait():
            return await asyncio.wait_for(work, PATIENCE)

        return asyncio.run_coroutine_threadsafe(wait(), self._loop).result()

    def get(self, url, **headers):
        return self.fetch("GET", url, **headers)

    def fetch(self, method, url, data=None, **headers):
        async def fetch():
            async with self._session.request(method, url, data=data, headers=headers) as response:
                return response.status, response.headers, await response.text()

        return self.run(fetch())

    def connect(self, url, origin):
        async def connect():
            return await self._session.ws_connect(f"{url}socket", origin=origin)

        return self.run(connect())

    def visit(self, url, token=None, watch=False, **more):
        client = Client(self, self.connect(url, url.rstrip("/")))
        client.request("hello", token=token, watch=watch, feed=None, seen=0, **more)
        return client

    def close(self):
        self.run(self._session.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class Client:
    def __init__(self, sockets, socket):
        self._run, self.socket = sockets.run, socket
        self.heard = []
        self._inbox = asyncio.Queue()
        self._reading = self._run(self._start_reading())

    async def _start_reading(self):
        """Read all along: only a socket that is being read answers the server's heartbeat."""

        async def read():
            async for frame in self.socket:
                self._inbox.put_nowait(frame.json())
            self._inbox.put_nowait(None)

        return asyncio.create_task(read())

    @property
    def view(self):
        return next(message for message in reversed(self.heard) if message["type"] == "update")

    @property
    def scene(self):
        return self.view["scene"]

    def send_raw(self, data):
        send = self.socket.send_bytes if isinstance(data, bytes) else self.socket.send_str
        self._run(send(data))

    def send(self, kind, **fields):
        self._run(self.socket.send_json({"type": kind, **fields}))

    def receive(self):
        """The next message, or None once the server has hung up."""
        self.heard.append(self._run(self._inbox.get()))
        return self.heard[-1]

    def receive_until(self, condition):
        while not condition(message := self.receive()):
            pass
        return message

    def request(self, kind, **fields):
        self.send(kind, **fields)
        return self.receive()

    def ask(self, rank, target, **changes):
        fields = {"moment": self.scene["moment"], "rank": rank, "suit": None, "target": target}
        self.send("ask", **fields | changes)

    def say(self, text):
        return self.request("say", text=text, moment=self.scene["moment"])
