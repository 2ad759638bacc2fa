"""The settings file: "name = value" lines that a person may edit.

configparser would drop their comments, and refuse the whole file for one bad line. Here a bad line
is named and skipped, and saving touches only the lines whose values were changed in play.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..engine import MAX_SEATS, MIN_SEATS, STANDARD, Rules, SetupError
from ..language import Message, load_language
from ..plan import RULE_NAMES, usual_rules, with_rules
from ..settings import Settings
from .files import decoded, make_folder, write_atomically
from .setting_values import AUTO, QUOTED, READERS, as_text

VERSION = 2
MAX_BYTES = 100_000
_LONGEST_LINE = 2000
_LINE = re.compile(rf"([\w\s-]{{1,40}}?)\s*[=:]((?>{QUOTED}|.)*?)(\s+[#;].*|(?<=[=:])[#;].*)?")
_ALIASES = {"verbosity": "detail", "speed": "rate", "names": "players"}
_MOST_COMPLAINTS = 5


class SettingsFile:
    def __init__(self, home: Path, notify: Callable[[Message], None]) -> None:
        self._path = home / "settings.ini"
        self._lock_path = home / "locks" / "settings.lock"
        self._notify = notify
        self._writable = True
        # An earlier release could write these itself, so the next save mends them.
        self.undealt: Rules | None = None

    def load(self) -> Settings:
        try:
            lines = self._lines()
        except OSError as error:
            self._writable = False
            self._complain("cannot_use", cause=error.strerror)
            return Settings()
        values: dict[str, Any] = {}
        skipped = 0
        for number, line in enumerate(lines, 1):
            try:
                values |= _read(line)
            except SetupError as error:
                skipped += 1
                if skipped <= _MOST_COMPLAINTS:
                    self._complain("line_skipped", number=number, cause=error)
        if skipped > _MOST_COMPLAINTS:
            self._complain("more_skipped", count=skipped)
        rules = {name: values.pop(name) for name in RULE_NAMES if name in values}
        if values.pop("version", None) == "1" and values.get("kids"):
            rules = _from_version_1(rules)
        settings = Settings(**values)
        return replace(settings, rules=self._playable(rules, settings))

    def save(self, old: Settings, new: Settings) -> None:
        """Write what changed, leaving another copy's changes alone. Raises OSError."""
        if not self._writable:
            return
        before, after = as_text(replace(old, rules=self.undealt or old.rules)), as_text(new)
        changes = {name: value for name, value in after.items() if value != before[name]}
        whole = {"version": str(VERSION), **after}
        # These mean something only together, so where one changes all are brought up to date.
        together = (
            ("version", "kids", *RULE_NAMES) if changes.keys() & {"kids", *RULE_NAMES} else ()
        )
        make_folder(self._lock_path.parent)
        with FileLock(self._lock_path, timeout=1):
            lines = self._lines()
            if not lines:
                lines, changes = [load_language().text("storage.settings.header")], whole
            named = {_name(match[1]) for match in map(_parts, lines) if match}
            changes |= {name: whole[name] for name in together if name in named}
            for name, value in changes.items():
                lines = _with_value(lines, name, value)
            write_atomically(self._path, "\n".join(lines) + "\n")
        self.undealt = None

    def _playable(self, written: dict[str, Any], settings: Settings) -> Rules:
        usual = usual_rules(settings.kids)
        given = {name: value for name, value in written.items() if value is not ...}
        try:
            rules = with_rules(usual, given, settings.kids)
        except SetupError as error:
            self._complain("rules_skipped", cause=error)
            return usual
        try:
            rules.cards_dealt(min(max(len(settings.players), MIN_SEATS), MAX_SEATS))
        except SetupError as error:
            self._complain("hand_size_skipped", cause=error)
            self.undealt = rules
            return replace(rules, hand_size=usual.hand_size if rules.ranks >= usual.ranks else None)
        return rules

    def _lines(self) -> list[str]:
        try:
            with self._path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return []
        if len(data) > MAX_BYTES:
            raise OSError(0, Message("storage.settings.too_big", most=MAX_BYTES))
        if (text := decoded(data)) is None:
            raise OSError(0, Message("storage.settings.not_text"))
        return text.splitlines()

    def _complain(self, key: str, **details: object) -> None:
        self._notify(Message(f"storage.settings.{key}", path=self._path, **details))


def _from_version_1(rules: dict[str, Any]) -> dict[str, Any]:
    """It spelt out every rule, so the adults' deck beside `kids = yes` is only left over."""
    if rules.get("hand_size") is ...:
        rules = rules | {"hand_size": None}
    deck = ("pairs", "ranks", "animals", "hand_size")
    is_left_over = all(rules.get(name, ...) == getattr(STANDARD, name) for name in deck)
    return rules | dict.fromkeys(deck, ...) if is_left_over else rules


def _parts(line: str) -> re.Match[str] | None:
    """The name, the value and the comment."""
    return _LINE.fullmatch(line.strip()) if len(line) <= _LONGEST_LINE else None


def _name(written: str) -> str:
    name = re.sub(r"[\s-]+", "_", written.lower().strip("-"))
    return _ALIASES.get(name, name)


def _read(line: str) -> dict[str, Any]:
    """A rule that is left to the game reads as `...`, since None is a value for some."""
    if not line.strip() or line.lstrip()[0] in "#;[":
        return {}
    if not (parts := _parts(line)):
        raise SetupError("storage.settings.no_equals")
    name, text = _name(parts[1]), parts[2].strip()
    if re.fullmatch(f"(?>{QUOTED})", text):
        text = text[1:-1]
    if name == "version":
        return {name: text}
    if name not in READERS:
        raise SetupError("storage.settings.unknown", name=parts[1])
    if text.lower() in (AUTO, ""):
        return {name: ... if name in RULE_NAMES else getattr(Settings(), name)}
    try:
        return {name: READERS[name](text)}
    except SetupError as fix:
        raise SetupError(
            "storage.settings.bad_value", name=name, value=text[:40], fix=fix
        ) from None


def _with_value(lines: list[str], name: str, value: str) -> list[str]:
    written = f"{name} = {value}".rstrip()
    found = enumerate(map(_parts, lines))
    comments = {at: parts[3] or "" for at, parts in found if parts and _name(parts[1]) == name}
    if not comments:
        return [*lines, written]
    return [
        f"{written} {comments[at].strip()}".rstrip() if at in comments else line
        for at, line in enumerate(lines)
    ]
