"""The grammar file, turned once into the sets and matchers that the parsers use."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal

from ...language import Language, language_codes, load_language
from ..intents import Changes, Verb
from .templates import Matcher, symbols_in
from .words import Token, fold, name_key

_SLOTS = {"<word>", "<person>", "<player>", "<name>", "<rank>", "<number>", "<deck>"}
_SECTIONS = ("words", "clauses", "asks", "replies")


@dataclass(frozen=True, slots=True)
class Entry:
    """One command of the grammar file."""

    verb: Verb
    say: tuple[str, ...]
    takes: frozenset[str]
    changes: Changes
    when: str | None
    topic: str | None
    way: Literal["computer", "pond", "team"] | None
    symbols: frozenset[str]  # Those of all its cues.
    everyday: bool = False


class Grammar:
    """A set of words is `grammar[key]`, and a list of templates `grammar.phrases[key]`."""

    def __init__(self, language: Language) -> None:
        self.language, data = language, language.entry("grammar")
        self.cards, self.speech, self.typing = data["cards"], data["speech"], data["typing"]
        entries = {key: entry for section in _SECTIONS for key, entry in data[section].items()}
        self._sets = {key: _set(each) for key, each in entries.items() if isinstance(each, str)}
        templates = entries.keys() - self._sets.keys()
        self.phrases = {key: _matcher(entries[key]) for key in templates}
        for key, also in (("neutral", "fillers"), ("bare", "fillers"), ("carriers", "bare")):
            self._sets[key] |= self[also]
        self.levels = {fold(w): level for level, said in data["levels"].items() for w in said}
        self.kinds = _with_kinds(dict.fromkeys(self.levels, ("<level>",)), data["kinds"])
        self._read_commands([(_entry(row), row) for row in _rows(language)])

        self.small_words = self["neutral"] | self["carriers"]
        self.ask_words = self["carriers"].union(
            self.phrases["frames"].words, self.phrases["corrections"].words
        )
        matchers: list[Matcher[Any]] = [*self.phrases.values(), self.cues, self.alone]
        matched = (each.words for each in (*matchers, self.gist_parts))
        self.words = self.small_words.union(self.kinds, *matched)
        # Only these are worth mending; with rarer words, talk would be bent into commands.
        usual = " ".join(phrase for command in self.commands for phrase in command.say)
        usual_words = _matcher([usual.translate(dict.fromkeys(b".,?!", " "))]).words
        self._sets["mendable"] |= self["neutral"] | self.ask_words | usual_words
        # Last, as the many words of set-up must not make talk in a game seem familiar.
        self._read_setup(data["setup"])

    def __getitem__(self, key: str) -> frozenset[str]:
        return self._sets[key]

    def tokens(self, text: str) -> list[Token]:
        """As bare words, with no names, cards or numbers among them."""
        return [Token(w, kinds=self.kinds.get(w, ())) for w in name_key(text, self.language)]

    @cached_property
    def dictionary(self) -> Mapping[str, str]:
        """Each form of a word, and the word. Empty for a language that simplemma lacks."""
        from simplemma.strategies import LOW_MEMORY_DICTIONARY_FACTORY

        try:
            return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(self.language.code)
        except ValueError:
            return {}

    def _read_commands(self, rows: list[tuple[Entry, dict[str, Any]]]) -> None:
        self.commands = [entry for entry, _ in rows]
        self.cues = Matcher(cue for entry, row in rows for cue in _cues(entry, row))
        self.alone = Matcher((cue, entry) for entry, row in rows for cue in row.get("alone", ()))
        self.gists = [
            (set(gist.split(" + ")), entry) for entry, row in rows for gist in row.get("gists", ())
        ]
        self.gist_parts = _matcher(sorted({part for parts, _ in self.gists for part in parts}))

    def _read_setup(self, setup: dict[str, Any]) -> None:
        self._sets |= {key: _set(each) for key, each in setup.items() if isinstance(each, str)}
        self._sets["table_fillers"] |= self.small_words
        self.names = _set(self.language.text("hearing.speech.first_names"))
        self._sets["word_names"] |= self.names
        self.phrases |= {"table": _matcher(setup["phrases"]), "naming": _matcher(setup["naming"])}
        self.titles = [_set(same) for same in setup["titles"]]
        self.relatives = _set(" ".join(setup["titles"]))
        self.characters = {each["name"] for each in self.language.entry("wording.characters")}
        self.table_kinds = _with_kinds(self.kinds, setup["kinds"])
        self.never_names = self["table_fillers"].union(
            self.phrases["table"].words, self.levels, *map(_set, setup["kinds"].values())
        )
        self.table_words = self.words | self.never_names


def _set(words: str) -> frozenset[str]:
    return frozenset(fold(words).split())


def _matcher(templates: list[str] | dict[str, list[str]]) -> Matcher[str]:
    """In a table of lists, a template means its key. In a plain list, it means itself."""
    if isinstance(templates, list):
        return Matcher((template, template) for template in templates)
    return Matcher((template, kind) for kind, same in templates.items() for template in same)


def _with_kinds(
    earlier: Mapping[str, tuple[str, ...]], table: dict[str, str]
) -> dict[str, tuple[str, ...]]:
    kinds = dict(earlier)
    for kind, members in table.items():
        kinds |= {word: (*kinds.get(word, ()), f"<{kind}>") for word in _set(members)}
    return kinds


def _rows(language: Language) -> Iterator[dict[str, Any]]:
    """The commands, with the changes and every language's ways to ask for a language as more."""
    yield from language.entry("grammar.commands")
    for group in language.entry("grammar.changes"):
        for changes, wording, cues in group["rows"]:
            yield group | {"changes": changes, "say": [wording], "cues": cues}
    for each in dict.fromkeys([language, *map(load_language, language_codes())]):
        for code, (wording, cues) in each.entry("language.switch").items():
            row = {"intent": Verb.CHANGE_SETTING, "changes": {"language": code}, "cues": cues}
            yield row | {"say": [wording] if each == language else []}


def _entry(row: dict[str, Any]) -> Entry:
    return Entry(
        Verb(row["intent"]),
        tuple(filter(None, row.get("say", ()))),
        frozenset(row.get("takes", ())),
        tuple(row.get("changes", {}).items()),
        row.get("when"),
        row.get("topic"),
        row.get("way"),
        symbols_in(row.get("cues", ())) - _SLOTS,
    )


def _cues(command: Entry, row: dict[str, Any]) -> Iterator[tuple[str, Entry]]:
    yield from ((cue, command) for cue in row.get("cues", ()))
    yield from ((cue, replace(command, everyday=True)) for cue in row.get("everyday", ()))


@cache
def grammar(language: Language) -> Grammar:
    return Grammar(language)
