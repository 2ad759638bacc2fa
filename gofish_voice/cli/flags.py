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


def _as_in_settings(*names: str) -> Flags:
    """Absent unless given, since "auto" reads as None."""
    return {
        name: {"default": argparse.SUPPRESS}
        | (_YES_OR_NO if name in SWITCHES else {"read": READERS[name]})
        for name in names
    }


_ON: dict[str, Any] = {"action": "store_true"}
_YES_OR_NO: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
_FILES: Flags = {"files": {"nargs": "*", "metavar": "FILE"}}
_CARDS: Flags = {"cards": {"metavar": "DECK"}}
_RULES: Flags = {"kids": _YES_OR_NO, **_as_in_settings(*RULE_NAMES)}
_SPEECH: Flags = {
    "recognizer": {"choices": ("parakeet", "whisper", "vosk")},
    "model": {"read": _folder, "metavar": "DIR"},
    "log": {"metavar": "FILE"},
}
_PLAY: Flags = {
    "players": {"read": parse_players},
    "seed": {"read": _whole},
    "deck": {"read": parse_cards, "default": ()},
    **_CARDS,
    "resume": _ON,
    "hands": {"read": READERS["hands"]},
    "text": _ON,
    "no_listen": _ON,
    "no_speak": _ON,
    **_SPEECH,
    **_as_in_settings(*SETTING_NAMES),
    **_RULES,
}

EVERYWHERE: Flags = {
    "language": {"read": READERS["language"], "metavar": "CODE", "default": argparse.SUPPRESS}
}
COMMANDS: dict[str, Flags] = {
    "play": _PLAY,
    "serve": {"port": {"read": _port}, "lan": _ON, "no_https": _ON, **_PLAY},
    "games": {"json": _ON},
    "cards": {
        "deck": {"nargs": "?", "metavar": "DECK"},
        "remove": _ON,
        "write": {"metavar": "FILE"},
        "counts": _ON,
        "json": _ON,
    },
    "hear": {
        **_FILES,
        "typed": _ON,
        "json": _ON,
        "players": {"read": parse_players, "default": "Player,Sam:medium"},
        **_CARDS,
        "holding": {"read": str, "metavar": "RANKS"},
        "microphone": {"read": READERS["microphone"]},
        **_SPEECH,
        **_RULES,
    },
    "learn": {
        **_FILES,
        "player": {"read": str, "metavar": "NAME", "required": True},
        "word": {"read": str},
        **_CARDS,
        "forget": _ON,
        "keep_learning": _YES_OR_NO,
        "microphone": {"read": READERS["microphone"]},
        **_SPEECH,
    },
    "simulate": {
        "players": {"read": str, "required": True},
        "games": {"read": _whole, "default": 1000},
        "seed": {"read": _whole},
        "json": _ON,
        **_RULES,
    },
    "models": {
        "action": {"nargs": "?", "choices": ("list", "get", "remove")},
        "name": {"nargs": "?", "read": str},
    },
    "doctor": {**_SPEECH, **_as_in_settings("microphone", "speaker", "voice")},
    "languages": {"code": {"nargs": "?", "read": str, "metavar": "CODE"}},
    "shortcut": {"name": {"read": str}, "remove": _ON},
}
