"""The conversations of benchmarks/setup.py, said close to the microphone by a synthetic voice.

    python -m benchmarks.recognition.spoken_setup VOICES [--languages en es fr] [--voice NAME]

A name counts as right if it sounds right, since the game only says it aloud.
"""

from functools import partial
from pathlib import Path

from gofish_voice.dialogue import Origin
from gofish_voice.frontends.voice.attention import Attention
from gofish_voice.frontends.voice.hearing import open_interpreter
from gofish_voice.language import load_language
from gofish_voice.language.phonetics import sound_of
from gofish_voice.storage.voice_prints import VoicePrints

from .. import setup
from .cache import options
from .phrases import LANGUAGES
from .script import REPORTED
from .voices import speak


class Speaker:
    """Says each line as a sentence, and says it twice over if it must be repeated."""

    def __init__(self, interpreter, voice, folder):
        self.interpreter, self.voice, self.folder = interpreter, voice, folder
        self.conversation = None

    def __call__(self, conversation, text):
        scene = conversation.scene()
        if conversation is not self.conversation:
            self.conversation, self.last = conversation, None
            self.attention = Attention(VoicePrints(self.folder / "no prints"), scene, print)
        self.attention.follow((), scene)
        words, self.last = f"{text}, {text}" if text == self.last else text, text
        sentence = words if words[-1] in ".?!" else f"{words[0].upper()}{words[1:]}."
        samples = speak(sentence, self.voice, self.folder, scene.language.code)
        self.heard = self.interpreter.hear(samples, scene.context, self.attention.clues(0))
        self.attention.settled(self.heard)
        if self.heard.intent:
            conversation.act(self.heard.intent, Origin.ROOM)


def sound(language, name):
    return sound_of(name.casefold(), language)


def main():
    parser = options(__doc__)
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    parser.add_argument("--voice", help="in place of each language's first reported voice")
    args = parser.parse_args()
    interpreter, folder = open_interpreter(args.recognizer, args.model), args.cache / "speech"
    folder.mkdir(parents=True, exist_ok=True)
    cases = setup.read_cases(Path(setup.__file__).with_name("setup-report.jsonl"))
    for code in args.languages:
        setup.report(
            [case for case in cases if case["language"] == code],
            Speaker(interpreter, args.voice or REPORTED.phrase_voices[code][0], folder),
            partial(sound, load_language(code)),
        )


if __name__ == "__main__":
    main()
