"""The settings file: "name = value" lines that a person may edit.

configparser would drop their comments, and refuse the whole file for one bad line. Here a bad line
is named and skipped, and saving touches only the lines whose values were changed in play.
"""

import codecs
import re
from collections.abc import Callable
from itertools import starmap
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..engine import STANDARD, Rules, SetupError
from ..settings import Settings
from .files import write_atomically
from .setting_values import READERS, RULE_NAMES, as_text

VERSION = 1
MAX_BYTES = 100_000
_HEADER = [
    "# Go Fish settings. Edit freely; auto leaves a choice to the game.",
    f"version = {VERSION}",
]
_LINE = re.compile(r'([\w -]{1,40}?)\s*[=:]\s*(".*"|.*?)(\s[#;].*)?')
_ALIASES = {"verbosity": "detail", "speed": "rate", "names": "players"}
_MOST_COMPLAINTS = 5


class SettingsFile:
    def __init__(self, home: Path, notify: Callable[[Any], None]) -> None:
        self._path = home / "settings.ini"
        self._lock_path = home / "locks" / "settings.lock"
        self._notify = notify
        self._writable = True

    def load(self) -> Settings:
        try:
            lines = self._lines()
        except OSError as error:
            self._writable = False
            self._notify(f"I cannot use {self._path} ({error.strerror}); fix it or remove it.")
            return Settings()
        values: dict[str, Any] = {}
        complaints = []
        for number, line in enumerate(lines, 1):
            try:
                values |= _read(line)
            except ValueError as error:
                complaints.append(f"Line {number} of {self._path} is skipped: {error}")
        for complaint in complaints[:_MOST_COMPLAINTS]:
            self._notify(complaint)
        try:
            rules = Rules(**{name: values.pop(name) for name in RULE_NAMES if name in values})
        except SetupError as error:
            self._notify(f"The rules in {self._path} are skipped: {error}")
            rules = STANDARD
        return Settings(rules=rules, **values)

    def save(self, old: Settings, new: Settings) -> None:
        """Write what changed, leaving another copy's changes alone. Raises OSError."""
        if not self._writable:
            return
        before, after = as_text(old), as_text(new)
        self._lock_path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self._lock_path, timeout=1):
            lines = self._lines() or [*_HEADER, *starmap(_written, after.items())]
            for name, value in after.items():
                if value != before[name]:
                    lines = _with_value(lines, name, value)
            write_atomically(self._path, "\n".join(lines) + "\n")

    def _lines(self) -> list[str]:
        try:
            with self._path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return []
        if len(data) > MAX_BYTES:
            raise OSError(0, f"it is over {MAX_BYTES:,} bytes")
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return data.decode("utf-16", "replace").splitlines()
        try:
            return data.decode("utf-8-sig").splitlines()
        except UnicodeDecodeError:
            return data.decode("cp1252", "replace").splitlines()


def _name(written: str) -> str:
    name = re.sub("[ -]", "_", written.lower())
    return _ALIASES.get(name, name)


def _read(line: str) -> dict[str, Any]:
    if not line.strip() or line.lstrip()[0] in "#;[":
        return {}
    match = _LINE.fullmatch(line.strip())
    if not match:
        raise ValueError("write it as name = value.")
    name, text = _name(match[1]), match[2].strip()
    if len(text) > 1 and text[0] in "\"'\u201c" and text[-1] in "\"'\u201d":
        text = text[1:-1]
    if name == "version":
        return {}
    if name not in READERS:
        raise ValueError(f"there is no setting called {match[1][:40]}; check its spelling.")
    try:
        return {name: READERS[name](text)}
    except ValueError as error:
        raise ValueError(f"{name} cannot be {text[:40]!r}; {str(error).rstrip('.')}.") from None


def _written(name: str, value: str) -> str:
    # Quotes keep a "#" in a name from starting a comment.
    return f'{name} = "{value}"' if re.search(r"\s[#;]", value) else f"{name} = {value}"


def _with_value(lines: list[str], name: str, value: str) -> list[str]:
    written = _written(name, value)
    matches = [_LINE.fullmatch(line.strip()) for line in lines]
    places = {at: match for at, match in enumerate(matches) if match and _name(match[1]) == name}
    if not places:
        return [*lines, written]
    return [
        written + (places[at][3] or "") if at in places else line for at, line in enumerate(lines)
    ]
