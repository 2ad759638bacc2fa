"""Lets a person give their own answer to a computer's ask. The rules still move the cards."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...engine import Ask
from ..floor import Floor, Handler, Question
from ..intents import Intent
from ..understanding import Expecting


def put_ask(floor: Floor, asker: int, ask: Ask, play: Callable[[], None], tip: bool) -> None:
    seat = ask.target
    hand = floor.game.view(seat).hand
    held = sum(card.rank == ask.rank and ask.suit in (None, card.suit) for card in hand)
    truth = "have" if held else "lack"
    details: dict[str, Any] = {
        "held": floor.cards.given(ask, held),
        "asker": floor.name(asker),
        "cards": floor.cards.wanted(ask),
    }

    def answer(claims_to_have: bool, _: Intent) -> None:
        if claims_to_have != bool(held):
            floor.say(f"answering.actually_{truth}", **details)
        play()

    def look_together(_: Intent | None = None) -> None:
        floor.say(f"answering.look_{truth}", **details)
        play()

    def retry(misses: int) -> None:
        if misses > 1:
            look_together()
        else:
            floor.say("answering.retry", seat, **details)

    def nudge(silences: int) -> None:
        floor.say(
            f"answering.nudge_{truth}" if silences == 1 else "answering.retry", seat, **details
        )

    on: dict[str, Handler] = {
        **dict.fromkeys(("yes", "hand-over"), partial(answer, True)),
        **dict.fromkeys(("no", "go-fish"), partial(answer, False)),
        **dict.fromkeys(("dont-know", "skip"), look_together),
    }
    prompt = floor.line(
        "ask.put", by=asker, target=floor.addressed(seat), any=floor.cards.any_of(ask)
    )
    choices = ("hand-over", "go-fish")
    floor.wait_for(Question(Expecting.ANSWER, prompt, on, choices, seat, retry, nudge))
    if tip:
        floor.say("answering.tip")
