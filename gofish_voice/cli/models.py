"""`gofish models list|get|remove [NAME]`, in sentences that read well aloud."""

import argparse
from collections.abc import Iterator
from functools import partial

from ..engine import SetupError
from ..language import Language, Message
from ..speech import models
from ..speech.errors import SpeechError
from .printing import say, warn


def run(args: argparse.Namespace) -> int:
    language = args.language
    try:
        named = [models.lookup(args.name).name] if args.name else []
    except SpeechError as error:
        raise SetupError(error.key, **error.details) from None
    if args.action == "get":
        if not named and (obstacle := models.obstacle(models.BEST_RECOGNIZER)):
            say(language, Message("models.offer.staying", reason=obstacle))
        return max(_get(language, name) for name in named or models.default_names())
    if args.action == "remove":
        if not named:
            raise SetupError("models.remove.which")
        say(language, *_remove(named[0]))
        return 0
    for name in named or models.CATALOG:
        say(language, *_describe(models.lookup(name)))
    say(language, Message("models.list.folder", folder=models.download_folder()))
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
            say(language, Message("models.list.present", model=models.lookup(name).title))
        else:
            models.fetch(name, partial(say, language))
    except SpeechError as error:
        warn(language, error)
        return 1
    except KeyboardInterrupt:
        warn(language, Message("models.download.stopped"))
        raise
    return 0


def _remove(name: str) -> Iterator[Message]:
    outcome = "done" if models.remove(name) else "absent"
    yield Message(f"models.remove.{outcome}", model=models.lookup(name).title)
    if folder := models.find(name):
        yield Message("models.remove.own_copy", folder=folder)
