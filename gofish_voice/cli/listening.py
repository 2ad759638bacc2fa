"""What `gofish hear` and `gofish learn` share: a recognizer, the microphone, and notices."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ..language import Language, Message

if TYPE_CHECKING:
    from ..frontends.voice.hearing import Interpreter
    from ..speech.audio.waveform import Samples

T = TypeVar("T")


def interpreter_for(args: argparse.Namespace, language: Language) -> "Interpreter":
    """Downloads the recognizer's model if it is missing."""
    from ..frontends.voice.hearing import choose_recognizer, open_interpreter
    from ..speech import models

    model = Path(args.model) if args.model else None
    if model is None:
        name = choose_recognizer(args.recognizer, None)
        models.fetch(name, lambda news: tell(news, language))
    interpreter = open_interpreter(args.recognizer, model)
    interpreter.on_fault = lambda fault: tell(fault, language)
    return interpreter


def from_microphone(
    name: str | None, ready: Callable[[], None], judge: Callable[["Samples"], tuple[T, float]]
) -> Iterator[T]:
    """Until Control-C. `judge` also gives the seconds of quiet that make its answer final."""
    from ..speech.audio.devices import SoundSystem
    from ..speech.listening.listener import Listener

    system = SoundSystem()
    source = system.source(system.find("microphone", name))
    with suppress(KeyboardInterrupt), Listener(source) as microphone:
        ready()
        yield from microphone.understood(lambda utterance: judge(utterance.samples))


def tell(message: Message, language: Language) -> None:
    print(printable(language.tell(message)), file=sys.stderr, flush=True)


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
