"""Changes to how the game sounds and looks, made by a word in mid-game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from ...settings import RATES, VOLUMES, Detail
from ..floor import Floor, yes_or_no

_RANGES = {"rate": RATES, "volume": VOLUMES}
_RATE_STEP = 1.2
_VOLUME_STEP = 20


def change_settings(floor: Floor, changes: Mapping[str, Any]) -> None:
    for name, value in changes.items():
        allowed = _RANGES.get(name)
        if allowed and value not in allowed:
            floor.say(f"setting.{name}_range", low=allowed[0], high=allowed[-1])
            continue
        floor.settings = replace(floor.settings, **{name: value})
        worded_by_value = not allowed and name != "voice"
        floor.say(
            f"setting.{name}_{str(value).lower()}" if worded_by_value else f"setting.{name}",
            value=value,
        )


def step_rate(floor: Floor, step: int) -> None:
    _step(floor, "rate", round(floor.settings.rate * _RATE_STEP**step / 10) * 10)


def step_volume(floor: Floor, step: int) -> None:
    _step(floor, "volume", floor.settings.volume + _VOLUME_STEP * step)


def _step(floor: Floor, name: str, wanted: int) -> None:
    value = min(max(wanted, _RANGES[name][0]), _RANGES[name][-1])
    if value == getattr(floor.settings, name):
        floor.say("setting.limit")
    else:
        change_settings(floor, {name: value})


def step_detail(floor: Floor, step: int) -> None:
    levels = get_args(Detail)
    place = levels.index(floor.settings.detail) + step
    if 0 <= place < len(levels):
        change_settings(floor, {"detail": levels[place]})
    else:
        floor.say("setting.limit")


def next_voice(floor: Floor) -> None:
    voices, current = floor.voices, floor.settings.voice
    if len(voices) < 2:
        floor.say("setting.one_voice")
        return
    place = voices.index(current) if current in voices else 0
    change_settings(floor, {"voice": voices[(place + 1) % len(voices)]})


def report_settings(floor: Floor) -> None:
    settings = floor.settings
    floor.say("setting.summary", rate=settings.rate, volume=settings.volume, detail=settings.detail)


def ask_about_headphones(floor: Floor, seat: int | None) -> None:
    """Always checked, and never saved: a mistake here would read a hand to the room."""
    question = yes_or_no(
        floor.line("setting.headphones"),
        lambda: use_headphones(floor, True),
        lambda: use_headphones(floor, False),
    )
    floor.ask_aside(seat, question)


def use_headphones(floor: Floor, agreed: bool) -> None:
    floor.headphones = agreed
    floor.say("setting.headphones_on" if agreed else "setting.headphones_off")
