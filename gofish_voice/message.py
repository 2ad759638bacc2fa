"""Anything to tell a player, before it is put into words: a line, a notice or an error."""


class Message:
    """`key` names an entry in a language's files, and `details` fill its slots.

    A detail may itself be a message. `Language.tell` gives the words.
    """

    def __init__(self, key: str, /, **details: object) -> None:
        self.key, self.details = key, details

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.details) == (other.key, other.details)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.key!r}, **{self.details!r})"

    def __str__(self) -> str:
        """In English, for tracebacks, logs and programs."""
        # Imported here because languages are built on the engine, whose errors are messages.
        from .language import load_language

        return load_language("en").tell(self)


class MessageError(Message, Exception):
    """A fault whose wording is one plain sentence for a player, with the cause and the fix."""
