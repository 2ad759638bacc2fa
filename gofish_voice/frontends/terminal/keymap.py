"""Which key does what: the usual keys, and the player's own from the settings.

Keys go by prompt_toolkit's names. The settings name them as people do: "F2", "ctrl+t", "space".
"""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from ...language import Language, Message

ENTER = "c-m"
TAB = "c-i"

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
MOVES, ERASES = _TABLES["moves"], _TABLES["erases"]
_USUAL: dict[str, list[str]] = _TABLES["usual"]
_NAMED: dict[str, str] = {name: key for key, names in _TABLES["names"].items() for name in names}
_NAMED |= {f"f{number}": f"f{number}" for number in range(1, 13)}
# Ctrl+H, Ctrl+J and Ctrl+M are how a terminal sends Backspace and Enter.
_RESERVED = frozenset({"c-c", "c-d", "c-z", "c-h", "c-j", ENTER})
_NO_KEY = ("none", "off")


class Keymap:
    """A chosen key replaces its action's usual ones, and is taken from any action that had it.

    A choice that cannot be followed changes nothing, and leaves a sentence in `faults`.
    """

    def __init__(self, language: Language, chosen: Iterable[tuple[str, str]] = ()) -> None:
        self._language = language
        self.faults: list[Message] = []
        self.actions = {key: action for action, keys in _USUAL.items() for key in keys}
        self._taken: dict[str, str] = {}
        for action, name in chosen:
            self._choose(re.sub(r"[ _]+", "-", action.lower()), name)

    def name(self, action: str) -> str | None:
        """The action's first key, as it is printed and spoken."""
        key = next((key for key, does in self.actions.items() if does == action), None)
        if key is None:
            return None
        names: dict[str, str] = self._language.entry("terminal.key_names")
        if key not in names and key.startswith("c-"):
            return self._language.text("terminal.keys.control", key=key[2:].upper())
        return names.get(key, key.upper())

    def listing(self) -> str:
        """The keys as sentences, without the usual ones that few need to be told."""
        uses: dict[str, str] = self._language.entry("terminal.key_uses")
        quiet = {"first", "last", "cancel", "older", "newer"} - set(self._taken.values())
        told = [action for action in uses if action not in quiet]
        return " ".join(
            uses[action].format(key=key) for action in told if (key := self.name(action))
        )

    def _choose(self, action: str, name: str) -> None:
        key = _key_named(name)
        if action not in _USUAL:
            self._refuse("no_action", action=action, actions=self._language.listed(_USUAL, "or"))
        elif key is None and name.lower() not in _NO_KEY:
            self._refuse("no_key", action=action, key=name)
        elif key in _RESERVED and key not in _USUAL[action]:
            self._refuse("reserved", action=action, key=name)
        elif key in self._taken:
            self._refuse("taken", action=action, key=name, other=self._taken[key])
        else:
            # Enter sends typed text whatever else asks, so it is never taken away.
            kept = {k: does for k, does in self.actions.items() if does != action or k == ENTER}
            kept.pop(key or "", None)
            self.actions = {key: action} | kept if key else kept
            if key:
                self._taken[key] = action

    def _refuse(self, why: str, **details: object) -> None:
        self.faults.append(Message(f"terminal.keys.{why}", **details))


def _key_named(name: str) -> str | None:
    name = name.lower().strip("\"'") or name[:1]
    if len(name) == 1:
        return name if name.isprintable() else None
    if held := re.fullmatch(r"(?:\^|(?:c|ctrl|control)[-+_ ]+)([a-z])", name):
        return f"c-{held[1]}"
    return _NAMED.get(re.sub(r"[-+_ ]|arrow", "", name))
