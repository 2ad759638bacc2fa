"""Tells a list's headings, dates and instructions from its cards.

A heading is a row whose form differs from that of most rows. One plain sign, such as a date or a
whole sentence, is enough. It takes two slight ones, such as a capital and a gap. With one slight
sign, the person is asked.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from ...engine.rules import MIN_RANKS
from .columns import is_usual_heading
from .nouns import Nouns
from .rows import Row

_TITLE = re.compile(r"#|\[.*\]$|.*:$")
_UNDERLINE = re.compile(r"\s*(={3,}|-{3,}|~{3,})\s*")
_PLAIN_SIGNS = {
    "blank to fill": r"__|\.{4}",
    "date": r"\d[/.-]\d\d?[/.-]\d|\b\d\d?(?:st|nd|rd|th|er)? (?:\w\w )?[^\W\d]{3,}.* \d{4}",
    "numbered title": r"[^\W\d]{2}\W{1,2}\d|\w \d\d? \w|^\d\d?(?:st|nd|rd|th|er) [^\W\d]{3}",
    "address": r"://|www\.|\w@\w|(?<!\w)\u00a9",
    "label": r"\w ?: ",
    "sentence": r"(?:[^ ,;]+ ){4}[^ ,;]|(?:[^ ,;]+ ){2}[^ ,;]+ ?[.!?]$",
}
_SURE = 2


def find_headings(
    rows: Sequence[Row], lines: Sequence[str], nouns: Nouns, ask: Callable[[Row], bool]
) -> list[Row]:
    """`lines` is the list as it was written. `ask` settles a row that could be either."""
    titles = [row for row in rows if is_title(row)]
    rows = [row for row in rows if row not in titles]
    if not rows[1:]:
        return titles
    narrow = sum(not row.is_wide for row in rows)
    is_column = narrow >= max(MIN_RANKS, len(rows) - narrow + 1) or narrow == len(rows)
    signs = {row: _signs(row, is_column, len(rows) - narrow > 2) for row in rows}
    plainest = [row for row in rows if signs[row].isdisjoint(_PLAIN_SIGNS)]
    if sum(len(row.filled) for row in plainest) < MIN_RANKS:  # The cards are sentences, or dates.
        plainest = rows
    counts = Counter(sign for row in plainest for sign in signs[row] for _ in row.filled)
    cells = sum(len(row.filled) for row in plainest)
    usual = {sign for sign, count in counts.items() if 2 * count > cells}
    spacing = min(later.number - row.number for row, later in pairwise(rows))

    headings, has_begun, opens_block, is_after_heading = titles, False, True, False
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        is_last = following is None or following.number > row.number + spacing
        odd = signs[row] - usual
        if is_last and following and opens_block and row.text[:1].isupper() and not row.is_wide:
            odd |= {"underlined" if _UNDERLINE.fullmatch(lines[row.number]) else "alone"}
        if row.markers and "unmarked" not in usual:
            weight = 0
        elif odd & _PLAIN_SIGNS.keys():
            is_label = odd & _PLAIN_SIGNS.keys() == {"label"}  # "Bonus: horse"
            is_doubtful = has_begun and (is_label or not (opens_block or is_last))
            is_like_earlier = any(signs.get(each) == signs[row] for each in headings)  # "Set 2"
            weight = (
                1
                if is_doubtful and "date" not in odd and (is_label or not is_like_earlier)
                else _SURE
            )
        elif opens_block or "unmarked" in odd:
            weight = _weight(row, odd, has_begun, counts["several words"] * is_column, nouns)
            weight += bool(weight and has_begun and is_after_heading and is_last)  # A signature.
        else:
            weight = 0
        is_heading = weight >= _SURE or (weight > 0 and ask(row))
        headings += [row] if is_heading else []
        has_begun, opens_block = has_begun or not is_heading, is_heading or is_last
        is_after_heading = is_heading
    return headings


def is_title(row: Row) -> bool:
    """Whether it is written as one, whatever stands round it."""
    return bool(_TITLE.fullmatch(row.filled[-1]) or _TITLE.match(row.filled[0]))


def _signs(row: Row, is_column: bool, has_table: bool) -> set[str]:
    """In a table, the later cells may hold anything."""
    first, is_in_table = row.filled[0], row.is_wide and not is_column
    text = first if (is_in_table and has_table) or row.markers else row.text
    words = re.sub(r"\s*\(.*?\)", "", text) or text
    slight = {
        "unmarked": not row.markers,
        "narrow": not is_column and not row.is_wide,
        "wide": is_column and row.is_wide,
        "capital": all(cell[1:2].isalpha() and cell[0].isupper() for cell in row.filled)
        and not (row.is_wide and row.filled[-1].count(" ") > 2),
        "all capitals": first.isupper() and len(first) > 2,
        "several words": " " in words and not is_in_table,
    }
    plain = (sign for sign, pattern in _PLAIN_SIGNS.items() if re.search(pattern, words))
    return {*plain, *filter(slight.get, slight)}


def _weight(row: Row, odd: set[str], has_begun: bool, phrases: int, nouns: Nouns) -> int:
    """A name explains its capital, and a thing such as "fire engine" its several words."""
    first = row.filled[0]
    is_capital, is_name = first[0].isupper(), nouns.is_name(first)
    noun = nouns.without_article(first.lower())[0]
    if is_name:
        odd = odd - {"capital"}
    elif (noun.count(" ") < 2 and nouns.is_thing(noun)) or (phrases > 1 and not is_capital):
        odd = odd - {"several words"}
    if has_begun:
        return len(odd - {"wide"}) if is_capital or "unmarked" in odd else 0
    more = (
        "unmarked" in odd or "underlined" in odd,
        "capital" in odd and row.is_wide,
        is_capital and not row.is_wide and nouns.singular(first.lower()) != first.lower(),
        (is_capital or row.is_wide) and is_usual_heading(row),
    )
    return len(odd) + sum(more)
