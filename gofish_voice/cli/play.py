"""`gofish play`: wires the conversation, the storage and the front ends to one table."""

import argparse
from dataclasses import replace

from ..dialogue import Conversation
from ..frontends.terminal import open_terminal, reader_is_running
from ..settings import Plan, Settings
from ..storage import Store
from ..table import Table
from .arguments import SETTING_FLAGS, SETTING_SWITCHES


def run(args: argparse.Namespace) -> int:
    table = open_table(args)
    table.attach(open_terminal(table, table.settings, args.text))
    table.run()
    return 0


def open_table(args: argparse.Namespace, own_devices: bool = False, resume: bool = False) -> Table:
    """With `resume`, the last game is continued if the flags describe no other."""
    store = Store()
    given = {name: getattr(args, name) for name in SETTING_FLAGS | SETTING_SWITCHES if name in args}
    settings = replace(store.settings, **given)
    if settings.screen_reader is None and reader_is_running():
        store.settings = replace(store.settings, screen_reader=True)  # Detected, so not remembered.
        settings = replace(settings, screen_reader=True)
    conversation = Conversation(
        _plan(args, settings),
        settings,
        seed=args.seed,
        deck=args.deck,
        archive=store,
        resume=args.resume or (resume and _fits_last_game(args, store)),
        own_devices=own_devices,
    )
    table = Table(conversation, store)
    if not args.text and not (args.no_listen and args.no_speak):
        from ..frontends.voice.frontend import VoiceFrontend

        table.attach(
            VoiceFrontend(
                table,
                listen=not args.no_listen,
                speak=not args.no_speak,
                recognizer=args.recognizer,
                model=args.model,
            )
        )
    return table


def _plan(args: argparse.Namespace, settings: Settings) -> Plan:
    """Flags that describe a game describe all of it, so that scripts can rely on them."""
    if args.players or args.rules_given or args.deck:
        return Plan(args.players or (), args.rules, bool(args.kids), args.hands)
    return Plan((), settings.rules, settings.kids, args.hands)


def _fits_last_game(args: argparse.Namespace, store: Store) -> bool:
    saved = store.unfinished()
    return (
        saved is not None
        and args.players in (None, saved.match.players)
        and (not args.rules_given or args.rules == saved.match.rules)
    )
