"""Reads what a page sends. Anything but the exact shape of a known message is refused."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from typing import Any, get_args

from ...decks import named_deck
from ...dialogue import AskFor, Attendance, Command, Verb, check_plan
from ...engine import MAX_SEATS, STANDARD, Player, Rank, Rules, SetupError, Suit, parse_players
from ...language import Language, language_codes, load_language
from ...plan import Hands, Plan, with_cards
from .limits import MAX_MESSAGE
from .outbound import Json
from .refusals import RefusedError, refusal

_NONE = type(None)
_SHAPES: dict[str, dict[str, tuple[type, ...]]] = {
    "hello": {
        "token": (str, _NONE),
        "watch": (bool,),
        "feed": (str, _NONE),
        "seen": (int,),
        "device": (str, _NONE),
        "language": (str, _NONE),
    },
    "ping": {"speaking": (bool,)},
    "speak": {"id": (int,), "text": (str,), "character": (int,)},
    "leave": {},
    "language": {"code": (str,)},
    "join": {"code": (str,)},
    "ask": {"moment": (int,), "rank": (int,), "suit": (int, _NONE), "target": (int,)},
    "say": {"moment": (int,), "text": (str,)},
    "command": {"moment": (int,), "verb": (str,)},
    "attend": {"moment": (int,), "verb": (str,), "name": (str,), "way": (str, _NONE)},
    "pick": {"moment": (int,)},
    "deal": {
        "moment": (int,),
        "players": (list,),
        "rules": (dict,),
        "kids": (bool,),
        "hands": (str, _NONE),
        "cards": (str, _NONE),
        "practice": (bool, _NONE),
    },
    "renew": {"name": (str,)},
    "hush": {},
    "talk": {},
}
_OPTIONAL = {"hello": {"device": None, "language": None}, "deal": {"cards": None, "practice": None}}
_COMMANDS = (Verb.HINT, Verb.REPEAT, Verb.HELP, Verb.PAUSE)
_PLAYER = {"name": (str,), "level": (str, _NONE)}
_RULES = {
    field.name: get_args(field.type) if usual is None else (type(usual),)
    for field in fields(Rules)
    for usual in [getattr(STANDARD, field.name)]
}


def read_message(data: str | bytes) -> tuple[str, Json]:
    """The kind of a message, and its other fields."""
    if len(data) > MAX_MESSAGE:
        raise refusal("too_big")
    try:
        message = json.loads(data)
        # JSON can spell half a surrogate pair, which could be neither printed nor saved.
        json.dumps(message, ensure_ascii=False).encode()
        kind = message.pop("type")
        return kind, _shaped(_OPTIONAL.get(kind, {}) | message, _SHAPES[kind])
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise refusal("malformed") from None


def read_ask(message: Json) -> AskFor:
    try:
        rank = Rank(message["rank"])
        suit = None if message["suit"] is None else Suit(message["suit"])
    except ValueError:
        raise refusal("malformed") from None
    return AskFor(rank=rank, suit=suit, target=message["target"])


def read_command(message: Json) -> Command:
    if message["verb"] not in _COMMANDS:
        raise refusal("malformed")
    return Command(Verb(message["verb"]))


def read_language(message: Json) -> Language:
    if message["code"] not in language_codes():
        raise refusal("malformed")
    return load_language(message["code"])


def read_attendance(message: Json, offers: Sequence[Attendance]) -> Attendance:
    """One of `offers`. The offer with no name stands for any newcomer."""
    for name in (message["name"], None):
        for offer in offers:
            if (offer.verb, offer.name, offer.way) == (message["verb"], name, message["way"]):
                return replace(offer, name=message["name"])
    raise refusal("not_offered")


def read_plan(message: Json, language: Language) -> Plan:
    """Checked here as well as by the dialogue, so that the reason goes to the form alone."""
    if message["hands"] not in (None, *get_args(Hands)) or len(message["players"]) > MAX_SEATS:
        raise refusal("malformed")
    try:
        players = tuple(_read_player(_shaped(player, _PLAYER)) for player in message["players"])
        rules = Rules(**_shaped(asdict(STANDARD) | message["rules"], _RULES))
        plan = Plan(players, rules, message["kids"], message["hands"])
        if message["cards"]:
            plan = with_cards(plan, named_deck(message["cards"], language))
        check_plan(plan, language)
    except SetupError as error:
        raise RefusedError(error) from None
    return plan


def _read_player(entry: Json) -> Player:
    # Player refuses commas and colons, and after that the flag's parser only tidies the spaces.
    return parse_players(str(Player(entry["name"], entry["level"])))[0]


def _shaped(value: object, shape: dict[str, Any]) -> Json:
    if not isinstance(value, dict) or value.keys() != shape.keys():
        raise refusal("malformed")
    if any(type(value[name]) not in types for name, types in shape.items()):
        raise refusal("malformed")
    return value
