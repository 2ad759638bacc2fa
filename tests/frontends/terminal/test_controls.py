"""The keys, against real scenes, with a table that only takes notes."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.stacked import stacked_deck
from support.terminal import conversation

from gofish_voice.dialogue import AskFor, Command, Place, Verb
from gofish_voice.engine import RANKS, Rank, Suit
from gofish_voice.frontends.terminal.controls import Controls
from gofish_voice.frontends.terminal.keymap import ENTER, TAB, Keymap
from gofish_voice.language import CardName
from gofish_voice.table import Said

THREE = "Ada,Sam:easy,Maya:easy"
DECK = stacked_deck("4C 7C 7D KH", "2C 3C 5C 6C", "2D 3D 5D 6D")


class Player:
    """Plays the screen's part and the table's."""

    def __init__(self, scene, **keys):
        keymap = Keymap(scene.language, keys.items())
        self.controls = Controls(self, scene, keymap, lambda: self.calls.append("suspend"))
        self.said, self.heard, self.calls = [], [], []

    @property
    def typed(self):
        return self.controls.typed.text

    def hush(self):
        pass

    def press(self, *keys):
        for key in keys:
            self.controls.press(key)
        return self

    def submit(self, said):
        self.said.append(said)

    def announce(self, text, seat):
        self.heard.append(text)
        self.audience = seat

    def talk(self):
        self.calls.append("talk")

    def stop(self):
        self.calls.append("stop")


def scene(players=THREE, deck=DECK, **rules):
    return conversation(players, deck=deck, **{"hand_size": 4} | rules).scene(Place.MACHINE)


def test_each_stop_is_announced_to_the_holder_and_the_hand_wraps_round():
    player = Player(scene()).press("right", TAB, "right", "right", "left", "home", "s-tab", "end")
    assert player.heard == [
        *("A four. Ask Sam.", "Two sevens.", "A king.", "A four."),
        *("A king.", "A four.", "A king.", "A king."),
    ]
    assert (player.audience, player.said) == (0, [])


def test_enter_asks_for_what_was_announced_and_only_once():
    shown = scene()
    player = Player(shown).press("left", "down", ENTER, ENTER)
    assert player.heard == ["A king. Ask Sam.", "Ask Maya."]
    ask = AskFor(rank=Rank.KING, target=2)
    assert player.said == [Said(intent=ask, moment=shown.moment), Said()]


def test_every_ask_of_thirteen_ranks_and_five_players_fits_four_keys():
    suit = " ".join(f"{face}C" for face in [*range(2, 11), *"JQKA"])
    deck = stacked_deck(suit, suit.replace("C", "D"))
    hand = scene("Ada,Sam:easy", deck, hand_size=13).hand
    six = replace(scene(THREE + ",Leo:easy,Zoe:easy,Omar:easy", ()), hand=hand)
    routes = [["right"], ["down"], ["up"], ["down", "down"], ["up", "up"]]
    for steps_before in range(5):
        asks = set()
        for key, route in product("234567890jqka", routes):
            player = Player(six).press(*["down"] * steps_before, "escape")
            (said,) = player.press(key, *route, ENTER).said
            asks.add((said.intent.rank, said.intent.target))
        assert asks == set(product(RANKS, range(1, 6)))


@pytest.mark.parametrize(("animals", "suit_keys"), [(False, "cdhs"), (True, "gyrb")])
def test_every_exact_ask_fits_four_keys_too(animals, suit_keys):
    suit = " ".join(f"{face}C" for face in [*range(2, 11), *"JQKA"])
    deck = stacked_deck(suit, suit.replace("C", "D"))
    hand = scene("Ada,Sam:easy", deck, hand_size=13).hand
    six = scene(THREE + ",Leo:easy,Zoe:easy,Omar:easy", (), exact=True, animals=animals)
    asks = set()
    for keys in product("234567890jqka", suit_keys, ["right", "down", "up", "pagedown", "pageup"]):
        (said,) = Player(replace(six, hand=hand)).press(*keys, ENTER).said
        asks.add((said.intent.rank, said.intent.suit, said.intent.target))
    assert asks == set(product(RANKS, Suit, range(1, 6)))


def test_the_key_of_a_rank_not_held_chooses_nothing():
    player = Player(scene()).press("right", "9", "down", ENTER)
    assert (player.heard[-1], player.said) == ("You have no nines.", [Said()])


def test_the_key_of_a_rank_that_a_small_deck_has_no_word_for_is_only_a_letter():
    shown = scene("Ada,Sam:easy", (), ranks=5)
    context = replace(shown.context, cards=replace(shown.deck, cards=shown.deck.cards[:5]))
    player = Player(replace(shown, context=context)).press("q", "right")
    assert (player.typed, player.heard) == ("q", [])


def test_keys_and_completion_follow_a_deck_s_own_words():
    shown, words = scene(), {Rank.FOUR: "éclair", Rank.SEVEN: "fire engine", Rank.KING: "J"}
    cards = (
        CardName(word := words.get(rank, f"word {rank.name}"), f"{word}s", f"a {word}")
        for rank in RANKS
    )
    deck = replace(shown.deck, cards=tuple(cards), numbered=False)
    shown = replace(shown, context=replace(shown.context, cards=deck))
    assert Player(shown).press(*"sam, ecl", TAB).typed == "sam, éclairs "
    (said,) = Player(shown).press("down", *"fire e", TAB, ENTER).said
    assert said.intent == AskFor(rank=Rank.SEVEN, target=2)
    assert Player(shown).press("j", "right", ENTER).said[0].intent.rank == Rank.KING


def test_a_typed_rank_goes_to_the_player_chosen_by_arrow_but_never_to_an_untold_one():
    assert Player(scene()).press("7", ENTER).said == [Said("7")]
    (said,) = Player(scene()).press("down", *"sevens", ENTER).said
    assert said.intent == AskFor(rank=Rank.SEVEN, target=2)


def test_a_typed_name_wins_over_the_arrows():
    (said,) = Player(scene()).press("down", *"sam,7", ENTER).said
    assert said == Said("sam,7")


def test_exact_rules_add_a_suit_step_with_bluffs_last():
    player = Player(scene(exact=True)).press("7", "right", ENTER, "right", "right", "left")
    assert player.heard[1:] == [
        "Choose which. Seven of hearts.",
        "Seven of spades.",
        "Seven of clubs, which you hold.",
        "Seven of spades.",
    ]
    assert player.said == []
    assert player.press(ENTER).said[0].intent == AskFor(Rank.SEVEN, Suit.SPADES, 1)
    assert player.press(*"7h", "down", ENTER).said[1].intent == AskFor(Rank.SEVEN, Suit.HEARTS, 2)


def test_a_choice_does_not_outlive_its_moment():
    shown = scene()
    player = Player(shown).press("right")
    player.controls.see(replace(shown, moment=shown.moment + 1), wipe=False)
    assert player.press(ENTER).said == [Said()]


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("ma", "Maya "),
        ("Sam, any SE", "Sam, any sevens "),
        ("sam ni", "sam nines "),
        ("whose t", "Whose turn is it "),
        ("xyz", "xyz"),
    ],
)
def test_tab_completes_names_ranks_and_commands(typed, completed):
    assert Player(scene()).press(*typed, TAB).typed == completed


def test_tab_names_the_options_when_there_are_several():
    player = Player(scene()).press(*"sam f", TAB)
    assert (player.typed, player.heard) == ("sam f", ["Fours or fives."])


def test_history_is_on_the_arrows_only_when_there_is_nobody_to_choose_between():
    keys = [*"hand", ENTER, "9", ENTER]
    two = Player(scene("Ada,Sam:easy", ())).press(*keys)
    assert [two.press(key).typed for key in ("up", "up", "up", "down", "down")] == [
        *("9", "hand", "hand", "9", "")
    ]
    three = Player(scene()).press(*keys, "up")
    assert (three.typed, three.heard) == ("", ["Ask Maya."])
    assert three.press("c-p", "up").typed == "hand"


def test_going_forward_through_the_history_to_an_empty_line_uses_nothing_up():
    player = Player(scene()).press(*"hand", ENTER, "c-p")
    assert (player.controls.press("c-n"), player.typed) == (False, "")


def test_a_paste_is_only_text():
    player = Player(scene(), hand="h")
    player.controls.press("<bracketed-paste>", "hm nines\r")
    assert (player.typed, player.said) == ("hm nines ", [])


def test_command_keys_and_the_talk_key_keep_what_is_being_typed():
    player = Player(scene()).press(" ", *"sam ", *(f"f{number}" for number in range(1, 10)))
    names = ["help", "hand", "books", "counts", "turn", "repeat", "earlier", "later"]
    assert [said.intent.verb for said in player.said] == names
    assert (player.typed, player.calls) == ("sam ", ["talk", "talk"])
    assert player.press("c-d", "c-c").calls == ["talk", "talk", "stop"]


def test_one_key_takes_back_and_one_tells_what_is_known_of_everyone_or_of_the_chosen_player():
    player = Player(scene()).press("c-t", "f12", "down", "f12")
    assert [said.intent for said in player.said] == [
        *(Command(Verb.UNDO), Command(Verb.KNOWN), Command(Verb.KNOWN, target=2))
    ]


def test_an_ask_can_be_made_on_remapped_keys_and_their_usual_ones_are_free():
    player = Player(scene(), next="L", next_player="Ctrl+G", ask="space")
    (said,) = player.press("right", "down", "l", "l", "c-g", " ").said
    assert (said.intent, player.calls) == (AskFor(rank=Rank.SEVEN, target=2), [])


def test_remapped_keys_still_type_and_edit_once_a_line_is_begun():
    player = Player(scene(), hand="h", books="left", counts="right", ask="space", turn="tab")
    player.press(*"Hush w", "left", "right", "escape", *"ma", TAB, ENTER, "h", "left", TAB)
    assert [said.text or said.intent.verb for said in player.said] == [
        *("Maya ", "hand", "books", "turn")
    ]


SCENES = [scene(), scene(exact=True), scene(exact=True, animals=True), scene("Ada,Ben", ())]


@given(
    st.sampled_from(SCENES),
    st.lists(
        st.sampled_from([*Player(SCENES[0]).controls.keymap.actions, *"479khs", ENTER]), max_size=30
    ),
)
def test_no_keys_ask_for_a_rank_that_is_not_in_the_hand_without_it_being_typed(shown, keys):
    player = Player(shown)
    for key in keys:
        typed, before = player.typed, len(player.said)
        for said in player.press(key).said[before:]:
            if said.intent and said.intent.verb == "ask":
                assert key == ENTER
                assert said.intent.target in shown.targets
                assert typed or said.intent.rank in [None, *(group.rank for group in shown.hand)]
