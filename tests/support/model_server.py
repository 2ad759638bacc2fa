"""A download server on loopback that can misbehave, and a small model that lives on it."""

import hashlib
import random
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from gofish_voice.speech.models import CATALOG, Model, download, store
from gofish_voice.speech.models.catalog import RemoteFile

WEIGHTS = random.Random(0).randbytes(1_000_000)


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.starts = []  # The first byte asked for, by request.
        self.honours_ranges = True
        self.stop_after = None  # Bytes of each answer, after which it hangs up or stalls.
        self.stalls = False
        self.refusals = []  # A status and a Retry-After, or None, for each of the next requests.
        self.released = threading.Event()

    def offer(self, name, content):
        self.files[f"/{name}"] = content
        return RemoteFile(f"{self.url}/{name}", len(content), hashlib.sha256(content).hexdigest())


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        server.starts.append(start)
        if server.refusals and (refusal := server.refusals.pop(0)):
            status, retry_after = refusal
            self.send_response(status)
            self.send_header("Retry-After", retry_after)
            self.end_headers()
            return
        if self.path not in server.files:
            self.send_error(404)
            return
        start = start if server.honours_ranges else 0
        body = server.files[self.path][start:]
        cut = len(body) if server.stop_after is None else server.stop_after
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body[:cut])
            if server.stalls and server.released.wait(60):
                self.wfile.write(body[cut:])

    def log_message(self, *_):
        pass


@contextmanager
def serving(monkeypatch, tmp_path):
    """A server with the model "tiny" on it, an empty model folder, and no other model."""
    monkeypatch.setenv("GOFISH_MODELS", str(tmp_path / "downloaded"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(store, "_PROJECT", tmp_path)
    monkeypatch.setattr(download, "_PAUSES", (0, 0, 0, 0))
    with ModelServer() as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        files = (server.offer("weights.bin", WEIGHTS),)
        monkeypatch.setitem(CATALOG, "tiny", Model("tiny", "recognizer", files))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()
