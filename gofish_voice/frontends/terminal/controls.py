"""What each key does. Both screens hand their keys here, so the keys are the same in every mode."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial

from ...dialogue import AskFor, Command, Line, Scene, Several, SwitchPress, Topic, Verb, understand
from ...engine import Rank, Suit
from ...table import Said, Table
from .editing import Typed
from .keymap import ENTER, TAB, Keymap
from .picker import Picker
from .typing_aids import History, completions, is_card, shared_start

_MOST_OPTIONS = 5
_EDITING_KEYS = frozenset({"left", "right", "home", "end", "delete", "c-d"})
# After a typed card, these move two players at once.
_LEAPS = {"pageup": -2, "pagedown": 2}


class Controls:
    def __init__(
        self, table: Table, scene: Scene, keymap: Keymap, suspend: Callable[[], None]
    ) -> None:
        self._table = table
        self._suspend = suspend
        self.keymap = keymap
        self.picker = Picker(scene)
        #: The answer to the last key, where the picker does not show it.
        self.note = ""
        self.typed = Typed()
        self._history = History()
        self._announced: deque[str] = deque(maxlen=100)
        self._actions: dict[str, Callable[[str], str | None]] = {
            "previous": partial(self._move, -1),
            "next": self._next,
            "first": partial(self._to_end, 1),
            "last": partial(self._to_end, -1),
            "previous-player": partial(self._choose_whom, -1),
            "next-player": partial(self._choose_whom, 1),
            "ask": self._enter,
            "cancel": self._cancel,
            "older": lambda typed: self._history.recall(typed, -1),
            "newer": lambda typed: self._history.recall(typed, 1),
            "talk": self._talk,
        }

    @property
    def scene(self) -> Scene:
        return self.picker.scene

    def see(self, scene: Scene, wipe: bool) -> None:
        self.picker.see(scene)
        if wipe:
            self.picker.clear()
            self.note, self.typed = "", Typed()
            self._history = History()

    def is_announcement(self, line: Line) -> bool:
        """Whether the line only names a choice, or answers a key (true once for each answer)."""
        if found := line.text in self._announced:
            self._announced.remove(line.text)
        return found or line.key == "scan.offer"

    def press(self, key: str) -> bool:
        """Returns whether the key used up the text that was typed."""
        self.note, old = "", self.typed
        if not self.scene.scanning:  # There, only a press that counts stops the voice.
            self._table.hush()
        text = None if key == "right" and old.after else self._text_after(key, old.text)
        if text is None:
            self.typed = old.edited(key)
        elif text != old.text:
            self.typed = Typed(text)
        return bool(old.text) and text == "" and self.keymap.actions.get(key) != "cancel"

    def _text_after(self, key: str, typed: str) -> str | None:
        """The typed text after this key, or None if the key is left to the line editor."""
        if key == "c-c" or (key == "c-d" and not typed):
            self.end_game()
            return ""
        if key == "c-z":
            self._suspend()
            return typed
        scene, is_idle = self.scene, not typed and self.picker.rank is None
        if scene.scanning or (scene.scan_stopped and is_idle and key in (" ", ENTER)):
            pressed = SwitchPress(at=time.monotonic(), offer=scene.scan_id, steps=key != ENTER)
            self._table.submit(Said(intent=pressed))
            return typed
        return self._act(key, typed)

    def end_game(self) -> None:
        self._table.stop()

    def _act(self, key: str, typed: str) -> str | None:
        action = self.keymap.actions.get(key)
        if typed and key == TAB:
            return self._complete(typed)
        if key in _LEAPS and (card := self._card_to_jump_to(typed)):
            return self._jump(card, _LEAPS[key])
        # Right, with nowhere to go in the text, moves on from a typed card.
        edits = len(key) == 1 or (key in _EDITING_KEYS and (key, action) != ("right", "next"))
        if action is None or (typed and edits):
            return None
        if action in self._actions:
            return self._actions[action](typed)
        self._command(Verb(action))
        return typed

    def _announce(self, text: str) -> None:
        self._announced.append(text)
        self._table.announce(text, self.scene.seat)

    def _tell(self, text: str) -> None:
        self.note = text
        self._announce(text)

    def _enter(self, typed: str) -> str:
        picker, scene = self.picker, self.scene
        if typed:
            self._history.add(typed)
            self._table.submit(self._with_chosen_target(typed) or Said(typed))
        elif not scene.targets or (picker.rank is None and not picker.target_told):
            # An Enter meant for one player's screen must not lift the next player's cover.
            self._table.submit(Said(moment=scene.moment if scene.secret else None))
        elif picker.needs_suit:
            self._announce(picker.open_suits())
            return ""
        else:
            self._table.submit(Said(intent=picker.ask(), moment=scene.moment))
        picker.clear()
        return ""

    def _with_chosen_target(self, typed: str) -> Said | None:
        card = self._typed_card(typed)
        if card is None or not self.picker.target_told:
            return None
        ask = AskFor(rank=card.rank, suit=card.suit, target=self.picker.target)
        return Said(intent=ask, moment=self.scene.moment)

    def _typed_card(self, typed: str) -> AskFor | None:
        """The rank, and perhaps the suit, if that is all that was typed: "9", "kings" or "9h"."""
        context = self.scene.context
        if not self.scene.targets or not (typed.isalnum() or is_card(typed, self.scene)):
            return None
        ask = understand(typed, context)
        if isinstance(ask, AskFor) and ask.rank in self.scene.deck.ranks and ask.sure:
            return ask if ask.target in (None, context.only_opponent) else None
        return None

    def _card_to_jump_to(self, typed: str) -> AskFor | None:
        if not self.scene.targets or self._history.is_showing(typed):
            return None
        if is_card(typed, self.scene):  # In a deck of letters, J is not the jack's key.
            return self._typed_card(typed)
        rank = self.scene.language.entry("terminal.rank_keys").get(typed[:1].lower())
        suits: dict[str, Suit | None] = {"": None}
        if self.scene.context.rules.exact:
            suits |= {name[0]: suit for suit, name in self.scene.suit_names}
        if rank in self.scene.deck.ranks and typed[1:].lower() in suits:
            return AskFor(rank=Rank(rank), suit=suits[typed[1:].lower()])
        return self._typed_card(typed)

    def _jump(self, card: AskFor, step: int) -> str:
        assert card.rank is not None
        picker, rules = self.picker, self.scene.context.rules
        picker.rank, picker.suit = card.rank, card.suit if rules.exact else None
        if picker.group is None:
            picker.clear()
            self._tell(self.picker.say("not_held", ranks=self.scene.deck.card(card.rank).plural))
        else:
            self._announce(picker.move_target(step, with_card=True) if step else picker.tell())
        return ""

    def _move(self, step: int, typed: str) -> str | None:
        if typed:
            return None
        (self._announce if self.scene.hand else self._tell)(self.picker.move(step))
        return ""

    def _next(self, typed: str) -> str | None:
        card = self._card_to_jump_to(typed)
        return self._jump(card, 0) if card else self._move(1, typed)

    def _to_end(self, step: int, typed: str) -> str | None:
        if not typed:
            self.picker.rank = self.picker.suit = None
        return self._move(step, typed)

    def _choose_whom(self, step: int, typed: str) -> str:
        if card := self._card_to_jump_to(typed):
            return self._jump(card, step)
        choosing = len(self.scene.targets) > 1 or (self.scene.targets and self.picker.rank)
        if typed or not choosing:
            return self._history.recall(typed, step)
        self._announce(self.picker.move_target(step))
        return ""

    def _complete(self, typed: str) -> str:
        kept, options = completions(typed, self.scene)
        if not options:
            return typed
        if len(options) == 1:
            return f"{kept}{options[0]} "
        shown = options[:_MOST_OPTIONS]
        if shown != options:
            shown.append(self.scene.language.text("terminal.say.and_more"))
        self._tell(self.picker.say("stop", what=self.scene.language.listed(shown, "or")))
        return kept + shared_start(options)

    def _cancel(self, typed: str) -> str:
        if self.picker.rank is not None:
            self._tell(self.picker.say("cancelled"))
        self.picker.clear()
        return ""

    def _command(self, verb: Verb) -> None:
        # What is known is told of the player whom the arrows have named, or else of everyone.
        about = self.picker.target if verb == Verb.KNOWN and self.picker.target_told else None
        command = Command(verb, target=about)
        with_keys = Several((command, Command(Verb.MORE_HELP, topic=Topic.KEYS)))
        self._table.submit(Said(intent=with_keys if verb == Verb.HELP else command))

    def _talk(self, typed: str) -> str:
        self._table.talk()
        return typed
