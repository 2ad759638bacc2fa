"""What `gofish hear` and `gofish learn` share: a recognizer, and the microphone."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from typing import TypeVar

from ..frontends.voice.hearing import Interpreter, open_interpreter
from ..language import Message
from ..speech import models
from ..speech.audio.devices import SoundSystem
from ..speech.audio.waveform import Samples
from ..speech.listening.listener import LiveListener
from ..storage import Store
from .printing import warn

T = TypeVar("T")


def interpreter_for(args: argparse.Namespace) -> Interpreter:
    """Downloads the recognizer's model if it is missing."""
    if args.model is None:
        models.fetch(models.choose_recognizer(args.recognizer, None), partial(warn, args.language))
    interpreter = open_interpreter(args.recognizer, args.model)
    interpreter.on_fault = partial(warn, args.language)
    return interpreter


def from_microphone(
    args: argparse.Namespace, prompt: Message, judge: Callable[[Samples], tuple[T, float]]
) -> Iterator[T]:
    """Until Control-C. `judge` also gives the seconds of quiet that make its answer final."""
    system, name = SoundSystem(), args.settings.get("microphone", Store().settings.microphone)
    source = system.source(system.find("microphone", name))
    with suppress(KeyboardInterrupt), closing(LiveListener(source)) as microphone:
        warn(args.language, prompt)
        yield from microphone.understood(lambda utterance: judge(utterance.samples))
