"""What each key does. Both screens hand their keys here, so the keys are the same in every mode."""

import time
from collections import deque
from collections.abc import Callable

from ...dialogue import AskFor, Command, Line, Scene, Several, SwitchPress, Topic, Verb, understand
from ...engine import SUITS, Rank, Suit
from ...table import Said, Table
from .editing import Typed
from .keymap import ENTER, TAB, Keymap
from .picker import Picker
from .typing_aids import History, completions, is_card, shared_start

_MOST_OPTIONS = 5
_EDITING_KEYS = frozenset({"left", "right", "home", "end", "delete", "c-d"})
# Which way each action moves through the ranks, the players or what was typed before.
_RANK_STEPS = {"previous": -1, "next": 1, "first": 1, "last": -1}
_PLAYER_STEPS = {"previous-player": -1, "next-player": 1}
_HISTORY_STEPS = {"older": -1, "newer": 1} | _PLAYER_STEPS
# After a typed card, these actions and keys choose it, and move by so many players.
_JUMPS = {"next": 0} | _PLAYER_STEPS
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

    def press(self, key: str, pasted: str = "") -> bool:
        """Returns whether the key used up the text that was typed."""
        self.note, typed, scene = "", self.typed.text, self.scene
        action = self.keymap.actions.get(key, "")
        step = _LEAPS.get(key, _JUMPS.get(action))
        is_idle = not typed and self.picker.rank is None
        if not scene.scanning:  # There, only a press that counts stops the voice.
            self._table.hush()
        if pasted:
            self.typed = self.typed.with_text(pasted)
        elif key == "c-c" or (key == "c-d" and not typed):
            self.end_game()
            return self._use_text()
        elif key == "c-z":
            self._suspend()
        elif scene.scanning or (scene.scan_stopped and is_idle and key in (" ", ENTER)):
            pressed = SwitchPress(at=time.monotonic(), offer=scene.scan_id, steps=key != ENTER)
            self._table.submit(Said(intent=pressed))
        elif typed and key == TAB:
            self._complete(typed)
        elif self._edits(key, action):
            self.typed = self.typed.edited(key)
        elif step is not None and (card := self._card_to_jump_to(typed)):
            self._jump(card, step)
            return self._use_text()
        elif action == "ask":
            self._enter(typed)
            return self._use_text()
        elif action:
            self._act(action, typed)
        return False

    def end_game(self) -> None:
        self._table.stop()

    def _use_text(self) -> bool:
        used, self.typed = self.typed.text, Typed()
        return bool(used)

    def _edits(self, key: str, action: str) -> bool:
        """Whether the key edits the line. Letters and arrows do, once something has been typed."""
        if not action:
            return key not in _LEAPS
        if (key, action) == ("right", "next") and not self.typed.after:
            return False  # With nowhere to go in the text, it moves on from a typed card.
        return bool(self.typed.text) and (len(key) == 1 or key in _EDITING_KEYS)

    def _act(self, action: str, typed: str) -> None:
        picker, targets = self.picker, self.scene.targets
        is_choosing = not typed and (len(targets) > 1 or (targets and picker.rank))
        if action in _RANK_STEPS:
            if not typed:
                said = picker.move(_RANK_STEPS[action], from_edge=action in ("first", "last"))
                (self._announce if self.scene.hand else self._tell)(said)
        elif action in _PLAYER_STEPS and is_choosing:
            self._announce(picker.move_target(_PLAYER_STEPS[action]))
        elif action in _HISTORY_STEPS:
            self.typed = Typed(self._history.recall(typed, _HISTORY_STEPS[action]))
        elif action == "cancel":
            if picker.rank is not None:
                self._tell(picker.say("cancelled"))
            picker.clear()
            self.typed = Typed()
        elif action == "talk":
            self._table.talk()
        else:
            self._command(Verb(action))

    def _announce(self, text: str) -> None:
        self._announced.append(text)
        self._table.announce(text, self.scene.seat)

    def _tell(self, text: str) -> None:
        self.note = text
        self._announce(text)

    def _enter(self, typed: str) -> None:
        picker, scene = self.picker, self.scene
        if typed:
            self._history.add(typed)
            self._table.submit(self._with_chosen_target(typed) or Said(typed))
        elif not scene.targets or (picker.rank is None and not picker.target_told):
            # An Enter meant for one player's screen must not lift the next player's cover.
            self._table.submit(Said(moment=scene.moment if scene.secret else None))
        elif picker.needs_suit:
            self._announce(picker.open_suits())
            return
        else:
            self._table.submit(Said(intent=picker.ask(), moment=scene.moment))
        picker.clear()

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
            suits |= {self.scene.deck.suit(suit)[0]: suit for suit in SUITS}
        if rank in self.scene.deck.ranks and typed[1:].lower() in suits:
            return AskFor(rank=Rank(rank), suit=suits[typed[1:].lower()])
        return self._typed_card(typed)

    def _jump(self, card: AskFor, step: int) -> None:
        assert card.rank is not None
        picker, rules = self.picker, self.scene.context.rules
        picker.rank, picker.suit = card.rank, card.suit if rules.exact else None
        if picker.group is None:
            picker.clear()
            self._tell(self.picker.say("not_held", ranks=self.scene.deck.card(card.rank).plural))
        else:
            self._announce(picker.move_target(step, with_card=True) if step else picker.tell())

    def _complete(self, typed: str) -> None:
        kept, options = completions(typed, self.scene)
        if len(options) == 1:
            self.typed = Typed(f"{kept}{options[0]} ")
        elif options:
            shown = options[:_MOST_OPTIONS]
            if shown != options:
                shown.append(self.scene.language.text("terminal.say.and_more"))
            self._tell(self.picker.say("stop", what=self.scene.language.listed(shown, "or")))
            self.typed = Typed(kept + shared_start(options))

    def _command(self, verb: Verb) -> None:
        # What is known is told of the player whom the arrows have named, or else of everyone.
        about = self.picker.target if verb == Verb.KNOWN and self.picker.target_told else None
        command = Command(verb, target=about)
        with_keys = Several((command, Command(Verb.MORE_HELP, topic=Topic.KEYS)))
        self._table.submit(Said(intent=with_keys if verb == Verb.HELP else command))
