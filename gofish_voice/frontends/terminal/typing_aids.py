"""Completion and typed history, kept apart from any screen so that every mode has the same."""

from itertools import takewhile

from ...dialogue import Scene, usual_phrases, usual_words
from ...dialogue.understanding.words import fold

_REMEMBERED = 200


def completions(typed: str, scene: Scene) -> tuple[str, list[str]]:
    """The part of `typed` that stays, and what could take the place of the rest.

    A first word is a name or a rank if it can be. All ranks are offered, which keeps hands secret.
    """
    words = usual_words(scene.context)
    phrases = [phrase.rstrip(".?!") for phrase in usual_phrases(scene.context) if "{" not in phrase]
    commands = _beginning_with(typed, [*phrases, *(choice.phrase for choice in scene.choices)])
    if not (commands and " " in typed):
        for start in [0, *(at + 1 for at, letter in enumerate(typed[:-1]) if letter in " ,")]:
            if found := _beginning_with(typed[start:], words):
                return typed[:start], found
    return "", commands


def is_card(typed: str, scene: Scene) -> bool:
    """Whether it is a card's word and nothing more, as "fire engine" may be."""
    forms = (form for card in scene.deck.cards for form in (card.word, card.plural))
    return fold(typed.strip()) in map(fold, forms)


def shared_start(options: list[str]) -> str:
    """What all the options begin with, whatever the letter case and accents."""
    columns = zip(*options, strict=False)
    return "".join(c[0] for c in takewhile(lambda c: len({fold(x) for x in c}) == 1, columns))


def _beginning_with(start: str, options: list[str]) -> list[str]:
    found = {option.lower(): option for option in options}
    return [option for key, option in found.items() if fold(key).startswith(fold(start))]


class History:
    """In memory only: what is typed can give a hand away."""

    def __init__(self) -> None:
        self._entries: list[str] = []
        self._back = 0
        self._draft = ""

    def add(self, text: str) -> None:
        if text.strip() and self._entries[-1:] != [text]:
            self._entries = [*self._entries[-_REMEMBERED:], text]
        self._back = 0

    def is_showing(self, typed: str) -> bool:
        return self._back > 0 and typed == self._entries[-self._back]

    def recall(self, typed: str, step: int) -> str:
        """The entry before (-1) or after (1) the one on the line."""
        if not self.is_showing(typed):
            self._back, self._draft = 0, typed
        self._back = min(max(self._back - step, 0), len(self._entries))
        return self._entries[-self._back] if self._back else self._draft
