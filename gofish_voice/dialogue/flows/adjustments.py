"""Changes to how the game sounds, looks and listens. A seat's own are for that seat alone."""

from dataclasses import replace
from typing import Any, get_args

from ...language import language_codes
from ...settings import LIMITS, OWN_SETTINGS, Detail
from ..intents import SettingChange
from ..narration.narrator import phrase
from ..step import Step

_RATE_STEP = 1.2
_STEPS = {"volume": 20, "patience": 50}


def change(step: Step, said: SettingChange) -> None:
    settings, changes = step.state.settings, dict[str, Any](said.changes)
    deafens = replace(settings, **changes).needs_talk_key and not settings.needs_talk_key
    # A player with no hands free could not turn listening on again.
    if deafens and step.spoken and not step.has_consent(said, "setting.stops_listening"):
        return
    for name, value in changes.items():
        set_one(step, name, value)
    if "language" in changes:
        step.drop_aside()
        if step.device is None:  # A seat's own device shows the prompt anyway.
            step.prompt()


def set_one(step: Step, name: str, value: Any) -> None:
    state, limits = step.state, LIMITS.get(name)
    seat = step.device if name in OWN_SETTINGS and (name, value) != ("turns", "step") else None
    if limits and not limits[0] <= value <= limits[1]:
        step.say(f"setting.{name}_range", step.device, low=f"{limits[0]:g}", high=f"{limits[1]:g}")
        return
    if name == "language" and value not in language_codes():
        step.say("setting.no_language", step.device)
        return
    if seat is None:
        step.update(settings=replace(state.settings, **{name: value}))
    else:
        owner = state.seating.owner(seat)
        own = {**state.own_settings.get(owner, {}), name: value}
        step.update(own_settings={**state.own_settings, owner: own})
    by_value = f"{name}_{str(value).lower()}"
    key = by_value if by_value in state.language.entry("wording.setting") else name
    step.say(f"setting.{key}", seat, value=f"{value:g}" if limits else value)


def shift(step: Step, name: str, by: int) -> None:
    """Move a setting one step up or down."""
    now = getattr(step.settings, name)
    if name == "detail":
        levels = get_args(Detail)
        value = levels[min(max(levels.index(now) + by, 0), len(levels) - 1)]
    else:
        wanted = now + _STEPS[name] * by if name in _STEPS else round(now * _RATE_STEP**by, -1)
        low, high = LIMITS[name]
        value = int(min(max(wanted, low), high))
    if value == now:
        step.say("setting.limit", step.device)
    else:
        set_one(step, name, value)


def use_next(step: Step, setting: str) -> None:
    """Go round them by name, since the one in use is always listed first."""
    equipment = step.state.equipment
    names = equipment.voices if setting == "voice" else equipment.microphones
    if len(names) < 2:
        step.say(f"setting.one_{setting}", step.device)
        return
    chosen = getattr(step.settings, setting)  # It may have failed to open.
    now = chosen if chosen in names else names[0]
    set_one(step, setting, min((name for name in names if name > now), default=min(names)))


def report(step: Step) -> None:
    settings = step.settings
    rate, volume, detail = settings.rate, settings.volume, phrase(f"details.{settings.detail}")
    step.reply.say("setting.summary", rate=str(rate), volume=str(volume), detail=detail)
