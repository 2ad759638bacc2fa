"""Reads the command line, and settles the language, rules and deck that its flags describe."""

import argparse
import locale
import warnings
from collections.abc import Sequence
from contextlib import suppress

from ..decks import Decks, tell_left_out
from ..dialogue import check_plan
from ..engine import SetupError
from ..language import Language, load_language
from ..plan import RULE_NAMES, Plan, check_hand_size, usual_rules, with_cards, with_rules
from ..storage import READERS, Store
from .cards import read_asking
from .flags import COMMANDS, SETTING_NAMES, Parser


def chosen_language(argv: Sequence[str]) -> Language:
    """The flag's, the remembered one, the system's, or English.

    It is settled first, so that help and errors are in it. `parse` reports a wrong flag.
    """
    early = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    early.add_argument("--language", nargs="?")
    flag = early.parse_known_args(argv)[0].language
    with suppress(ValueError):
        if code := READERS["language"](flag) if flag else Store().settings.language:
            return load_language(code)
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        # Deprecated only from 3.11 to 3.14, and the one call that also serves Windows.
        system, _ = locale.getdefaultlocale(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
        return load_language(READERS["language"](system or "") or "en")
    return load_language("en")


def parse(argv: Sequence[str], language: Language | None = None) -> argparse.Namespace:
    """`args.language` is the Language to speak, and `args.settings` has the settings given."""
    language = language or chosen_language(argv)
    command = "play"
    if argv and not argv[0].startswith("-"):
        command, argv = argv[0], argv[1:]
    if command not in COMMANDS:
        raise SetupError("cli.errors.no_command", word=command[:40], commands=", ".join(COMMANDS))
    args = Parser(command, language).read(argv, takes_others=command == "shortcut")
    args.settings = {k: v for k, v in vars(args).items() if k in (*SETTING_NAMES, "language")}
    args.command, args.language = command, language
    if "switches" in args:
        args.settings.setdefault("scan", True)
    if "kids" in args:
        _settle_rules(args)
    if "cards" in args:
        _settle_cards(args)
    if command == "hear":
        check_plan(Plan(args.players, args.rules), language)
    return args


def _settle_rules(args: argparse.Namespace) -> None:
    given = {name: getattr(args, name) for name in RULE_NAMES if name in args}
    args.rules_given = bool(given) or args.kids is not None
    args.rules = rules = with_rules(usual_rules(bool(args.kids)), given, bool(args.kids))
    players = args.players if isinstance(args.players, tuple) else ()  # `simulate` names levels
    check_hand_size(rules, players)
    if players and rules.head_start and not any(rules.head_starts(players)):
        raise SetupError("engine.rules.head_start", name=rules.head_start)


def _settle_cards(args: argparse.Namespace) -> None:
    """`args.cards` becomes a Deck, or None for the one that the rules pick."""
    args.cards_given, args.card_notices = args.cards is not None, []
    if not args.cards_given:
        return
    decks = Decks(args.card_notices.append)
    reading = read_asking(decks, args.cards, args.language)
    args.card_notices += tell_left_out(reading.left_out, args.language)
    if args.command in ("play", "serve"):
        decks.keep(reading)
    deck = reading.kept.deck
    args.cards = None if deck.numbered else deck
    if "rules" in args:
        args.rules = with_cards(Plan(rules=args.rules), deck).rules
        check_hand_size(args.rules, args.players or ())
