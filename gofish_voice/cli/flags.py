"""The parser for the flags in flags.toml. A wrong flag is a SetupError of one sentence."""

import argparse
import difflib
import os
import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import fields
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from ..engine import SetupError, parse_cards, parse_players
from ..language import Language
from ..plan import RULE_NAMES
from ..settings import Settings
from ..storage import READERS, SWITCHES

_NOT_PLAIN = ("players", "rules", "kids", "hands", "cards", "language")
SETTING_NAMES = tuple(field.name for field in fields(Settings) if field.name not in _NOT_PLAIN)

_DECLARED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_GROUPS = {"rules": RULE_NAMES, "settings": SETTING_NAMES}
COMMANDS = {
    command: [name for part in parts for name in _GROUPS.get(part, [part])]
    for command, parts in _DECLARED["commands"].items()
}
_UNDECODED = re.compile("[\ud800-\udfff]")


class Parser(argparse.ArgumentParser):
    """One command's. argparse has English words of its own, which a language replaces."""

    def __init__(self, command: str, language: Language) -> None:
        does, headings = language.entry("cli.commands"), language.entry("cli.headings")
        listing = [headings["commands"], *(f"  gofish {name:9} {does[name]}" for name in COMMANDS)]
        super().__init__(
            prog="gofish" if command == "play" else f"gofish {command}",
            usage=language.text("cli.usage"),
            description=language.text("cli.description", does=does[command]),
            epilog="\n".join(listing) if command == "play" else None,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
            add_help=False,
        )
        self._language = language
        self._readers: dict[str, tuple[str, str]] = {}  # Each flag as typed, and its reader's name.
        self.register("action", "yes-or-no", argparse.BooleanOptionalAction)
        helps = language.entry("cli.flags")
        self.add_argument("-h", "--help", action="help", help=helps["help"])
        self.add_argument("--version", action=_Version, nargs=0, help=helps["version"])
        groups: dict[str, Any] = {}
        for group, names in _GROUPS.items():
            if group in _DECLARED["commands"][command]:
                groups |= dict.fromkeys(names, self.add_argument_group(headings[group]))
        for name in (*COMMANDS[command], "language"):
            form = _form(command, name) | {"help": helps.get(f"{command}_{name}") or helps[name]}
            flag = name if "nargs" in form else "--" + name.replace("_", "-")
            if reader := form.pop("read", None):
                self._readers[name] = flag, reader
            groups.get(name, self).add_argument(flag, **form)

    def read(self, argv: Sequence[str], takes_others: bool) -> argparse.Namespace:
        """With `takes_others`, unknown flags are left in `args.flags`."""
        args, others = self.parse_known_intermixed_args(argv)
        args.flags = others
        # Not left to argparse, which would replace a reader's sentence with its own.
        for name, (flag, reader) in self._readers.items():
            if isinstance(text := getattr(args, name, None), str):
                setattr(args, name, _read(flag, reader, text))
        if others and not takes_others:
            near = "".join(difflib.get_close_matches(others[0], self._option_string_actions, 1))
            key = "cli.errors.near_flag" if near else "cli.errors.no_flag"
            raise SetupError(key, word=others[0][:40], near=near, program=self.prog)
        return args

    def format_help(self) -> str:
        return self._translated(super().format_help())

    def error(self, message: str) -> NoReturn:
        cause = " ".join(message.replace("argument ", "", 1).split()).rstrip(".")
        raise SetupError("cli.errors.usage", cause=self._translated(cause), program=self.prog)

    def _translated(self, text: str) -> str:
        for pattern, replacement in self._language.entry("cli.argparse"):
            text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
        return text


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:
        print(f"gofish-voice {version('gofish-voice')}")
        parser.exit()


def _form(command: str, name: str) -> dict[str, Any]:
    declared: dict[str, dict[str, Any]] = _DECLARED["flags"]
    form = declared.get(f"{command}_{name}") or declared.get(name)
    if name not in (*SETTING_NAMES, *RULE_NAMES, "language"):
        return form or {"action": "store_true"}
    form = form or ({"action": "yes-or-no"} if name in SWITCHES else {"read": name})
    return form | {"default": argparse.SUPPRESS}  # Absent unless given, since "auto" reads as None.


def _read(flag: str, reader: str, text: str) -> Any:
    if reader != "folder" and _UNDECODED.search(text):  # A folder's name may be any bytes.
        raise SetupError("cli.errors.not_utf8", flag=flag)
    try:
        return _READERS[reader](text)
    except SetupError as error:
        # The engine's errors are whole sentences, but those of a flag's reader give only the fix.
        key = "cli.errors.refused" if error.key.startswith("engine.") else "cli.errors.bad_value"
        raise SetupError(key, flag=flag, value=text[:40], cause=error, fix=error) from None


def _whole(text: str) -> int:
    if not text.removeprefix("-").isdecimal() or len(text) > 30:
        raise SetupError("cli.errors.whole_number")
    return int(text)


def _port(text: str) -> int:
    if not 0 <= _whole(text) <= 65535:
        raise SetupError("cli.errors.port")
    return int(text)


def _folder(text: str) -> Path:
    if not os.path.isdir(folder := os.path.expanduser(text)):  # noqa: PTH111, PTH112 (never raise)
        raise SetupError("cli.errors.folder")
    return Path(folder)


_READERS: dict[str, Callable[[str], Any]] = READERS | {
    "text": str,
    "whole": _whole,
    "port": _port,
    "folder": _folder,
    "seats": parse_players,
    "top-cards": parse_cards,
}
