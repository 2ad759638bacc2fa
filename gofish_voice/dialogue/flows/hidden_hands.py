"""Secret cards on headphones, and a hand that is heard or read in braille, and never shown.

The other hands are then shown and never spoken, so two people at one machine need no cover.
"""

from dataclasses import replace

from ..intents import Command, Verb
from ..state import LEFT_TABLE
from ..step import Step
from ..waiting import Answer, Consent, Cover, HeadphonesCheck, HideOffer, Turn
from . import play


def offer(step: Step) -> None:
    """Offer to hide a hand, once, if hands are secret and a screen reader is in use."""
    state, settings = step.state, step.state.settings
    is_read = settings.screen_reader or settings.reader_speech or settings.braille
    is_open = is_read and not (state.equipment.serving or state.hidden_seats)
    if is_open and isinstance(state.waiting, Cover) and step.script.count("hidden hand") == 1:
        choose(step, Command(Verb.HIDE_HAND))


def choose(step: Step, said: Command) -> None:
    """One keyboard cannot tell whose "my" it is, so each person is named in turn."""
    state, seating, hides = step.state, step.state.seating, said.verb == Verb.HIDE_HAND
    if state.own_devices or state.equipment.serving:
        step.remark("hidden.not_on_pages")
    elif not seating.secret:
        step.remark("hidden.needs_secrets")
    elif step.agreed and said.target is not None:
        _change(step, seating.owner(said.target), hides)
    else:
        narrator, key = step.narrator, f"hidden.{said.verb}"
        offers = [
            (narrator.line(key, name=narrator.name(seat)), replace(said, target=seat))
            for seat in sorted(seating.humans, key=lambda seat: seat != step.seat)
            if said.target in (None, seat) and (seat in state.hidden_seats) != hides
        ]
        kind = HideOffer if hides else Consent
        step.offer(kind, offers) if offers else step.remark("setup.unchanged")


def ask_about_headphones(step: Step) -> None:
    """Always checked, and never saved: a mistake here would read a hand to the room."""
    key = "hidden.headphones" if step.state.hidden_seats else "setting.headphones"
    names = [*map(step.narrator.name, sorted(step.state.hidden_seats))]
    step.ask_aside(HeadphonesCheck(step.narrator.line(key, name=names)))


def use_headphones(step: Step, _: object, yes: bool) -> None:
    step.update(headphones=yes)
    if step.state.hidden_seats:
        step.say("hidden.spoken" if yes else "hidden.braille")
        _play_on(step)
    else:
        step.say("setting.headphones_on" if yes else "setting.headphones_off")


def _change(step: Step, name: str, hides: bool) -> None:
    others = tuple(other for other in step.state.hidden_hands if other != name)
    step.update(hidden_hands=(*others, name) if hides else others, holder=None, shown_to=LEFT_TABLE)
    step.say("hidden.done" if hides else "hidden.undone", name=name)
    if hides and not step.state.headphones:
        ask_about_headphones(step)
    else:
        _play_on(step)


def _play_on(step: Step) -> None:
    """The screen has been wiped, and a cover may have come or gone."""
    step.update(books_told=None)
    if isinstance(step.state.waiting, Answer | Cover | Turn):
        play.play_on(step, step.state.open_ask)
    else:
        step.prompt()
