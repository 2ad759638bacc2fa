"""`gofish models list|get|remove [NAME]`, in sentences that read well aloud."""

import argparse
import sys
from collections.abc import Iterator

from ..language import Message, load_language
from ..speech import models
from ..speech.errors import SpeechError


def run(args: argparse.Namespace) -> int:
    try:
        named = [models.lookup(args.name).name] if args.name else []
    except SpeechError as error:
        return _fail(error, 2)
    if args.action == "get":
        return max(_get(name) for name in named or models.default_names())
    if args.action == "remove":
        return _remove(named[0]) if named else _fail(Message("models.remove.which"), 2)
    for name in named or models.CATALOG:
        _say(*_describe(models.lookup(name)))
    _say(Message("models.list.folder", folder=models.download_folder()))
    return 0


def _describe(model: models.Model) -> Iterator[Message]:
    yield Message(f"models.list.{model.kind}", name=model.name, summary=Message(model.summary))
    folder = models.find(model.name)
    if folder is None:
        yield Message("models.list.absent", megabytes=models.megabytes(model.size))
    elif not models.is_intact(folder):
        yield Message("models.list.damaged", name=model.name)
    elif folder.parent == models.download_folder():
        yield Message("models.list.ready")
    else:
        yield Message("models.list.ready_elsewhere", folder=folder)


def _get(name: str) -> int:
    try:
        if models.whole_copy(name):
            _say(Message("models.list.present", model=models.lookup(name).title))
        else:
            models.fetch_with_news(name, _say)
    except SpeechError as error:
        return _fail(error, 1)
    except KeyboardInterrupt:
        raise SystemExit(_fail(models.DownloadCancelledError(), 130)) from None
    return 0


def _remove(name: str) -> int:
    try:
        outcome = "done" if models.remove(name) else "absent"
    except SpeechError as error:
        return _fail(error, 1)
    _say(Message(f"models.remove.{outcome}", model=models.lookup(name).title))
    if folder := models.find(name):
        _say(Message("models.remove.own_copy", folder=folder))
    return 0


def _say(*sentences: Message) -> None:
    print(*map(load_language().tell, sentences), flush=True)


def _fail(fault: Message, status: int) -> int:
    print(load_language().tell(fault), file=sys.stderr)
    return status
