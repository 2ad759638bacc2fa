import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.phrasebook import phrasebook
from support.strategies import seeds, tables
from support.talk import Talk, next_words

from gofish_voice import Match
from gofish_voice.dialogue import Expecting, Place
from gofish_voice.dialogue.understanding.grammar import grammar
from gofish_voice.language import load_language

pytestmark = pytest.mark.slow

SEATS = ["Ada", "Jack:easy", "Ben+Mia", "Zoë:expert", "Will", "Leo:hard"]
WORDS = (
    sorted(grammar(load_language()).words)
    + ["Ada", "Jack", "Will", "twos", "threes", "4", "ducks"] * 20
)
FAMILY_LIFE = [
    *("Ada and Ben", "Mia is four and Ben is six", "no", "undo", "scratch that, twos", "skip me"),
    *("skip Ada", "Ada has to go", "Mia has to go", "Jack has to go", "I have to go", "I'm back"),
    *("Ada's back", "deal Gran in", "deal Pop in", "be brief", "sum up turns", "four ranks"),
]
sentences = st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join)


def is_plain(line):
    return re.fullmatch(r"[A-Z][\w ,.:;!?'-]*[.!?]", line.text) and "  " not in line.text


@settings(max_examples=80)
@given(
    tables(match_to=None),
    seeds,
    st.booleans(),
    st.sampled_from(["brief", "normal", "teaching"]),
    st.sampled_from(["all", "step", "summary"]),
    st.sampled_from(["open", "private"]),
)
def test_any_rules_play_to_the_end_in_plain_sentences(table, seed, kids, detail, turns, hands):
    seats, rules = table
    talk = Talk(
        ",".join(SEATS[:seats]),
        rules=rules,
        seed=seed,
        kids=kids,
        hands=hands,
        settings={"detail": detail, "turns": turns},
    )
    for question in ("rules", "hint", "help", "score", "counts"):
        talk(question)
    talk.finish(seed)
    assert [line.text for line in talk.lines if not is_plain(line)] == []
    assert all(
        line.event is None or line.event.audience in (None, line.audience) for line in talk.lines
    )


@settings(max_examples=120)
@given(st.lists(st.text() | sentences, max_size=20), st.sampled_from([0, 2, 5]), st.booleans())
def test_no_text_crashes_the_dialogue_or_makes_an_illegal_move(texts, seats, spoken):
    talk = Talk(",".join(SEATS[:seats]), hands="open")
    for text in texts:
        talk(text, spoken=spoken)
        assert talk.scene
    if match := talk.match:
        rounds = [(game.deck, game.moves) for game in match.rounds]
        replayed = Match.replay(match.first_players, match.rules, match.seed, rounds)
        assert replayed.game.events == match.game.events


@settings(max_examples=60)
@given(seeds, st.sampled_from([0, 2, 3]), st.booleans(), st.booleans())
def test_any_command_at_any_moment_leaves_a_question_open(seed, seats, kids, own_devices):
    rng = random.Random(seed)
    talk = Talk(",".join(SEATS[:seats]), seed=seed, kids=kids, own_devices=own_devices)
    for _ in range(150):
        scene, book = talk.scene, phrasebook(talk.scene.context)
        if talk.conversation.is_closed:
            break
        assert scene.prompt
        assert talk.conversation.scene(Place.PUBLIC).hand == ()
        fillings = {slot: rng.choice(values) for slot, values in book.slots.items()}
        choices = [rng.choice(book.phrases).format(**fillings), "yes", rng.choice(FAMILY_LIFE)]
        if scene.hand and scene.targets and scene.context.expecting == Expecting.ASK:
            choices += [next_words(scene, rng)] * 3
        seat = rng.choice([None, 0, 2]) if own_devices else None
        talk(rng.choice(choices), spoken=rng.random() < 0.3, sure=rng.random() < 0.9, seat=seat)
        if rng.random() < 0.1:
            talk.conversation.silence()
