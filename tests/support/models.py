"""Real models for tests, downloaded once into the ordinary model folder.

Under pytest-xdist, one worker downloads while the others wait at `fetch`'s lock.
"""

from functools import cache

from gofish_voice.speech import models
from gofish_voice.speech.errors import SpeechError
from support import missing


def model(name):
    """The model's folder. Call it before a test changes GOFISH_MODELS."""
    outcome = _fetched(name)
    return missing(f"the {name} model ({outcome})") if isinstance(outcome, SpeechError) else outcome


@cache
def _fetched(name):
    """A failure is kept too, or each test would wait for a dead network in its turn."""
    try:
        return models.fetch(name)
    except SpeechError as error:
        return error
