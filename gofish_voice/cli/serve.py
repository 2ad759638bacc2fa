"""`gofish serve`: the same table as play, with browsers attached beside the terminal."""

import argparse
import os
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import closing

from ..dialogue import Line, Scene
from ..frontends.terminal import Terminal
from ..frontends.web.addresses import LOOPBACK, home_address
from ..frontends.web.server import WebServer
from ..language import Message
from ..storage import Store
from ..table import Frontend, Table
from .play import attach_voice, open_table

# Always the same, so that a page left open finds a restarted server.
DEFAULT_PORT = 8052


def run(args: argparse.Namespace) -> int:
    address = home_address() if args.lan else None
    command: tuple[object, ...]
    command = (args.players, args.rules, args.kids, args.hands, args.deck, args.seed)
    command += (args.cards,) * args.cards_given
    store = Store(served=repr(command))
    table = open_table(args, args.lan, store)
    interpreter = attach_voice(table, args)
    # A terminal ends the game when its input ends, and a server must outlive that.
    terminal = Terminal(table, table.settings, args.text) if _has_keyboard() else None
    console = _Console(table, terminal)
    if args.lan and not address:
        console.tell(Message("page.terminal.no_network"))
        address = LOOPBACK
    port = DEFAULT_PORT if args.port is None else args.port
    server = WebServer(table, store, interpreter, console.tell, port, address, not args.no_https)
    with closing(server):
        console.tell(Message("page.terminal.here", url=server.url))
        if args.lan:
            console.tell(Message("page.terminal.phones", url=server.phone_url))
        if terminal:
            table.attach(terminal)
        table.run()
    return 0


def _has_keyboard() -> bool:
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    if sys.platform == "win32":
        return True
    try:
        # A background job that read the keyboard would be stopped.
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:
        return False


class _Console(Frontend):
    """Adds addresses and codes to the terminal's lines, as a stray print would garble its screen.

    They do not go through the table, which would read them aloud and show them on every page.
    """

    def __init__(self, table: Table, terminal: Frontend | None) -> None:
        self._table, self._terminal = table, terminal
        self._waiting: deque[str] = deque()

    def tell(self, message: Message) -> None:
        """May be called from any thread."""
        self._waiting.append(self._table.language.tell(message))
        self._table.attach(self)  # Attaching again makes the table present at once.

    def present(self, lines: Sequence[Line], scene: Scene) -> None:
        news = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if news and self._terminal:
            self._terminal.present([Line(text, brief=text) for text in news], scene)
        elif news:
            print(*news, sep="\n", flush=True)
