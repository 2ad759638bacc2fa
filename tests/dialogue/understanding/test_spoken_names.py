"""Names as a recognizer spells them."""

import pytest

from gofish_voice.dialogue import Context, understand
from gofish_voice.engine import parse_players

TABLE = Context(parse_players("Ada,Zainab,Oluwaseun,Mario,Marco"))


@pytest.mark.parametrize(
    ("name", "seat", "sure"),
    [("Zaynab", 1, True), ("Olawayson", 2, True), ("Marlo", 3, False), ("Peter", None, False)],
)
def test_a_name_is_found_by_its_sound_and_is_sure_only_without_a_rival(name, seat, sure):
    ask = understand(f"{name}, do you have any nines?", TABLE, spoken=True)
    assert (ask.target, ask.sure and seat is not None) == (seat, sure)


def test_counting_aloud_is_no_ask():
    assert understand("Two, three, four.", TABLE, spoken=True) is None
