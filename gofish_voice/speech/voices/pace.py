"""What "words a minute" means: the pace over a passage of short, everyday sentences.

Fitting each line to its own word count would gabble "elephants" and drawl "go on", so a voice is
measured once on this passage and then keeps that pace for every line.
"""

from collections.abc import Callable

from ...language.language import REFERENCE, load_language
from ..audio.waveform import Sound, trim
from .text import SENTENCE_PAUSE, pieces


def measure_pace(say: Callable[[str], Sound], language: str = REFERENCE) -> float:
    """The words a minute at which `say` reads the passage, with the usual pauses put in."""
    passage = load_language(language).text("models.voices.passage")
    sentences = [piece.text for piece in pieces(passage)]
    seconds = sum(trim(say(sentence)).seconds for sentence in sentences)
    beats = len(passage.split()) - SENTENCE_PAUSE * (len(sentences) - 1)
    return 60 * beats / max(seconds, 1.0)
