"""The rows that stay in view above the input line: the hand, the score, and what Enter will do."""

from ...dialogue import Scene
from .controls import Controls
from .picker import Picker
from .text import cells, printable, wrap

#: A style class and its text.
Piece = tuple[str, str]
Row = list[Piece]


def panel(controls: Controls, width: int, height: int) -> list[Row]:
    """At most `height` rows. Under heavy zoom the least needed parts go first."""
    scene, picker = controls.scene, controls.picker
    hand = _flow(_hand(picker), width)
    score = _flow(_score(scene), width)
    counts = _flow(_counts(picker), width)
    note = _offer(scene) if scene.scanning else controls.note or _ask(picker)
    hint = [[("", row)] for row in wrap(printable(note or _tip(controls)), width)]
    needed = hint if note else []
    for rows in (hand + score + counts + hint, hand + score + hint, hand + score + needed):
        if len(rows) <= height:
            return rows
    room = max(height - len(score) - len(needed), 1)
    chosen = max((i for i, row in enumerate(hand) if "class:chosen" in dict(row)), default=0)
    first = max(chosen - room + 1, 0)
    return (hand[first : first + room] + needed + score)[:height]


def _text(scene: Scene, key: str, **parts: object) -> str:
    return scene.language.text(f"terminal.panel.{key}", **parts)


def _listed(label: str, items: list[str], chosen: int | None = None) -> list[Piece]:
    pieces = [("class:label", label)]
    for index, item in enumerate(items):
        comma = "," if index < len(items) - 1 else ""
        pieces.append(("class:chosen", f"[{item}]") if index == chosen else ("", item + comma))
    return pieces


def _hand(picker: Picker) -> list[Piece]:
    scene = picker.scene
    if scene.seat is None or not scene.hand:
        return []
    chosen = scene.hand.index(picker.group) if picker.group else None
    label = _text(scene, "hand", name=scene.seats[scene.seat].name)
    return _listed(label, [group.label for group in scene.hand], chosen)


def _score(scene: Scene) -> list[Piece]:
    seats = [_text(scene, "seat", name=seat.name, score=seat.score) for seat in scene.seats]
    return _listed(_text(scene, "score"), seats) if seats else []


def _counts(picker: Picker) -> list[Piece]:
    scene = picker.scene
    if not scene.seats:
        return []
    seats = [_text(scene, "seat", name=seat.name, score=seat.cards) for seat in scene.seats]
    chosen = picker.target if len(scene.targets) > 1 and not scene.scanning else None
    return _listed(_text(scene, "cards"), [*seats, _text(scene, "pond", count=scene.pond)], chosen)


def _offer(scene: Scene) -> str:
    key = "offer" if scene.settings.switches == 1 else "offer_two"
    return _text(scene, key, choice=scene.scan.label) if scene.scan else _text(scene, "switch")


def _ask(picker: Picker) -> str:
    scene = picker.scene
    if picker.target is None:
        return ""
    if picker.group is None:
        return _text(scene, "whom", name=picker.target_name) if picker.target_told else ""
    if picker.needs_suit:
        return _text(scene, "suit", name=picker.target_name, rank=picker.rank_name)
    what = (
        picker.group.plural if picker.suit is None else _text(scene, "the", card=picker.card_name)
    )
    return _text(scene, "ask", name=picker.target_name, what=what)


def _tip(controls: Controls) -> str:
    scene = controls.scene
    parts = {
        "tip_card": ("previous", "next") if scene.targets else (),
        "tip_whom": ("previous-player", "next-player") if len(scene.targets) > 1 else (),
        "tip_ask": ("ask",) if scene.targets else (),
        "tip_help": ("help",),
    }
    keys = {part: filter(None, map(controls.keymap.name, does)) for part, does in parts.items()}
    named = {part: ", ".join(names) for part, names in keys.items()}
    return " ".join(_text(scene, part, keys=names) for part, names in named.items() if names)


def _flow(pieces: list[Piece], width: int) -> list[Row]:
    """Rows that break between pieces, so that "two sevens" stays whole."""
    rows: list[Row] = []
    room = 0
    for style, whole in pieces:
        for text in wrap(printable(whole), width):
            if cells(text) < room:
                rows[-1] += [("", " "), (style, text)]
                room -= cells(text) + 1
            else:
                rows.append([(style, text)])
                room = width - cells(text)
    return rows
