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
from .columns import Roles, columns_of, entry_from, find_header, is_table, roles_by_shape, roles_of
from .entries import MAX_CARDS, MAX_LIST_LINES, AmbiguousError, Entry, LeftOut, WordList, tidy
from .headings import find_headings, is_never_a_card
from .nouns import nouns_of
from .rows import BETWEEN_WORDS, Row, split_rows

# Excel's "sep=;", Anki's "#tags column:3", our own "#language:es", and a fence of Markdown.
_SETTING = re.compile(
    r'(?im)^"?(?:sep=.|```|#(separator|html|tags|deck|notetype|language|\w+ column):([^,;"\n]*)).*'
)
_PAIRS_IN_A_LINE = re.compile(r"(?:[^,;\t\n]++[,\t][^;\n]++;){3}.*\s*")  # As Quizlet can export.
_MARKUP = re.compile(r"</?\w[^<>\n]*>|\[sound:.*?\]")
# A label before a word, and after it a note in brackets or its sounds between slashes.
_WORD = re.compile(r"(?:(.*): )?(.+?)(\s*[(\[][^()\[\]]*[)\]]| /[^/]+/)?")
_LONGEST_TERM = 4  # words
_YES_AND_NO = {"heading": ("heading", "card"), "several": ("several", "one")}


def read_list(
    text: str, file: str, language: Language, answers: Mapping[str, str], as_typed: bool = False
) -> WordList:
    """With `as_typed`, each line is a card, as the page's box promises."""
    text = re.sub(r"\r\n?|[\v\f\u2028]", "\n", text)
    settings = {(m[1] or "").lower(): (m[2] or "").strip() for m in _SETTING.finditer(text)}
    text = _SETTING.sub("", text)
    if _PAIRS_IN_A_LINE.fullmatch(text):
        text = text.replace(";", "\n")
    if settings.get("html") == "true" or (re.search(r"</\w+>", text) and not as_typed):
        text = html.unescape(_MARKUP.sub(" ", text))
    if len(re.findall(r"(?m)^.*\w", text)) > MAX_LIST_LINES or re.search(r"(?m)^.{10000}", text):
        raise SetupError("cards.errors.many_cards", most=MAX_CARDS)
    code = settings.get("language") if settings.get("language") in language_codes() else None
    reader = _Reader(file, load_language(code) if code else language, answers)
    rows = split_rows(text, "\t" if as_typed else None)
    if "separator" in settings:
        entries = reader.from_anki(rows, settings)
    elif header := find_header(rows):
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
            return self._table(rows, {})
        return (Entry(row.filled[0], place=self._place(row)) for row in rows)

    def from_anki(self, rows: Sequence[Row], settings: Mapping[str, str]) -> Iterator[Entry]:
        """The card is in the first column that Anki's header does not claim for itself."""
        its_own = {value for name, value in settings.items() if name.endswith(" column")}
        first = next(at for at in range(len(its_own) + 1) if str(at + 1) not in its_own)
        has_fields = any(row.is_wide for row in rows)
        added = [row for row in rows if has_fields and len(row.cells) == 1]
        return self.cards(self._without(rows, added), {first: "word"})

    def below(self, header: Row, rows: Sequence[Row]) -> Iterator[Entry]:
        """A table with a kind for each card is one that we wrote, and has no headings."""
        roles = roles_of(header)
        headings = [row for row in rows if row.number <= header.number]
        for row in rows[len(headings) :] if "kind" not in roles.values() else ():
            is_prose = is_never_a_card(row) or re.search(r"\w \d|\. |\w\.$", row.text)
            headings += [row] if is_prose and not row.is_wide else []
        return self._table(self._without(rows, headings), roles)

    def by_shape(self, rows: Sequence[Row]) -> Iterator[Entry]:
        rows = list(map(self._without_label, rows))
        ask = partial(self._confirm, "heading")
        rows = self._without(rows, find_headings(rows, nouns_of(self.language), ask))
        if is_table(rows):
            yield from self._table([row for row in rows if not row.is_list], {})
            rows = [row for row in rows if row.is_list]
        elif rows and self._are_spaced_words(rows):
            rows = [replace(row, cells=tuple(row.filled[0].split())) for row in rows]
        yield from self.cards(rows, dict.fromkeys(columns_of(rows), "word"))

    def cards(self, rows: Sequence[Row], roles: Roles) -> Iterator[Entry]:
        for at, column in columns_of(rows).items():
            if roles.get(at, "notes") == "notes":
                self.left_out.append(LeftOut("column", _sample(column), column=at + 1))
        for row in rows:
            filled = [(roles.get(at, "notes"), cell) for at, cell in enumerate(row.cells) if cell]
            given, cells = dict(filled), [cell for role, cell in filled if role == "word"]
            if not cells:
                self.left_out.append(LeftOut("note", row.text, row.number))
            for word in cells if "kind" in given else self._words(row, cells):
                yield entry_from(given | {"word": word}, self._place(row), self.language)

    def _table(self, rows: Sequence[Row], roles: Roles) -> Iterator[Entry]:
        roles = roles_by_shape(rows, roles)
        either = [at for at, role in roles.items() if role == "either"]
        chosen = self._which_columns(rows, either) if either[1:] else either
        return self.cards(rows, roles | {at: "word" if at in chosen else "notes" for at in either})

    def _which_columns(self, rows: Sequence[Row], either: list[int]) -> list[int]:
        columns = columns_of(rows)
        choices = {
            str(at): Message("cards.choices.column", number=at + 1, text=_sample(columns[at]))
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
        parts = [part for cell in cells for part in BETWEEN_WORDS.split(cell) if part]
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
            if match := _WORD.fullmatch(part.removesuffix(".") if part.count(".") == 1 else part):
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
