import pytest
from support.talk import Talk

from gofish_voice import Asked
from gofish_voice.dialogue import Expecting

SIX = "Ada,Sam:hard,Maya:hard,Leo:hard,Ruby:hard,Otto:hard"


@pytest.mark.parametrize("turns", ["all", "step", "summary"])
@pytest.mark.parametrize("detail", ["brief", "normal", "teaching"])
def test_what_happens_to_your_own_cards_is_never_dropped(turns, detail):
    talk = Talk(SIX, settings={"turns": turns, "detail": detail})
    talk.finish()
    events = talk.match.game.events
    losses = [e for e in events if isinstance(e, Asked) and e.ask.target == 0 and e.given]
    draws = [e for e in events[7:] if e.audience == 0 and not caught(e, events)]
    told = [line.event for line in talk.lines]
    assert losses and draws
    assert all(any(event is said for said in told) for event in losses + draws)


def caught(drew, events):
    return getattr(events[events.index(drew) - 1], "caught", False)


def test_less_detail_and_summing_up_are_shorter():
    def length(**settings):
        return len(Talk(SIX, settings=settings).finish())

    assert length(detail="brief") < length() < length(detail="teaching")
    assert length(turns="summary") < length()
    assert length(turns="summary", detail="brief") < length(detail="brief")


def test_stepping_gives_one_ask_at_a_time_and_skipping_the_rest():
    talk = Talk("Sam:hard,Maya:hard,Leo:hard,Ruby:hard,Ada", settings={"turns": "step"})
    assert len(talk.asks) == 1
    talk("")
    assert len(talk.asks) == 2
    assert talk.keys_of("skip")[0] == "run.asks"
    assert talk.scene.context.expecting == Expecting.ASK
