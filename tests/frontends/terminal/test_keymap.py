"""Keys as people name them in the settings, and the list that is spoken."""

import pytest
from prompt_toolkit.keys import ALL_KEYS

from gofish_voice.dialogue import Verb
from gofish_voice.frontends.terminal import keymap
from gofish_voice.frontends.terminal.keymap import Keymap
from gofish_voice.language import load_language

ENGLISH = load_language("en")
USUAL = Keymap(ENGLISH)


@pytest.mark.parametrize(
    ("written", "key", "spoken"),
    [
        ("J", "j", "J"),
        ('"j"', "j", "J"),
        ("F10", "f10", "F10"),
        ("Ctrl+G", "c-g", "Control G"),
        ("control + g", "c-g", "Control G"),
        ("^G", "c-g", "Control G"),
        ("Space", " ", "Space"),
        ("Page Up", "pageup", "Page Up"),
        ("shift+tab", "s-tab", "Shift Tab"),
        ("LeftArrow", "left", "Left"),
        ("comma", ",", "Comma"),
        ("é", "é", "É"),
    ],
)
def test_a_chosen_key_replaces_the_usual_one_and_is_listed(written, key, spoken):
    keys = Keymap(ENGLISH, [("Hand", written)])
    assert [k for k, action in keys.actions.items() if action == "hand"] == [key]
    assert f"{spoken}, hand." in keys.listing()
    assert ("F2" in keys.listing(), keys.faults) == (False, [])


def test_keys_can_be_swapped_taken_and_turned_off():
    keys = Keymap(ENGLISH, [("hand", "f3"), ("books", "f2"), ("hint", "f4"), ("undo", "none")])
    assert "F3, hand. F2, books. F5, turn." in keys.listing()
    assert keys.listing().endswith("F12, what is known. F4, hint.")
    assert keys.faults == []


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (("juggle", "j"), "lacks, juggle; use previous, next"),
        (("hand", "f99"), "does not know, f99"),
        (("hand", "alt+h"), "does not know, alt+h"),
        (("hand", "\x1b"), "does not know"),
        (("hand", "ctrl+c"), "kept for typing or leaving"),
        (("hand", "Enter"), "kept for typing or leaving"),
        (("hand", "backspace"), "kept for typing or leaving"),
        (("hand", "X"), "X to both hint and hand"),
    ],
)
def test_a_bad_choice_gets_one_sentence_and_spoils_no_other(choice, cause):
    keys = Keymap(ENGLISH, [("hint", "x"), choice])
    (fault,) = map(str, keys.faults)
    assert cause in fault
    assert fault.count(". ") == 0
    assert keys.actions == USUAL.actions | {"x": "hint"}


def test_every_action_has_words_and_every_key_is_one_that_can_arrive():
    actions = list(keymap._USUAL)
    assert set(actions) == set(ENGLISH.entry("terminal.key_uses"))
    assert set(actions[actions.index("talk") + 1 :]) <= set(Verb)
    assert {key for key in [*keymap._NAMED.values(), *USUAL.actions] if key[1:]} <= set(ALL_KEYS)
