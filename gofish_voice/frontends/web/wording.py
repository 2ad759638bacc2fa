"""The page's words come from the dialogue's data files, like every other line of the game."""

from ...language import load_language


def say(group: str, key: str, **values: object) -> str:
    template: str = load_language().entry("page")[group][key]
    return template.format(**values)


class RefusedError(Exception):
    """A message that changes nothing. The text is for the player who sent it."""


def refusal(key: str, **values: object) -> RefusedError:
    return RefusedError(say("refusals", key, **values))
