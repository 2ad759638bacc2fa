"""Changes to how the game sounds and looks, made by a word in mid-game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from ...settings import RATES, VOLUMES, Detail
from ..step import Step
from ..waiting import HeadphonesCheck

_RANGES = {"rate": RATES, "volume": VOLUMES}
_RATE_STEP = 1.2
_VOLUME_STEP = 20


def change(step: Step, changes: Mapping[str, Any]) -> None:
    for name, value in changes.items():
        allowed = _RANGES.get(name)
        if allowed and value not in allowed:
            step.say(f"setting.{name}_range", low=allowed[0], high=allowed[-1])
            continue
        step.state = replace(step.state, settings=replace(step.state.settings, **{name: value}))
        worded_by_value = not allowed and name != "voice"
        key = f"setting.{name}_{str(value).lower()}" if worded_by_value else f"setting.{name}"
        step.say(key, value=value)


def shift_rate(step: Step, by: int) -> None:
    _shift(step, "rate", round(step.state.settings.rate * _RATE_STEP**by / 10) * 10)


def shift_volume(step: Step, by: int) -> None:
    _shift(step, "volume", step.state.settings.volume + _VOLUME_STEP * by)


def _shift(step: Step, name: str, wanted: int) -> None:
    value = min(max(wanted, _RANGES[name][0]), _RANGES[name][-1])
    if value == getattr(step.state.settings, name):
        step.say("setting.limit")
    else:
        change(step, {name: value})


def shift_detail(step: Step, by: int) -> None:
    levels = get_args(Detail)
    place = levels.index(step.state.settings.detail) + by
    if 0 <= place < len(levels):
        change(step, {"detail": levels[place]})
    else:
        step.say("setting.limit")


def next_voice(step: Step) -> None:
    voices, current = step.state.voices, step.state.settings.voice
    if len(voices) < 2:
        step.say("setting.one_voice")
        return
    place = voices.index(current) if current in voices else 0
    change(step, {"voice": voices[(place + 1) % len(voices)]})


def report(step: Step) -> None:
    settings = step.state.settings
    detail = step.narrator.phrase(f"details.{settings.detail}")
    step.say("setting.summary", rate=settings.rate, volume=settings.volume, detail=detail)


def ask_about_headphones(step: Step) -> None:
    """Always checked, and never saved: a mistake here would read a hand to the room."""
    step.ask_aside(HeadphonesCheck(step.narrator.line("setting.headphones")))


def use_headphones(step: Step, agreed: bool) -> None:
    step.state = replace(step.state, headphones=agreed)
    step.say("setting.headphones_on" if agreed else "setting.headphones_off")
