"""Hypothesis strategies for tables that can really be dealt, and random moves to make at them."""

from dataclasses import replace

from hypothesis import strategies as st

from gofish_voice.engine import (
    LEVELS,
    MAX_SEATS,
    Join,
    Leave,
    Player,
    Return,
    Rules,
    Skip,
    TakeBack,
)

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
    options |= fixed
    if "go_again" not in fixed and (options["pairs"] or not options["exact"]):
        options["go_again"] = draw(st.sampled_from([None, None, False]))
    rules = Rules(**options)
    if not authors and "hand_size" not in fixed:
        most = (rules.deck_size - (rules.end == "early")) // seats
        rules = replace(rules, hand_size=draw(st.none() | st.integers(1, most)))
    return seats, rules


NAMES = ("Ada", "Ben", "Mia", "Leo", "Kim", "Gran", "Zoë", "Pat", "Max")


def any_other_move(match, rng):
    """A move that is no ask. It may well be illegal."""
    name, seat = rng.choice(NAMES), rng.randrange(-1, len(match.seats) + 1)
    seated = rng.choice(rng.choice(match.seats).owner.members)
    computer = Player(name, rng.choice(LEVELS))
    asked = match.game.tabletop.asked()
    last_asker = asked[-1].seat if asked else seat
    return rng.choice(
        [
            Skip(rng.choice([seat, match.game.turn or 0])),
            TakeBack(rng.choice([seat, last_asker])),
            Leave(rng.choice([name, seated])),
            Leave(seated, computer),
            Return(seated),
            Join(rng.choice([Player(name), computer])),
            Join(rng.choice([Player(name), computer]), seat),
        ]
    )
