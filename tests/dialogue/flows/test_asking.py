import pytest
from support.talk import DECK, Talk

from gofish_voice import Ask, Rank, Rules, Suit

THREE = "Ada,Sam:hard,Maya:hard"
THREE_DECK = "9H 9S 9D 4C 2C 2D"


def test_a_hit_is_read_back_with_the_hand_grouped_by_rank():
    talk = Talk(deck=DECK)
    assert [len(group.cards) for group in talk.scene.hand] == [2, 2, 2, 1]
    told = talk.keys_of("Sam, do you have any nines?")
    assert told == ["ask.you", "ask.gives", "hand.you", "turn.you_again"]
    assert [len(group.cards) for group in talk.scene.hand] == [2, 3, 2, 1]
    assert all(group.label in talk.said("hand.you").text for group in talk.scene.hand)


@pytest.mark.parametrize(
    "question",
    ["my hand", "score", "counts", "whose turn", "history", "hint", "help", "rules", "repeat", ""],
)
def test_questions_cost_no_turn(question):
    talk = Talk(deck=DECK)
    assert talk(question)
    assert talk.asks == ()


@pytest.mark.parametrize(
    ("words", "reason"), [("Sam, any sixes?", "RANK_NOT_HELD"), ("Ada, any nines?", "OWN_SEAT")]
)
def test_an_illegal_ask_gets_its_reason_and_another_try(words, reason):
    talk = Talk(deck=DECK)
    assert talk.keys_of(words)[0] == f"refusal.{reason}"
    assert talk.asks == ()
    talk("nines")
    assert talk.asks == (Ask(1, Rank.NINE),)


@pytest.mark.parametrize(
    "turns",
    [
        ["nines", "Maya"],
        ["Maya", "nines"],
        ["fours", "no, nines", "Maya"],
        ["nines", "what's my hand", "Maya"],
        ["Maya, any fours or nines?", "nines"],
    ],
)
def test_half_an_ask_is_completed_by_a_question(turns):
    talk = Talk(THREE, deck=THREE_DECK)
    for words in turns:
        assert talk.asks == ()
        talk(words)
    assert talk.asks[0] == Ask(2, Rank.NINE)


def test_an_exact_ask_is_asked_for_its_suit():
    talk = Talk(deck=DECK, rules=Rules(exact=True))
    assert talk.keys_of("nines") == ["asking.suit"]
    talk("spades")
    assert talk.asks == (Ask(1, Rank.NINE, Suit.SPADES),)


@pytest.mark.parametrize(
    ("answer", "ranks"),
    [("yes", [Rank.NINE]), ("no", []), ("no, kings", [Rank.KING]), ("Sam", []), ("", [])],
)
def test_a_doubtful_ask_waits_for_a_yes(answer, ranks):
    talk = Talk(deck=DECK)
    talk("nines", spoken=True, sure=False)
    assert talk.said("asking.confirm").about == Ask(1, Rank.NINE)
    talk(answer)
    assert [ask.rank for ask in talk.asks[:1]] == ranks


def test_a_doubtful_yes_or_a_late_one_plays_nothing():
    talk = Talk(deck=DECK)
    talk("nines", spoken=True, sure=False)
    talk("yes", spoken=True, sure=False)
    talk("score")
    talk("yes", spoken=True)
    assert talk.asks == ()


@pytest.mark.parametrize("sure", [True, False])
@pytest.mark.parametrize("refusal", ["no", "that's not what I said"])
@pytest.mark.parametrize("guess", ["fours", "pause"])
def test_refusing_a_guess_ends_it_and_takes_nothing_back(guess, refusal, sure):
    talk = Talk(deck=DECK)
    talk("nines")
    asks = talk.asks
    talk(guess, spoken=True, sure=False)
    assert talk.scene.context.expecting == "yes-no"
    talk(refusal, spoken=True, sure=sure)
    assert (talk.asks, talk.scene.context.expecting) == (asks, "ask")


def test_a_doubtful_half_keeps_the_whole_ask_doubtful():
    talk = Talk(THREE, deck=THREE_DECK)
    talk("nines", spoken=True, sure=False)
    talk("Maya", spoken=True)
    assert talk.said("asking.confirm").about == Ask(2, Rank.NINE)
    assert talk.asks == ()


def test_the_room_is_ignored_but_typing_is_always_answered():
    talk = Talk(deck=DECK)
    assert talk("dinner is ready at six", spoken=True) == ""
    replies = [talk.keys_of("dinner is ready at six") for _ in range(3)]
    assert [keys[-1] for keys in replies] == ["asking.retry", "asking.example", "asking.offer"]


def test_examples_and_offers_never_name_a_card_that_is_in_a_book():
    rules = Rules(exact=True, pairs=True, hand_size=4)
    talk = Talk(deck="9C 2C 9D 3C 9H 4C KH 5C", rules=rules)
    replies = " ".join(talk(words) for words in ("blah", "blah", "blah", "no", "no", "hint"))
    assert "nine of spades" in replies
    assert not any(f"nine of {suit}" in replies for suit in ("clubs", "diamonds", "hearts"))


def test_a_long_line_is_refused():
    talk = Talk(deck=DECK)
    assert talk.keys_of("nines" + " " * 1000) == ["refusal.too_long"]
    assert talk.asks == ()


def test_in_a_pause_the_room_cannot_move():
    talk = Talk(deck=DECK)
    talk("hold on")
    assert talk("kings", spoken=True, sure=False) == ""
    assert talk.keys_of("nines", spoken=True) == ["asking.confirm"]
    assert talk.asks == ()


def test_asleep_it_hears_only_wake_up():
    talk = Talk(deck=DECK)
    talk("go to sleep", spoken=True)
    assert talk("Sam, any nines?", spoken=True) == ""
    assert talk.keys_of("wake up", spoken=True) == ["pause.awake", "turn.you"]
    assert talk.keys_of("Sam, any nines?", spoken=True)[0] == "ask.you"


def test_a_hint_gives_its_reason_from_what_was_asked():
    # Ben misses, and then Ada misses and draws the rank that he asked for.
    talk = Talk("Ben,Ada", deck="QC 2C 5S 3C 7C QH 8C", rules=Rules(hand_size=2), hands="open")
    for words in ("queens", "twos", "fives"):
        talk(words)
    assert talk.keys_of("hint") == ["hint.ask", "hint.ASKED_FOR"]
    assert talk.said("hint.ask").about == Ask(0, Rank.QUEEN)


def test_history_steps_back_and_forth():
    talk = Talk(deck=DECK)
    talk("nines")
    talk("fours")
    assert "fours" in talk("go back")
    assert "nines" in talk("go back")
    assert talk.keys == ["history.hit"]
    assert talk.keys_of("go back") == ["history.first"]
    assert "fours" in talk("go forward")


def test_repeat_says_the_last_reply_again_and_again():
    talk = Talk(deck=DECK)
    reply = talk("nines")
    assert [talk("say that again"), talk("what?")] == [reply, reply]


def test_a_team_takes_turns_to_ask():
    talk = Talk("Ben+Mia,Sam:easy", deck=DECK)
    assert "Ben" in talk.said("turn.other").text
    talk("nines")
    assert "Ben" in talk.said("ask.other").text
    assert "Mia" in talk.said("turn.other").text
