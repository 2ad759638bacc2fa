"""A notice or an error as a key and its details, so that each reader can have their own words."""

from .language import Worded, load_language


class Message:
    """A detail may itself be a message."""

    def __init__(self, key: str, /, **details: object) -> None:
        self.key, self.details = key, details

    def __str__(self) -> str:
        return in_english(self)


def in_english(message: Worded) -> str:
    """For tracebacks, logs and programs. Players are told through `Language.tell`."""
    return load_language("en").tell(message)
