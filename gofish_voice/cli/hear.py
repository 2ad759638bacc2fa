"""`gofish hear`: what the game would make of files, the microphone or typed lines.

Results go to standard output, one line an input, and everything else to standard error.
"""

import argparse
import json
import logging
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..dialogue import AskFor, Command, Context, Intent, decide, understand
from ..dialogue.intents import Attendance, Several
from ..engine import RANKS, Rank, SetupError
from ..language import Message
from ..plan import Plan, fitted
from ..speech.errors import SpeechError
from ..storage.voice_prints import VoicePrintError, VoicePrints
from .printing import printable, warn

_LONGEST_LINE = 1000
_log = logging.getLogger(__name__)


class _Result(NamedTuple):
    source: str
    text: str = ""
    intent: Intent | None = None
    seconds: float = 0.0
    error: Message | None = None


def run(args: argparse.Namespace) -> int:
    """Exits 1 if any input could not be read."""
    if args.typed and args.files:
        raise SetupError("hearing.hear.typed_and_files")
    context = Context(
        args.players,
        rules=fitted(Plan(args.players, args.rules, cards=args.cards)).rules,
        kids=bool(args.kids),
        language=args.language,
        cards=args.cards and replace(args.cards, cards=args.cards.cards[: len(RANKS)]),
    )
    if args.cards and len(args.cards.cards) > len(RANKS):
        warn(args.language, Message("hearing.hear.first_cards", most=len(RANKS)))
    held = None if args.holding is None else _ranks(args.holding, context)
    failed = False
    for result in _typed(context) if args.typed else _spoken(args, context, held):
        verdict = _verdict(result.intent, context)
        fields = {"input": result.source, "text": result.text, **verdict}
        if result.error:
            failed = True
            warn(args.language, result.error)
            fields["error"] = args.language.tell(result.error)
        if args.json:
            print(json.dumps({**fields, "seconds": round(result.seconds, 3)}), flush=True)
        elif not result.error:
            print(_sentence(result, verdict), flush=True)
    return int(failed)


def _ranks(listed: str, context: Context) -> frozenset[Rank]:
    """By their English names, which hold in every deck, or as a player would type them."""
    by_name = {rank.name.lower(): rank for rank in context.deck.ranks}

    def rank(word: str) -> Rank:
        intent = AskFor(by_name[word]) if word in by_name else understand(word, context)
        if isinstance(intent, AskFor) and intent.rank and intent.sure:
            return intent.rank
        example = ",".join(card.word for card in context.deck.cards[:3])
        raise SetupError("hearing.hear.no_rank", word=printable(word), example=example)

    words = [word.strip().casefold() for word in listed.split(",")]
    return frozenset(map(rank, [word for word in words if word] or [""]))


def _typed(context: Context) -> Iterator[_Result]:
    for raw in sys.stdin.buffer:
        line = raw.decode(errors="replace").removeprefix("\ufeff").rstrip("\r\n")
        if len(line) > _LONGEST_LINE:
            refusal = Message("hearing.hear.too_long", most=_LONGEST_LINE)
            yield _Result(line[:_LONGEST_LINE], error=refusal)
        else:
            began = time.perf_counter()
            yield _Result(line, line, understand(line, context), time.perf_counter() - began)


def _spoken(
    args: argparse.Namespace, context: Context, held: frozenset[Rank] | None
) -> Iterator[_Result]:
    # Imported here, so that typed lines need no sound library.
    from ..frontends.voice.judging import Clues
    from ..frontends.voice.turns import patience
    from ..speech.audio.files import read_audio
    from ..speech.audio.waveform import Samples
    from .listening import from_microphone, interpreter_for

    interpreter = interpreter_for(args)
    try:
        clues = Clues(held=held, takes=VoicePrints().takes(context.players[0].members))
    except VoicePrintError as fault:
        warn(args.language, fault)
        clues = Clues(held=held)

    def judge(samples: Samples, source: str = "microphone") -> tuple[_Result, float]:
        began = time.perf_counter()
        heard = interpreter.hear(samples, context, clues)
        result = _Result(source, heard.text, heard.intent, time.perf_counter() - began)
        _log.info("%s: %s", source, heard)
        return result, patience(heard, context)

    for name in args.files:
        try:
            yield judge(read_audio(name), name)[0]
        except SpeechError as error:
            yield _Result(name, error=error)
    if not args.files:
        yield from from_microphone(args, Message("hearing.hear.listening"), judge)


def _verdict(intent: Intent | None, context: Context) -> dict[str, str | None]:
    decision = decide(intent, context)
    meant = None if decision == "ignore" else intent
    meant = meant.intents[0] if isinstance(meant, Several) else meant
    rank = meant.rank if isinstance(meant, AskFor | Command) else None
    suit = meant.suit if isinstance(meant, AskFor) else None
    target = meant.target if isinstance(meant, AskFor | Attendance | Command) else None
    return {
        "decision": decision,
        "intent": meant.verb if meant else None,
        "rank": rank.name.lower() if rank else None,
        "suit": suit.name.lower() if suit else None,
        "target": None if target is None else context.players[target].name,
        "card": context.deck.card(rank).word if rank else None,
    }


def _sentence(result: _Result, verdict: dict[str, str | None]) -> str:
    if verdict["card"] == verdict["rank"]:
        del verdict["card"]
    details = ", ".join(f"{name} {value}" for name, value in verdict.items() if value)
    source = "" if result.source == result.text else f"{result.source}: "
    return printable(f'{source}"{result.text}": {details}.')
