"""Hypothesis strategies for tables that can really be dealt."""

from dataclasses import replace

from hypothesis import strategies as st

from gofish_voice.engine import LEVELS, MAX_SEATS, Rules

seeds = st.integers(0, 2**32)
levels = st.sampled_from(LEVELS)


@st.composite
def tables(draw, seats=None, **fixed):
    """(seats, Rules): any valid mix of options. Keywords pin options, as in tables(exact=False)."""
    seats = seats or draw(st.integers(2, MAX_SEATS))
    authors = fixed.get("authors", draw(st.sampled_from([False, False, False, True])))
    authors = authors and fixed.get("end") != "early" and not fixed.get("hand_size")
    options = {
        "authors": authors,
        "end": "last-book" if authors else draw(st.sampled_from(["last-book", "early"])),
        "exact": draw(st.booleans()),
        "turn_to": draw(st.sampled_from(["left", "asked"])),
        "pairs": draw(st.booleans()),
        "ranks": draw(st.integers(4, 13)),
        "animals": draw(st.booleans()),
        "show_catch": draw(st.booleans()),
        "match_to": draw(st.none() | st.integers(1, 8)),
        "tie_break": draw(st.booleans()),
    }
    rules = Rules(**options | fixed)
    if not authors and "hand_size" not in fixed:
        most = (rules.deck_size - (rules.end == "early")) // seats
        rules = replace(rules, hand_size=draw(st.none() | st.integers(1, most)))
    return seats, rules
