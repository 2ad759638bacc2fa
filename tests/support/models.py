"""Real models for tests, downloaded once into the ordinary model folder."""

from functools import cache

from gofish_voice.speech import models
from gofish_voice.speech.errors import SpeechError
from support import missing


@cache
def model(name):
    """The model's folder. Call it before a test changes GOFISH_MODELS."""
    try:
        return models.fetch(name)
    except SpeechError as error:
        return missing(f"the {name} model ({error})")
