"""A command's sentences: results go to standard output, and all else to standard error."""

import sys

from ..language import Language, Message


def say(language: Language, *sentences: Message) -> None:
    print(*(printable(language.tell(sentence)) for sentence in sentences), flush=True)


def warn(language: Language, notice: Message) -> None:
    print(printable(language.tell(notice)), file=sys.stderr, flush=True)


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
