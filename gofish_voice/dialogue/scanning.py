"""One-switch play: the choices are offered one by one, and any press takes the one on offer.

Nothing is on offer until a reply has been heard out, so a press to stop the voice is no move.
"""

from dataclasses import replace

from ..engine import SUITS
from .intents import AskFor, Command, Intent, Lineup, Origin, RuleChange, SettingChange, Verb
from .scene import Choice, Place
from .state import Scan, State
from .step import Step
from .waiting import HalfAsk, HalfAskSuit, HalfAskWhom, Names, Turn

_ROUNDS = 3  # Then it falls quiet, until the switch is pressed.
_IN_A_GAME = ("repeat", "hand", "books", "hint", "undo", "pause")
_VERBS = {"ready": Verb.CONTINUE, "next": Verb.CONTINUE, "again": Verb.YES, "back": Verb.NO}


def choice(state: State, name: str, device: int | None = None) -> Choice:
    """One of the wording's choices, with the intent that it stands for."""
    intent: Intent
    if name in ("team", "open", "private"):
        intent = RuleChange((("hands", name),))
    elif name == "just-me":
        intent = Lineup(("",))
    elif name == "stop-scanning":
        intent = SettingChange((("scan", False),))
    else:
        intent = Command(Verb.PICK if name == "more" else _VERBS.get(name) or Verb(name))
    label, phrase = state.language_of(device).entry(f"wording.choices.{name}")
    return Choice(label, phrase, intent)


def on_offer(state: State) -> Choice | None:
    if state.scan.place is None:
        return None
    choices = _choices(state)
    return choices[state.scan.place % len(choices)]


def offer_next(step: Step) -> None:
    state, scan = step.state, step.state.scan
    place = 0 if scan.place is None else scan.place + 1
    tired = place >= _ROUNDS * len(_choices(state))
    scan = Scan(resting=True) if tired else replace(scan, place=place, resting=False)
    step.state = replace(state, scan=scan, moment=state.moment + 1)
    step.repeatable, step.scanning = False, True
    if offer := on_offer(step.state):
        # Every offer goes to the seat alone, as their number would give away the hand's ranks.
        seat = step.seat if state.may_see(Place.MACHINE, step.seat) else None
        step.say("scan.offer", seat, label=offer.label)
    else:
        step.say("scan.resting")


def pick(step: Step) -> Intent | None:
    """What a press means, if it is more than a move through the choices."""
    offer, scan = on_offer(step.state), step.state.scan
    if offer and offer.intent.verb != Verb.PICK:
        return offer.intent
    step.state = replace(step.state, scan=Scan(in_menu=scan.in_menu != bool(offer)))
    offer_next(step)
    return None


def _choices(state: State) -> list[Choice]:
    if state.scan.in_menu:
        # On a page every tap is the switch, and no tap may stop the server.
        quitting = () if state.equipment.serving else ("quit",)
        names = (*(_IN_A_GAME if state.in_mid_game else ("repeat",)), *quitting, "stop-scanning")
        back = replace(choice(state, "back"), intent=Command(Verb.PICK))
        return [*(choice(state, name) for name in names), back]
    wait = state.pending(Origin.HOST)
    names = (*wait.choices, *(("just-me",) if isinstance(wait, Names) else ()), "more")
    if not isinstance(wait, Turn | HalfAsk) or not state.may_see(Place.MACHINE, wait.seat):
        return [choice(state, name) for name in names]
    parts = [Choice(label, label, part) for label, part in _parts(state, wait)]
    return [*parts, choice(state, "more" if isinstance(wait, Turn) else "back")]


def _parts(state: State, wait: Turn | HalfAsk) -> list[tuple[str, AskFor]]:
    view, wording = state.match.game.view(wait.seat), state.wording()
    if isinstance(wait, HalfAskWhom):
        return [
            (wording.text(state.narrator().name(seat)), AskFor(target=seat))
            for seat in view.targets()
        ]
    if isinstance(wait, HalfAskSuit):
        return [(state.deck.suit(suit), AskFor(suit=suit)) for suit in SUITS]
    return [(wording.cards.plural(rank), AskFor(rank)) for rank in view.groups()]
