"""The one way that anything to do with sound fails."""

from ..message import MessageError


class SpeechError(MessageError):
    """A speaker, a microphone, a model or a download has failed."""
