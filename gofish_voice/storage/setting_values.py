"""How a setting or a rule is read from text and written back, going by its declared type.

A reader raises SetupError with what to write instead.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import asdict, fields
from functools import cache, partial
from typing import Any, get_args

from ..engine import Player, Rules, SetupError, parse_players
from ..engine.rules import RANGES
from ..language import language_codes, load_language
from ..plan import usual_rules
from ..settings import LIMITS, UNITS, Settings

AUTO = "auto"
QUOTED = r"""(?:"[^"]*"|\u201c[^\u201d]*\u201d|(?<!\w)['\u2018].*?['\u2019](?!\w))"""
_YES, _NO = ("yes", "y", "on", "true", "1"), ("no", "n", "off", "false", "0")
_PAIRS = ("keys", "nicknames", "name_sounds")

Reader = Callable[[str], Any]


def _switch(text: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise SetupError("storage.use.switch")
    return text.lower() in _YES


def _one_of(choices: tuple[str, ...], text: str) -> str:
    choice = re.sub(r"[\s_]+", "-", text.lower())
    if choice not in choices:
        raise SetupError("storage.use.choice", others=", ".join(choices[:-1]), last=choices[-1])
    return choice


def _number(name: str, kind: type, text: str) -> Any:
    low, high = LIMITS.get(name) or (RANGES[name][0], RANGES[name][-1])
    units = UNITS.get(name, "cards?|points?|books?")
    typed = re.fullmatch(rf"\+?(\d{{0,8}}[.,]?\d{{1,8}})\s*(?:{units})?", text.lower())
    # Three digits after the mark may be thousands, as in "1,000".
    if typed and not (kind is int and re.search(r"[.,]\d{3}", text)):
        number = float(typed[1].replace(",", "."))
        if low <= number <= high and kind(number) == number:
            return kind(number)
    fix = "storage.use.number" if kind is int else "storage.use.seconds"
    raise SetupError(fix, low=low, high=high)


def _text(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in text):
        raise SetupError("storage.use.one_line")
    return text


def _pairs(text: str) -> tuple[tuple[str, str], ...]:
    parts = re.split(r"[,;](?=[^,;:=]{1,40}[:=])", re.sub(r"(?<![:= ]),$", "", _text(text)))
    pairs = [re.fullmatch(r"([^,;:=]{1,40}?) *[:=] *(.{1,40})", part.strip()) for part in parts]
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


def _language(text: str) -> str:
    """A system's name for one, such as es_MX, will do."""
    code, codes = re.split("[-_.]", text.lower())[0], language_codes()
    if code not in codes:
        raise SetupError("storage.use.language", codes=", ".join(codes))
    return code


def _or_auto(read: Reader, auto: object = None) -> Reader:
    return lambda text: auto if text.lower() in (AUTO, "none", "") else read(text)


def _reader(name: str, kind: Any) -> Reader:
    choices = get_args(kind)
    if type(None) in choices:
        return _or_auto(_reader(name, choices[0]))
    if kind in (int, float):
        return partial(_number, name, kind)
    return _switch if kind is bool else _text if kind is str else partial(_one_of, choices)


_TYPES = {each.name: each.type for each in (*fields(Settings), *fields(Rules))}
del _TYPES["rules"]  # Each rule has a line of its own.
SWITCHES = {name for name, kind in _TYPES.items() if bool in (kind, *get_args(kind))}
READERS: dict[str, Reader] = {name: _reader(name, kind) for name, kind in _TYPES.items()} | {
    "players": _players,
    "language": _or_auto(_language),
    "voice": _or_auto(lambda text: _text(text).lower()),
    **dict.fromkeys(_PAIRS, _or_auto(_pairs, ())),
    "head_start": _or_auto(_name),
}


def as_text(settings: Settings) -> dict[str, str]:
    """A rule is "auto" where it is the usual one, so that editing `kids` alone changes the game."""
    usual = asdict(usual_rules(settings.kids))
    values = {field.name: getattr(settings, field.name) for field in fields(Settings)}
    for name, value in asdict(settings.rules).items():
        values[name] = AUTO if value == usual[name] else "none" if value is None else value
    values |= {name: ", ".join(map(":".join, values[name])) for name in _PAIRS}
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
