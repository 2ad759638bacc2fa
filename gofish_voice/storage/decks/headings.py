"""Tells a list's headings, dates and instructions from its cards.

A heading is a row whose form differs from that of most rows. Each sign of that has a weight in
shapes.toml, which depends on where the row stands.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from ...engine.rules import MIN_RANKS
from .columns import has_word_header
from .entries import MAX_LETTERS, SHAPES
from .nouns import Nouns
from .rows import Row

_PLAIN = SHAPES["plain_signs"]


def find_headings(
    rows: Sequence[Row], nouns: Nouns, ask: Callable[[Row], bool], is_table: bool
) -> list[Row]:
    """`ask` settles a row that could be either. In what surely `is_table`, no wide row is one."""
    headings = [row for row in rows if is_never_a_card(row) and not (is_table and row.is_wide)]
    rows = [row for row in rows if row not in headings]
    gaps = {row: later.number - row.number for row, later in pairwise(rows)}
    ends = {row for row, gap in gaps.items() if gap > min(gaps.values())}.union(rows[-1:])
    wide = sum(row.is_wide for row in rows)
    is_column = not wide or len(rows) - wide >= max(MIN_RANKS, wide + 1)
    signs = {row: _signs(row, nouns, is_column, wide > 2, row in ends) for row in rows}
    usual = _usual_signs(signs)

    place = "top"
    for row in rows:
        odd = signs[row] - usual
        if place == "inside" and "unmarked" in odd:
            place = "first"
        elif place == "inside" and (row in ends or signs[row] in map(signs.get, headings)):
            place = "last"  # "Set 2" follows "Set 1".
        if place in ("top", "first"):
            odd -= _explained(row.filled[0], nouns)
        weight = sum(SHAPES["weights"][sign].get(place, 0) for sign in odd & _PLAIN.keys() or odd)
        is_card = (is_table and row.is_wide) or (row.is_marked and "unmarked" not in usual)
        if not is_card and (weight > 1 or (weight == 1 and ask(row))):
            headings.append(row)
            place = "top" if place == "top" else "first"
        else:
            place = "first" if row in ends else "inside"
    return headings


def is_never_a_card(row: Row) -> bool:
    """Whether its form alone makes it a heading, whatever the other rows are like."""
    return bool(re.match(SHAPES["never_a_card"], row.filled[0]) or row.filled[-1].endswith(":"))


def _signs(row: Row, nouns: Nouns, is_column: bool, has_table: bool, is_end: bool) -> set[str]:
    """In a table, the later cells may hold anything."""
    first, is_in_table = row.filled[0], row.is_wide and not is_column
    text = first if (is_in_table and has_table) or row.is_marked else ", ".join(row.filled)
    words, term = re.sub(r"\s*\(.*?\)", "", text) or text, first[:MAX_LETTERS].lower()
    is_capital, has_space = first[0].isupper(), " " in words and not is_in_table
    has_capitals = all(cell[1:2].isalpha() and cell[0].isupper() for cell in row.filled)
    has_capitals = has_capitals and not (row.is_wide and row.filled[-1].count(" ") > 2)
    slight = {
        "unmarked": not row.is_marked,
        "narrow": not is_column and not row.is_wide,
        "wide": is_column and row.is_wide,
        "capital": has_capitals,
        "all_capitals": first.isupper() and len(first) > 2,
        "several_words": has_space and is_capital,
        "small_phrase": has_space and not is_capital,
        "set_apart": is_end and is_capital and not row.is_wide,
        "group": has_capitals and (row.is_wide or nouns.singular(term) != term),
        "column_name": (is_capital or len(row.filled) == 2) and has_word_header(row),
    }
    plain = (sign for sign, pattern in _PLAIN.items() if re.search(pattern, words))
    return {*plain, *filter(slight.get, slight)}


def _explained(text: str, nouns: Nouns) -> set[str]:
    """A name explains its capital, and a thing such as "fire engine" its several words."""
    if nouns.is_name(text):
        return {"capital"}
    noun = nouns.without_article(text.lower())[0]
    is_thing = noun.count(" ") < 2 and nouns.is_thing(noun)
    return {"several_words", "small_phrase"} if is_thing else set()


def _usual_signs(signs: dict[Row, set[str]]) -> set[str]:
    """Those of most cells. A plain sign is usual only if the cards are sentences or dates."""
    cells = [signs[row] for row in signs for _ in row.filled]
    simple = [each for each in cells if each.isdisjoint(_PLAIN)]
    cells = simple if len(simple) >= MIN_RANKS else cells
    counts = Counter(sign for each in cells for sign in each)
    usual = {sign for sign, count in counts.items() if 2 * count > len(cells)}
    return usual | {"small_phrase"} if counts["small_phrase"] > 1 else usual
