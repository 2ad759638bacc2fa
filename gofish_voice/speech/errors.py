"""The one way that anything to do with sound fails."""

from ..language.message import Message


class SpeechError(Message, Exception):
    """A fault whose wording is one plain sentence for a player, with the cause and the fix."""
