"""Other recognizers, used as their manuals suggest, with their text read by the game's parser."""

import re
import sys
from pathlib import Path

import numpy as np

from gofish_voice.dialogue import understand
from gofish_voice.speech import models

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.phrasebook import phrasebook

SLOT = re.compile(r"\{(\w+)\}")


def stock_whisper():
    """The same weights as the game's, through faster-whisper's `transcribe`: int8 and greedy."""
    from faster_whisper import WhisperModel

    model = WhisperModel(str(models.fetch("whisper")), compute_type="int8", cpu_threads=1)

    def hear(samples, context):
        segments, _ = model.transcribe(samples, language="en", beam_size=1, temperature=0)
        text = "".join(segment.text for segment in segments)
        return text, understand(text, context, spoken=True)

    return hear


def pocketsphinx():
    """The bundled English model, with the game's phrases as a JSGF grammar."""
    from pocketsphinx import Decoder

    decoder = Decoder(lm=None, loglevel="FATAL")

    def hear(samples, context):
        decoder.add_jsgf_string("game", _grammar(phrasebook(context), decoder.lookup_word))
        decoder.activate_search("game")
        decoder.start_utt()
        decoder.process_raw((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes(), False, True)
        decoder.end_utt()
        text = decoder.hyp().hypstr if decoder.hyp() else ""
        return text, understand(text, context, spoken=True)

    return hear


def _grammar(book, in_dictionary):
    def choice(texts):
        rules = [re.findall(r"<\w+>|[\w']+", SLOT.sub(r"<\1>", text).lower()) for text in texts]
        known = [rule for rule in rules if all(w[0] == "<" or in_dictionary(w) for w in rule)]
        return " | ".join(map(" ".join, known)) or "someone"

    slots = "".join(f"<{slot}> = {choice(words)};\n" for slot, words in book.slots.items())
    phrases = [phrase for phrase in book.phrases if "}'s" not in phrase]
    return f"#JSGF V1.0;\ngrammar game;\npublic <said> = {choice(phrases)};\n{slots}"
