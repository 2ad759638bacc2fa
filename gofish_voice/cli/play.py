"""`gofish play`: wires the conversation, the storage and the front ends to one table."""

import argparse
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..decks import Decks
from ..dialogue import Conversation
from ..engine import MIN_SEATS, Player, SetupError
from ..frontends.terminal import Terminal, reader_is_running
from ..frontends.voice.frontend import VoiceFrontend
from ..frontends.voice.shared_interpreter import SharedInterpreter
from ..language import Deck, load_deck
from ..plan import RULE_NAMES, Plan, with_cards
from ..saved import SavedGame
from ..settings import Settings
from ..storage import Store
from ..table import Table


def run(args: argparse.Namespace) -> int:
    table = open_table(args)
    table.attach(Terminal(table, args.text))
    attach_voice(table, args)
    table.run()
    return 0


def open_table(
    args: argparse.Namespace, own_devices: bool = False, store: Store | None = None
) -> Table:
    store = store or Store()
    for notice in args.card_notices:
        store.notify(notice)
    found = store.table_game()
    # A server that has run before comes back to its table, and never to some other game unasked.
    wants_a_save = store.is_new_table or (args.resume and (not found or found.match.is_over))
    saves = store.unfinished_games() if wants_a_save else []
    found = next((save for save in saves if _is_wanted(args, save)), found)
    settings = replace(store.settings, **args.settings)
    if settings.screen_reader is None and reader_is_running():
        store.settings = replace(store.settings, screen_reader=True)  # Detected, so not remembered.
        settings = replace(settings, screen_reader=True)
    conversation = Conversation(
        Plan(hands=args.hands) if found else _plan(args, settings, Decks(store.notify)),
        settings,
        language=args.language,
        seed=args.seed,
        deck=() if found else args.deck,
        archive=store,
        resume=found or (args.resume and not saves),
        own_devices=own_devices,
    )
    conversation.equip(typing=args.text or (args.no_listen and args.command == "play"))
    table = Table(conversation, store)
    table.offer_decks()
    return table


def attach_voice(table: Table, args: argparse.Namespace) -> SharedInterpreter | None:
    """Attach the speaker and the microphone. Returns the recognizer, which pages may share."""
    if args.text:
        return None
    shared = SharedInterpreter(table, args.recognizer, args.model)
    table.attach(shared)
    if not args.no_listen or args.command == "serve":
        shared.offer_best()
    if not (args.no_listen and args.no_speak):
        table.attach(VoiceFrontend(table, None if args.no_listen else shared, not args.no_speak))
    return shared


def _plan(args: argparse.Namespace, settings: Settings, decks: Decks) -> Plan:
    """If flags give players, rules or a deck, the remembered rules and cards are not used."""
    if args.players or args.rules_given or args.deck:
        return Plan(args.players or (), args.rules, bool(args.kids), args.hands, args.cards)
    plan = Plan((), settings.rules, settings.kids, args.hands)
    if args.cards_given:
        return _dealable(with_cards(plan, args.cards or load_deck(args.language, "playing")))
    with suppress(SetupError):  # The remembered deck may have been removed.
        if settings.cards:
            return _dealable(with_cards(plan, decks.named(settings.cards, args.language)))
    return plan


def _dealable(plan: Plan) -> Plan:
    """A remembered hand size gives way to a deck that is too short for it."""
    try:
        plan.rules.cards_dealt(MIN_SEATS)
    except SetupError:
        return replace(plan, rules=replace(plan.rules, hand_size=None))
    return plan


def _is_wanted(args: argparse.Namespace, saved: SavedGame) -> bool:
    """Whether the flags describe this game. Nobody is shown a hand that was another person's."""
    match = saved.match
    lineups = match.first_players, [seat.owner for seat in match.seats], saved.plan.players
    if args.cards_given and not _is_drawn_from(saved.cards, args.cards):
        return False
    if args.resume:
        return not args.players or any(_names(args.players, lineup) for lineup in lineups)
    # These rules are chosen at the deal unless a flag gives them, so they may differ.
    settled = {name for name in ("go_again", "head_start_points") if vars(args).get(name) is None}
    settled |= {"ranks", "fit_deck"} if args.rules.fit_deck else {"fit_deck"}
    same = (getattr(args.rules, n) == getattr(match.rules, n) for n in {*RULE_NAMES} - settled)
    return args.players in (None, match.first_players) and (not args.rules_given or all(same))


def _is_drawn_from(drawn: Deck | None, deck: Deck | None) -> bool:
    return {*drawn.cards} <= {*deck.cards} if drawn and deck else drawn is deck


def _names(given: Sequence[Player], lineup: Sequence[Player]) -> bool:
    """Every person must be named, in any order. The computers may be left out."""
    named, seated = ({(p.name.casefold(), p.level) for p in each} for each in (given, lineup))
    return named <= seated and all(level for _, level in seated - named)
