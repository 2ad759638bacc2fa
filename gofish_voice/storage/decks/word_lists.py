"""Reads a list by its shape: a column of entries, sentences of them, or a table.

All that is written becomes a card or is named as left out. Where the shape allows two readings,
AmbiguousError is raised, and the list is read again with the answer.
"""

import html
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import emoji
from rapidfuzz.distance import Levenshtein

from ...engine import SetupError
from ...engine.rules import MIN_RANKS
from ...language import Language, Message, language_codes, load_language
from .columns import entry_from, find_header, roles_of
from .entries import (
    MAX_CARDS,
    MAX_LIST_LINES,
    AmbiguousError,
    Entry,
    LeftOut,
    WordList,
    is_file_name,
    tidy,
)
from .headings import find_headings, is_title
from .nouns import nouns_of
from .rows import Row, split_rows

# Excel's "sep=;", Anki's "#tags column:3", and the "#language:es" of a deck that we wrote out.
_SETTING = re.compile(
    r'(?im)^"?(?:sep=.|#(separator|html|tags|deck|notetype|language|\w+ column):([^,;"\n]*)).*'
)
_PAIRS_IN_A_LINE = re.compile(r"(?:[^,;\t\n]++[,\t][^;\n]++;){3}.*\s*")  # As Quizlet can export.
_MARKUP = re.compile(r"</?\w[^<>\n]*>|\[sound:.*?\]")
_NOTE = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]$")
_BETWEEN_WORDS = re.compile(r"\s*(?:,(?!\d)|[;|])\s*| [-\u2013] ")
_LONGEST_TERM = 3  # words


def read_list(
    text: str, file: str, language: Language, answers: Mapping[str, str], as_typed: bool = False
) -> WordList:
    """With `as_typed`, each line is a card, as the page's box promises."""
    text = re.sub(r"\r\n?|[\v\f\u2028]", "\n", text)
    settings = {(m[1] or "").lower(): (m[2] or "").strip() for m in _SETTING.finditer(text)}
    text = _SETTING.sub("", text)
    text = re.sub("[\uff01-\uff5e]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    if _PAIRS_IN_A_LINE.fullmatch(text):
        text = text.replace(";", "\n")
    if settings.get("html") == "true" or (re.search(r"</\w+>", text) and not as_typed):
        text = html.unescape(_MARKUP.sub(" ", text))
    if len(re.findall(r"(?m)^.*\w", text)) > MAX_LIST_LINES or re.search(r"(?m)^.{10000}", text):
        raise SetupError("cards.errors.many_cards", most=MAX_CARDS)
    code = settings.get("language") if settings.get("language") in language_codes() else None
    reader = _Reader(file, load_language(code) if code else language, answers)
    rows = split_rows(text, "\t" if as_typed else None)
    entries = list(reader.typed(rows) if as_typed else reader.saved(rows, text, settings))
    left_out = sorted(reader.left_out, key=lambda each: each.line or 0)
    return WordList(_with_own_emoji(entries), left_out, code)


class _Reader:
    def __init__(self, file: str, language: Language, answers: Mapping[str, str]) -> None:
        self._file, self._language, self._answers = file, language, answers
        self.left_out: list[LeftOut] = []

    def typed(self, rows: Sequence[Row]) -> Iterator[Entry]:
        if any(row.is_wide for row in rows):  # Columns that were pasted from a spreadsheet.
            yield from self._table(rows, find_header(rows))
        elif len(rows) == 1 and self._parts(rows[0])[2:] and self._is_several(rows[0]):
            yield from self._sentence(rows[0])
        else:
            yield from (Entry(row.filled[0], place=self._place(row)) for row in rows)

    def saved(self, rows: list[Row], text: str, settings: Mapping[str, str]) -> Iterator[Entry]:
        if "separator" in settings:  # Anki says which columns are its own. The card is the next.
            its_own = {value for name, value in settings.items() if name.endswith(" column")}
            first = next(at for at in range(len(its_own) + 1) if str(at + 1) not in its_own)
            yield from self._columns(rows, [first], {})
            return
        if header := find_header(rows):
            yield from self._table(rows, header)
            return
        labelled = {row.number for row in rows if self._after_label(row)}
        for row in rows:
            if row.number in labelled:
                self.left_out.append(LeftOut("heading", row.text.partition(":")[0], row.number))
        rows = [self._after_label(row) or row for row in rows]
        lines, nouns = [*text.split("\n"), ""], nouns_of(self._language)
        rows = self._without(rows, find_headings(rows, lines, nouns, self._is_heading))
        aligned = [r for r in rows if r.is_wide and r.markers < 2 and r.number not in labelled]
        if self._is_table(aligned, rows):
            listed = [row for row in rows if row.number in labelled]
            yield from self._table([row for row in rows if row not in listed], None)
            rows = listed
        elif rows and not aligned and self._are_spaced_words(rows):
            rows = [replace(row, cells=tuple(row.filled[0].split())) for row in rows]
        for row in rows:
            yield from self._sentence(row)

    def _after_label(self, row: Row) -> Row | None:
        """The words of "Week 3: cat, dog", but not of "Name: Mia" or "Tip: read, then write it"."""
        _, colon, rest = row.filled[0].partition(":")
        after = replace(row, text=row.text.partition(":")[2], cells=(rest.strip(), *row.filled[1:]))
        parts = self._parts(after) if colon and after.filled else []
        is_list = parts[1:] and all(_is_term(part) and ":" not in part for part in parts)
        return replace(after, cells=tuple(parts)) if is_list else None

    def _is_table(self, aligned: Sequence[Row], rows: Sequence[Row]) -> bool:
        """Otherwise the wide rows are a sentence, or a few lines of one."""
        widths = [len(row.filled) for row in aligned]
        if not widths or (len(rows) < MIN_RANKS and max(widths) > 2):
            return False
        is_prose = all(", ".join(row.filled) in row.text for row in aligned)
        is_even = 2 * max(map(widths.count, widths)) > len(rows)
        return not is_prose or is_even or max(widths) == 2

    def _are_spaced_words(self, rows: Sequence[Row]) -> bool:
        """ "s a t p i n" on one line is. Rows of three words, or of two that rhyme, may be."""
        words = [row.filled[0].split() for row in rows]
        if any(row.is_wide for row in rows) or not rows[1:]:
            return not rows[1:] and len(self._parts(rows[0])) == 1
        widths = {len(each) for each in words[:-1]}
        is_pairs = all(len(each) == 2 and Levenshtein.distance(*each) <= 2 for each in words)
        is_grid = len(widths) == 1 and min(widths) > 2 and not rows[0].text.endswith((".", "?"))
        return (is_pairs or is_grid) and self._is_several(rows[0])

    def _parts(self, row: Row) -> list[str]:
        parts = [part for cell in row.filled for part in _BETWEEN_WORDS.split(cell) if part]
        if parts[1:] and re.search(r"[,;] ", row.text):  # "bird and horse" ends a sentence.
            joiner = self._language.entry("cards.lists.and")
            parts[-1:] = filter(None, re.split(rf"(?i)(?:^| )(?:{joiner}) ", parts[-1], maxsplit=1))
        return parts

    def _sentence(self, row: Row) -> Iterator[Entry]:
        parts = self._parts(row)
        if parts[1:] and parts[0].count(" ") >= _LONGEST_TERM and _is_term(parts[1]):
            raise SetupError("cards.errors.lead_in", place=self._place(row), text=parts[0][:60])
        if parts[1:] and parts[0].istitle() and "".join(parts[1:]).islower():
            is_name = nouns_of(self._language).is_name(parts[0])
            parts[0] = parts[0] if is_name else parts[0].lower()  # It only opens the sentence.
        for part in parts:
            yield Entry(self._bare(part.rpartition(": ")[2], row), place=self._place(row))

    def _table(self, rows: Sequence[Row], header: Row | None) -> Iterator[Entry]:
        roles = roles_of(header) if header else []
        if header:
            is_exact = "kind" in roles
            above = [row for row in rows if row.number <= header.number]
            others = [row for row in rows[len(above) :] if not row.is_wide and not is_exact]
            titles = [r for r in others if is_title(r) or re.search(r"\w \d|\. |\w\.$", r.text)]
            rows = self._without(rows[len(above) :], [*above, *titles])
        columns = _columns_of(rows)
        fields = {r: at for at, r in enumerate(roles) if r and r not in ("word", "notes", "either")}
        for at, cells in columns.items():
            if all(is_file_name(cell) or emoji.purely_emoji(cell) for cell in cells):
                fields.setdefault("picture", at)
        words = [at for at, role in enumerate(roles) if role == "word"]
        if not words:
            named = {*fields.values(), *(at for at, role in enumerate(roles) if role == "notes")}
            free = [at for at in columns if at not in named] or [*columns]
            words = free[:1] + [at for at in free[1:] if not _are_notes(columns[at])]
            words = self._which_columns(rows[0], words, columns) if words[1:] else words
        yield from self._columns(rows, words, fields)

    def _columns(
        self, rows: Sequence[Row], words: Sequence[int], fields: Mapping[str, int]
    ) -> Iterator[Entry]:
        for at, column in _columns_of(rows).items():
            if at not in words and at not in fields.values():
                self.left_out.append(LeftOut("column", _sample(column), column=at + 1))
        for row in rows:
            written = dict(enumerate(row.cells))
            cells = {role: written.get(at, "") for role, at in fields.items()}
            found = [written[at] for at in words if written.get(at)]
            if not found:
                self.left_out.append(LeftOut("note", row.text, row.number))
            for cell in found:
                parts = [cell] if cells.get("kind") else _BETWEEN_WORDS.split(self._bare(cell, row))
                for word in parts if all(map(_is_term, parts)) else [cell]:
                    yield entry_from(cells | {"word": word}, self._place(row), self._language)

    def _bare(self, cell: str, row: Row) -> str:
        """Without a note in brackets, or the mark that ends a line."""
        word = cell.rstrip(",; ")
        word = word.removesuffix(".") if word.count(".") == 1 else word
        if (note := _NOTE.search(word)) and note.start():
            self.left_out.append(LeftOut("note", note[0].strip(), row.number))
            word = word[: note.start()]
        return word.strip('"\u201c\u201d\u2713\u2714 ')

    def _without(self, rows: Sequence[Row], headings: Sequence[Row]) -> list[Row]:
        self.left_out += [LeftOut("heading", row.text, row.number) for row in headings]
        return [row for row in rows if row not in headings]

    def _is_heading(self, row: Row) -> bool:
        return self._choose("heading", row, self._choices("heading", "card")) == "heading"

    def _is_several(self, row: Row) -> bool:
        return self._choose("several", row, self._choices("several", "one")) == "several"

    def _which_columns(
        self, row: Row, possible: Sequence[int], columns: Mapping[int, Sequence[str]]
    ) -> list[int]:
        choices = {
            str(at): Message("cards.choices.column", number=at + 1, text=_sample(columns[at]))
            for at in possible
        }
        chosen = self._choose("columns", row, choices | self._choices("all"))
        return [*possible] if chosen == "all" else [int(chosen)]

    def _choices(self, *keys: str) -> dict[str, Message]:
        return {key: Message(f"cards.choices.{key}") for key in keys}

    def _choose(self, topic: str, row: Row, choices: Mapping[str, Message]) -> str:
        text = ", ".join(row.filled)[:60]
        question = AmbiguousError(topic, choices, place=self._place(row), text=text)
        if self._answers.get(question.name) not in choices:
            raise question
        return self._answers[question.name]

    def _place(self, row: Row) -> Message:
        key = "cards.line_of" if self._file else "cards.line"
        return Message(key, number=row.number, file=self._file)


def _columns_of(rows: Sequence[Row]) -> dict[int, list[str]]:
    """The filled cells of each column that has any."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for at, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(at, []).append(cell)
    return dict(sorted(columns.items()))


def _are_notes(cells: Sequence[str]) -> bool:
    """Definitions, numbers, dates, or a few labels over and over: nobody wants these as cards."""
    parts = (_BETWEEN_WORDS.split(cell) for cell in cells)
    long = sum(any(part.count(" ") >= 2 for part in each) for each in parts)
    has_words = any(letter.isalpha() for cell in cells for letter in cell)
    return 2 * long > len(cells) or not has_words or 2 * len(set(cells)) <= len(cells)


def _is_term(text: str) -> bool:
    return 0 < len(text.split()) <= _LONGEST_TERM + 1


def _sample(cells: Sequence[str]) -> str:
    return ", ".join(cell[:40] for cell in cells[:3]) + ("\u2026" if cells[3:] else "")


def _with_own_emoji(entries: Sequence[Entry]) -> list[Entry]:
    """One that is typed beside a word is its picture. The same one on every line is a bullet."""
    # The copyright sign is an emoji too, but here it is a sign of garbled text.
    found = (emoji.distinct_emoji_list(entry.word.replace("\u00a9", "")) for entry in entries)
    symbols = [min(each, default="") for each in found]
    is_bullet = len(entries) > 1 and len(set(symbols)) == 1
    return [
        replace(
            entry,
            word=tidy(emoji.replace_emoji(entry.word)) if symbol else entry.word,
            picture=entry.picture or ("" if is_bullet else symbol),
        )
        for entry, symbol in zip(entries, symbols, strict=True)
    ]
