"""What a line looks like: the picture that stands for it."""

import tomllib
from pathlib import Path
from typing import Any

from ...dialogue import Line, Scene
from ...engine import Ask, Asked, Booked, Card, Drew, Fished, Refilled, RoundBegan

Json = dict[str, Any]

_KEYS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
OPENINGS, FINDINGS, TOPICS = _KEYS["openings"], _KEYS["findings"], _KEYS["topics"]


def picture(line: Line, scene: Scene, before: Scene | None) -> Json | None:
    """`before` is the last scene, which holds the question that a wrong answer was given to."""
    match line.event:
        case Asked(seat, ask) if line.key in OPENINGS:
            return of_ask("ask", seat, ask)
        case None if line.key in OPENINGS and line.about:
            return of_ask("ask", (line.scene or scene).turn, line.about)
        case Asked() as asked:
            return _answer(asked, scene)
        case Fished(seat, caught, shown):
            return {"kind": "catch" if caught else "draw", "seat": seat, **_face(shown)}
        case Drew(seat, card):
            return {"kind": "draw", "seat": seat, **_face(card)}
        case Refilled(seat):
            return {"kind": "draw", "seat": seat}
        case Booked(seat, cards):
            return {"kind": "book", "seat": seat, "rank": cards[0].rank, "count": len(cards)}
        case RoundBegan():
            return {"kind": "deal"}
    if (finding := FINDINGS.get(line.key)) and before and before.question:
        _, ask = before.question
        return of_ask(finding, ask.target, ask)
    return of_ask("hint", None, line.about) if line.about else None


def of_ask(kind: str, seat: int | None, ask: Ask) -> Json:
    return {"kind": kind, "seat": seat, "other": ask.target, "rank": ask.rank, "suit": ask.suit}


def _answer(asked: Asked, scene: Scene) -> Json:
    language, deck, ask, count = scene.language, scene.deck, asked.ask, asked.given
    card, kind = deck.card(ask.rank), "hit" if count else "miss"
    if ask.suit:
        cards = language.text("page.news.exact", card=deck.exact_name(ask.rank, ask.suit))
    elif count > 1:
        cards = language.text("language.count", number=language.spell(count), noun=card.plural)
    else:
        cards = card.one if count else card.plural
    name, other = (scene.seats[seat].name for seat in (asked.seat, ask.target))
    short = language.text(f"page.news.{kind}", name=name, other=other, cards=cards)
    return of_ask(kind, asked.seat, ask) | {"count": count, "short": short}


def _face(card: Card | None) -> Json:
    return {"rank": card.rank, "suit": card.suit} if card else {}
