"""Text to sound: Piper's and Kokoro's natural voices and the system's own, behind one interface."""

from ..audio.waveform import Sound
from .choice import missing_voice, open_voice, voice_names
from .voice import NORMAL, Voice
