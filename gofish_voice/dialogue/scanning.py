"""Play by switch: the choices are offered one by one, and a press takes the one on offer.

With one switch the offers move on by themselves. With two, one steps and the other picks. Each
device has its own place in its own choices. A device is a phone's seat, or None for the machine.

Nothing is on offer until a reply has ended, so a press that stops the voice makes no move.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..engine import SUITS
from .beats import Beat
from .flows import adjustments
from .intents import AskFor, Command, Intent, Lineup, Origin, RuleChange, Verb
from .scene import Choice, Place
from .state import Scan, State
from .step import Step
from .understanding import Expecting
from .waiting import HalfAsk, Names, Turn

_ROUNDS = 3  # Then it falls quiet, until the switch is pressed.
# A press counts only after this long with none, so a tremor or a held key picks once. It is
# longer than a keyboard waits before it repeats a key.
_REST_BEFORE_PICK = 0.7
_REST_BEFORE_STEP = 0.25
_IN_A_GAME = ("repeat", "hand", "books", "hint", "undo", "pause")
_VERBS = {"ready": Verb.CONTINUE, "next": Verb.CONTINUE, "again": Verb.YES, "back": Verb.NO}
# Each of these choices only opens another list. "top" is the first list.
_LISTS = ("top", "more", "decks", "stop-scanning", "keep-scanning", "really-stop")


@dataclass(frozen=True, slots=True)
class SwitchPress(Command):
    """A press at a time in seconds. `offer` is the `scan_id` that was on show, if that is known."""

    verb: Verb = Verb.PICK
    at: float | None = None
    offer: int | None = None
    steps: bool = False  # Whether it is the stepping one of two switches.


def choice(state: State, name: str, device: int | None = None) -> Choice:
    """One of the wording's choices, with the intent that it stands for."""
    intent: Intent
    if name in ("team", "open", "private"):
        intent = RuleChange((("hands", name),))
    elif name in ("kids", "grown-up"):
        intent = RuleChange((("kids", name == "kids"),))
    elif name == "just-me":
        intent = Lineup(("",))
    elif name in _LISTS:
        intent = Command(Verb.PICK, name=name)
    else:
        intent = Command(_VERBS.get(name) or Verb(name))
    label, phrase = state.language_of(device).entry(f"wording.choices.{name}")
    return Choice(label, phrase, intent)


def devices(state: State) -> list[int | None]:
    """Those that are played by switch. Where each hand has a phone, the machine has none."""
    seats: Sequence[int | None] = state.seating.humans if state.own_devices else ()
    return [device for device in seats or [None] if state.settings_of(device).scan]


def on_offer(state: State, device: int | None) -> Choice | None:
    if (place := state.scan_of(device).place) is None:
        return None
    choices = _choices(state, device)
    return choices[place % len(choices)]


def paces(state: State) -> dict[int | None, float]:
    """The seconds until the next offer, for each device whose offers move on by themselves."""
    found = {}
    for device in devices(state):
        scan, settings = state.scan_of(device), state.settings_of(device)
        is_wanted = scan.place is not None or device is None or _choices(state, device)[1:]
        if is_wanted and settings.switches == 1 and not scan.resting:
            # The first offer may follow a press, and cannot be picked until the switch has rested.
            found[device] = settings.scan_seconds + _REST_BEFORE_PICK * (scan.place == 0)
    return found


def move_on(step: Step) -> None:
    for device in paces(step.state):
        _offer_next(step, device)


def press(step: Step, pressed: SwitchPress) -> Intent | None:
    """What a press picks, if it does more than move through the choices."""
    device, scan = step.device, step.state.scan_of(step.device)
    steps = pressed.steps and step.settings.switches == 2
    if pressed.at is not None:
        _update(step, device, pressed_at=pressed.at)
        if pressed.at - scan.pressed_at < (_REST_BEFORE_STEP if steps else _REST_BEFORE_PICK):
            return None
    if scan.stopped:
        adjustments.set_one(step, "scan", True)
        step.prompt()
    if scan.stopped or device not in devices(step.state):
        return None
    # The offers may have moved on while the press was on its way.
    late = 0 if pressed.offer is None else scan.count - pressed.offer
    if scan.place is None or not 0 <= late <= scan.place:
        _open(step, scan.menu)
    elif steps:
        _offer_next(step, device)
    else:
        choices = _choices(step.state, device)
        intent = choices[(scan.place - late) % len(choices)].intent
        if not (isinstance(intent, Command) and intent.verb == Verb.PICK):
            _update(step, device, place=None, menu="top")
            return intent
        _open(step, intent.name or "top")
    return None


def start_again(step: Step, beats: Sequence[Beat]) -> dict[int | None, Scan]:
    """Restart the choices of each device that has just been told something new."""
    return {
        device: Scan(scan.count, scan.pressed_at, stopped=scan.stopped and device != step.device)
        if not step.scanning and any(device is None or b.audience in (None, device) for b in beats)
        else scan
        for device, scan in step.state.scans.items()
    }


def _update(step: Step, device: int | None, **changes: Any) -> None:
    scan = replace(step.state.scan_of(device), **changes)
    step.update(scans={**step.state.scans, device: scan})


def _open(step: Step, menu: str) -> None:
    step.repeatable, step.scanning = False, True
    _update(step, step.device, place=None, menu=menu, stopped=menu == "really-stop")
    if menu == "really-stop":
        adjustments.set_one(step, "scan", False)
        step.say("scan.way_back", step.device)
    else:
        _offer_next(step, step.device)


def _offer_next(step: Step, device: int | None) -> None:
    state, scan = step.state, step.state.scan_of(device)
    step.repeatable, step.scanning = False, True
    place = 0 if scan.place is None else scan.place + 1
    choices = _choices(state, device)
    if place >= _ROUNDS * len(choices) and state.settings_of(device).switches == 1:
        _update(step, device, place=None, menu="top", resting=True)
        step.say("scan.resting", device)
        return
    _update(step, device, place=place, count=scan.count + 1, resting=False)
    # Every offer goes to the seat alone, as their number would give away the hand's ranks.
    at_machine = device is None and state.may_see(Place.MACHINE, state.attending)
    label = choices[place % len(choices)].label
    step.say("scan.offer", state.attending if at_machine else device, label=label)


def _choices(state: State, device: int | None) -> list[Choice]:
    def named(*names: str) -> list[Choice]:
        return [choice(state, name, device) for name in names]

    sender, menu = Origin.HOST if device is None else device, state.scan_of(device).menu
    game_options = ("grown-up" if state.plan.kids else "kids", "decks")
    if menu == "stop-scanning":
        return named("keep-scanning", "really-stop")
    if menu == "decks":
        titles = dict(state.decks(state.language_of(device))).items()
        decks = [Choice(title, title, RuleChange((("cards", name),))) for name, title in titles]
        return decks + named("top")
    if menu == "more":
        # On a page every tap is the switch, and no tap may stop the server.
        quitting = () if state.equipment.serving else ("quit",)
        names = _IN_A_GAME if state.in_mid_game else ("repeat", *game_options)
        return named(*names, *quitting, "stop-scanning", "top")
    wait, seat = state.pending(sender), state.speaker(sender)
    if not wait.is_for(seat):
        return named("more")
    if isinstance(wait, Turn | HalfAsk) and (seat == device or state.may_see(Place.MACHINE, seat)):
        parts = [Choice(label, label, part) for label, part in _parts(state, wait, device)]
        return parts + named("more" if isinstance(wait, Turn) else "back")
    alone = ("just-me",) if isinstance(wait, Names) else ()
    is_setup = wait is state.waiting and not state.game
    return named(*wait.choices, *alone, *(game_options if is_setup else ()), "more")


def _parts(state: State, wait: Turn | HalfAsk, device: int | None) -> list[tuple[str, AskFor]]:
    view, words = state.match.game.view(wait.seat), state.wording(device).words
    if wait.expecting == Expecting.TARGET:
        players = state.seating.players
        return [(words.name(players[seat]), AskFor(target=seat)) for seat in view.targets()]
    if wait.expecting == Expecting.SUIT:
        return [(words.deck.suit(suit), AskFor(suit=suit)) for suit in SUITS]
    return [(words.plural(rank), AskFor(rank)) for rank in view.groups()]
