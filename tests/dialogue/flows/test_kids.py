import itertools
import random
from collections import Counter
from dataclasses import replace

import pytest
from support.talk import Talk

from gofish_voice import Ask, Asked, Rank, Rules
from gofish_voice.dialogue import KIDS_RULES, Expecting, Phase, RuleChange
from gofish_voice.storage.save_format import decode_game, encode_game


def yes_only(talk, rng):
    return talk("yes", spoken=True)


def silent(talk, rng):
    return talk.note(talk.conversation.silence())


def always_wrong(talk, rng):
    scene = talk.scene
    if scene.context.expecting == Expecting.ANSWER:
        held = any(group.plural in scene.prompt for group in scene.hand)
        return talk("go fish" if held else "here you go", spoken=True)
    held = [group.rank for group in scene.hand]
    lacked = [rank for rank in scene.plan.rules.ranks_in_deck if rank not in held]
    return talk(scene.deck.card(rng.choice(lacked)).word if lacked else "no")


def contrary(talk, rng):
    return talk("no", spoken=True)


def babbling_aloud(talk, rng):
    return talk(rng.choice(["my shoe is wet", "banana", "la la"]), spoken=True) or silent(talk, rng)


def babbling_at_the_keys(talk, rng):
    return talk("".join(rng.choices("asdfghjkl", k=9)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("players", ["Mia,Sam:easy", "Sam:easy,Mia", "Mia,Ben,Sam:easy"])
@pytest.mark.parametrize(
    "child", [yes_only, silent, always_wrong, contrary, babbling_aloud, babbling_at_the_keys]
)
def test_every_child_reaches_the_end_or_a_quiet_pause(child, players, seed):
    talk, rng, replies = Talk(players, kids=True, seed=seed), random.Random(seed), []
    while talk.scene.phase == Phase.PLAYING:
        replies.append((len(talk.asks), child(talk, rng)))
        assert len(replies) < 200
    assert all(one != other for one, other in itertools.pairwise(replies))
    assert talk.match.is_over or talk.conversation.patience is None
    if child is yes_only:
        assert talk.match.is_over
    else:
        assert "ask.you" not in talk.all_keys


def test_a_rest_ends_with_the_hand_and_the_question():
    talk = Talk("Mia,Sam:easy", kids=True)
    while talk.conversation.patience:
        talk.conversation.silence()
    assert talk.keys_of("ready") == ["hand.you", "turn.you"]


@pytest.mark.parametrize(
    ("deck", "answer", "corrected", "given"),
    [
        ("2C 2D 2H 4C", "go fish", True, 1),
        ("2C 2D 2H 4C", "here you go", False, 1),
        ("2C 3D 2D 4C", "yes", True, 0),
        ("2C 3D 2D 4C", "no twos", False, 0),
    ],
)
def test_the_rules_move_the_cards_whatever_the_answer(deck, answer, corrected, given):
    talk = Talk("Sam:easy,Mia", deck=deck, rules=Rules(hand_size=2), settings={"answer": True})
    assert talk.said("ask.put").about == Ask(1, Rank.TWO)
    assert talk.asks == ()
    talk(answer)
    assert talk.keys[0].startswith("answering.actually") == corrected
    assert talk.match.game.view(1).history[1].given == given


@pytest.mark.parametrize("kids", [True, False])
def test_the_lesson_shows_a_hit_a_book_a_catch_and_a_miss(kids):
    talk = Talk("", kids=kids)
    talk("teach me")
    assert talk.keys_of("dogs" if kids else "threes") == ["lesson.steer"]
    talk.finish()
    topics = {f"lesson.{topic}" for topic in ("hit", "book", "catch", "miss")}
    assert {*topics, "end.win_you"} <= {*talk.all_keys}
    assert len(talk.asks) == 6
    assert talk.conversation.game is None
    assert talk.keys_of("yes") == ["setup.who"]


@pytest.mark.slow
def test_a_kids_game_is_short_slow_and_counted_aloud():
    told = set()
    for seed in range(40):
        talk = Talk("Mia,Sam:easy", kids=True, seed=seed)
        talk.finish(seed)
        told.update(talk.all_keys)
        assert len(talk.asks) <= 25
    assert talk.scene.rate < talk.scene.settings.rate
    assert {"book.count_you", "turn.trick"} <= told


def test_each_computer_has_its_own_voice_and_lines():
    talk = Talk("Mia,Maya:easy,Bob:easy,Leo:easy", kids=True)
    greetings = [line for line in talk.lines if line.speaker][:3]
    assert [line.speaker for line in greetings] == ["Maya", "Bob", "Leo"]
    assert len({line.character for line in greetings} - {0}) == 3
    assert len({line.text.split()[0] for line in greetings}) == 3


def test_siblings_answer_each_other_and_take_turns():
    talk = Talk("Mia,Ben", kids=True, deck="2C 2D 3C 4C 5C 6C")
    assert talk.keys_of("ducks") == ["hand.other", "ask.put_by_person", "answering.tip"]
    assert talk.asks == ()
    told = talk.keys_of("here you go", spoken=True)
    assert told == ["hit.thanks", "book.pair_other", "hand.other", "turn.other"]
    assert talk.match.scores == (1, 0)


def test_a_hand_that_was_just_read_is_read_again_only_if_it_has_changed():
    talk = Talk("Mia,Ben", kids=True, deck="2C 3D 3C 4C 5C 6C 6D")
    assert talk.keys_of("ducks")[0] == "hand.other"
    assert talk.keys_of("go fish") == ["draw.other", "turn.other"]


@pytest.mark.parametrize("seed", range(5))
def test_the_trick_waits_until_a_child_has_had_a_turn(seed):
    talk = Talk(FAMILY, kids=True, seed=seed)
    while len(talk.asks) < 3:
        talk("yes")
    assert "turn.trick" not in talk.all_keys


@pytest.mark.parametrize(
    ("players", "chosen", "played"),
    [("Mia,Sam:easy", None, None), ("Mia,Ben", None, False), ("Mia,Ben", True, True)],
)
def test_taking_turns_is_only_a_default(players, chosen, played):
    talk = Talk(players, kids=True, rules=replace(KIDS_RULES, go_again=chosen))
    assert talk.match.rules.go_again is played
    assert talk.scene.settings.rules.go_again is chosen


def test_ages_bring_the_kids_game_and_a_head_start():
    talk = Talk("")
    talk("Mia is four and Ben is seven, and the computer too")
    talk("yes")
    assert talk.scene.plan.kids
    assert talk.match.head_starts[0] > talk.match.head_starts[1] == 0
    talk.finish()
    assert "Mia" in talk.said("end.head_start_other").text


def test_the_loser_gets_a_kind_word_and_again_means_another_game():
    talk = Talk("Mia,Ben", kids=True, seed=2)
    talk.finish()
    (winner,) = talk.match.winners
    (kind_word,) = [line.text for line in talk.last if line.key == "end.well_played"]
    assert ["Ben", "Mia"][winner] in kind_word
    talk("Again!", spoken=True)
    assert not talk.match.is_over


def test_saying_no_to_offers_brings_no_rest():
    talk = Talk("Mia,Sam:easy", kids=True, deck="2C 2D 3C 4C 5C 6C")
    for _ in range(4):
        for words in ("I don't know", "no", "no", "no"):
            talk(words, spoken=True)
    assert talk.scene.phase == Phase.PLAYING


FAMILY = "Mum,Rosie,Theo,Sam:easy"


@pytest.mark.parametrize("seed", range(3))
def test_everyone_in_a_family_gets_six_asks_and_each_thing_is_told_once(seed):
    talk = Talk(FAMILY, kids=True, seed=seed)
    assert [line.audience for line in talk.lines if line.key == "hand.other"] == [0]
    talk.finish(seed)
    asks = Counter(event.seat for event in talk.match.game.events if isinstance(event, Asked))
    assert min(asks[seat] for seat in range(4)) >= 6
    told = Counter(line.key for line in talk.lines)
    assert told["turn.tip"] == told["answering.tip"] == told["turn.trick"] == 1
    assert told["book.count_other"] + told["report.books_other"] == 4
    assert not told["ask.other"]


@pytest.mark.parametrize(
    ("players", "ranks", "points"),
    [("Rosie,Sam:easy", 5, 1), ("Rosie,Theo,Mum", 7, 1), (FAMILY, 9, 2), (f"{FAMILY},Dad", 11, 2)],
)
def test_the_deck_and_the_head_start_suit_the_table(players, ranks, points):
    talk = Talk(players, kids=True, rules=replace(KIDS_RULES, head_start="Rosie"))
    assert (talk.match.rules.ranks, max(talk.match.head_starts)) == (ranks, points)
    assert talk.scene.settings.rules == replace(KIDS_RULES, head_start="Rosie")


def test_a_deck_size_that_was_chosen_is_kept():
    talk = Talk(FAMILY, kids=True)
    talk("five ranks")
    talk("yes")
    assert talk.match.rules.ranks == 5


@pytest.mark.slow
def test_the_youngest_starts_and_then_the_people_take_turns_to():
    talk, starters = Talk(FAMILY, kids=True, rules=replace(KIDS_RULES, head_start="Rosie")), []
    for _ in range(3):
        starters.append(talk.match.first_seat)
        talk.finish()
        talk("yes")
    assert starters == [1, 2, 0]


def test_whoever_is_named_starts_and_a_save_remembers_it():
    talk = Talk(FAMILY, kids=True)
    talk.note(talk.conversation.act(RuleChange((("first", "Theo"),))))
    talk("yes")
    assert talk.scene.turn == 2
    for _ in range(6):
        talk("yes")
    assert decode_game(encode_game(talk.conversation.game).encode()).match == talk.match
