"""Scenes and lines as JSON. Fields are named one by one, so no new secret is sent by accident."""

from dataclasses import asdict
from functools import cache
from typing import Any

from ...dialogue import AskFor, Choice, Line, Scene, SeatScene
from ...engine import SUITS
from ...language import Deck, as_pronounced, language_codes, load_deck, load_language
from .pictures import TOPICS, of_ask, picture

Json = dict[str, Any]


def scene_json(scene: Scene) -> Json:
    plan, deck = scene.plan, scene.deck
    cards = {rank: asdict(deck.card(rank)) for rank in deck.ranks}
    return {
        "phase": scene.phase,
        "moment": scene.moment,
        "prompt": scene.prompt,
        "promptId": scene.prompt_id,
        "choices": [
            {"label": choice.label, "phrase": choice.phrase, "verb": choice.intent.verb}
            for choice in scene.choices
        ],
        "question": of_ask("ask", *scene.question) if scene.question else None,
        "scanning": scene.scanning,
        "scan": _scan_json(scene.scan) if scene.scan else None,
        "scanId": scene.scan_id,
        "scanStopped": scene.scan_stopped,
        "switches": scene.settings.switches,
        "seats": [_seat_json(seat, scene) for seat in scene.seats],
        "pond": scene.pond,
        "turn": scene.turn,
        "waitingFor": scene.waiting_for,
        "seat": scene.seat,
        "hand": [
            {
                "rank": group.rank,
                "suits": [card.suit for card in group.cards],
                "label": group.label,
                "spoken": as_pronounced(group.label, deck),
            }
            for group in scene.hand
        ],
        "targets": scene.targets,
        "deck": _deck_json(deck, cards) | {"exact": plan.rules.exact},
        "suitNames": {suit: deck.suit(suit) for suit in SUITS},
        "plan": {
            "players": [asdict(player) for player in plan.players or scene.settings.players],
            "rules": asdict(plan.rules),
            "kids": plan.kids,
            "hands": plan.hands,
            "cards": deck.name,
            # A short deck cuts the ranks of its own game, but not of the next.
            "ranks": (scene.settings.rules if plan.cards else plan.rules).ranks,
            "practice": scene.settings.practice,
        },
        "wordCounts": scene.word_counts,
        "secret": scene.secret,
        "voice": scene.settings.voice,
        "rate": scene.rate,
        "volume": scene.settings.volume,
        "sounds": scene.settings.sounds,
        "theme": scene.settings.theme,
        "talkKey": scene.settings.needs_talk_key,
    }


def line_json(line: Line, scene: Scene, before: Scene | None) -> Json:
    return {
        "text": line.text,
        "spoken": as_pronounced(line.text, scene.deck, scene.settings.name_sounds),
        "language": scene.language.code,
        "speaker": line.speaker,
        "character": line.character,
        "private": line.audience is not None,
        "sound": line.sound,
        "topic": TOPICS.get(line.key),
        "picture": picture(line, scene, before),
    }


def shelved_json(deck: Deck) -> Json:
    """A whole deck, to be chosen or printed."""
    about = {"name": deck.name, "title": deck.title, "own": deck.is_own}
    return _deck_json(deck, [asdict(card) for card in deck.cards]) | about


def people_at(seat: SeatScene) -> list[str]:
    return [] if seat.level else [name for name in seat.owner.split("+") if name not in seat.away]


def _scan_json(choice: Choice) -> Json:
    ask = choice.intent if isinstance(choice.intent, AskFor) else AskFor()
    parts = {"rank": ask.rank, "suit": ask.suit, "target": ask.target}
    return {"label": choice.label, "verb": choice.intent.verb, **parts}


def _seat_json(seat: SeatScene, scene: Scene) -> Json:
    """All of it, since everyone may know all of a seat's part of the scene."""
    language = scene.language
    key = "page.seat.pair" if scene.plan.rules.pairs else "page.seat.book"
    books = [language.text(key, cards=scene.deck.card(rank).plural) for rank in seat.books]
    described = language.text("page.seat.books", summary=seat.summary, books=language.listed(books))
    description = described if books else seat.summary
    return asdict(seat) | {"description": description, "people": people_at(seat)}


def _deck_json(deck: Deck, cards: object) -> Json:
    return {"coloured": not deck.numbered, "patterned": deck.suits in _patterns(), "cards": cards}


@cache
def _patterns() -> set[tuple[tuple[str, ...], ...]]:
    """The suits of a deck of colours, which cannot themselves be colours, in each language."""
    return {load_deck(load_language(code), "colours").suits for code in language_codes()}
