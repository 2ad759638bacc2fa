"""Reads the command line. A wrong flag is a SetupError: one sentence, and no usage text."""

import argparse
import difflib
import re
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import Any, NoReturn

from ..decks import Decks, tell_left_out
from ..dialogue import check_plan
from ..engine import SetupError
from ..language import Language
from ..plan import RULE_NAMES, Plan, check_hand_size, usual_rules, with_cards, with_rules
from .cards import read_asking
from .choice_of_language import chosen_language
from .flags import COMMANDS, SETTING_NAMES, flags_of

_UNDECODED = re.compile("[\ud800-\udfff]")


class _Parser(argparse.ArgumentParser):
    """argparse has English words of its own, which a language replaces."""

    def __init__(self, language: Language, **options: Any) -> None:
        super().__init__(**options)
        self._language = language

    def format_help(self) -> str:
        return self._translated(super().format_help())

    def error(self, message: str) -> NoReturn:
        cause = " ".join(message.replace("argument ", "", 1).split()).rstrip(".")
        raise SetupError("cli.errors.usage", cause=self._translated(cause), program=self.prog)

    def _translated(self, text: str) -> str:
        for pattern, replacement in self._language.entry("cli.argparse"):
            text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
        return text


def parse(argv: Sequence[str], language: Language | None = None) -> argparse.Namespace:
    """`args.language` is the Language to speak, and `args.settings` has the settings given."""
    language = language or chosen_language(argv)
    command = "play"
    if argv and not argv[0].startswith("-"):
        command, argv = argv[0], argv[1:]
    if command not in COMMANDS:
        raise SetupError("cli.errors.no_command", word=command[:40], commands=", ".join(COMMANDS))
    parser = _parser(command, language)
    args, unknown = parser.parse_known_intermixed_args(argv)
    for name, declared in flags_of(command).items():
        if "read" in declared and isinstance(text := getattr(args, name, None), str):
            setattr(args, name, _read(_flag(name, declared), declared["read"], text))
    args.command, args.flags = command, unknown
    args.settings = {
        name: getattr(args, name) for name in (*SETTING_NAMES, "language") if name in args
    }
    if "switches" in args:
        args.settings.setdefault("scan", True)
    if command == "shortcut" and "language" in args:
        args.flags += ["--language", language.code]
    args.language = language
    if unknown and command != "shortcut":  # which hands them on to the game
        flags = [flag for action in parser._actions for flag in action.option_strings]
        near = "".join(difflib.get_close_matches(unknown[0], flags, 1))
        key = "cli.errors.near_flag" if near else "cli.errors.no_flag"
        raise SetupError(key, word=unknown[0][:40], near=near, program=parser.prog)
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


def _parser(command: str, language: Language) -> _Parser:
    does, headings, helps = (language.entry(f"cli.{k}") for k in ("commands", "headings", "flags"))
    listing = [headings["commands"], *(f"  gofish {name:9} {does[name]}" for name in COMMANDS)]
    parser = _Parser(
        language,
        prog="gofish" if command == "play" else f"gofish {command}",
        usage=language.text("cli.usage"),
        description=language.text("cli.description", does=does[command]),
        epilog="\n".join(listing) if command == "play" else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
        add_help=False,
    )
    parser.add_argument("-h", "--help", action="help", help=helps["help"])
    parser.add_argument("--version", action=_Version, nargs=0, help=helps["version"])
    groups = dict.fromkeys(RULE_NAMES, parser.add_argument_group(headings["rules"]))
    if command in ("play", "serve"):
        groups |= dict.fromkeys(SETTING_NAMES, parser.add_argument_group(headings["settings"]))
    for name, declared in flags_of(command).items():
        options = declared | {"help": helps.get(f"{command}_{name}") or helps[name]}
        options.pop("read", None)
        groups.get(name, parser).add_argument(_flag(name, declared), **options)
    return parser


def _flag(name: str, declared: dict[str, Any]) -> str:
    return name if "nargs" in declared else "--" + name.replace("_", "-")


def _read(flag: str, read: Callable[[str], Any], text: str) -> Any:
    if flag != "--model" and _UNDECODED.search(text):  # A folder's name may be any bytes.
        raise SetupError("cli.errors.not_utf8", flag=flag)
    try:
        return read(text)
    except SetupError as error:
        # The engine's errors are whole sentences, but those of a flag's reader give only the fix.
        key = "cli.errors.refused" if error.key.startswith("engine.") else "cli.errors.bad_value"
        raise SetupError(key, flag=flag, value=text[:40], cause=error, fix=error) from None


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:
        print(f"gofish-voice {version('gofish-voice')}")
        parser.exit()
