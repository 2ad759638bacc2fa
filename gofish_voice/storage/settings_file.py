"""The settings file: "name = value" lines that a person may edit.

configparser would drop their comments, and refuse the whole file for one bad line. Here a bad line
is named and skipped, and saving leaves every line as it was, to the byte, unless its value changed.
"""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..engine import STANDARD, Rules, SetupError
from ..language import Message, load_language
from ..plan import RULE_NAMES, check_hand_size, usual_rules, with_rules
from ..settings import Settings
from .files import encoding_of, make_folder, write_atomically
from .setting_values import AUTO, QUOTED, READERS, as_text

VERSION = 2
MAX_BYTES = 100_000
_LONGEST_LINE = 2000
_LINE = re.compile(rf"([\w\s-]{{1,40}}?)\s*[=:]((?>{QUOTED}|.)*?)(\s+[#;].*|(?<=[=:])[#;].*)?")
# How a letter is written in a file whose encoding lacks it.
_ESCAPE = re.compile(r"\\N\{[A-Z0-9 -]+\}")
_ALIASES = {"verbosity": "detail", "speed": "rate", "names": "players"}
_MOST_COMPLAINTS = 5


class SettingsFile:
    """`needs_mending` says that its hand size cannot be dealt. The next save puts that right."""

    def __init__(self, home: Path, notify: Callable[[Message], None]) -> None:
        self._path = home / "settings.ini"
        self._lock_path = home / "locks" / "settings.lock"
        self._notify = notify
        self._writable = True
        self.needs_mending = False

    def load(self) -> Settings:
        try:
            values, faults = _values(self._lines()[0])
        except OSError as error:
            self._writable = False
            self._complain("cannot_use", cause=error.strerror)
            return Settings()
        for number, fault in faults[:_MOST_COMPLAINTS]:
            self._complain("line_skipped", number=number, cause=fault)
        if len(faults) > _MOST_COMPLAINTS:
            self._complain("more_skipped", count=len(faults))
        rules = {name: values.pop(name) for name in RULE_NAMES if name in values}
        if values.pop("version", None) == "1" and values.get("kids"):
            rules = _from_version_1(rules)
        settings = Settings(**values)
        return replace(settings, rules=self._playable(rules, settings))

    def save(self, old: Settings, new: Settings) -> None:
        """Write what changed, leaving another copy's changes alone. Raises OSError."""
        if not self._writable:
            return
        before, after = as_text(old), as_text(new)
        make_folder(self._lock_path.parent)
        with FileLock(self._lock_path, timeout=1):
            lines, encoding = self._lines()
            lines = lines or _new_file()
            changed = [name for name in after if after[name] != before[name]]
            if self.needs_mending or (old.kids, old.rules) != (new.kids, new.rules):
                changed = [name for name in changed if name not in RULE_NAMES]
                changed += _outdated_rules(_values(lines)[0], new)
            for name in changed:
                lines = _with_value(lines, name, after.get(name, str(VERSION)))
            write_atomically(self._path, "".join(lines).encode(encoding, "namereplace"))
        self.needs_mending = False

    def _playable(self, given: dict[str, Any], settings: Settings) -> Rules:
        usual = usual_rules(settings.kids)
        try:
            rules = with_rules(usual, given, settings.kids)
        except SetupError as error:
            self._complain("rules_skipped", cause=error)
            return usual
        try:
            check_hand_size(rules, settings.players)
        except SetupError as error:
            self._complain("hand_size_skipped", cause=error)
            self.needs_mending = True
            return replace(rules, hand_size=usual.hand_size if rules.ranks >= usual.ranks else None)
        return rules

    def _lines(self) -> tuple[list[str], str]:
        """The lines with their endings, and their encoding."""
        try:
            with self._path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            data = b""
        if len(data) > MAX_BYTES:
            raise OSError(0, Message("storage.settings.too_big", most=MAX_BYTES))
        with suppress(UnicodeError):
            if encoding := encoding_of(data, "cp1251"):
                return data.decode(encoding).splitlines(keepends=True), encoding
        raise OSError(0, Message("storage.settings.not_text"))

    def _complain(self, key: str, **details: object) -> None:
        self._notify(Message(f"storage.settings.{key}", path=self._path, **details))


def _new_file() -> list[str]:
    values = {"version": VERSION, **as_text(Settings())}
    lines = (f"{name} = {value}".rstrip() for name, value in values.items())
    return [line + os.linesep for line in (load_language().text("storage.settings.header"), *lines)]


def _outdated_rules(written: dict[str, Any], settings: Settings) -> list[str]:
    """The lines to write so that the file gives these rules. They depend on `kids`."""
    given = asdict(usual_rules(settings.kids)) | written
    outdated = [name for name in RULE_NAMES if given[name] != getattr(settings.rules, name)]
    if written.get("kids", False) != settings.kids:
        outdated.append("kids")
    return [*outdated, "version"] if settings.kids and written.get("version") == "1" else outdated


def _from_version_1(rules: dict[str, Any]) -> dict[str, Any]:
    """Version 1 wrote out every rule, so the adults' deck beside `kids = yes` was not chosen."""
    rules = {"hand_size": None} | rules  # Its "auto" went by the number of players.
    deck = ("pairs", "ranks", "animals", "hand_size")
    is_left_over = all(rules.get(name, ...) == getattr(STANDARD, name) for name in deck)
    return {name: rules[name] for name in rules if not (is_left_over and name in deck)}


def _values(lines: list[str]) -> tuple[dict[str, Any], list[tuple[int, SetupError]]]:
    """What the lines say, and the number and fault of each that cannot be read."""
    values: dict[str, Any] = {}
    faults = []
    for number, line in enumerate(lines, 1):
        try:
            values |= _read(line)
        except SetupError as error:
            faults.append((number, error))
    return {name: value for name, value in values.items() if value is not ...}, faults


def _parts(line: str) -> re.Match[str] | None:
    """The name, the value and the comment."""
    return _LINE.fullmatch(line.strip()) if len(line) <= _LONGEST_LINE else None


def _name(written: str) -> str:
    name = re.sub(r"[\s-]+", "_", written.lower().strip("-"))
    return _ALIASES.get(name, name)


def _read(line: str) -> dict[str, Any]:
    """What is left to the game reads as `...`, since None is a value for some."""
    if not line.strip() or line.lstrip()[0] in "#;[":
        return {}
    if not (parts := _parts(line)):
        raise SetupError("storage.settings.no_equals")
    name, text = _name(parts[1]), parts[2].strip()
    with suppress(UnicodeError):
        text = _ESCAPE.sub(lambda escape: escape[0].encode().decode("unicode_escape"), text)
    if re.fullmatch(f"(?>{QUOTED})", text):
        text = text[1:-1]
    if name == "version":
        return {name: text}
    if name not in READERS:
        raise SetupError("storage.settings.unknown", name=parts[1])
    if text.lower() in (AUTO, ""):
        return {name: ...}
    try:
        return {name: READERS[name](text)}
    except SetupError as fix:
        details = {"name": name, "value": text[:40], "fix": fix}
        raise SetupError("storage.settings.bad_value", **details) from None


def _with_value(lines: list[str], name: str, value: str) -> list[str]:
    ending = lines[0].removeprefix(lines[0].rstrip("\r\n")) or os.linesep
    written = f"{name} = {value}".rstrip()
    found = enumerate(map(_parts, lines))
    comments = {at: parts[3] or "" for at, parts in found if parts and _name(parts[1]) == name}
    if not comments:
        last = lines[-1] if lines[-1].endswith(("\r", "\n")) else lines[-1] + ending
        return [*lines[:-1], last, written + ending]
    return [
        f"{written} {comments[at].strip()}".rstrip() + ending if at in comments else line
        for at, line in enumerate(lines)
    ]
