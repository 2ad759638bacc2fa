"""Text for the eye alone. A screen reader speaks all that is printed, but these are only spaces."""

import textwrap
import tomllib
import unicodedata
from pathlib import Path

from ...dialogue import Line, Scene

_FONT = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_LETTER_WIDTH = 4
_PIXELS = str.maketrans({"#": "\x1b[7m \x1b[27m", ".": " "})


def drawn(line: Line, scene: Scene, width: int | None) -> list[str]:
    """Each row of letters is six rows high, so a hand is only a list, and tips are left out."""
    text = "" if line.key == "turn.tip" else line.brief or line.text
    if line.key == "hand.you" and scene.seat == line.audience and scene.hand:
        cards, deck = [card for group in scene.hand for card in group.cards], scene.deck
        text = " ".join(str(c)[:-1] if deck.numbered else deck.card(c.rank).word for c in cards)
    rows = []
    letters = (
        c for c in unicodedata.normalize("NFKD", text.upper()) if not unicodedata.combining(c)
    )
    for words in textwrap.wrap("".join(letters), max((width or 80) // _LETTER_WIDTH - 1, 1)):
        shapes = [_FONT.get(letter, _FONT["?"]).split() for letter in words]
        rows += [".".join(row).translate(_PIXELS) for row in zip(*shapes, strict=True)] + [""]
    return rows
