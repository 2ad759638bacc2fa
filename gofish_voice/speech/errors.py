"""The one way that anything to do with sound fails."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..message import Message, MessageError


class SpeechError(MessageError):
    """A speaker, a microphone, a model or a download has failed."""


@contextmanager
def faults_told(tell: Callable[[Message], None], part: str) -> Iterator[None]:
    """For the work of the "speaker" or the "microphone", which must not end in a traceback."""
    try:
        yield
    except SpeechError as fault:
        tell(fault)
    except Exception as error:  # A library's own.
        logging.getLogger(__name__).exception("The %s failed", part)
        tell(Message(f"voice.{part}.failed", error=type(error).__name__))
