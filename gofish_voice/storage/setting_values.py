"""Each setting's name, and how its value is read from text and written back.

A reader raises SetupError with what to write instead.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import asdict, fields
from functools import cache
from typing import Any, get_args

from ..engine import Player, SetupError, parse_players
from ..engine.rules import RANGES
from ..language import load_language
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
    usual_rules,
)

AUTO = "auto"
QUOTED = r"""(?:"[^"]*"|\u201c[^\u201d]*\u201d|(?<!\w)['\u2018].*?['\u2019](?!\w))"""
_SWITCH = dict.fromkeys(("yes", "y", "on", "true", "1"), True) | dict.fromkeys(
    ("no", "n", "off", "false", "0"), False
)

Reader = Callable[[str], Any]


def read_switch(text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise SetupError("storage.use.switch")
    return _SWITCH[text.lower()]


def _one_of(*choices: str) -> Reader:
    def read(text: str) -> str:
        choice = re.sub(r"[\s_]+", "-", text.lower())
        if choice not in choices:
            raise SetupError("storage.use.choice", others=", ".join(choices[:-1]), last=choices[-1])
        return choice

    return read


def _number(allowed: range, unit: str = "") -> Reader:
    def read(text: str) -> int:
        number = re.fullmatch(rf"\+?(\d{{1,8}})(?:[.,]00?)?\s*(?:{unit})?", text.lower())
        if not number or int(number[1]) not in allowed:
            raise SetupError("storage.use.number", low=allowed[0], high=allowed[-1])
        return int(number[1])

    return read


def _seconds(text: str) -> float:
    low, high = SCAN_SECONDS
    number = re.fullmatch(r"(\d{0,8}[.,]?\d{1,8})\s*(?:s|secs?|seconds?)?", text.lower())
    if not number or not low <= (seconds := float(number[1].replace(",", "."))) <= high:
        raise SetupError("storage.use.seconds", low=low, high=high)
    return seconds


def _text(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Zl", "Zp") for letter in text):
        raise SetupError("storage.use.one_line")
    return text


def _keys(text: str) -> tuple[tuple[str, str], ...]:
    parts = re.split(r"[,;](?=[\w -]{1,40}[:=])", re.sub(r"(?<![:= ]),$", "", _text(text)))
    pairs = [re.fullmatch(r"([\w -]{1,40}?) *[:=] *(.{1,40})", part.strip()) for part in parts]
    if not all(pairs):
        raise SetupError("storage.use.keys")
    return tuple({pair[1].lower(): pair[2] for pair in pairs if pair}.items())


@cache
def _between_names() -> str:
    """In any language, since the file does not change with it."""
    lists = (
        load_language(code).entry("storage.settings.between_names") for code in language_codes()
    )
    words = "|".join(re.escape(word) for words in lists for word in words)
    return rf"(?i:(?:,\s*|\s)(?:{words})\s|;)"


def _players(text: str) -> tuple[Player, ...]:
    """As after --players, or as in a sentence. Quotes keep "Mum and Dad" one name."""
    marks = (
        rf"(?:^|(?<=[\s,;+]))({QUOTED})(?=\s*(?:[,;:+]|$|{_between_names()}))|{_between_names()}"
    )
    listed = re.sub(marks, lambda mark: mark[1][1:-1] if mark[1] else ",", text)
    listed = re.sub(r"\s", " ", listed).strip(", ")
    return parse_players(listed) if listed.lower() not in ("", AUTO) else ()


def _name(text: str) -> str:
    first, *others = parse_players(text)
    if others or first.level or len(first.members) > 1:
        raise SetupError("storage.use.one_name")
    return first.name


def language_codes() -> list[str]:
    return sorted(folder.name for folder in load_language().folder.parent.iterdir())


def _language(text: str) -> str:
    """A system's name for one, such as es_MX, will do."""
    code, codes = re.split("[-_.]", text.lower())[0], language_codes()
    if code not in codes:
        raise SetupError("storage.use.language", codes=", ".join(codes))
    return code


def _or_auto(read: Reader) -> Reader:
    return lambda text: None if text.lower() in (AUTO, "none", "") else read(text)


READERS: dict[str, Reader] = {
    "players": _players,
    "kids": read_switch,
    "hands": _or_auto(_one_of(*get_args(Hands))),
    "cards": _or_auto(_text),
    "language": _or_auto(_language),
    "practice": read_switch,
    "answer": _or_auto(read_switch),
    "detail": _one_of(*get_args(Detail)),
    "turns": _one_of(*get_args(Turns)),
    "voice": _or_auto(lambda text: _text(text).lower()),
    "rate": _number(RATES, "wpm|words a minute"),
    "volume": _number(VOLUMES, "%|percent"),
    "sounds": read_switch,
    "microphone": _or_auto(_text),
    "speaker": _or_auto(_text),
    "patience": _number(PATIENCES, "%|percent"),
    "check_asks": read_switch,
    "by_name": read_switch,
    "push_to_talk": _or_auto(read_switch),
    "private_device": _or_auto(_text),
    "screen_reader": _or_auto(read_switch),
    "reader_speech": read_switch,
    "braille": read_switch,
    "theme": _one_of(*get_args(Theme)),
    "scan": read_switch,
    "scan_seconds": _seconds,
    "scan_sound": _or_auto(_number(SOUND_LEVELS, "%|percent")),
    "keys": lambda text: _or_auto(_keys)(text) or (),
    "end": _one_of("last-book", "early"),
    "exact": read_switch,
    "turn_to": _one_of("left", "asked"),
    "pairs": read_switch,
    "authors": read_switch,
    "hand_size": _or_auto(_number(RANGES["hand_size"], "cards?")),
    "ranks": _number(RANGES["ranks"]),
    "animals": read_switch,
    "show_catch": read_switch,
    "match_to": _or_auto(_number(RANGES["match_to"], "points?|books?")),
    "tie_break": read_switch,
    "go_again": _or_auto(read_switch),
    "head_start": _or_auto(_name),
    "head_start_points": _number(RANGES["head_start_points"], "points?"),
}


def as_text(settings: Settings) -> dict[str, str]:
    """A rule is "auto" where it is the usual one, so that editing `kids` alone changes the game."""
    usual = asdict(usual_rules(settings.kids))
    values = {field.name: getattr(settings, field.name) for field in fields(Settings)}
    for name, value in asdict(settings.rules).items():
        values[name] = AUTO if value == usual[name] else "none" if value is None else value
    values["keys"] = ", ".join(map(":".join, settings.keys))
    written = {name: _written(values[name]) for name in READERS if name != "players"}
    return {"players": ",".join(map(_written_player, settings.players)), **written}


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = AUTO if value is None else str(value)
    return _quoted(text) if re.search(rf"(^|\s)[#;]|^{QUOTED}$", text) else text


def _written_player(player: Player) -> str:
    is_plain = not re.search(rf"#|{QUOTED}|{_between_names()}", f",{player.name}")
    name = player.name if is_plain else _quoted(player.name)
    return f"{name}:{player.level}" if player.level else name


def _quoted(text: str) -> str:
    return f"\u201c{text}\u201d" if '"' in text else f'"{text}"'
