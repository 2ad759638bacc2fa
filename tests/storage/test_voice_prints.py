"""Voice prints on disk."""

import json

import pytest

from gofish_voice.storage.voice_prints import (
    MOST_TAKES,
    MOST_WORDS,
    Take,
    VoicePrintError,
    VoicePrints,
)


def take(number, model="a"):
    return Take(model, 2, bytes([number] * 4))


@pytest.fixture
def prints(tmp_path):
    return VoicePrints(tmp_path)


def test_the_first_version_opens(prints):
    prints.path("Ada").write_text(
        '{"version": 1, "player": "Ada", "keeps_learning": true,'
        ' "takes": {"duck": [{"model": "a", "width": 2, "features": "BwcHBw=="}]}}'
    )
    assert prints.takes(["Ada"]) == {"duck": [take(7)]}
    assert prints.load("Ada").keeps_learning


def test_the_oldest_take_of_that_model_makes_way(prints):
    prints.add("Ada", "duck", take(0, "b"))
    counts = [prints.add("Ada", "duck", take(number)) for number in range(MOST_TAKES + 1)]
    assert counts[-2:] == [MOST_TAKES, MOST_TAKES]
    assert prints.takes(["Ada"])["duck"] == [take(0, "b"), *map(take, range(1, MOST_TAKES + 1))]


def test_any_name_stays_in_the_folder_and_matches_in_any_case(prints, tmp_path):
    prints.add("../Zoë: CON", "duck", take(1))
    assert [each.parent for each in tmp_path.rglob("*")] == [tmp_path]
    assert prints.words("../zoe\u0308:  con") == {"duck": 1}


def test_a_team_has_the_takes_of_both(prints):
    prints.add("Ben", "duck", take(1))
    prints.add("Mia", "duck", take(2))
    assert prints.takes(["Ben", "Mia", "Nobody"]) == {"duck": [take(1), take(2)]}


def test_forgetting_leaves_nothing_not_even_consent(prints, tmp_path):
    prints.keep_learning("Ben", False)
    prints.keep_learning("Ada", True)
    prints.add("Ada", "duck", take(1))
    assert [prints.forget("ada"), prints.forget("ada")] == [True, False]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"version": 2}, "newer version"),
        ([], "cannot be read"),
        ({"version": 1, "keeps_learning": False, "takes": {"duck": [{}]}}, "cannot be read"),
    ],
)
def test_one_that_cannot_be_read_is_not_written_over(prints, data, cause):
    prints.path("Ada").write_text(json.dumps(data))
    with pytest.raises(VoicePrintError, match=cause):
        prints.add("Ada", "duck", take(1))
    assert json.loads(prints.path("Ada").read_text()) == data
    assert prints.forget("Ada")


def test_there_is_a_limit_on_words(prints):
    for number in range(MOST_WORDS):
        prints.add("Ada", str(number), take(1))
    with pytest.raises(VoicePrintError, match=f"{MOST_WORDS} words"):
        prints.add("Ada", "one more", take(1))
