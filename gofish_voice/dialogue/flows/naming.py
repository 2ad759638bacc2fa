"""Keeps a player's nickname, or how their name sounds, for this game and later ones."""

from dataclasses import replace

from jellyfish import jaro_winkler_similarity, metaphone

from ...engine import Player
from ..intents import Naming
from ..step import Step
from ..understanding import check_names


def keep(step: Step, said: Naming) -> None:
    state, settings = step.state, step.state.settings
    people = tuple(state.seating.people) or (state.form.people if state.form else ())
    if step.device is not None:
        people = state.seating.seats[step.device].owner.members
    word = Player(said.nickname or said.sound or "").name
    # During set-up, the name may be one that this very sentence gives.
    is_newcomer = said.name and not state.game and said.name not in people
    people = (str(said.name),) if is_newcomer else people
    name = said.name if said.name in people else _likeliest(people, word)
    if name is None:
        step.prompt()
    elif said.sound:
        sounds = dict(settings.name_sounds) | {name.lower(): word.lower()}
        step.update(settings=replace(settings, name_sounds=(*sounds.items(),)))
        step.say("names.sound_kept", step.device, name=name)
    elif word != name:
        others = state.seating.players or [Player(each) for each in people if each[:1].isalpha()]
        check_names([*others, Player(word)], state.language)
        nicknames = dict(settings.nicknames) | {word.lower(): name}
        step.update(settings=replace(settings, nicknames=(*nicknames.items(),)))
        step.say("names.nickname_kept", step.device, name=name, nickname=word)


def _likeliest(people: tuple[str, ...], word: str) -> str | None:
    """The room does not say who spoke, so this goes by the likeness of the name."""

    def likeness(name: str) -> float:
        sounds = jaro_winkler_similarity(metaphone(name), metaphone(word))
        return sounds + jaro_winkler_similarity(name.lower(), word.lower())

    return max((name for name in people if name[:1].isalpha()), key=likeness, default=None)
