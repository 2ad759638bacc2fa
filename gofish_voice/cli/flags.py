"""Which flags each command takes, and how each is read. Their help is in the language's files."""

import argparse
import os
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..engine import SetupError, parse_cards, parse_players
from ..plan import RULE_NAMES
from ..settings import Settings
from ..storage import READERS, SWITCHES

Flags = dict[str, dict[str, Any]]  # add_argument's keywords by name, and `read` for its value

_NOT_PLAIN = ("players", "rules", "kids", "hands", "cards", "language")
SETTING_NAMES = tuple(field.name for field in fields(Settings) if field.name not in _NOT_PLAIN)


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


_YES_OR_NO: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
#: Any other flag is on or off. A name that starts with a command's is that command's own form.
_FLAGS: Flags = {
    "kids": _YES_OR_NO,
    "keep_learning": _YES_OR_NO,
    "players": {"read": parse_players},
    "hear_players": {"read": parse_players, "default": "Player,Sam:medium"},
    "simulate_players": {"read": str, "required": True},
    "seed": {"read": _whole},
    "deck": {"read": parse_cards, "default": ()},
    "cards_deck": {"nargs": "?", "metavar": "DECK"},
    "cards": {"metavar": "DECK"},
    "hands": {"read": READERS["hands"]},
    "language": {"read": READERS["language"], "metavar": "CODE", "default": argparse.SUPPRESS},
    "recognizer": {"choices": ("parakeet", "whisper", "vosk")},
    "model": {"read": _folder, "metavar": "DIR"},
    "log": {"metavar": "FILE"},
    "port": {"read": _port},
    "write": {"metavar": "FILE"},
    "files": {"nargs": "*", "metavar": "FILE"},
    "holding": {"read": str, "metavar": "RANKS"},
    "player": {"read": str, "metavar": "NAME", "required": True},
    "word": {"read": str},
    "games": {"read": _whole, "default": 1000},
    "action": {"nargs": "?", "choices": ("list", "get", "remove")},
    "models_name": {"nargs": "?", "read": str},
    "shortcut_name": {"read": str},
    "code": {"nargs": "?", "read": str, "metavar": "CODE"},
}
# Settings and rules are absent unless given, since "auto" reads as None.
for _name in (*SETTING_NAMES, *RULE_NAMES):
    _form = _YES_OR_NO if _name in SWITCHES else {"read": READERS[_name]}
    _FLAGS[_name] = {**_form, "default": argparse.SUPPRESS}

_RULES = ("kids", *RULE_NAMES)
_SPEECH = ("recognizer", "model", "log")
_LISTENING = ("microphone", *_SPEECH)
_GAME = ("players", "seed", "deck", "cards", "resume", "hands")
_PLAY = (*_GAME, "text", "no_listen", "no_speak", *_SPEECH, *SETTING_NAMES, *_RULES)
COMMANDS = {
    "play": _PLAY,
    "serve": ("port", "lan", "no_https", *_PLAY),
    "games": ("json",),
    "cards": ("deck", "remove", "write", "counts", "json"),
    "hear": ("files", "typed", "json", "players", "cards", "holding", *_LISTENING, *_RULES),
    "learn": ("files", "player", "word", "cards", "forget", "keep_learning", *_LISTENING),
    "simulate": ("players", "games", "seed", "json", *_RULES),
    "models": ("action", "name"),
    "doctor": (*_LISTENING, "speaker", "voice"),
    "languages": ("code",),
    "shortcut": ("name", "remove"),
}


def flags_of(command: str) -> Flags:
    return {
        name: _FLAGS.get(f"{command}_{name}") or _FLAGS.get(name, {"action": "store_true"})
        for name in (*COMMANDS[command], "language")
    }
