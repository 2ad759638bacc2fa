"""Help, the rules, and replies to talk that is about the game but changes nothing in it."""

from ..intents import Command, Topic
from ..narration import hands, rules
from ..narration.narrator import phrase
from ..step import Step
from ..waiting import HalfAsk, TableCheck, Turn


def give_help(step: Step) -> None:
    wait = step.state.pending(step.sender)
    if not wait.is_for(step.seat):
        step.say("help.waiting", step.device)
    elif isinstance(wait, Turn | HalfAsk):
        hands.give_example(step.narrator, step.view(wait.seat), "help.ask")
    else:
        topic = "table" if isinstance(wait, TableCheck) else wait.expecting
        step.conclude(f"help.{topic}", step.device)


def give_more_help(step: Step, asked: Command) -> None:
    keys = step.state.equipment.keys
    if asked.topic != Topic.KEYS:
        step.say("help.more", step.device)
    elif keys and step.device is None:
        step.narrator.quote(keys)
    else:
        step.say("help.keys", step.device)


def explain_rules(step: Step, asked: Command) -> None:
    narrator = step.reply
    if asked.topic == Topic.CARDS:
        narrator.say("rules.deck", cards=[*narrator.rules.ranks_in_deck])
    elif asked.topic == Topic.DECKS:
        titles = list(dict(step.state.decks(step.state.language_of(step.device))).values())
        narrator.say("decks.all", decks=titles, first=titles[-1])
    elif asked.topic == Topic.IN_FORCE:
        options = rules.describe_options(narrator) or phrase("options.standard")
        narrator.say("rules.in_force", options=options)
    elif asked.topic:
        narrator.say(f"help.{asked.topic}")
    else:
        rules.explain_rules(narrator)
    if not step.state.game:
        step.prompt()


def reply(step: Step, said: Command) -> None:
    step.say(f"remarks.{said.topic or said.verb}", step.device)


def check_microphone(step: Step) -> None:
    equipment = step.state.equipment
    if step.spoken:
        step.say("microphone.heard")
    elif not equipment.microphones:
        step.say("microphone.none", step.device)
    else:
        key = "microphone.open" if equipment.hearing else "microphone.silent"
        step.say(key, step.device, name=equipment.microphones[0])
