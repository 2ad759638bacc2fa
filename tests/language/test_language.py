import pytest

from gofish_voice import Rank, Rules, parse_players
from gofish_voice.dialogue import AskFor, Context, understand
from gofish_voice.language import CardName, Deck, Message, deck_for, load_language

ENGLISH = load_language()


@pytest.mark.parametrize(
    ("count", "words"),
    [(0, "no books"), (1, "one book"), (21, "twenty-one books"), (120, "120 books")],
)
def test_counting(count, words):
    assert ENGLISH.counted(count, "book") == words


def test_a_message_is_worded_with_its_details_and_theirs():
    name = Message("wording.words.team", members="{Ada}")
    assert str(Message("wording.end.win_other.normal", name=name)) == "Team {Ada} wins!"


def test_the_animals_rule_picks_the_animal_deck():
    assert deck_for(ENGLISH, Rules(animals=True)).card(Rank.NINE).one == "an elephant"


def test_a_deck_that_is_passed_in_may_have_names_of_several_words():
    words = ["fire engine", "bus", "ice cream van", "café"]
    cards = tuple(CardName(word, f"{word}s", f"a {word}") for word in words)
    deck = Deck("town", cards, deck_for(ENGLISH, Rules()).suits, "{suit} {rank}")
    context = Context(parse_players("Ada,Sam"), rules=Rules(ranks=4), cards=deck)
    assert understand("got any ice cream vans?", context) == AskFor(Rank.FOUR, target=1)
    assert understand("do you have a cafe", context) == AskFor(Rank.FIVE, target=1)
