"""`gofish models list|get|remove [NAME]`, in sentences that read well aloud."""

import argparse
import sys
from functools import partial

from ..speech import models
from ..speech.errors import SpeechError

_say = partial(print, flush=True)


def run(args: argparse.Namespace) -> int:
    try:
        named = [models.lookup(args.name).name] if args.name else []
    except SpeechError as error:
        return _fail(error, 2)
    if args.action == "get":
        return max(_get(name) for name in named or models.default_names())
    if args.action == "remove":
        if not named:
            return _fail("Say which model to remove, as in 'gofish models remove vosk'.", 2)
        return _remove(named[0])
    for name in named or models.CATALOG:
        _say(_describe(models.lookup(name)))
    _say(f"Downloads are kept in {models.download_folder()}.")
    return 0


def _describe(model: models.Model) -> str:
    folder = models.find(model.name)
    if folder is None:
        state = f"Not downloaded, {models.megabytes(model.size)}."
    elif not models.is_intact(folder):
        state = f"Damaged; run 'gofish models get {model.name}'."
    elif folder.parent == models.download_folder():
        state = "Ready."
    else:
        state = f"Ready, in {folder}."
    return f"{model.name}: {model.kind}, {model.summary}. {state}"


def _get(name: str) -> int:
    model = models.lookup(name)
    try:
        if models.whole_copy(name):
            _say(f"You already have {model.title}.")
        else:
            models.fetch_with_news(name, _say)
    except SpeechError as error:
        return _fail(error, 1)
    except KeyboardInterrupt:
        raise SystemExit(_fail(models.DownloadCancelledError(), 130)) from None
    if model.kind == "voice" and not models.piper_installed():
        _say("To use it, install Piper with 'pip install piper-tts'.")
    return 0


def _remove(name: str) -> int:
    title = models.lookup(name).title
    try:
        removed = models.remove(name)
    except SpeechError as error:
        return _fail(error, 1)
    _say(f"Removed {title}." if removed else f"There is no download of {title} to remove.")
    if folder := models.find(name):
        _say(f"Your own copy in {folder} was left alone.")
    return 0


def _fail(sentence: object, status: int) -> int:
    print(sentence, file=sys.stderr)
    return status
