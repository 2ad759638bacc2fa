"""Scenes and lines as JSON. Fields are named one by one, so nothing new is sent by accident."""

from dataclasses import asdict
from typing import Any

from ...dialogue import Line, Scene
from ...engine import Asked, Booked, Drew, Event, Fished, Refilled

Json = dict[str, Any]


def scene_json(scene: Scene) -> Json:
    plan = scene.plan
    return {
        "phase": scene.phase,
        "moment": scene.moment,
        "prompt": scene.prompt,
        "choices": [{"label": choice.label, "phrase": choice.phrase} for choice in scene.choices],
        "seats": [
            {
                "name": seat.name,
                "level": seat.level,
                "cards": seat.cards,
                "books": seat.books,
                "score": seat.score,
                "summary": seat.summary,
                "won": seat.won,
            }
            for seat in scene.seats
        ],
        "pond": scene.pond,
        "turn": scene.turn,
        "seat": scene.seat,
        "hand": [
            {
                "rank": group.rank,
                "suits": [card.suit for card in group.cards],
                "label": group.label,
            }
            for group in scene.hand
        ],
        "targets": scene.targets,
        "rankNames": dict(scene.rank_names),
        "suitNames": dict(scene.suit_names),
        "plan": {
            "players": [asdict(player) for player in plan.players or scene.settings.players],
            "rules": asdict(plan.rules),
            "kids": plan.kids,
            "hands": plan.hands,
        },
        "secret": scene.secret,
        "rate": scene.rate,
        "theme": scene.settings.theme,
        "talkKey": scene.settings.needs_talk_key,
    }


def line_json(line: Line) -> Json:
    return {
        "text": line.text,
        "speaker": line.speaker,
        "character": line.character,
        "private": line.audience is not None,
        "flight": _flight(line.event),
    }


def _flight(event: Event | None) -> Json | None:
    """Cards that everyone saw move. A place is a seat, "pond" or "books"; no rank is face down."""
    match event:
        case Asked(seat, ask, given) if given:
            return {"from": ask.target, "to": seat, "rank": ask.rank, "count": given}
        case Fished(seat, _, shown):
            return {"from": "pond", "to": seat, "rank": shown.rank if shown else None, "count": 1}
        case Refilled(seat) | Drew(seat):
            return {"from": "pond", "to": seat, "rank": None, "count": 1}
        case Booked(seat, cards):
            return {"from": seat, "to": "books", "rank": event.rank, "count": len(cards)}
    return None
