"""The grammar file, turned once into the sets and matchers that the parsers use."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal

from ...language import Language, built_in_decks, language_codes, load_language
from ..intents import Changes, Topic, Verb
from .templates import Matcher, phrases, symbols_in
from .words import fold, name_key

_SLOTS = {"<word>", "<person>", "<player>", "<name>", "<rank>", "<number>", "<deck>"}


@dataclass(frozen=True, slots=True)
class Entry:
    """One command of the grammar file."""

    verb: Verb
    say: tuple[str, ...]
    takes: frozenset[str] = frozenset()
    changes: Changes = ()
    when: str | None = None
    topic: Topic | None = None
    way: Literal["computer", "pond", "team"] | None = None
    everyday: bool = False
    own_words: frozenset[str] = frozenset()
    fixed_words: frozenset[str] = frozenset()  # A number among these is not the one that is set.


class Grammar:
    def __init__(self, language: Language) -> None:
        self.language, data = language, language.entry("grammar")
        self._read_words(data)
        self._read_clauses(data["clauses"])
        self._read_asks(data["asks"])
        self.again = phrases(data["replies"]["again"])
        self.answers = Matcher(
            (cue, Verb(verb)) for verb, cues in data["replies"]["answers"].items() for cue in cues
        )

        rows = [*_commands(data), *_switches(language)]
        self.commands = [command for command, _ in rows]
        self.cues = Matcher(cue for command, row in rows for cue in _cues(command, row))
        self.alone = Matcher(
            (cue, command) for command, row in rows for cue in row.get("alone", ())
        )

        gists = [(gist.split(" + "), entry) for entry, row in rows for gist in row.get("gists", ())]
        self.gists = [(frozenset(parts), entry) for parts, entry in gists]
        self.gist_parts = Matcher((part, part) for part in {p for parts, _ in gists for p in parts})

        self.ask_words = self.carriers.union(self.frames.words, self.corrections.words)
        self.small_words = self.neutral | self.carriers
        matchers = [each for each in vars(self).values() if isinstance(each, Matcher)]
        self.words = self.neutral.union(self.carriers, self.kinds, *(m.words for m in matchers))
        # Only these are worth mending; with rarer words, talk would be bent into commands.
        usual = " ".join(phrase for command in self.commands for phrase in command.say)
        self.mendable = self.neutral | self.ask_words | _set(data["typing"]["mendable"])
        self.mendable |= phrases([usual.translate(dict.fromkeys(b".,?!", " "))]).words
        # Last, as the many words of set-up must not make talk in a game seem familiar.
        self._read_setup(data["setup"])

    @cached_property
    def dictionary(self) -> Mapping[str, str]:
        """Each form of a word, and the word. Empty for a language that simplemma lacks."""
        from simplemma.strategies import LOW_MEMORY_DICTIONARY_FACTORY

        try:
            return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(self.language.code)
        except ValueError:
            return {}

    def _read_words(self, data: dict[str, Any]) -> None:
        words, typing = data["words"], data["typing"]
        self.fillers = _set(words["fillers"])
        self.softeners = phrases(words["softeners"])
        self.neutral = _set(words["neutral"]) | self.fillers
        self.typed_only = frozenset(words["typed_only"])
        self.not_beside_rules = _set(words["not_beside_rules"])
        self.negations = _set(words["negations"])
        self.levels = {fold(w): level for level, said in data["levels"].items() for w in said}
        self.kinds: dict[str, tuple[str, ...]] = dict.fromkeys(self.levels, ("<level>",))
        for kind, members in data["kinds"].items():
            self.kinds |= {word: (*self.kinds.get(word, ()), f"<{kind}>") for word in _set(members)}
        self.cards, self.speech = data["cards"], data["speech"]
        self.spade_codes = _set(self.cards["spade_codes"])
        self.not_cards = phrases(self.cards["not_cards"])
        self.single_cards = phrases(self.cards["single_cards"])
        self.doubtful_alone = _set(self.cards["doubtful_alone"])
        self.not_typos = _set(typing["not_typos"])
        self.short_forms: dict[str, str] = typing["short_forms"]
        self.endings = _set(typing["endings"])
        self.metaphone: bool = typing["metaphone"]
        self.keys = {
            key: (y, x + y / 2)
            for y, row in enumerate(typing["keyboard"])
            for x, key in enumerate(row)
        }

    def _read_clauses(self, clauses: dict[str, Any]) -> None:
        self.openers = phrases(clauses["openers"])
        self.closers = phrases(clauses["closers"])
        self.joiners = _set(clauses["joiners"])
        self.unfinished = _set(clauses["unfinished"])
        self.continuing = _set(clauses["continuing"])
        self.not_for_us = phrases(clauses["not_for_us"])
        self.game_name = phrases(clauses["game_name"])
        self.may_follow = _set(clauses["may_follow"])
        self.afterthoughts = _set(clauses["afterthoughts"])
        self.questions = phrases(clauses["questions"])
        self.requests = phrases(clauses["requests"])

    def _read_asks(self, asks: dict[str, Any]) -> None:
        self.frames = _by_kind(asks["frames"])
        self.tags = phrases(asks["tags"])
        self.statements = phrases(asks["statements"])
        self.not_now = phrases(asks["not_now"])
        self.unless = phrases(asks["unless"])
        self.corrections = phrases(asks["corrections"])
        self.signs = _by_kind(asks["signs"])
        self.withdrawals = phrases(asks["withdrawals"])
        self.bare = _set(asks["bare"]) | self.fillers
        self.carriers = _set(asks["carriers"]) | self.bare
        self.before_rank = _set(asks["before_rank"])
        self.asking = _set(asks["asking"])
        self.telling = _set(asks["telling"])
        self.amounts = _set(asks["amounts"])
        self.pronouns = _set(asks["pronouns"])
        self.closing_corrections = _set(asks["closing_corrections"])

    def _read_setup(self, setup: dict[str, Any]) -> None:
        self.table_phrases = _by_kind(setup["phrases"])
        self.naming = phrases(setup["naming"])
        self.table_fillers = _set(setup["fillers"]) | self.small_words
        self.after_apostrophe: str = setup["after_apostrophe"]
        self.word_names = _set(setup["word_names"])
        self.first_halves = _set(setup["first_halves"])
        self.titles = [_set(same) for same in setup["titles"]]
        self.relatives = frozenset[str]().union(*self.titles)
        self.characters = {each["name"] for each in self.language.entry("wording.characters")}
        # A deck is known by its cards too: "the ones with tractors".
        self.deck_words = {
            name_key(card.plural, self.language): name
            for name, deck in sorted(built_in_decks(self.language).items(), reverse=True)
            for card in deck.cards
            if card.plural[3:] and card.plural != card.word and not deck.numbered
        } | {
            name_key(words, self.language): deck
            for deck, said in setup["decks"].items()
            for words in said.split(", ")
        }
        self.table_kinds = dict(self.kinds)
        for kind, members in setup["kinds"].items():
            for word in _set(members):
                self.table_kinds[word] = (*self.table_kinds.get(word, ()), f"<{kind}>")
        own_kinds = (word for members in setup["kinds"].values() for word in _set(members))
        self.never_names = self.table_fillers.union(
            self.table_phrases.words, self.levels, own_kinds
        )
        self.table_words = self.words | self.never_names


def _set(words: str) -> frozenset[str]:
    return frozenset(fold(words).split())


def _by_kind(table: dict[str, list[str]]) -> Matcher[str]:
    return Matcher((template, kind) for kind, templates in table.items() for template in templates)


def _commands(data: dict[str, Any]) -> Iterator[tuple[Entry, dict[str, Any]]]:
    for row in data["commands"]:
        command = Entry(
            Verb(row["intent"]),
            tuple(row.get("say", ())),
            frozenset(row.get("takes", ())),
            when=row.get("when"),
            topic=Topic(row["topic"]) if "topic" in row else None,
            way=row.get("way"),
            own_words=symbols_in(row.get("cues", ())) - _SLOTS,
        )
        yield command, row
    for group in data["changes"]:
        for changes, wording, cues in group["rows"]:
            verb, when = Verb(group["intent"]), group.get("when")
            say = (wording,) if wording else ()
            entry = Entry(verb, say, changes=tuple(changes.items()), when=when)
            yield replace(entry, fixed_words=symbols_in(cues)), {"cues": cues}


def _switches(language: Language) -> Iterator[tuple[Entry, dict[str, Any]]]:
    """Every language's ways to ask for a language. Only this one's are offered."""
    for each in dict.fromkeys([language, *map(load_language, language_codes())]):
        for code, (wording, cues) in each.entry("language.switch").items():
            say = (wording,) if wording and each == language else ()
            yield Entry(Verb.CHANGE_SETTING, say, changes=(("language", code),)), {"cues": cues}


def _cues(command: Entry, row: dict[str, Any]) -> Iterator[tuple[str, Entry]]:
    yield from ((cue, command) for cue in row.get("cues", ()))
    yield from ((cue, replace(command, everyday=True)) for cue in row.get("everyday", ()))


@cache
def grammar(language: Language) -> Grammar:
    return Grammar(language)
