import random

import pytest
from support.phrasebook import phrasebook
from support.pseudo_language import english_in, pseudo_language
from support.talk import Talk, next_words

from gofish_voice import Rules
from gofish_voice.dialogue import Expecting
from gofish_voice.engine import SUITS

MISTAKES = ["", "blah", "deal twenty six cards each", "speed 900", "x" * 1001]


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    return pseudo_language(tmp_path_factory.mktemp("language") / "pseudo")


def shown(scene):
    seats = [seat.summary for seat in scene.seats]
    names = [*(card.word for card in scene.deck.cards), *map(scene.deck.suit, SUITS)]
    labels = [each.label for each in (*scene.hand, *scene.choices)]
    return [scene.prompt, *scene.likely, *seats, *names, *labels]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("players", "options"),
    [
        ("Аня,Юра:hard", {"rules": Rules(ranks=5, match_to=7)}),
        ("Аня+Юля,Дима,Юра:easy", {"kids": True}),
        ("Аня,Дима", {"rules": Rules(ranks=4, exact=True), "hands": "private"}),
    ],
)
def test_a_game_in_another_language_has_no_english(language, players, options, seed):
    talk, rng = Talk(players, seed=seed, language=language, **options), random.Random(seed)
    texts = []
    for _ in range(150):
        scene, book = talk.scene, phrasebook(talk.scene.context)
        texts += shown(scene)
        fillings = {slot: rng.choice(values) for slot, values in book.slots.items()}
        if scene.context.expecting == Expecting.NAMES:
            talk(rng.choice(["Аня", "Аня and Аня", "Аня and Юля"]))
        elif rng.random() < 0.4 and (scene.targets or scene.choices):
            talk(next_words(scene, rng))
        else:
            talk(rng.choice([*book.phrases, *MISTAKES * 3]).format(**fillings))
    texts += [f"{line} {line.brief}" for line in talk.lines]
    assert len(talk.lines) > 10
    assert [text for text in texts if english_in(text)] == []
