"""Changes to how the game sounds, looks and listens. A seat's own are for that seat alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from ...language import language_codes
from ...settings import LIMITS, OWN_SETTINGS, Detail
from ..intents import SettingChange
from ..step import Step
from ..waiting import Consent

_RATE_STEP = 1.2
_VOLUME_STEP = 20
_PATIENCE_STEP = 50


def change(step: Step, changes: Mapping[str, Any]) -> None:
    settings = step.state.settings
    deafens = replace(settings, **changes).needs_talk_key and not settings.needs_talk_key
    if deafens and step.spoken and not step.agreed:
        # A player with no hands free could not turn listening on again.
        prompt = step.narrator.line("setting.stops_listening")
        step.ask_aside(Consent(prompt, SettingChange(tuple(changes.items()))))
        return
    for name, value in changes.items():
        _change(step, name, value)
    if "language" in changes:
        step.drop_aside()
        if step.device is None:  # A seat's own device shows the prompt anyway.
            step.prompt()


def _change(step: Step, name: str, value: Any) -> None:
    state, limits = step.state, LIMITS.get(name)
    seat = step.device if name in OWN_SETTINGS and (name, value) != ("turns", "step") else None
    if limits and not limits[0] <= value <= limits[1]:
        step.say(f"setting.{name}_range", step.device, low=f"{limits[0]:g}", high=f"{limits[1]:g}")
        return
    if name == "language" and value not in language_codes():
        step.say("setting.no_language", step.device)
        return
    if seat is None:
        step.state = replace(state, settings=replace(state.settings, **{name: value}))
    else:
        owner = state.seating.owner(seat)
        own = {**state.own_settings.get(owner, {}), name: value}
        step.state = replace(state, own_settings={**state.own_settings, owner: own})
    by_value = f"{name}_{str(value).lower()}"
    key = by_value if by_value in state.language.entry("wording.setting") else name
    step.say(f"setting.{key}", seat, value=value)


def shift_rate(step: Step, by: int) -> None:
    _shift(step, "rate", round(step.settings.rate * _RATE_STEP**by / 10) * 10)


def shift_volume(step: Step, by: int) -> None:
    _shift(step, "volume", step.settings.volume + _VOLUME_STEP * by)


def shift_patience(step: Step, by: int) -> None:
    _shift(step, "patience", step.settings.patience + _PATIENCE_STEP * by)


def _shift(step: Step, name: str, wanted: int) -> None:
    low, high = LIMITS[name]
    value = min(max(wanted, low), high)
    if value == getattr(step.settings, name):
        step.say("setting.limit", step.device)
    else:
        _change(step, name, value)


def shift_detail(step: Step, by: int) -> None:
    levels = get_args(Detail)
    place = levels.index(step.settings.detail) + by
    if 0 <= place < len(levels):
        _change(step, "detail", levels[place])
    else:
        step.say("setting.limit", step.device)


def next_voice(step: Step) -> None:
    _take_next(step, "voice", step.state.equipment.voices)


def next_microphone(step: Step) -> None:
    # Round the list in one order, since the one in use is always offered first.
    names = step.state.equipment.microphones
    at = sorted(names).index(names[0]) if names else 0
    _take_next(step, "microphone", (sorted(names) * 2)[at : at + len(names)])


def _take_next(step: Step, setting: str, names: Sequence[str]) -> None:
    current = getattr(step.settings, setting)
    if len(names) < 2:
        step.say(f"setting.one_{setting}", step.device)
    else:
        place = names.index(current) if current in names else 0
        _change(step, setting, names[(place + 1) % len(names)])


def report(step: Step) -> None:
    settings = step.settings
    detail = step.narrator.phrase(f"details.{settings.detail}")
    step.say(
        "setting.summary", step.device, rate=settings.rate, volume=settings.volume, detail=detail
    )
