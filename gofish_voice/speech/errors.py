"""The one way that anything to do with sound fails."""


class SpeechError(Exception):
    """A fault whose text is one plain sentence for a player, with the cause and the fix."""
