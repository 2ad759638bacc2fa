"""What a language lacks, found by comparing its files with the reference language's."""

from collections.abc import Iterator
from typing import Any

from ..message import Message
from .agreement import slots_in
from .language import Language, load_language

_STYLE = "normal"  # A table that has this key is one entry, in several styles.
# The keys of these tables are themselves words of the language.
_FREE_TABLES = (
    "grammar.spellings",
    "grammar.contractions",
    "grammar.kinds",
    "terminal.key_names",
    "terminal.rank_keys",
)
# These hold patterns and not sentences, so they have no slots.
_PATTERNS = ("grammar", "cards.columns", "cards.lists", "cards.nouns", "cards.pictures")


def gaps(language: Language) -> Iterator[Message]:
    reference = load_language()
    for path in sorted(reference.folder.rglob("*.toml")):
        file = path.relative_to(reference.folder).with_suffix("").as_posix()
        yield from _compare(file, reference.entry(file), language)


def _compare(key: str, model: Any, language: Language) -> Iterator[Message]:
    try:
        entry = language.own_entry(key)
    except KeyError:
        yield Message("languages.missing", key=key)
        return
    is_in_grammar_table = key.startswith("grammar") and key.count(".") > 1
    if key in ("grammar.commands", "grammar.changes"):
        for command in sorted(_commands(model) - _commands(entry)):
            yield Message("languages.no_command", key=key, command=command)
    elif key in _FREE_TABLES:
        return
    elif isinstance(model, dict) and _STYLE not in model and not is_in_grammar_table:
        for name, part in model.items():
            yield from _compare(f"{key}.{name}", part, language)
    elif not key.startswith(_PATTERNS) and (wanted := _slots(model)) != _slots(entry):
        yield Message("languages.other_slots", key=key, slots=", ".join(sorted(wanted)) or "-")


def _commands(rows: list[dict[str, Any]]) -> set[str]:
    changes = (change for row in rows for change, *_ in row.get("rows", ()))
    return {f"{row['intent']} {row.get('topic', '')}".strip() for row in rows} | {
        f"{name} = {value}" for change in changes for name, value in change.items()
    }


def _slots(entry: Any) -> set[str]:
    if isinstance(entry, str):
        return slots_in(entry)
    parts = entry.values() if isinstance(entry, dict) else entry if isinstance(entry, list) else ()
    return set().union(*map(_slots, parts))
