"""A message from a page that changes nothing. The reason goes to the player who sent it."""

from ...language import Message


class RefusedError(Exception):
    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


def refusal(key: str, **details: object) -> RefusedError:
    return RefusedError(Message(f"page.refusals.{key}", **details))
