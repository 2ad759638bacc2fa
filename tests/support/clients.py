"""A page's connection without the page, for messages that the real page would never send."""

import asyncio
import itertools
import json
import threading
from contextlib import suppress

import aiohttp

from support.browser import PATIENCE


class Clients:
    """Opens clients on an event loop of its own, so that tests read straight down."""

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._devices = map("device {}".format, itertools.count())
        self.session = self.run(self._open_session())

    async def _open_session(self):
        connector = aiohttp.TCPConnector(ssl=False, limit=0)
        return aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout())

    def run(self, work):
        async def wait():
            return await asyncio.wait_for(work, PATIENCE)

        return asyncio.run_coroutine_threadsafe(wait(), self._loop).result()

    def get(self, url, **headers):
        return self.fetch("GET", url, **headers)

    def fetch(self, method, url, data=None, **headers):
        async def fetch():
            async with self.session.request(method, url, data=data, headers=headers) as response:
                return response.status, response.headers, await response.text("latin-1")

        return self.run(fetch())

    def visit(self, url, *tokens, device=None, **more):
        """A token works on one device, so each is a device of its own unless one is named."""
        client = Client(self, url)
        device = device or next(iter(tokens), None) or next(self._devices)
        client.request("hello", tokens=tokens, device=device, **more)
        return client

    def close(self):
        async def close():
            for task in asyncio.all_tasks():
                if task.get_name() == "client":
                    task.cancel()
            await self.session.close()

        self.run(close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class Client:
    """`heard` holds replies and updates, but none that only says whose phone came or went."""

    def __init__(self, clients, url):
        self._run, self._session, self._url = clients.run, clients.session, url
        self.heard = []
        self.is_speaking = False
        self._inbox = asyncio.Queue()
        self._run(self._open())

    async def _open(self):
        self._stream = await self._session.get(f"{self._url}events", raise_for_status=True)
        self.id = json.loads((await self._stream.content.readline()).removeprefix(b"data:"))["id"]
        self._tasks = [asyncio.create_task(w, name="client") for w in (self._read(), self._ping())]

    async def _read(self):
        last, rest = None, b""
        with suppress(aiohttp.ClientError):
            async for data in self._stream.content.iter_any():
                *events, rest = (rest + data).split(b"\n\n")
                for event in events:
                    message = json.loads(event.strip().removeprefix(b"data:"))
                    news = {k: v for k, v in message.items() if k not in ("present", "absent")}
                    if message["type"] == "update" and news != last:
                        last = {k: v for k, v in news.items() if k != "token"} | {"lines": []}
                        self._inbox.put_nowait(news)
        self._inbox.put_nowait(None)

    async def _ping(self):
        with suppress(aiohttp.ClientError):
            while True:
                await asyncio.sleep(1)
                await self.post(json.dumps({"type": "ping", "speaking": self.is_speaking}))

    async def post(self, data, **query):
        url = f"{self._url}messages/{self.id}"
        async with self._session.post(url, data=data, params=query) as response:
            return await response.json()

    def close(self):
        async def close():
            self._tasks[1].cancel()
            self._stream.close()

        self._run(close())

    @property
    def view(self):
        return next(message for message in reversed(self.heard) if message["type"] == "update")

    @property
    def scene(self):
        return self.view["scene"]

    def send_raw(self, data):
        async def send():
            if reply := await self.post(data):
                self._inbox.put_nowait(reply)

        self._run(send())

    def send_sound(self, data, listening="first"):
        return self._run(self.post(data, listening=listening, moment=self.scene["moment"]))

    def send(self, kind, **fields):
        self.send_raw(json.dumps({"type": kind, **fields}))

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
