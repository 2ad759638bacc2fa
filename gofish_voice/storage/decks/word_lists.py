"""Reads a list by its shape: a column of entries, sentences of them, or a table.

Each shape comes down to rows, and a role for each column. All that is written becomes a card or is
named as left out. Where the shape allows two readings, AmbiguousError is raised, and the list is
read again with the answer.
"""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import emoji
from rapidfuzz.distance import Levenshtein

from ...engine import SetupError
from ...language import Language, Message, language_codes, load_language
from . import columns
from .columns import Roles, columns_of
from .entries import SHAPES, AmbiguousError, Entry, LeftOut, WordList, tidy
from .headings import find_headings, is_never_a_card
from .nouns import nouns_of
from .rows import Row, split_rows

_LONGEST_TERM = 4  # words
_YES_AND_NO = {"heading": ("heading", "card"), "several": ("several", "one")}


def read_list(
    text: str, file: str, language: Language, answers: Mapping[str, str], as_typed: bool = False
) -> WordList:
    """With `as_typed`, each line is a card, as the page's box promises."""
    text = re.sub(r"\r\n?|[\v\f\u2028]", "\n", text)
    settings = {name.lower(): value.strip() for name, value in re.findall(SHAPES["setting"], text)}
    text = re.sub(SHAPES["setting"], "", text)
    if re.fullmatch(SHAPES["pairs_in_a_line"], text):
        text = text.replace(";", "\n")
    if settings.get("html") == "true" or (re.search(r"</\w+>", text) and not as_typed):
        text = html.unescape(re.sub(SHAPES["markup"], " ", text))
    code = settings.get("language") if settings.get("language") in language_codes() else None
    reader = _Reader(file, load_language(code) if code else language, answers)
    rows = split_rows(text, {"\t": 0} if as_typed else SHAPES["separators"])
    if roles := columns.anki_roles(rows, settings):
        entries = reader.table(reader.without_headings(rows, is_table=True), roles)
    elif header := columns.find_header(rows):
        entries = reader.below(header, rows)
    else:
        entries = reader.typed(rows) if as_typed else reader.by_shape(rows)
    found = list(_with_own_emoji([*entries]))
    return WordList(found, sorted(reader.left_out, key=lambda each: each.line or 0), code)


@dataclass
class _Reader:
    file: str
    language: Language
    answers: Mapping[str, str]
    left_out: list[LeftOut] = field(default_factory=list)

    def typed(self, rows: Sequence[Row]) -> Iterator[Entry]:
        is_pasted = any(row.is_wide for row in rows)  # Columns from a spreadsheet.
        is_sentence = len(rows) == 1 and self._parts(rows[0], rows[0].filled)[2:]
        if is_pasted or (is_sentence and self._confirm("several", rows[0])):
            return self.table(rows, {})
        return (Entry(row.filled[0], place=self._place(row)) for row in rows)

    def below(self, header: Row, rows: Sequence[Row]) -> Iterator[Entry]:
        """Named columns leave nothing to ask, so only a line of prose is a heading among them."""
        headings = [row for row in rows if row.number <= header.number]
        for row in rows[len(headings) :]:
            is_prose = is_never_a_card(row) or re.search(r"\w \d|\. |\w\.$", row.text)
            headings += [row] if is_prose and not row.is_wide else []
        return self.table(self._without(rows, headings), columns.roles_of(header))

    def by_shape(self, rows: Sequence[Row]) -> Iterator[Entry]:
        rows = self.without_headings([*map(self._without_label, rows)], is_table=False)
        if columns.is_table(rows):
            yield from self.table([row for row in rows if not row.is_list], {})
            rows = [row for row in rows if row.is_list]
        elif rows and self._are_spaced_words(rows):
            rows = [replace(row, cells=tuple(row.filled[0].split())) for row in rows]
        yield from self.table(rows, dict.fromkeys(columns_of(rows), "word"))

    def table(self, rows: Sequence[Row], roles: Roles) -> Iterator[Entry]:
        filled = columns_of(rows)
        roles = columns.with_pictures(filled, roles)
        if "word" not in roles.values():
            roles = roles | dict.fromkeys(self._card_columns(rows, roles), "word")
        for at, column in filled.items():
            if roles.get(at) in (None, "notes", "either"):
                self.left_out.append(LeftOut("column", _sample(column), column=at + 1))
        for row in rows:
            pairs = [(roles.get(at, "notes"), cell) for at, cell in enumerate(row.cells) if cell]
            given, cells = dict(pairs), [cell for role, cell in pairs if role == "word"]
            if not cells:
                self.left_out.append(LeftOut("note", row.text, row.number))
            # A table with a kind for each card is one that we wrote, so each word is whole.
            for word in cells if "kind" in given else self._words(row, cells):
                yield columns.entry_from(given | {"word": word}, self._place(row), self.language)

    def without_headings(self, rows: Sequence[Row], is_table: bool) -> list[Row]:
        ask = partial(self._confirm, "heading")
        return self._without(rows, find_headings(rows, nouns_of(self.language), ask, is_table))

    def _card_columns(self, rows: Sequence[Row], roles: Roles) -> list[int]:
        filled = columns_of(rows)
        either = columns.card_columns(filled, roles)
        if len(either) < 2:
            return either
        choices = {
            str(at): Message("cards.choices.column", number=at + 1, text=_sample(filled[at]))
            for at in either
        }
        chosen = self._choose("columns", rows[0], choices | {"all": Message("cards.choices.all")})
        return either if chosen == "all" else [int(chosen)]

    def _without_label(self, row: Row) -> Row:
        """The words of "Week 3: cat, dog", but not of "Name: Mia" or "Tip: read, then write it"."""
        label, colon, rest = row.filled[0].partition(":")
        parts = self._parts(row, [rest.strip(), *row.filled[1:]]) if colon else []
        if not parts[1:] or not all(_is_term(part) and ":" not in part for part in parts):
            return row
        self.left_out.append(LeftOut("heading", label, row.number))
        return replace(row, text=row.text.partition(":")[2], cells=tuple(parts), is_list=True)

    def _are_spaced_words(self, rows: Sequence[Row]) -> bool:
        """Whether spaces part the cards, as in "s a t p i n". A grid or rhymes are asked about."""
        words = [row.filled[0].split() for row in rows]
        if any(row.is_wide for row in rows) or not rows[1:]:
            return not rows[1:] and len(self._parts(rows[0], rows[0].filled)) == 1
        widths = {len(each) for each in words[:-1]}
        is_pairs = all(len(each) == 2 and Levenshtein.distance(*each) <= 2 for each in words)
        is_grid = len(widths) == 1 and min(widths) > 2 and not rows[0].text.endswith((".", "?"))
        return (is_pairs or is_grid) and self._confirm("several", rows[0])

    def _parts(self, row: Row, cells: Sequence[str]) -> list[str]:
        parts = [part for cell in cells for part in re.split(SHAPES["between_words"], cell) if part]
        if parts[1:] and re.search(r"[,;] ", row.text):  # "bird and horse" ends a sentence.
            joiner = self.language.entry("cards.lists.and")
            parts[-1:] = filter(None, re.split(rf"(?i)(?:^| )(?:{joiner}) ", parts[-1], maxsplit=1))
        return parts

    def _words(self, row: Row, cells: Sequence[str]) -> Iterator[str]:
        """Each without its label, its note, or the mark that ends a line."""
        parts = self._parts(row, cells)
        if parts[1:] and len(parts[0].split()) >= _LONGEST_TERM and _is_term(parts[1]):
            raise SetupError("cards.errors.lead_in", place=self._place(row), text=parts[0][:60])
        if parts[1:] and parts[0].istitle() and "".join(parts[1:]).islower():
            is_name = nouns_of(self.language).is_name(parts[0])
            parts[0] = parts[0] if is_name else parts[0].lower()  # It only opens the sentence.
        for part in parts:
            written = part.removesuffix(".") if part.count(".") == 1 else part
            if match := re.fullmatch(SHAPES["word"], written):
                label, word, note = match.groups("")
                self.left_out += [
                    LeftOut("note", e.strip(), row.number) for e in (label, note) if e
                ]
                yield word.strip('"\u201c\u201d\u2713\u2714 ')

    def _without(self, rows: Sequence[Row], headings: Sequence[Row]) -> list[Row]:
        self.left_out += [LeftOut("heading", row.text, row.number) for row in headings]
        return [row for row in rows if row not in headings]

    def _confirm(self, topic: str, row: Row) -> bool:
        choices = {key: Message(f"cards.choices.{key}") for key in _YES_AND_NO[topic]}
        return self._choose(topic, row, choices) == topic

    def _choose(self, topic: str, row: Row, choices: Mapping[str, Message]) -> str:
        text = ", ".join(row.filled)[:60]
        question = AmbiguousError(topic, choices, place=self._place(row), text=text)
        if self.answers.get(question.name) not in choices:
            raise question
        return self.answers[question.name]

    def _place(self, row: Row) -> Message:
        key = "cards.line_of" if self.file else "cards.line"
        return Message(key, number=row.number, file=self.file)


def _is_term(text: str) -> bool:
    return 0 < len(text.split()) <= _LONGEST_TERM


def _sample(cells: Sequence[str]) -> str:
    return ", ".join(cell[:40] for cell in cells[:3]) + ("\u2026" if cells[3:] else "")


def _with_own_emoji(entries: Sequence[Entry]) -> Iterator[Entry]:
    """One that is typed beside a word is its picture. The same one on every line is a bullet."""
    # The copyright sign is an emoji too, but here it is a sign of garbled text.
    found = (emoji.distinct_emoji_list(entry.word.replace("\u00a9", "")) for entry in entries)
    symbols = [min(each, default="") for each in found]
    is_bullet = len(entries) > 1 and len(set(symbols)) == 1
    for entry, symbol in zip(entries, symbols, strict=True):
        word = tidy(emoji.replace_emoji(entry.word)) if symbol else entry.word
        yield replace(entry, word=word, picture=entry.picture or ("" if is_bullet else symbol))
