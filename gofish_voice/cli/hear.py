"""`gofish hear`: what the game would make of files, the microphone or typed lines.

Results go to standard output, one line an input, and everything else to standard error.
"""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..dialogue import AskFor, Command, Context, Intent, decide, understand
from ..engine import SetupError
from ..speech.errors import SpeechError

if TYPE_CHECKING:
    from ..frontends.voice.hearing import Heard, Hearing
    from ..speech.listening.segmenter import Utterance

_LONGEST_LINE = 1000


class _Result(NamedTuple):
    source: str
    text: str = ""
    intent: Intent | None = None
    seconds: float = 0.0
    error: str | None = None


def run(args: argparse.Namespace) -> int:
    """Exits 1 if any input could not be read."""
    if args.typed and args.files:
        raise SetupError("--typed reads standard input, not files; give one or the other.")
    context = Context(players=args.players, rules=args.rules, kids=bool(args.kids))
    failed = False
    try:
        for result in _results(args, context):
            if result.error:
                failed = True
                _tell(result.error)
            if args.json:
                print(json.dumps(_fields(result, context)), flush=True)
            elif not result.error:
                print(_sentence(result, context), flush=True)
    except SpeechError as error:
        _tell(str(error))
        return 1
    return int(failed)


def _results(args: argparse.Namespace, context: Context) -> Iterator[_Result]:
    if args.typed:
        return _typed(context)
    hearing = _open(args.recognizer, Path(args.model) if args.model else None)
    if args.files:
        return (_file(str(name), hearing, context) for name in args.files)
    return _microphone(hearing, context)


def _open(recognizer: str | None, model: Path | None) -> "Hearing":
    from ..frontends.voice.hearing import choose_recognizer, open_hearing
    from ..speech import models

    if model is None:
        models.fetch_with_news(choose_recognizer(recognizer, model), _tell)
    return open_hearing(recognizer, model)


def _typed(context: Context) -> Iterator[_Result]:
    for raw in sys.stdin.buffer:
        line = raw.decode(errors="replace").removeprefix("\ufeff").rstrip("\r\n")
        if len(line) > _LONGEST_LINE:
            refusal = f"That line is over {_LONGEST_LINE:,} characters; type a shorter one."
            yield _Result(line[:_LONGEST_LINE], error=refusal)
        else:
            began = time.perf_counter()
            yield _Result(line, line, understand(line, context), time.perf_counter() - began)


def _file(name: str, hearing: "Hearing", context: Context) -> _Result:
    from ..speech.audio.files import read_audio

    try:
        samples = read_audio(name)
    except SpeechError as error:
        return _Result(name, error=str(error))
    began = time.perf_counter()
    heard = hearing.hear(samples, context)
    return _Result(name, heard.text, heard.intent, time.perf_counter() - began)


def _microphone(hearing: "Hearing", context: Context) -> Iterator[_Result]:
    from ..frontends.voice.turns import Judge
    from ..speech.listening.listener import Listener

    judge = Judge(hearing, lambda: context)

    def timed(utterance: "Utterance") -> tuple[tuple["Heard", float], float]:
        began = time.perf_counter()
        heard, patience = judge(utterance)
        return (heard, time.perf_counter() - began), patience

    with suppress(KeyboardInterrupt), Listener() as microphone:
        _tell("Listening. Say something, or press Control and C to stop.")
        for heard, seconds in microphone.understood(timed, judge.follow):
            intent = heard.intent and replace(heard.intent, sure=heard.sure)
            yield _Result("microphone", heard.text, intent, seconds)


def _fields(result: _Result, context: Context) -> dict[str, object]:
    fields = {"input": result.source, "text": result.text} | _verdict(result.intent, context)
    error = {"error": result.error} if result.error else {}
    return {**fields, "seconds": round(result.seconds, 3), **error}


def _verdict(intent: Intent | None, context: Context) -> dict[str, str | None]:
    decision = decide(intent, context)
    meant = None if decision == "ignore" else intent
    about = meant if isinstance(meant, AskFor | Command) else AskFor()
    suit = about.suit if isinstance(about, AskFor) else None
    verdict = {
        "decision": decision,
        "intent": meant.verb if meant else None,
        "rank": about.rank.name.lower() if about.rank else None,
        "suit": suit.name.lower() if suit else None,
        "target": None if about.target is None else context.players[about.target].name,
    }
    if context.rules.animals:
        verdict["animal"] = context.deck.card(about.rank).word if about.rank else None
    return verdict


def _sentence(result: _Result, context: Context) -> str:
    verdict = _verdict(result.intent, context)
    details = ", ".join(f"{name} {value}" for name, value in verdict.items() if value)
    source = "" if result.source == result.text else f"{result.source}: "
    return _printable(f'{source}"{result.text}": {details}.')


def _tell(sentence: str) -> None:
    print(_printable(sentence), file=sys.stderr, flush=True)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
