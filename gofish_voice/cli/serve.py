"""`gofish serve`: the same table as play, with browsers attached beside the terminal."""

import argparse
import os
import sys
from contextlib import closing
from functools import partial

from ..dialogue import Line
from ..frontends.terminal import Terminal
from ..frontends.web.addresses import LOOPBACK, home_address
from ..frontends.web.server import WebServer
from ..language import Message
from ..storage import Store
from .play import attach_voice, open_table


def run(args: argparse.Namespace) -> int:
    address = home_address() if args.lan else None
    command: tuple[object, ...]
    command = (args.players, args.rules, args.kids, args.hands, args.deck, args.seed)
    command += (args.cards,) * args.cards_given
    table = open_table(args, args.lan, Store(served=repr(command)))
    # A terminal ends the game when its input ends, and a server must outlive that.
    terminal = Terminal(table, args.text) if _has_keyboard() else None
    if terminal:
        table.attach(terminal)
    interpreter = attach_voice(table, args)

    def tell(message: Message) -> None:
        """For addresses and codes. As a notice, they would be read aloud and shown on each page."""
        text = table.language.tell(message)
        if terminal:  # A stray print would garble its screen.
            table.call(partial(terminal.present, [Line(text, brief=text)]))
        else:
            table.call(lambda _: print(text, flush=True))

    if args.lan and not address:
        tell(Message("page.terminal.no_network"))
        address = LOOPBACK
    server = WebServer(table, interpreter, tell, args.port, address, not args.no_https)
    with closing(server):
        tell(Message("page.terminal.here", url=server.url))
        if args.lan:
            tell(Message("page.terminal.phones", url=server.phone_url))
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
