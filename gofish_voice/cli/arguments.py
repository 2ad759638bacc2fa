"""The command line's flags. A wrong one is a SetupError: one sentence, and no usage text."""

import argparse
import difflib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from ..dialogue import KIDS_RULES, check_plan, with_rules
from ..engine import STANDARD, SetupError, parse_cards, parse_players
from ..language import load_language
from ..settings import Plan
from ..storage import READERS, RULE_NAMES

SETTING_FLAGS = {
    "detail": "how much is said: brief, normal or teaching",
    "turns": "computers' turns: all, step or summary",
    "voice": "a voice, by its name in gofish doctor",
    "rate": "words a minute, 80 to 500",
    "volume": "10 to 100",
    "theme": "plain, or high-contrast light or dark",
    "private_device": "the audio output that secret cards are spoken on",
}
SETTING_SWITCHES = {
    "screen_reader": "append-only text, with the game's own voice off",
    "reader_speech": "speak and braille through your screen reader",
    "braille": "keep lines within 40 cells",
    "push_to_talk": "listen only after the talk key",
    "sounds": "sound effects",
    "answer": "give your own answer when a computer asks you",
}
_RULE_FLAGS = {
    "end": "last-book, or early: stop when a hand or the pond is empty",
    "turn_to": "after a failed fish: left, or asked",
    "hand_size": "cards dealt to each seat",
    "ranks": "a short deck of 4 to 13 ranks",
    "match_to": "play rounds until someone has this many books",
    "head_start": "a player who begins with points",
    "head_start_points": "how many, 1 to 10",
}
_RULE_SWITCHES = {
    "exact": "ask for one card, such as the nine of hearts",
    "pairs": "two of a rank is a book",
    "authors": "deal the whole deck",
    "animals": "animals for ranks, and colours for suits",
    "show_catch": "show a card that is caught in the pond",
    "tie_break": "follow a tied round with another",
    "go_again": "ask again after a hit or a catch",
}
_COMMANDS = {
    "play": "play a game (the default)",
    "serve": "play in a browser",
    "hear": "show what the game makes of speech or text",
    "simulate": "let computer levels play each other",
    "models": "list, get or remove speech models",
    "doctor": "check the speaker, voice, microphone and models",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        cause = " ".join(message.replace("argument ", "", 1).split()).rstrip(".")
        raise SetupError(f"{cause}." if ";" in cause else f"{cause}; see {self.prog} --help.")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    command = "play"
    if argv and not argv[0].startswith("-"):
        command, argv = argv[0], argv[1:]
    if command not in _COMMANDS:
        raise SetupError(f"{command[:40]!r} is not a command; use one of {', '.join(_COMMANDS)}.")
    parser = _parser(command)
    args, unknown = parser.parse_known_intermixed_args(argv)
    if unknown:
        flags = [flag for action in parser._actions for flag in action.option_strings]
        near = difflib.get_close_matches(unknown[0], flags, 1)
        parser.error(f"{unknown[0][:40]!r} is not a flag" + (f"; try {near[0]}" if near else ""))
    args.command = command
    if command not in ("models", "doctor"):
        _settle_rules(args)
    if command == "hear":
        check_plan(Plan(args.players, args.rules), load_language())
    return args


def _settle_rules(args: argparse.Namespace) -> None:
    given = {name: getattr(args, name) for name in RULE_NAMES if getattr(args, name) is not None}
    args.rules_given = bool(given) or args.kids is not None
    args.rules = with_rules(KIDS_RULES if args.kids else STANDARD, given, bool(args.kids))


def _parser(command: str) -> _Parser:
    others = "\n".join(f"  gofish {name:9} {text}" for name, text in _COMMANDS.items())
    parser = _Parser(
        prog="gofish" if command == "play" else f"gofish {command}",
        usage="%(prog)s [options]",
        description=f"Go Fish, out loud: {_COMMANDS[command]}.",
        epilog=f"commands:\n{others}" if command == "play" else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--version", action=_Version, nargs=0, help="show the version")
    if command in ("play", "serve"):
        _add_play_flags(parser)
    if command == "serve":
        add("--port", type=_checked(_port), help="the port to listen on")
        add("--lan", action="store_true", help="let phones on your network join")
    if command == "hear":
        add("files", nargs="*", metavar="FILE", help="WAV, FLAC or AIFF; none for the microphone")
        add("--typed", action="store_true", help="judge lines of standard input")
        add(
            "--players", type=_checked(parse_players), default="Player,Sam:medium", help="the seats"
        )
    if command == "simulate":
        add("--players", required=True, help="levels, such as easy,expert")
        add("--games", type=_checked(_whole), default=1000, help="how many games")
        add("--seed", type=_checked(_whole), help="the same seed gives the same games")
    if command in ("hear", "simulate"):
        add("--json", action="store_true", help="print JSON")
    if command in ("play", "serve", "hear", "doctor"):
        add("--recognizer", choices=("whisper", "vosk"), help="which speech recognizer")
        add("--model", type=_checked(_folder), metavar="DIR", help="a model folder of your own")
    if command == "models":
        add("action", nargs="?", choices=("list", "get", "remove"))
        add("name", nargs="?", help="whisper, vosk or a voice")
    elif command != "doctor":
        add("--kids", action=argparse.BooleanOptionalAction, help="the young children's game")
        _add_group(parser, "rules", _RULE_FLAGS, _RULE_SWITCHES)
    return parser


def _add_play_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add("--players", type=_checked(parse_players), help='seats in order: "Ada,Sam:hard,Ben+Mia"')
    add("--seed", type=_checked(_whole), help="the same seed and input give the same game")
    add("--deck", type=_checked(parse_cards), default=(), help='the top of the deck: "9H 10C KD"')
    add("--resume", action="store_true", help="continue the last unfinished game")
    add("--hands", type=_checked(READERS["hands"]), help="with several people: open or private")
    add("--text", action="store_true", help="typed and printed only: no sound or download")
    add("--no-listen", action="store_true", help="no microphone")
    add("--no-speak", action="store_true", help="no voice")
    _add_group(parser, "settings, which are remembered", SETTING_FLAGS, SETTING_SWITCHES)


def _add_group(
    parser: _Parser, title: str, flags: dict[str, str], switches: dict[str, str]
) -> None:
    group = parser.add_argument_group(title)
    for name, text in flags.items():
        # "auto" reads as None, which must still differ from a flag that was not given.
        default = None if name in RULE_NAMES else argparse.SUPPRESS
        group.add_argument(_flag(name), type=_checked(READERS[name]), default=default, help=text)
    for name, text in switches.items():
        default = None if name in RULE_NAMES else argparse.SUPPRESS
        group.add_argument(
            _flag(name), action=argparse.BooleanOptionalAction, default=default, help=text
        )


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _checked(read: Callable[[str], Any]) -> Callable[[str], Any]:
    def checked(text: str) -> Any:
        try:
            return read(text)
        except SetupError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"{text[:40]!r} will not do; {error}") from None

    return checked


def _whole(text: str) -> int:
    if not text.removeprefix("-").isdecimal() or len(text) > 30:
        raise ValueError("use a whole number")
    return int(text)


def _port(text: str) -> int:
    if not 0 <= _whole(text) <= 65535:
        raise ValueError("use a port from 1024 to 65535")
    return int(text)


def _folder(text: str) -> Path:
    if not Path(text).expanduser().is_dir():
        raise ValueError("name a folder that holds a speech model")
    return Path(text).expanduser()


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:
        # Reading the installed version is slow, so it waits until it is asked for.
        from importlib.metadata import version

        print(f"gofish-voice {version('gofish-voice')}")
        parser.exit()
