"""Each setting's name, and how its value is read from text and written back."""

import re
from collections.abc import Callable
from dataclasses import asdict, fields
from typing import Any, get_args

from ..engine import Rules, format_players, parse_players
from ..engine.rules import MAX_HAND_SIZE, MAX_HEAD_START, MAX_MATCH_TO, MAX_RANKS, MIN_RANKS
from ..settings import (
    PATIENCES,
    RATES,
    SCAN_SECONDS,
    SOUND_LEVELS,
    VOLUMES,
    Detail,
    Hands,
    Settings,
    Theme,
    Turns,
)

AUTO = "auto"
RULE_NAMES = tuple(field.name for field in fields(Rules))
_SWITCH = dict.fromkeys(("yes", "on", "true", "1"), True) | dict.fromkeys(
    ("no", "off", "false", "0"), False
)

Reader = Callable[[str], Any]


def _switch(text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise ValueError("use yes or no")
    return _SWITCH[text.lower()]


def _one_of(*choices: str) -> Reader:
    def read(text: str) -> str:
        choice = text.lower().replace("_", "-").replace(" ", "-")
        if choice not in choices:
            raise ValueError(f"use {', '.join(choices[:-1])} or {choices[-1]}")
        return choice

    return read


def _number(allowed: range) -> Reader:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 9 and int(text) in allowed):
            raise ValueError(f"use a whole number from {allowed[0]} to {allowed[-1]}")
        return int(text)

    return read


def _seconds(text: str) -> float:
    low, high = SCAN_SECONDS
    number = re.fullmatch(r"(\d*[.,]?\d+) *(s|secs?|seconds?)?", text.lower())
    if not number or not low <= (seconds := float(number[1].replace(",", "."))) <= high:
        raise ValueError(f"use seconds from {low:g} to {high:g}")
    return seconds


def _keys(text: str) -> tuple[tuple[str, str], ...]:
    pair = r"([\w-]+) *[:=] *(\S[^\s,]*)[\s,]*"
    if re.sub(pair, "", text):
        raise ValueError("write each as action:key, such as hand:j, repeat:space")
    return tuple({action.lower(): key for action, key in re.findall(pair, text)}.items())


def _name(text: str) -> str:
    first, *others = parse_players(text)
    if others or first.level or len(first.members) > 1:
        raise ValueError("name one player")
    return first.name


def _or_auto(read: Reader) -> Reader:
    return lambda text: None if text.lower() in (AUTO, "none", "") else read(text)


READERS: dict[str, Reader] = {
    "players": lambda text: parse_players(text) if text else (),
    "kids": _switch,
    "hands": _or_auto(_one_of(*get_args(Hands))),
    "answer": _or_auto(_switch),
    "detail": _one_of(*get_args(Detail)),
    "turns": _one_of(*get_args(Turns)),
    "voice": _or_auto(str.lower),
    "rate": _number(RATES),
    "volume": _number(VOLUMES),
    "sounds": _switch,
    "microphone": _or_auto(str),
    "speaker": _or_auto(str),
    "patience": _number(PATIENCES),
    "check_asks": _switch,
    "by_name": _switch,
    "push_to_talk": _or_auto(_switch),
    "private_device": _or_auto(str),
    "screen_reader": _or_auto(_switch),
    "reader_speech": _switch,
    "braille": _switch,
    "theme": _one_of(*get_args(Theme)),
    "scan": _switch,
    "scan_seconds": _seconds,
    "scan_sound": _or_auto(_number(SOUND_LEVELS)),
    "keys": _keys,
    "end": _one_of("last-book", "early"),
    "exact": _switch,
    "turn_to": _one_of("left", "asked"),
    "pairs": _switch,
    "authors": _switch,
    "hand_size": _or_auto(_number(range(1, MAX_HAND_SIZE + 1))),
    "ranks": _number(range(MIN_RANKS, MAX_RANKS + 1)),
    "animals": _switch,
    "show_catch": _switch,
    "match_to": _or_auto(_number(range(1, MAX_MATCH_TO + 1))),
    "tie_break": _switch,
    "go_again": _or_auto(_switch),
    "head_start": _or_auto(_name),
    "head_start_points": _number(range(1, MAX_HEAD_START + 1)),
}


def as_text(settings: Settings) -> dict[str, str]:
    values = {field.name: getattr(settings, field.name) for field in fields(Settings)}
    values |= asdict(settings.rules) | {"players": format_players(settings.players)}
    values["keys"] = ", ".join(map(":".join, settings.keys))
    return {name: _written(values[name]) for name in READERS}


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return AUTO if value is None else str(value)
