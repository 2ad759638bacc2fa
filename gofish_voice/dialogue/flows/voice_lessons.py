""" "Learn my voice": asks for each word in turn. The voice front end stores what is said."""

from dataclasses import replace

from ..equipment import Errand
from ..intents import Command
from ..step import Step
from ..waiting import Consent, KeepLearningOffer, WordToSay
from . import plans

_ROUNDS = 3


def learn(step: Step, said: Command) -> None:
    state = step.state
    if not state.equipment.microphones:
        step.say("microphone.none", step.device)
    elif name := _agreed_name(step, said, "voice.learn"):
        cards = map(state.wording().words.singular, state.current.rules.ranks_in_deck)
        words = (*cards, *(state.language.text(f"wording.voice.{word}") for word in ("yes", "no")))
        step.say("voice.begin", name=name)
        _ask_for(step, name, words * _ROUNDS)


def forget(step: Step, said: Command) -> None:
    if name := _agreed_name(step, said, "voice.forget"):
        step.errands.append(Errand("forget-voice", player=name))
        step.conclude("voice.forgotten", name=name)


def next_word(step: Step, wait: WordToSay) -> None:
    if wait.words[1:] and wait.words[0] == step.state.language.text("wording.voice.no"):
        step.say("voice.round_done")
    _ask_for(step, wait.player, wait.words[1:])


def skip(step: Step, wait: WordToSay) -> None:
    _ask_for(step, wait.player, tuple(word for word in wait.words if word != wait.words[0]))


def keep_learning(step: Step, wait: KeepLearningOffer, yes: bool) -> None:
    step.errands.append(Errand("keep-learning", yes, wait.player))
    step.conclude("voice.done")


def _ask_for(step: Step, name: str, words: tuple[str, ...]) -> None:
    line = step.narrator.line
    if words:
        step.ask_aside(WordToSay(line("voice.say", word=words[0]), name, words), at_machine=True)
    else:
        step.ask_aside(KeepLearningOffer(line("voice.keep_learning"), name), at_machine=True)


def _agreed_name(step: Step, said: Command, key: str) -> str | None:
    """Whose voice it is, once that has been agreed. Until then each person is named in turn."""
    if step.agreed and said.name:
        return said.name
    state, seat = step.state, step.seat if said.target is None else said.target
    names = plans.names_of(
        p for p in state.seating.players or state.settings.players if not p.level
    )
    own = [name for name in names if seat is not None and name in state.match.players[seat].members]
    if said.target is not None or step.device is not None:
        names = own
    line, names = step.narrator.line, list(dict.fromkeys([*own, *names]))
    step.offer(Consent, [(line(key, name=name), replace(said, name=name)) for name in names])
    return None
