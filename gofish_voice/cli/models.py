"""`gofish models list|get|remove [NAME]`, in sentences that read well aloud."""

import argparse
import sys
from collections.abc import Iterator
from functools import partial

from ..language import Language, Message
from ..speech import models
from ..speech.errors import SpeechError


def run(args: argparse.Namespace) -> int:
    language = args.language
    try:
        named = [models.lookup(args.name).name] if args.name else []
    except SpeechError as error:
        return _fail(language, error, 2)
    if args.action == "get":
        if not named and (obstacle := models.obstacle(models.BEST_RECOGNIZER)):
            _say(language, Message("models.offer.staying", reason=obstacle))
        return max(_get(language, name) for name in named or models.default_names())
    if args.action == "remove":
        return (
            _remove(language, named[0])
            if named
            else _fail(language, Message("models.remove.which"), 2)
        )
    for name in named or models.CATALOG:
        _say(language, *_describe(models.lookup(name)))
    _say(language, Message("models.list.folder", folder=models.download_folder()))
    return 0


def _describe(model: models.Model) -> Iterator[Message]:
    summary = Message(f"models.summary.{model.name}")
    yield Message(f"models.list.{model.kind}", name=model.name, summary=summary)
    folder = models.find(model.name)
    if folder is None:
        yield Message("models.list.absent", megabytes=models.megabytes(model.size))
    elif not models.is_intact(folder):
        yield Message("models.list.damaged", name=model.name)
    elif folder.parent == models.download_folder():
        yield Message("models.list.ready")
    else:
        yield Message("models.list.ready_elsewhere", folder=folder)


def _get(language: Language, name: str) -> int:
    try:
        if models.whole_copy(name):
            _say(language, Message("models.list.present", model=models.lookup(name).title))
        else:
            models.fetch(name, partial(_say, language))
    except SpeechError as error:
        return _fail(language, error, 1)
    except KeyboardInterrupt:
        raise SystemExit(_fail(language, Message("models.download.stopped"), 130)) from None
    return 0


def _remove(language: Language, name: str) -> int:
    try:
        outcome = "done" if models.remove(name) else "absent"
    except SpeechError as error:
        return _fail(language, error, 1)
    _say(language, Message(f"models.remove.{outcome}", model=models.lookup(name).title))
    if folder := models.find(name):
        _say(language, Message("models.remove.own_copy", folder=folder))
    return 0


def _say(language: Language, *sentences: Message) -> None:
    print(*map(language.tell, sentences), flush=True)


def _fail(language: Language, fault: Message, status: int) -> int:
    print(language.tell(fault), file=sys.stderr)
    return status
