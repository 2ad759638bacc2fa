"""Tells a list's headings, dates and instructions from its cards.

A heading is a row whose form differs from that of most rows. One plain sign, such as a date or a
whole sentence, is enough. Slight signs, such as a capital or a gap below, count only at the top of
a block, and it takes two. With one, the person is asked.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from ...engine.rules import MIN_RANKS
from .columns import has_word_header
from .nouns import Nouns
from .rows import Row

# No card is written so: "# Farm", "[Farm]", "(daily)", "Farm:", "A ____ barks" or "* = tricky".
_NEVER_A_CARD = re.compile(r"#|\[.*\]$|\([^()]*\)$|.*:$|= |.*\w.*__")
_PLAIN_SIGNS = {
    "blank to fill": r"__|\.{4}",
    "date": r"\d[/.-]\d\d?[/.-]\d|\b\d\d?(?:st|nd|rd|th|er)? (?:\w\w )?[^\W\d]{3,}.* \d{4}",
    "numbered title": r"[^\W\d]{2}\W{1,2}\d|\w \d\d? \w|^\d\d?(?:st|nd|rd|th|er) [^\W\d]{3}",
    "address": r"://|www\.|\w@\w|(?<!\w)\u00a9",
    "label": r"\w ?: ",
    "sentence": r"(?:[^ ,;]+ ){4}[^ ,;]|^(?:[^ ,;]+ ){2,3}[^ ,;]+ ?[.!?]$|\w \w+ ?!$",
}


def find_headings(rows: Sequence[Row], nouns: Nouns, ask: Callable[[Row], bool]) -> list[Row]:
    """`ask` settles a row that could be either."""
    headings = [row for row in rows if is_never_a_card(row)]
    rows = [row for row in rows if row not in headings]
    wide = sum(row.is_wide for row in rows)
    is_column = not wide or len(rows) - wide >= max(MIN_RANKS, wide + 1)
    signs = {row: _signs(row, is_column, has_table=wide > 2) for row in rows}
    usual = _usual_signs(signs)
    gaps = {row: later.number - row.number for row, later in pairwise(rows)}
    before_gap = {row for row, gap in gaps.items() if gap > min(gaps.values())}

    has_begun, opens_block = False, True
    for row in rows:
        odd, ends_block = signs[row] - usual, row in before_gap or (has_begun and row is rows[-1])
        if row.is_marked and "unmarked" not in usual:
            weight = 0
        elif plain := odd & _PLAIN_SIGNS.keys():
            # Among the cards, "Formula 1" or "Bonus: horse" may be one. "Set 2" follows "Set 1".
            is_apart = opens_block or ends_block or signs[row] in map(signs.get, headings)
            is_sure = "date" in plain or not has_begun or (is_apart and plain != {"label"})
            weight = 2 if is_sure else 1
        elif opens_block or "unmarked" in odd:
            weight = _weight(row, odd, opens_block and ends_block, has_begun, nouns)
        else:
            weight = 0
        is_heading = weight > 1 or (weight == 1 and ask(row))
        headings += [row] if is_heading else []
        has_begun, opens_block = has_begun or not is_heading, is_heading or ends_block
    return headings


def is_never_a_card(row: Row) -> bool:
    """Whether its form alone makes it a heading, whatever the other rows are like."""
    return bool(_NEVER_A_CARD.match(row.filled[0]) or row.filled[-1].endswith(":"))


def _signs(row: Row, is_column: bool, has_table: bool) -> set[str]:
    """In a table, the later cells may hold anything."""
    first, is_in_table = row.filled[0], row.is_wide and not is_column
    text = first if (is_in_table and has_table) or row.is_marked else ", ".join(row.filled)
    words = re.sub(r"\s*\(.*?\)", "", text) or text
    has_capitals = all(cell[1:2].isalpha() and cell[0].isupper() for cell in row.filled)
    has_space = " " in words and not is_in_table
    slight = {
        "unmarked": not row.is_marked,
        "narrow": not is_column and not row.is_wide,
        "wide": is_column and row.is_wide,
        "capital": has_capitals and not (row.is_wide and row.filled[-1].count(" ") > 2),
        "all capitals": first.isupper() and len(first) > 2,
        "several words": has_space and first[0].isupper(),
        "small phrase": has_space and not first[0].isupper(),
    }
    plain = (sign for sign, pattern in _PLAIN_SIGNS.items() if re.search(pattern, words))
    return {*plain, *filter(slight.get, slight)}


def _usual_signs(signs: dict[Row, set[str]]) -> set[str]:
    """Those of most cells. A plain sign is usual only if the cards are sentences or dates."""
    cells = [signs[row] for row in signs for _ in row.filled]
    simple = [each for each in cells if each.isdisjoint(_PLAIN_SIGNS)]
    cells = simple if len(simple) >= MIN_RANKS else cells
    counts = Counter(sign for each in cells for sign in each)
    usual = {sign for sign, count in counts.items() if 2 * count > len(cells)}
    return usual | {"small phrase"} if counts["small phrase"] > 1 else usual


def _weight(row: Row, odd: set[str], is_alone: bool, has_begun: bool, nouns: Nouns) -> int:
    """A name explains its capital, and a thing such as "fire engine" its several words."""
    first = row.filled[0]
    noun, is_capital = nouns.without_article(first.lower())[0], first[0].isupper()
    if nouns.is_name(first):
        odd = odd - {"capital"}
    elif noun.count(" ") < 2 and nouns.is_thing(noun):
        odd = odd - {"several words", "small phrase"}
    weight = len(odd) + (is_alone and is_capital and not row.is_wide)
    if has_begun:
        return weight - ("wide" in odd) if is_capital or "unmarked" in odd else 0
    is_plural = nouns.singular(first.lower()) != first.lower()
    at_the_top = (
        "unmarked" in odd,
        "capital" in odd if row.is_wide else is_capital and is_plural,
        (is_capital or len(row.filled) == 2) and has_word_header(row),
    )
    return weight + sum(at_the_top)
